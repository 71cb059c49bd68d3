package form

import (
	"strings"

	"libretto/core/value"
)

// InWords shows a value without the marks of YAML or JSON. It is empty for no value and for a secret, and masks a secret part.
func InWords(v value.Value) string {
	if v.IsSecret() {
		return ""
	}
	return inWordsWithin(v, "", "")
}

func inWordsWithin(v value.Value, open, end string) string {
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
			parts = append(parts, inWordsWithin(item, "(", ")"))
		}
	case kind == value.MapKind:
		for key, item := range v.Entries() {
			parts = append(parts, key+": "+inWordsWithin(item, "(", ")"))
		}
	default:
		return v.Text()
	}
	return open + strings.Join(parts, ", ") + end
}
