package studio

import (
	"errors"
	"slices"

	"libretto/core/diag"
	"libretto/core/explore"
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
			if field := fieldOf(input, nesting{}); !v.IsAbsent() && v.Kind() != value.NullKind {
				variant.Values = append(variant.Values, draftOfValue(input.Name, &field, v.Reveal()))
			}
		}
		found.Failures = append(found.Failures, variant)
	}
	return found, nil
}

// draftOfValue puts a value into the controls of a field, as if it had been typed there.
func draftOfValue(key string, field *Field, v value.Value) Draft {
	draft := Draft{Key: key}
	switch {
	case field == nil || field.Control == ControlYAML:
		data, _ := v.MarshalJSON() // a known value always encodes
		draft.Text, draft.YAML = string(data), true
	case field.Control == ControlList:
		for _, item := range v.Items() {
			draft.Items = append(draft.Items, draftOfValue("", field.Entry, item))
		}
	case field.Control == ControlMap || field.Control == ControlRecord:
		for name, item := range v.Entries() {
			part := field.Entry
			if i := slices.IndexFunc(field.Fields, func(f Field) bool { return f.Name == name }); i >= 0 {
				part = &field.Fields[i]
			}
			draft.Items = append(draft.Items, draftOfValue(name, part, item))
		}
	default:
		draft.Text = v.Text()
	}
	// Controls that hold nothing mean that nothing is given, which is not the same as an empty value.
	if draft.Text == "" && len(draft.Items) == 0 {
		return draftOfValue(key, nil, v)
	}
	return draft
}
