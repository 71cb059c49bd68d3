package graph

import (
	"slices"

	"libretto/core/check"
	"libretto/core/types"
)

// This file finds the attributes that operations may set, which are unknown until those have run.

// A mappingIndex knows which attributes the outputs of operations and notifications may set.
type mappingIndex struct {
	own       map[*types.Type]map[string]bool // by interface type: the attributes of SELF
	elsewhere map[string]bool                 // every word of the longer paths
}

// mapsTo reports whether an output may be mapped to an attribute. Of a path that leaves its entity,
// only the names are compared, which errs on the side of unknown.
func (g *Graph) mapsTo(e *Entity, name string) bool {
	index := g.mappings[e.scope.service]
	if index == nil {
		index = indexMappings(e.scope.service)
		if g.mappings == nil {
			g.mappings = map[*check.Service]*mappingIndex{}
		}
		g.mappings[e.scope.service] = index
	}
	if e.template != nil {
		for _, i := range e.template.Interfaces.Items() {
			if index.own[i.Type][name] || e.setsByName(i, name) {
				return true
			}
		}
	}
	return index.elsewhere[name]
}

func (e *Entity) setsByName(i *types.Interface, name string) bool {
	return slices.ContainsFunc(i.Type.Operations.Items(), func(op *types.Operation) bool {
		return slices.ContainsFunc(e.unmapped(op), func(p *types.Property) bool { return p.Name == name })
	})
}

func indexMappings(service *check.Service) *mappingIndex {
	index := &mappingIndex{map[*types.Type]map[string]bool{}, map[string]bool{}}
	for _, t := range service.Nodes.Items() {
		index.addTemplate(t)
		for _, a := range t.Requirements {
			index.addTemplate(a.Relationship)
		}
	}
	for _, w := range service.Workflows.Items() {
		index.addOutputs(&w.Outputs, nil, nil)
	}
	return index
}

func (x *mappingIndex) addTemplate(t *check.Template) {
	for _, i := range t.Interfaces.Items() {
		if x.own[i.Type] != nil {
			continue
		}
		x.own[i.Type] = map[string]bool{}
		for _, table := range []*types.Table[*types.Operation]{&i.Type.Operations, &i.Type.Notifications} {
			for _, op := range table.Items() {
				x.addOutputs(&op.Outputs, t.Type, x.own[i.Type])
			}
		}
	}
}

func (x *mappingIndex) addOutputs(outputs *types.Table[*types.Property], self *types.Type, own map[string]bool) {
	for _, output := range outputs.Items() {
		if output.Mapping == nil {
			continue
		}
		if path := output.Mapping.Args; self != nil && path[0].Word() == "SELF" && self.Attribute(path[1].Word()) != nil {
			own[path[1].Word()] = true
			continue
		}
		for _, step := range output.Mapping.Args {
			x.elsewhere[step.Word()] = true
		}
	}
}

// Awaits reports whether the output of some operation or notification may set an attribute.
func (e *Entity) Awaits(attribute string) bool { return e.scope.g.mapsTo(e, attribute) }
