package form

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/types"
	"libretto/core/value"
)

// A doubt is about one leaf of a draft.
type doubt struct {
	message  string
	readings []string // the texts that it may stand for
	at       []int    // the items that lead to it
}

// understand tidies an answer as people type it. Where it cannot be sure of the meaning, it asks.
func understand(service *check.Service, input *types.Property, answer Draft) (Draft, *Objection) {
	tidied, d := tidy(input.Schema, answer, IsSecret(service, input))
	if d == nil {
		return tidied, nil
	}
	objection := new(partAt(input, tidied, d.at).object(Objection{Field: input.Name}, d.message))
	for _, text := range d.readings {
		objection.Readings = append(objection.Readings, Reading{Label: text, Value: withText(tidied, d.at, text)})
	}
	return tidied, objection
}

// Understand reads the numbers, amounts, days and switches in a value as a form would, and fails with the question that
// a form would ask. What it cannot read is left for BindInputs to refuse.
func Understand(service *check.Service, input *types.Property, v value.Value) (understood value.Value, err error) {
	secret := IsSecret(service, input)
	return rewrite(input.Schema, v, func(schema *types.Schema, part value.Value) (value.Value, bool) {
		kind := schema.ValueKind()
		if part.Kind() != value.StringKind || kind == value.StringKind || kind >= value.ListKind {
			return part, secret || isSecretPart(schema) // a question would quote what lies within
		}
		switch draft, d := tidy(schema, Draft{Text: part.Str()}, secret); {
		case d == nil && (kind == value.IntKind || kind == value.FloatKind || kind == value.BoolKind) && draft.Text != "":
			part = value.FromPlain(draft.Text)
		case d == nil:
			part = value.String(draft.Text)
		case d.readings != nil && err == nil:
			err = errors.New(d.message)
		}
		return part, true
	}), err
}

func withText(draft Draft, at []int, text string) Draft {
	if len(at) == 0 {
		draft.Text = text
		return draft
	}
	draft.Items = slices.Clone(draft.Items)
	draft.Items[at[0]] = withText(draft.Items[at[0]], at[1:], text)
	return draft
}

// tidy gives the first doubt that it has.
func tidy(schema *types.Schema, draft Draft, secret bool) (Draft, *doubt) {
	var first *doubt
	secret = secret || schema.Secret()
	draft.Items = slices.Clone(draft.Items)
	for i, item := range draft.Items {
		item.Key = strings.TrimSpace(item.Key)
		item, d := tidy(PartSchema(schema, item.Key), item, secret)
		if schema.ValueKind() == value.MapKind && item.Key == "" && !item.empty() {
			d = &doubt{message: "needs a name"}
		}
		if draft.Items[i] = item; d != nil && first == nil {
			first, d.at = d, slices.Insert(d.at, 0, i)
		}
	}
	if draft.YAML || draft.Text == "" || secret && schema.ValueKind() == value.StringKind {
		return draft, first
	}
	if draft.Text = withoutStraySpaces(draft.Text); draft.Text == "" {
		return draft, first
	}
	readings, complaint := readingsOf(schema, draft.Text)
	switch {
	case complaint == "":
		draft.Text = readings[0]
		return draft, first
	case complaint != question:
		return draft, &doubt{message: complaint}
	case secret:
		return draft, &doubt{message: "could be read in more than one way"}
	}
	return draft, &doubt{message: fmt.Sprintf("do you mean %s?", diag.Join(readings, "or")), readings: readings}
}

func (d Draft) empty() bool {
	return d.Text == "" && !slices.ContainsFunc(d.Items, func(item Draft) bool { return !item.empty() })
}

// withoutStraySpaces leaves a text of several lines alone, as its spaces may be part of a file.
func withoutStraySpaces(text string) string {
	if strings.Contains(text, "\n") {
		return text
	}
	return strings.TrimSpace(text)
}

// question is the complaint about a text whose readings the user must choose from.
const question = "?"

// readingsOf gives what a text may mean. Without a complaint there is one reading, and it is sure.
func readingsOf(schema *types.Schema, text string) (readings []string, complaint string) {
	switch kind := schema.ValueKind(); {
	case kind == value.IntKind, kind == value.FloatKind:
		return numbers(text, kind == value.IntKind)
	case schema.Units() != nil:
		return amounts(text, schema.Units())
	case kind == value.BoolKind:
		if meant, ok := value.MeantBool(text); ok {
			return []string{meant.Text()}, ""
		}
		return nil, "must be yes or no"
	case kind == value.TimestampKind:
		if instant, err := value.YAMLTimestamp(text); err == nil {
			return []string{instant.Text()}, ""
		}
		return nil, "must be a day that exists, such as 2030-07-22"
	}
	return []string{text}, ""
}
