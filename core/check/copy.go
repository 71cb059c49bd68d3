package check

import (
	"cmp"
	"slices"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

// copyInto fills a template in from the one that it copies. Its own entries win, one by one.
func (c *checker) copyInto(t *Template, table *types.Table[*Template]) {
	own, name := *t.Decl, t.Decl.Copy
	t.Decl = &own
	from := table.Get(name.Text)
	lenient := t.Service.Unit.File.Dialect.Overrides
	switch {
	case from == nil && name.Text != "" && !t.Service.Decl.Partial:
		c.diags.Add(diag.UnknownName, name.Span, "there is no template %q to copy", name.Text).Suggest(name.Text, table.Names())
	case from == nil || !from.Decl.Copy.Given():
	case lenient && from.Type != nil: // it has been filled in already
		c.diags.Add(diag.LooseDefinition, name.Span, "%q must not be copied, as it is itself a copy", name.Text)
	default:
		c.diags.Add(diag.InvalidDefinition, name.Span, "%q cannot be copied, as it is itself a copy", name.Text)
		from = nil
	}
	if from == nil {
		own.Partial = true
		return
	}
	if lenient {
		own.Properties = amended(from.Decl.Properties, own.Properties)
	}
	base := from.Decl
	if !own.Type.Given() {
		own.Type = base.Type
	}
	if own.Directives == nil {
		own.Directives = base.Directives
	}
	own.Partial, own.Description = own.Partial || base.Partial, cmp.Or(own.Description, base.Description)
	own.Count, own.Filter = cmp.Or(own.Count, base.Count), cmp.Or(own.Filter, base.Filter)
	own.Metadata = cmp.Or(own.Metadata, copiedMetadata(base.Metadata))
	own.Properties, own.Attributes = overlayValues(base.Properties, own.Properties), overlayValues(base.Attributes, own.Attributes)
	own.Interfaces = slices.Concat(base.Interfaces, own.Interfaces)
	own.Artifacts = overlay(base.Artifacts, own.Artifacts, func(a *model.Artifact) string { return a.Name.Text })
	own.Requirements = overlay(base.Requirements, own.Requirements, func(r *model.RequirementAssignment) string { return r.Name.Text })
	own.Capabilities = slices.Clone(own.Capabilities)
	for _, inherited := range base.Capabilities {
		i := slices.IndexFunc(own.Capabilities, func(a *model.CapabilityAssignment) bool { return a.Name.Text == inherited.Name.Text })
		if i < 0 {
			own.Capabilities = append(own.Capabilities, inherited)
			continue
		}
		merged := *own.Capabilities[i]
		merged.Properties, merged.Attributes = overlayValues(inherited.Properties, merged.Properties), overlayValues(inherited.Attributes, merged.Attributes)
		own.Capabilities[i] = &merged
	}
}

// copiedMetadata leaves out renamed_from, as only one template can take the place of another.
func copiedMetadata(base *syntax.Node) *syntax.Node {
	if base.Get("renamed_from") == nil {
		return base
	}
	copied := &syntax.Node{Kind: syntax.Map, Span: base.Span}
	for key, item := range base.Entries() {
		if key.Text != "renamed_from" {
			copied.Items = append(copied.Items, *key, *item)
		}
	}
	return copied
}

func overlayValues(base, own []model.Assignment) []model.Assignment {
	return overlay(base, own, func(a model.Assignment) string { return a.Name.Text })
}

func overlay[T any](base, own []T, name func(T) string) []T {
	replaced := map[string]bool{}
	for _, item := range own {
		replaced[name(item)] = true
	}
	return append(slices.DeleteFunc(slices.Clone(base), func(item T) bool { return replaced[name(item)] }), own...)
}

// amended gives assignments in which a map that is written out also has the other keys of the copied
// map, as 1.x templates expect.
func amended(base, own []model.Assignment) []model.Assignment {
	own = slices.Clone(own)
	for i, a := range own {
		at := slices.IndexFunc(base, func(other model.Assignment) bool { return other.Name.Text == a.Name.Text })
		if at < 0 || a.Value.Value.Kind() != value.MapKind || base[at].Value.Value.Kind() != value.MapKind {
			continue
		}
		own[i].Value = &model.Expr{Syntax: a.Value.Syntax, Value: base[at].Value.Value}
		for key, item := range a.Value.Value.Entries() {
			own[i].Value.Value = own[i].Value.Value.With(key, item)
		}
	}
	return own
}
