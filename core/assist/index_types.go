package assist

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"libretto/core/csar"
	"libretto/core/load"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/types"
)

// This file lists the mentions in imports and in definitions.

func (x *indexer) unit(unit *load.Unit) {
	own := x.service(unit)
	x.current = cmp.Or(own, x.design.Service)
	for _, im := range unit.Imports {
		x.use(im.Decl.URL, imported(im, im.Decl.URL), x.projectFiles(unit, csar.IsDefinition))
		x.use(im.Decl.Profile, imported(im, im.Decl.Profile), builtinProfiles())
		x.named(model.RepositoryKind, im.Decl.Repository)
	}
	for _, r := range unit.File.Repositories {
		x.declare(r.Name, x.declarations(model.RepositoryKind, r.Name.Span))
	}
	for _, f := range unit.Functions() {
		x.declare(f.Name, x.declarations(model.FunctionKind, f.Name.Span))
		for _, s := range f.Signatures {
			for _, schema := range slices.Concat(s.Arguments, s.Optional, []*model.Schema{s.Result}) {
				x.schema(schema)
			}
			x.implementation(s.Implementation, &types.Table[*model.Artifact]{})
		}
	}
	for _, decl := range unit.File.Types {
		x.typeDefinition(x.design.Types.Of(decl))
	}
	if own != nil {
		x.serviceTemplate(own)
	}
	for _, call := range unit.File.Reads {
		if service := unit.File.Service; own != nil || service == nil || !service.Syntax.Span.Contains(call.Span()) {
			x.pathStart(call)
		}
	}
}

func imported(im load.Import, name model.Name) scope {
	if im.Unit == nil {
		return listScope()
	}
	file := im.Unit.File
	return listScope(&Symbol{Kind: File, Name: name.Text, Span: source.Span{File: file.Source}, Detail: file.Dialect.Name, Description: file.Description})
}

func builtinProfiles() scope {
	var profiles []*Symbol
	for _, name := range load.BuiltinProfiles() {
		profiles = append(profiles, &Symbol{Kind: File, Name: name, Detail: "built in"})
	}
	return listScope(profiles...)
}

// projectFiles holds the paths that lead from a unit to the project's other files.
func (x *indexer) projectFiles(unit *load.Unit, fits func(path string) bool) scope {
	return scope{
		find: func(name string) *Symbol {
			if location, found := x.design.Program.Locate(unit, name); found && !load.HasScheme(location) {
				return &Symbol{Kind: File, Name: name, Span: source.Span{File: &source.File{Name: location}}}
			}
			return nil
		},
		names: func(yield func(string) bool) {
			for _, file := range x.files() {
				if file != unit.Location && fits(file) && !strings.HasPrefix(file, ".") && !yield(relative(path.Dir(unit.Location), file)) {
					return
				}
			}
		},
	}
}

func relative(folder, file string) (up string) {
	for ; folder != "." && folder != "/"; folder = path.Dir(folder) {
		if inner, found := strings.CutPrefix(file, folder+"/"); found {
			return up + inner
		}
		up += "../"
	}
	return up + file
}

func (x *indexer) typeDefinition(t *types.Type) {
	decl := t.Decl
	x.declare(decl.Name, scope{names: slices.Values([]string{}), find: func(name string) *Symbol {
		if name == t.Name {
			return typeSymbol(t)
		}
		return x.declarations(t.Kind, t.Span()).find(name)
	}})
	if t.Parent != nil && decl.DerivedFrom.Text == t.Name { // it extends the type that it shadows
		x.use(decl.DerivedFrom, listScope(typeSymbol(t.Parent)))
	} else {
		x.use(decl.DerivedFrom, x.declarations(t.Kind, t.Span()).offering(func(name string) bool { return name != t.Name }))
	}
	x.members(t, decl)
	x.schema(&decl.Schema)
	if decl.Scalar != nil {
		x.named(model.DataKind, decl.Scalar.DataType)
	}
	x.restrictions(decl.Valid)
	x.interfaceBody(t, &decl.Interface, &t.Artifacts)
	for _, c := range decl.Capabilities {
		x.use(c.Name, capabilities(t))
		x.named(model.CapabilityKind, c.Type)
		x.restrictions(c.Valid)
		if own := t.Capabilities.Get(c.Name.Text); own != nil {
			x.members(own.Type, &model.Type{Properties: c.Properties, Attributes: c.Attributes})
		}
	}
	for _, r := range decl.Requirements {
		x.requirementDefinition(t, r)
	}
	x.artifacts(decl.Artifacts, &t.Artifacts)
	x.triggers(decl.Triggers, nil)
}

// members notes what types and refinements have in common.
func (x *indexer) members(t *types.Type, decl *model.Type) {
	x.definitions(Property, decl.Properties, &t.Properties)
	x.definitions(Attribute, decl.Attributes, &t.Attributes)
	x.interfaces(t, decl.Interfaces, &t.Interfaces, &t.Artifacts)
}

