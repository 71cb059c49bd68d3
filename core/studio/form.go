package studio

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/edit"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/plan"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

// Form implements API. A design that is not well-formed has no fields.
func (s *Service) Form(None) (Form, error) {
	form := Form{Fields: []Field{}}
	if s.broken || s.good == nil {
		return form, nil
	}
	service := s.good.design.Service
	form.Description = strings.TrimSpace(cmp.Or(service.Decl.Description, service.Unit.File.Description))
	for _, input := range service.Inputs.Items() {
		if input.Fixed {
			continue
		}
		field := fieldOf(input, nesting{})
		if field.Default != nil && input.Given().Kind != model.Literal {
			field.Default = nil // a formula means nothing to someone who knows no TOSCA
		}
		form.Fields = append(form.Fields, field)
	}
	return form, nil
}

// CheckForm implements API. It reads the texts as the server will, so that the two cannot disagree.
func (s *Service) CheckForm(answers Answers) (Verdict, error) {
	a, err := s.current()
	if err != nil {
		return Verdict{}, err
	}
	service := a.design.Service
	verdict := Verdict{Objections: []Objection{}, Texts: map[string]string{}}
	object := func(field, message string) {
		if !slices.ContainsFunc(verdict.Objections, func(o Objection) bool { return o.Field == field }) {
			verdict.Objections = append(verdict.Objections, Objection{Field: field, Message: message})
		}
	}
	if answers.Name != nil && !plan.ValidName(*answers.Name) {
		object("", plan.NameRule)
	}
	given := map[string]value.Value{}
	for _, answer := range answers.Values {
		text, err := inputText(service, answer)
		if err == nil && text != "" {
			verdict.Texts[answer.Key] = text
			given[answer.Key], err = service.ReadInput(answer.Key, text)
		}
		if err != nil {
			object(answer.Key, err.Error())
		}
	}
	_, problems := service.BindInputs(given)
	for _, problem := range problems {
		if before, _, found := strings.Cut(problem.Text, "must match the pattern "); found {
			problem.Text = before + patternObjection(service.Inputs.Get(problem.Input).Schema, given[problem.Input], problem.Problem)
		}
		if len(problem.Path) > 0 {
			object(problem.Input, problem.Message())
		} else {
			object(problem.Input, problem.Text)
		}
	}
	return verdict, nil
}

// patternObjection says why the part of a value that has a problem fails a pattern, without showing the pattern.
func patternObjection(schema *types.Schema, v value.Value, problem eval.Problem) string {
	secret := schema.Secret()
	for i, step := range problem.Path {
		switch {
		case problem.AtKey && i == len(problem.Path)-1:
			schema, v = schema.Key(), step
		case step.Kind() == value.IntKind:
			schema, v = schema.Entry(), v.At(int(step.Int()))
		default:
			schema, v = partSchema(schema, step.Str()), v.Get(step.Str())
		}
		secret = secret || schema.Secret()
	}
	for _, pattern := range eval.LimitsOf(schema).Patterns {
		if worded, ok := wordPattern(pattern); ok && !v.IsAbsent() && !regexp.MustCompile(pattern).MatchString(v.Str()) {
			return worded.objection(v.Str(), secret)
		}
	}
	return wrongForm
}

// inputText gives an answer as --input takes it, or "" if nothing is filled in.
func inputText(service *check.Service, answer Draft) (string, error) {
	input := service.Inputs.Get(answer.Key)
	if input == nil {
		return "", fmt.Errorf("there is no input %q", answer.Key)
	}
	written, err := writer{}.write(input.Schema, answer)
	switch {
	case written == nil:
		return "", err
	case input.Schema.ValueKind() == value.StringKind && written.Kind == syntax.String:
		return written.Text, nil
	}
	return edit.Inline(written), nil
}
