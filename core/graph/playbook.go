package graph

import (
	"path"
	"slices"

	"libretto/core/eval"
	"libretto/core/load"
	"libretto/core/model"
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

// nameArtifacts has each get_artifact in the inputs give one of the node's artifacts by its name alone, under which
// it lies beside the playbook. One that shares its name with another file keeps its path.
func (e *Entity) nameArtifacts(call *Call, inputs *types.Table[*types.Property], operation string) {
	for _, p := range inputs.Items() {
		if p.Given() == nil || e.node == nil || call.Inputs.Get(p.Name).IsAbsent() {
			continue
		}
		subject := eval.Subject{What: "input", Name: p.Name, Owner: operation}
		if named := e.withNames(call, p.Given(), subject); named != p.Given() {
			call.Inputs = call.Inputs.With(p.Name, e.scope.valueOf(e, p, named, subject))
		}
	}
}

// withNames gives a copy of an expression with the names in it, or else the expression itself.
func (e *Entity) withNames(call *Call, given *model.Expr, subject eval.Subject) *model.Expr {
	if given.Legacy && given.Func == "get_artifact" {
		if v := e.scope.compute(e, given, nil, subject); v.Kind() == value.StringKind && !v.IsSecret() && e.hasOwnName(call, v.Str()) {
			return &model.Expr{Kind: model.Literal, Syntax: given.Syntax, Value: value.String(path.Base(v.Str()))}
		}
		return given
	}
	named := given
	for i, arg := range given.Args {
		if inner := e.withNames(call, arg, subject); inner != arg {
			if named == given {
				named = new(*given)
				named.Args = slices.Clone(given.Args)
			}
			named.Args[i] = inner
		}
	}
	return named
}

// hasOwnName reports whether a location is that of one of the node's files, with a name that no other of the call's has.
func (e *Entity) hasOwnName(call *Call, location string) bool {
	var all []string
	for name := range e.node.Template.Artifacts.Names() {
		all = append(all, e.artifactLocation(name).Reveal().Str())
	}
	isOwn := slices.Contains(all, location) && !load.HasScheme(location)
	for _, a := range append([]*Artifact{call.Primary}, call.Dependencies...) {
		all = append(all, a.Location)
	}
	return isOwn && !slices.ContainsFunc(all, func(other string) bool { return other != location && path.Base(other) == path.Base(location) })
}
