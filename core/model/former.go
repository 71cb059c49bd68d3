package model

import (
	"strings"

	"libretto/core/value"
)

// FormerNames gives the names in the metadata "renamed_from". That is a name or a list, which may be
// written as a string, since TOSCA 1.x allows only text in metadata.
func (h *Header) FormerNames() (names []string) {
	stated := h.Metadata.Get("renamed_from")
	if !stated.IsScalar() {
		for item := range stated.Elements() {
			names = append(names, item.Text)
		}
		return names
	}
	if !strings.HasPrefix(stated.Text, "[") {
		return []string{stated.Text}
	}
	list, _ := value.Parse(stated.Text) // what is no list names nothing
	for _, item := range list.Items() {
		names = append(names, item.Text())
	}
	return names
}
