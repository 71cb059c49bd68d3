package studio

import (
	"errors"
	"slices"

	"libretto/core/diag"
	"libretto/core/explore"
	"libretto/core/form"
	"libretto/core/graph"
	"libretto/core/value"
)

// Explore implements API.
func (s *Service) Explore(None) (Exploration, error) {
	a, err := s.current()
	if err != nil {
		return Exploration{}, err
	}
	if a.diagnostics.HasErrors() {
		return Exploration{}, errors.New("the design has errors whatever its inputs are; correct those first")
	}
	result, diagnostics := explore.Explore(a.design, graph.Options{})
	if i := slices.IndexFunc(diagnostics, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }); i >= 0 && len(result.Failures) == 0 {
		return Exploration{}, errors.New(diagnostics[i].Message)
	}
	found := Exploration{Variants: result.Variants, Topologies: result.Topologies, Complete: result.Complete, Failures: []Variant{}}
	for _, failure := range result.Failures {
		variant := Variant{Answers: Answers{Values: []Draft{}}, Cause: []NamedText{}, Message: failure.Message}
		for _, input := range a.design.Service.Inputs.Items() {
			v := failure.Inputs.Get(input.Name)
			if slices.Contains(failure.Cause, input.Name) {
				variant.Cause = append(variant.Cause, NamedText{input.Name, shownText(v)})
			}
			if field := form.InputField(a.design.Service, input); !v.IsAbsent() && v.Kind() != value.NullKind {
				variant.Values = append(variant.Values, form.DraftOfValue(input.Name, &field, v.Reveal()))
			}
		}
		found.Failures = append(found.Failures, variant)
	}
	return found, nil
}