func (x *indexer) requirementDefinition(t *types.Type, decl *model.Requirement) {
	x.use(decl.Name, requirements(t))
	x.named(model.NodeKind, decl.Node)
	x.value(decl.Filter, nil)
	r := t.Requirements.Get(decl.Name.Text)
	if r == nil {
		return
	}
	x.capabilityDemand(decl.Capability, r.Node)
	if decl.Relationship != nil {
		x.named(model.RelationshipKind, decl.Relationship.DerivedFrom)
		x.members(r.Relationship, decl.Relationship)
	}
}

// capabilityDemand notes a name that is that of a capability of the target, or of a capability type.
func (x *indexer) capabilityDemand(name model.Name, target *types.Type) {
	if target == nil {
		x.named(model.CapabilityKind, name)
	} else {
		x.use(name, capabilities(target), x.declarations(model.CapabilityKind, name.Span))
	}
}

func (x *indexer) restrictions(r model.Restrictions) {
	x.named(model.NodeKind, slices.Concat(r.Sources, r.Targets)...)
	x.named(model.RelationshipKind, r.Relationships...)
	for _, name := range r.Capabilities { // 1.x files name node types here too
		x.use(name, x.declarations(model.CapabilityKind, name.Span), x.declarations(model.NodeKind, name.Span).offering(func(string) bool { return false }))
	}
	for _, name := range r.Members {
		x.use(name, x.declarations(model.NodeKind, name.Span), x.declarations(model.GroupKind, name.Span))
	}
}

// definitions notes properties, attributes or parameters. One that is new has nothing to complete, but one that
// refines another has that one's name.
func (x *indexer) definitions(kind Kind, decls []*model.Property, table *types.Table[*types.Property]) {
	for _, decl := range decls {
		x.use(decl.Name, values(kind, table))
		x.schema(&decl.Schema)
		var schema *types.Schema
		if p := table.Get(decl.Name.Text); p != nil {
			schema = p.Schema
		}
		x.value(decl.Default, schema)
		x.value(decl.Value, schema)
		x.value(decl.Mapping, nil)
	}
}

func (x *indexer) schema(s *model.Schema) {
	if s == nil {
		return
	}
	x.named(model.DataKind, s.Type)
	for _, rule := range s.Validation {
		x.value(rule, nil)
	}
	for _, p := range s.Properties {
		x.schema(&p.Schema)
	}
	x.schema(s.Key)
	x.schema(s.Entry)
}

func (x *indexer) interfaces(owner *types.Type, decls []*model.Interface, table *types.Table[*types.Interface], files *types.Table[*model.Artifact]) {
	for _, decl := range decls {
		x.use(decl.Name, interfaces(owner))
		x.named(model.InterfaceKind, decl.Type)
		if i := table.Get(decl.Name.Text); i != nil {
			x.interfaceBody(i.Type, decl, files)
		}
	}
}

func (x *indexer) interfaceBody(t *types.Type, decl *model.Interface, files *types.Table[*model.Artifact]) {
	x.definitions(Parameter, decl.Inputs, &t.Inputs)
	each := func(decls []*model.Operation, table *types.Table[*types.Operation]) {
		for _, decl := range decls {
			x.use(decl.Name, operations(t, table))
			x.implementation(decl.Implementation, files)
			op := cmp.Or(table.Get(decl.Name.Text), &types.Operation{})
			x.definitions(Parameter, decl.Inputs, &op.Inputs)
			x.definitions(Parameter, decl.Outputs, &op.Outputs)
		}
	}
	each(decl.Operations, &t.Operations)
	each(decl.Notifications, &t.Notifications)
}

func (x *indexer) implementation(im *model.Implementation, table *types.Table[*model.Artifact]) {
	for _, a := range im.Artifacts() {
		if a.Short {
			x.word(a.File, artifacts(table))
		}
		x.artifact(a)
	}
}

func (x *indexer) artifacts(decls []*model.Artifact, table *types.Table[*model.Artifact]) {
	for _, a := range decls {
		x.use(a.Name, artifacts(table))
		x.artifact(a)
	}
}

func (x *indexer) artifact(a *model.Artifact) {
	x.named(model.ArtifactKind, a.Type)
	x.named(model.RepositoryKind, a.Repository)
	if a.File.Word() != "" && !a.Repository.Given() {
		x.word(a.File, x.projectFiles(x.design.Program.UnitOf(a.File.Span()), func(string) bool { return true }))
	}
	for _, e := range []*model.Expr{a.File, a.Version, a.Checksum} {
		x.value(e, nil)
	}
	t := cmp.Or(x.design.Types.Find(model.ArtifactKind, a.Type), &types.Type{})
	x.assignments(Property, a.Properties, &t.Properties)
}
