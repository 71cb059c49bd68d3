package model

import (
	"strings"

	"libretto/core/value"
)

// FormerNames gives the names in the metadata "renamed_from".
func (h *Header) FormerNames() []string { return h.metaNames("renamed_from") }

// TrustedTeams names the other teams whose nodes and substitutions a service will take.
func (s *Service) TrustedTeams() []string { return s.metaNames("trusted_teams") }

// metaNames reads an entry of the metadata that is a name or a list. The list may be written as a string,
// since TOSCA 1.x allows only text in metadata.
func (h *Header) metaNames(key string) (names []string) {
	stated := h.Metadata.Get(key)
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
