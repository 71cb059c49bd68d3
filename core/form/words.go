package form

import (
	"cmp"
	"slices"
	"strings"

	"libretto/core/value"
)

// instantInWords turns 2030-07-22T08:30:00Z into 2030-07-22 08:30 UTC.
var instantInWords = strings.NewReplacer("T", " ", ":00Z", " UTC", "Z", " UTC", ":00+", " +", ":00-", " -")

// InWords shows a value without the marks of YAML or JSON. It is empty for no value and for a secret, and masks a secret part.
// The field, which may be nil, supplies labels.
func InWords(field *Field, v value.Value) string {
	if v.IsSecret() {
		return ""
	}
	return inWords(field, v, 0)
}

// ordered gives the keys of a map, and those of a record in the order of its fields.
func (f *Field) ordered(v value.Value) []string {
	if f == nil || f.Control != ControlRecord {
		return slices.Collect(v.Keys())
	}
	place := func(key string) int {
		return slices.IndexFunc(f.Fields, func(part Field) bool { return part.Name == key })
	}
	return slices.SortedStableFunc(v.Keys(), func(a, b string) int { return place(a) - place(b) })
}

// inWords gives each entry of a map, or of a list of such, a line of its own. What lies deeper is put in brackets.
func inWords(field *Field, v value.Value, depth int) string {
	var parts []string
	switch kind := v.Kind(); {
	case v.IsSecret():
		return value.Mask
	case kind == value.AbsentKind, kind == value.NullKind:
		return ""
	case kind == value.BoolKind && v.Bool():
		return "Yes"
	case kind == value.BoolKind:
		return "No"
	case field != nil && field.Control == ControlBytes: // a stored value has lost its kind
		return "A file"
	case field != nil && field.Control == ControlDate:
		return instantInWords.Replace(v.Text())
	case kind == value.ListKind:
		for _, item := range v.Items() {
			parts = append(parts, inWords(field.part(""), item, depth+1))
		}
	case kind == value.MapKind:
		for _, key := range field.ordered(v) {
			part, item := field.part(key), v.Get(key)
			if part != nil {
				key = cmp.Or(part.Label, key)
			}
			parts = append(parts, key+": "+inWords(part, item, depth+1))
		}
	default:
		return v.Text()
	}
	switch {
	case depth > 1:
		return "(" + strings.Join(parts, ", ") + ")"
	case depth == 0 && (v.Kind() == value.MapKind || v.At(0).Len() > 0):
		return strings.Join(parts, "\n")
	}
	return strings.Join(parts, ", ")
}
