package studio

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"libretto/core/eval"
	"libretto/core/types"
	"libretto/core/value"
)

// maxNesting bounds the controls within controls, since a data type may contain itself. Deeper values are YAML.
const maxNesting = 3

// nesting is what a field takes from the fields around it.
type nesting struct {
	depth  int
	secret bool
}

func fieldOf(p *types.Property, around nesting) Field {
	field := fieldOfSchema(p.Schema, around)
	field.Name, field.Description = p.Name, strings.TrimSpace(p.Description)
	field.Label = cmp.Or(p.Meta("label").Str(), labelOf(p.Name))
	field.Required = p.Required && p.Given() == nil
	// A secret is not shown, and an empty string is what an empty box shows anyway.
	if given := p.Given(); given != nil && !around.secret && !p.Schema.Secret() && !value.Equal(given.Value, value.String("")) {
		field.Default = draftOf(&field, given)
	}
	return field
}

func fieldOfSchema(schema *types.Schema, around nesting) Field {
	field := Field{Type: schema.String(), Control: ControlYAML}
	inner := nesting{depth: around.depth + 1, secret: around.secret || schema.Secret()}
	limits := eval.LimitsOf(schema)
	for _, words := range limits.Words {
		// A regular expression is put into words below.
		if !slices.ContainsFunc(limits.Patterns, func(pattern string) bool { return strings.HasSuffix(words, pattern) }) {
			field.Rules = append(field.Rules, "must "+words)
		}
	}
	for _, pattern := range limits.Patterns {
		if worded, ok := wordPattern(pattern); ok && worded.rule() != "" {
			field.Rules = append(field.Rules, worded.rule())
		}
	}
	switch kind := schema.ValueKind(); {
	case kind == value.ListKind || kind == value.MapKind:
		if around.depth < maxNesting && !schema.IsRange() {
			field.addParts(schema, inner)
		}
	case kind == value.BoolKind:
		field.Control = ControlBoolean
	case inner.secret:
		field.Control = ControlSecret
	case kind == value.UnknownKind || kind == value.NullKind:
	case len(limits.Choices) > 0:
		field.Control, field.Rules = ControlChoice, nil // the list says it all
		for _, choice := range limits.Choices {
			field.Choices = append(field.Choices, choice.Text())
		}
	case kind == value.IntKind || kind == value.FloatKind:
		field.Control = ControlNumber
	case schema.Units() != nil:
		field.Control, field.Units = ControlScalar, schema.Units().Names
	default:
		field.Control = ControlText
	}
	return field
}

func (f *Field) addParts(schema *types.Schema, inner nesting) {
	if properties := schema.Fields(); properties != nil {
		f.Control = ControlRecord
		for _, p := range properties.Items() {
			if !p.Fixed {
				f.Fields = append(f.Fields, fieldOf(p, inner))
			}
		}
		return
	}
	if f.Control = ControlMap; schema.ValueKind() == value.ListKind {
		f.Control = ControlList
	}
	f.Entry = new(fieldOfSchema(schema.Entry(), inner))
}

// labelOf turns site_title into Site title.
func labelOf(name string) string {
	words := strings.NewReplacer("_", " ", "-", " ").Replace(name)
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToUpper(first)) + words[size:]
}
