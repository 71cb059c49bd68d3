package graph

import (
	"path"
	"slices"

	"libretto/core/load"
	"libretto/core/types"
	"libretto/core/value"
)

// This file holds the conventions of xOpera that a playbook counts on.

func (e *Entity) isPlaybook(op *types.Operation) bool {
	if op.Implementation == nil || op.Implementation.Primary == nil {
		return false
	}
	primary := op.Implementation.Primary
	if primary.Short && e.node != nil && e.node.Template.Artifacts.Has(primary.File.Word()) {
		primary = e.node.Template.Artifacts.Get(primary.File.Word())
	}
	extension := path.Ext(primary.File.Word())
	return extension == ".yml" || extension == ".yaml"
}

// unmapped gives the attributes that an operation's outputs set by their names alone, as a playbook's do in xOpera.
func (e *Entity) unmapped(op *types.Operation) []*types.Property {
	if !e.isPlaybook(op) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(e.Type.Attributes.Items()), func(p *types.Property) bool {
		return p.Name == "tosca_id" || p.Name == "tosca_name" || p.Name == "state"
	})
}

// unmappedProperties gives the properties whose reflections a playbook may set too. That is rare, so
// those stay known until it does.
func (e *Entity) unmappedProperties(op *types.Operation) []*types.Property {
	if !e.isPlaybook(op) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(e.Type.Properties.Items()), func(p *types.Property) bool { return e.Type.Attributes.Has(p.Name) })
}

// nameArtifacts has an input that is one of the node's artifacts give that by its name alone, under which
// it lies beside the playbook. One that shares its name with another file keeps its path.
func (e *Entity) nameArtifacts(call *Call, inputs *types.Table[*types.Property]) {
	for _, p := range inputs.Items() {
		given, v := p.Given(), call.Inputs.Get(p.Name)
		if given == nil || !given.Legacy || given.Func != "get_artifact" || v.Kind() != value.StringKind || v.IsSecret() || e.node == nil {
			continue
		}
		var namesakes []string
		for name := range e.node.Template.Artifacts.Names() {
			namesakes = append(namesakes, e.artifactLocation(name).Reveal().Str())
		}
		isOwn := slices.Contains(namesakes, v.Str()) && !load.HasScheme(v.Str())
		for _, a := range append([]*Artifact{call.Primary}, call.Dependencies...) {
			namesakes = append(namesakes, a.Location)
		}
		if isOwn && !slices.ContainsFunc(namesakes, func(other string) bool { return other != v.Str() && path.Base(other) == path.Base(v.Str()) }) {
			call.Inputs = call.Inputs.With(p.Name, value.String(path.Base(v.Str())))
		}
	}
}
