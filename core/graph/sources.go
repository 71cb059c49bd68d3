package graph

import (
	"slices"

	"libretto/core/check"
	"libretto/core/types"
)

// A sourceClasses sorts node types by which capabilities of a service take them as a source.
// The types of one class can share their pools.
type sourceClasses struct {
	listed  []*types.Type // as valid sources
	byType  map[*types.Type]*types.Type
	byLists map[string]*types.Type
}

func newSourceClasses(service *check.Service) *sourceClasses {
	s := &sourceClasses{byType: map[*types.Type]*types.Type{}, byLists: map[string]*types.Type{}}
	for _, t := range service.Nodes.Items() {
		for _, c := range t.Type.Capabilities.Items() {
			for _, source := range c.Type.Sources.Types {
				if !slices.Contains(s.listed, source) {
					s.listed = append(s.listed, source)
				}
			}
		}
	}
	return s
}

// of gives the type that stands for the class of t.
func (s *sourceClasses) of(t *types.Type) *types.Type {
	if s.byType[t] == nil {
		lists := make([]byte, len(s.listed))
		for i, source := range s.listed {
			if t.Is(source) {
				lists[i] = 1
			}
		}
		if s.byLists[string(lists)] == nil {
			s.byLists[string(lists)] = t
		}
		s.byType[t] = s.byLists[string(lists)]
	}
	return s.byType[t]
}

// sourceClass gives a type that the same capabilities of the service take as a source as that of the match's node.
func (s *scope) sourceClass(m *match) *types.Type {
	if s.outer != nil { // a template may stand for nodes of the outer service, of other types than its own
		return m.node.Type
	}
	if s.sources == nil {
		s.sources = newSourceClasses(s.service)
	}
	return s.sources.of(m.node.Type)
}
