package form

import (
	"cmp"
	"strings"

	"libretto/core/value"
)

// InWords shows a value without the marks of YAML or JSON. It is empty for no value and for a secret, and masks a secret part.
// The field, which may be nil, supplies labels.
func InWords(field *Field, v value.Value) string {
	if v.IsSecret() {
		return ""
	}
	return inWords(field, v, 0)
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
	case kind == value.ListKind:
		for _, item := range v.Items() {
			parts = append(parts, inWords(field.part(""), item, depth+1))
		}
	case kind == value.MapKind:
		for key, item := range v.Entries() {
			part := field.part(key)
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
