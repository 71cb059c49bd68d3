package types

import (
	"slices"

	"libretto/core/diag"
	"libretto/core/model"
)

// inherit gives a type the members of its parent, and applies its own definitions to them.
func (u *Universe) inherit(t *Type) {
	if t.inherited || t.Unit == nil {
		return
	}
	t.inherited = true
	if t.Kind == model.DataKind {
		u.completeData(t)
	}
	if p := t.Parent; p != nil {
		u.inherit(p)
		t.Properties, t.Attributes, t.Capabilities, t.Interfaces, t.Artifacts = p.Properties, p.Attributes, p.Capabilities, p.Interfaces, p.Artifacts
		t.Inputs, t.Operations, t.Notifications, t.FileExt = p.Inputs, p.Operations, p.Notifications, p.FileExt
		t.Sources, t.Targets, t.ValidCapabilities, t.ValidRelationships, t.Members = p.Sources, p.Targets, p.ValidCapabilities, p.ValidRelationships, p.Members
	}
	u.apply(t, t.Decl)
	if t.Decl.FileExt != nil {
		t.FileExt = nil
		for _, extension := range t.Decl.FileExt {
			t.FileExt = append(t.FileExt, extension.Text)
		}
	}
	if t.Kind == model.InterfaceKind {
		u.forbidImplementations(t)
	}
}

func (u *Universe) apply(t *Type, decl *model.Type) {
	u.refineProperties(&t.Properties, decl.Properties, PropertySection, t)
	u.refineProperties(&t.Attributes, decl.Attributes, AttributeSection, t)
	u.checkReflections(t, decl)
	u.refineCapabilities(t, decl.Capabilities)
	t.Interfaces = u.Interfaces(t, decl.Interfaces, false)
	u.refineOperations(t, &decl.Interface)
	if len(decl.Artifacts) > 0 {
		t.Artifacts = t.Artifacts.Clone()
		for _, artifact := range decl.Artifacts {
			t.Artifacts.Put(artifact.Name.Text, artifact)
		}
	}
	u.restrict(&t.Sources, decl.Valid.Sources, model.NodeKind)
	u.restrict(&t.Targets, decl.Valid.Targets, model.NodeKind)
	u.restrict(&t.ValidRelationships, decl.Valid.Relationships, model.RelationshipKind)
	if t.Unit != nil && t.Unit.File.Dialect.Overrides { // many 1.x files list node types under valid_target_types
		u.restrict(&t.ValidCapabilities, decl.Valid.Capabilities, model.CapabilityKind, model.NodeKind)
	} else {
		u.restrict(&t.ValidCapabilities, decl.Valid.Capabilities, model.CapabilityKind)
	}
	if t.Kind == model.PolicyKind {
		u.restrict(&t.Members, decl.Valid.Members, model.NodeKind, model.GroupKind)
	} else {
		u.restrict(&t.Members, decl.Valid.Members, model.NodeKind)
	}
}

// restrict replaces an inherited list of types with one that may only be narrower.
func (u *Universe) restrict(r *Restriction, names []model.Name, kinds ...model.Kind) {
	if len(names) == 0 {
		return
	}
	narrowed := Restriction{Span: names[0].Span}
	for _, name := range names {
		var t *Type
		for _, kind := range kinds[1:] {
			if u.Find(kinds[0], name) == nil {
				t = u.Find(kind, name)
			}
		}
		if t == nil {
			t = u.Resolve(kinds[0], name)
		}
		if t == nil {
			*r = Restriction{}
			narrowed.Span.File = nil
			continue
		}
		if !r.Allows(t) {
			u.diags.Add(u.refinementCode(name), name.Span, "%s is not among the inherited %s, and a list of types can only be narrowed", name.Text, diag.Join(r.Names(), "and")).
				See(r.Span, "the inherited list")
		}
		narrowed.Types = append(narrowed.Types, t)
	}
	if narrowed.Span.File != nil {
		*r = narrowed
	}
}

// refine gives the type of a definition: the one that it names, or else inherits, with the
// definition's refinements. If the type changes, the inherited refinements are applied to the new one.
func (u *Universe) refine(inherited *Type, kind model.Kind, name model.Name, decl *model.Type) *Type {
	base := inherited
	if name.Given() {
		named := u.Resolve(kind, name)
		switch {
		case named == nil:
			base = Unknown(kind, name)
		case inherited == nil || inherited.IsImplied():
			base = u.reapply(named, inherited)
		case !named.Is(inherited):
			u.diags.Add(u.refinementCode(name), name.Span, "%q is inherited with %s %s, and %s does not derive from that", decl.Name.Text, kind, inherited.Name, name.Text)
			base = named
		case !named.Same(inherited):
			base = u.reapply(named, inherited)
		}
	}
	return u.with(base, decl)
}

// Narrowed gives named, a type that derives from that of a definition, with the definition's refinements.
func (u *Universe) Narrowed(definition, named *Type) *Type {
	if named.Same(definition) {
		return definition
	}
	pair := [2]*Type{definition, named}
	if u.narrowed[pair] == nil {
		u.narrowed[pair] = u.reapply(named, definition)
	}
	return u.narrowed[pair]
}

func (u *Universe) reapply(base, from *Type) *Type {
	if from == nil {
		return base
	}
	// They were checked where they were written.
	diags := u.diags
	u.diags = &diag.Collector{}
	for _, decl := range from.refined {
		base = u.with(base, decl)
	}
	u.diags = diags
	return base
}

func (u *Universe) with(base *Type, decl *model.Type) *Type {
	i := &decl.Interface
	if len(decl.Properties)+len(decl.Attributes)+len(decl.Interfaces)+len(decl.Valid.Sources)+len(decl.Valid.Relationships)+
		len(i.Inputs)+len(i.Operations)+len(i.Notifications) == 0 && !decl.Partial {
		return base
	}
	t := *base
	t.refined = append(slices.Clip(t.refined), decl)
	if named := u.byDecl[t.Decl]; named != nil { // a list narrows that of the type, not that of an earlier definition (§8.2.1)
		if len(decl.Valid.Sources) > 0 {
			t.Sources = named.Sources
		}
		if len(decl.Valid.Relationships) > 0 {
			t.ValidRelationships = named.ValidRelationships
		}
	}
	u.apply(&t, decl)
	t.Broken = t.Broken || decl.Partial
	return &t
}

func (u *Universe) refineCapabilities(t *Type, decls []*model.Capability) {
	if len(decls) == 0 {
		return
	}
	t.Capabilities = t.Capabilities.Clone()
	for _, decl := range decls {
		c := &Capability{Name: decl.Name.Text}
		if inherited := t.Capabilities.Get(c.Name); inherited != nil {
			*c = *inherited
		} else if !decl.Type.Given() {
			c.Type = u.typeless(t, &decl.Header, "capability", t.Capabilities.Names(), model.CapabilityKind)
		}
		if c.Decl = decl; decl.Occurrences.Span.File != nil {
			c.Occurrences = decl.Occurrences
		}
		if decl.Description != "" {
			c.Description = decl.Description
		}
		c.Type = u.refine(c.Type, model.CapabilityKind, decl.Type, &model.Type{Header: decl.Header, Properties: decl.Properties, Attributes: decl.Attributes, Valid: decl.Valid})
		t.Capabilities.Put(c.Name, c)
	}
}
