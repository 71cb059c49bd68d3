package form

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// MaxNesting bounds the controls within controls, since a data type may contain itself. Deeper values are YAML.
const MaxNesting = 3

// maxSlide is the most steps that a slider has.
const maxSlide = 100

// nesting is what a field takes from the fields around it.
type nesting struct {
	depth  int
	secret bool
	// input is set in a user's form, which has room for more than the inspector has.
	input bool
}

// FieldOf describes a property.
func FieldOf(p *types.Property) Field { return fieldOf(p, nesting{}) }

// FieldOfSchema describes a value that has no definition of its own.
func FieldOfSchema(schema *types.Schema) Field { return fieldOfSchema(schema, nesting{}) }

// InputField describes an input to someone who knows no TOSCA.
func InputField(service *check.Service, p *types.Property) Field {
	return fieldOf(p, nesting{depth: -2, input: true, secret: IsSecret(service, p)})
}

func fieldOf(p *types.Property, around nesting) Field {
	field := fieldOfSchema(p.Schema, around)
	field.Name, field.Description = p.Name, strings.TrimSpace(p.Description)
	field.Label = cmp.Or(p.Meta("label").Str(), LabelOf(p.Name))
	field.Required = p.Required && p.Given() == nil
	// A secret is not shown, and an empty string is what an empty box shows anyway.
	if given := p.Given(); given != nil && !around.secret && !p.Schema.Secret() && !value.Equal(given.Value, value.String("")) {
		field.Default = DraftOf(&field, given)
	}
	if around.input {
		field.addHints(p)
	}
	return field
}

// addHints adds what the metadata of a definition says of its field.
func (f *Field) addHints(p *types.Property) {
	f.Group, f.Immutable, f.Multiline = p.Meta("group").Str(), p.Flag("immutable"), p.Flag("multiline")
	if rule := p.Meta("rule").Str(); rule != "" {
		f.Rules = []string{rule}
	}
	if given := p.Given(); given != nil && given.Kind != model.Literal {
		f.Default, f.Unset = nil, "Worked out for you" // a formula means nothing to a user
	} else if given != nil && f.Control == ControlSecret {
		f.Unset = "Preset"
	}
	f.Emptiable = f.Control == ControlText && p.Schema.ValueKind() == value.StringKind && (f.Default != nil || f.Unset != "")
}

func fieldOfSchema(schema *types.Schema, around nesting) Field {
	field := Field{Type: schema.String(), Control: ControlYAML}
	inner := nesting{depth: around.depth + 1, secret: around.secret || schema.Secret(), input: around.input}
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
	case schema.IsRange() && around.input:
		field.Control, field.Entry = ControlList, &Field{Type: "integer", Control: ControlText}
		field.Rules = append(field.Rules, "must be two numbers: the lowest and the highest")
	case kind == value.ListKind || kind == value.MapKind:
		if around.depth < MaxNesting && !schema.IsRange() {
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
		if field.Control = ControlNumber; around.input && kind == value.IntKind {
			field.addRange(limits)
		}
	case kind == value.TimestampKind && around.input:
		field.Control = ControlDate
	case kind == value.BytesKind && around.input:
		field.Control = ControlBytes
	case schema.Units() != nil:
		field.Control, field.Units = ControlScalar, schema.Units().Names
		_, field.Unit = value.SplitScalar(cmp.Or(limits.Min.Str(), limits.Max.Str()))
	default:
		field.Control = ControlText
	}
	return field
}

// addRange words the two ends of a whole number as one rule, and gives a short range a slider.
func (f *Field) addRange(limits eval.Limits) {
	if limits.Min.Kind() != value.IntKind || limits.Max.Kind() != value.IntKind {
		return
	}
	ends := Slider{Min: limits.Min.Int(), Max: limits.Max.Int()}
	if limits.MinOpen {
		ends.Min++
	}
	if limits.MaxOpen {
		ends.Max--
	}
	if steps := limits.Max.Float() - limits.Min.Float(); steps >= 3 && steps <= maxSlide {
		f.Slider = &ends
	}
	if f.Slider != nil || len(f.Rules) == 2 { // with more, there are other rules to tell
		f.Rules = []string{fmt.Sprintf("from %d to %d", ends.Min, ends.Max)}
	}
}

func (f *Field) addParts(schema *types.Schema, inner nesting) {
	if properties := schema.Fields(); properties != nil {
		f.Control = ControlRecord
		for _, p := range inOrder(properties.Items()) {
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
