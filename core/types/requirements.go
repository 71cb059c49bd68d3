package types

import (
	"fmt"
	"slices"

	"libretto/core/diag"
	"libretto/core/model"
)

func (u *Universe) inheritRequirements(t *Type) {
	if t.Parent != nil {
		t.Requirements = t.Parent.Requirements
	}
	if len(t.Decl.Requirements) == 0 {
		return
	}
	t.Requirements = t.Requirements.Clone()
	for _, decl := range t.Decl.Requirements {
		r := &Requirement{Name: decl.Name.Text, Relationship: u.untypedRelationship(t), Count: t.Unit.File.Dialect.DefaultCount}
		inherited := t.Requirements.Get(r.Name)
		if inherited != nil {
			*r = *inherited
		} else {
			u.admitRequirement(t, decl)
			r.Broken = t.Parent != nil && t.Parent.Broken && !decl.Capability.Given()
		}
		r.Decl, r.Broken = decl, r.Broken || decl.Partial
		if decl.Description != "" {
			r.Description = decl.Description
		}
		before := u.diags.Errors()
		u.refineTarget(r, decl)
		if (decl.Node.Given() || decl.Capability.Given()) && u.diags.Errors() == before && !t.Unit.File.Dialect.Overrides && !u.Offers(r.Node, r.Capability) {
			u.diags.Add(diag.LooseDefinition, decl.SpanOf("node"), "requirement %q needs a capability of type %s, which no node of type %s has", r.Name, r.Capability.Name, r.Node.Name)
		}
		if decl.Relationship != nil {
			refinement := *decl.Relationship
			refinement.Name = decl.Name
			r.Relationship = u.refine(r.Relationship, model.RelationshipKind, refinement.DerivedFrom, &refinement)
		}
		if decl.Filter != nil {
			r.Filters = append(slices.Clip(r.Filters), decl.Filter)
		}
		if count := decl.Count; count.Span.File != nil {
			if inherited != nil && !inherited.Broken && (count.Min < r.Count.Min || count.Max > r.Count.Max) {
				u.diags.Add(u.refinementCode(decl.Name), count.Span, "the count of requirement %q must stay within what is inherited: %s", r.Name, DescribeRange(r.Count)).
					See(r.Count.Span, "the inherited range")
			}
			r.Count = count
		}
		t.Requirements.Put(r.Name, r)
	}
}

// untypedRelationship gives the type of a relationship whose requirement names none.
func (u *Universe) untypedRelationship(t *Type) *Type {
	if t.Unit.File.Dialect.Normative {
		return u.byDecl[u.Program.Lookup(u.Program.Normative, model.RelationshipKind, rootRelationship).Type]
	}
	return u.untyped
}

func (u *Universe) admitRequirement(t *Type, decl *model.Requirement) {
	if decl.Partial || t.Broken {
		return
	}
	if decl.Capability.Given() {
		if decl.Relationship == nil && decl.Syntax.Get("capability") != nil && !t.Unit.File.Dialect.Overrides {
			u.diags.Add(diag.LooseDefinition, decl.Name.Span, "requirement %q needs \"relationship\"", decl.Name.Text)
		} else if r := decl.Relationship; r != nil && !r.DerivedFrom.Given() && !r.Partial {
			u.diags.Add(diag.LooseDefinition, r.Name.Span, "the relationship of requirement %q needs \"type\"", decl.Name.Text)
		}
		return
	}
	code := diag.MissingKeyname
	if decl.Node.Given() && t.Unit.File.Dialect.Overrides {
		code = diag.LooseDefinition
	}
	u.diags.Add(code, decl.Name.Span, "requirement %q needs \"capability\", as it refines nothing inherited", decl.Name.Text).Suggest(decl.Name.Text, t.Requirements.Names())
}

func (u *Universe) refineTarget(r *Requirement, decl *model.Requirement) {
	if decl.Node.Given() {
		node := u.targetType(decl.Node)
		if !node.Is(r.Node) {
			u.diags.Add(u.refinementCode(decl.Node), decl.Node.Span, "requirement %q is inherited with node type %s, and %s does not derive from that", r.Name, r.Node.Name, decl.Node.Text)
		}
		r.Node, r.Broken = node, r.Broken || node == nil
	}
	name := decl.Capability
	if !name.Given() || name.Text != "" && name.Text == r.CapabilityName {
		return
	}
	capability, symbolic := u.Find(model.CapabilityKind, name), ""
	switch {
	case capability != nil:
	case r.Node != nil && r.Node.Capabilities.Has(name.Text):
		capability, symbolic = r.Node.Capabilities.Get(name.Text).Type, name.Text
	case r.Broken || r.Node != nil && r.Node.Broken:
	default:
		u.Resolve(model.CapabilityKind, name)
	}
	if r.CapabilityName != "" && capability != nil {
		u.diags.Add(u.refinementCode(name), name.Span, "requirement %q is inherited with the capability named %q, which cannot be changed", r.Name, r.CapabilityName)
	} else if !capability.Is(r.Capability) {
		u.diags.Add(u.refinementCode(name), name.Span, "requirement %q is inherited with capability type %s, and %s does not derive from that", r.Name, r.Capability.Name, name.Text)
	}
	r.Capability, r.CapabilityName, r.Broken = capability, symbolic, r.Broken || capability == nil
}

// DescribeRange words a count_range, as in "1 to 4".
func DescribeRange(r model.Range) string {
	switch r.Max {
	case r.Min:
		return fmt.Sprintf("exactly %d", r.Min)
	case model.Unbounded:
		return fmt.Sprintf("%d or more", r.Min)
	}
	return fmt.Sprintf("%d to %d", r.Min, r.Max)
}

// AdHocRequirement makes the definition, which allows anything, of an assignment that has none.
func (u *Universe) AdHocRequirement(decl *model.RequirementAssignment) *Requirement {
	return &Requirement{Name: decl.Name.Text, Decl: &model.Requirement{Header: decl.Header}, Relationship: u.untyped, Count: model.Range{Max: model.Unbounded}}
}

// targetType finds the node type of a requirement. A 1.x file of types that is checked alone may
// count on its importer to bring that along.
func (u *Universe) targetType(name model.Name) *Type {
	entry := u.Program.Entry.File
	if entry.Service == nil && entry.Dialect.Normative && name.Text != "" && u.Find(model.NodeKind, name) == nil &&
		diag.Nearest(name.Text, u.Names(model.NodeKind, name)) == "" && !u.Unsure(model.NodeKind, name) {
		u.diags.Add(diag.NotImported, name.Span, "no file that this one imports defines node type %q", name.Text)
		return nil
	}
	return u.Resolve(model.NodeKind, name)
}

// Offers reports whether a node of some type, or of one derived from it, can have a type of capability.
func (u *Universe) Offers(node, capability *Type) bool {
	return node == nil || capability == nil || u.AnyDerived(node, func(t *Type) bool {
		return t.Broken || slices.ContainsFunc(t.Capabilities.Items(), func(own *Capability) bool { return own.Type.Is(capability) })
	})
}
