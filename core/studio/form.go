package studio

import (
	"libretto/core/check"
	"libretto/core/form"
)

// The messages that the inspector shares with the user's form.
type (
	// Field describes a control.
	Field = form.Field
	// Draft is what a control holds.
	Draft = form.Draft
	// Answers is what has been filled into a form.
	Answers = form.Answers
	// Verdict says what is wrong with Answers.
	Verdict = form.Verdict
)

// ValuesFile is a YAML or JSON file of inputs.
type ValuesFile struct {
	Data []byte `json:"data"`
}

// Saving asks for a ValuesFile.
type Saving struct {
	Answers
	JSON bool `json:"json,omitempty"`
}

// Form implements API. A design that is not well-formed has no fields.
func (s *Service) Form(None) (form.Form, error) {
	if s.broken || s.good == nil {
		return form.Form{Fields: []Field{}}, nil
	}
	return form.Of(s.good.design.Service), nil
}

// asking gives the service whose inputs are those of a form: the design's, or a workflow's.
func (s *Service) asking(workflow string) (*check.Service, error) {
	a, err := s.current()
	if err != nil {
		return nil, err
	}
	return form.Asking(a.design.Service, workflow)
}

// CheckForm implements API.
func (s *Service) CheckForm(answers Answers) (Verdict, error) {
	service, err := s.asking(answers.Workflow)
	if err != nil {
		return Verdict{}, err
	}
	return form.Check(service, answers), nil
}

// LoadValues implements API.
func (s *Service) LoadValues(file ValuesFile) (form.Loaded, error) {
	service, err := s.asking("")
	if err != nil {
		return form.Loaded{}, err
	}
	return form.Load(service, file.Data)
}

// SaveValues implements API.
func (s *Service) SaveValues(saving Saving) (ValuesFile, error) {
	service, err := s.asking("")
	if err != nil {
		return ValuesFile{}, err
	}
	values, err := form.Values(service, saving.Values)
	return ValuesFile{form.Save(service, values, saving.JSON)}, err
}
