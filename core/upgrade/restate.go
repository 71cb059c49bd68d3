package upgrade

import (
	"slices"

	"libretto/core/check"
	"libretto/core/edit"
	"libretto/core/load"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/syntax"
	"libretto/core/types"
)

// A restatement moves what TOSCA 2.0 allows only elsewhere. Its file is still 1.x, and means the same.
type restatement struct {
	design *check.Design
	unit   *load.Unit
	root   syntax.Node
}

func (o *overlay) restate(design *check.Design) {
	for _, unit := range design.Program.Units {
		if !isLocal(unit) || !unit.File.Dialect.Normative {
			continue
		}
		r := &restatement{design, unit, *unit.File.Syntax}
		r.normativeImports()
		for _, decl := range unit.File.Types {
			if decl.Kind == model.InterfaceKind {
				r.interfaceType(design.Types.Of(decl))
			}
		}
		if s := serviceOf(design, unit.File.Service); s != nil && s.Substitution != nil {
			r.attributeMappings(s)
		}
		// What cannot be rewritten stays, and is reported with all else that is not TOSCA 2.0.
		if edits, err := edit.Rewrite(unit.File.Source, unit.File.Syntax, r.root); err == nil && edits != nil {
			o.files[unit.Location] = source.Apply(unit.File.Source.Text, edits)
		}
	}
}

// serviceOf gives the checked form of a service template. It is nil for one that is only imported, and so has no effect.
func serviceOf(design *check.Design, decl *model.Service) *check.Service {
	for _, s := range append([]*check.Service{design.Service}, design.Substitutes...) {
		if s.Decl == decl {
			return s
		}
	}
	return nil
}

// normativeImports removes the imports that only name the normative types, and so were not followed.
func (r *restatement) normativeImports() {
	written := r.root.Get("imports")
	for i := written.Len() - 1; written.Is(syntax.Seq) && i >= 0; i-- {
		if !slices.ContainsFunc(r.unit.File.Imports, func(im *model.Import) bool { return written.Items[i].Span.Contains(im.Syntax.Span) }) {
			r.root = edit.Without(r.root, edit.Path{"imports"}.Index(i))
		}
	}
}

// interfaceType moves the implementations and output mappings of an interface type to the definitions that use it.
func (r *restatement) interfaceType(t *types.Type) {
	users, movable := r.usersOf(t)
	if !movable {
		return
	}
	for _, section := range []string{"operations", "notifications"} {
		for name, op := range t.Decl.Syntax.Get(section).Entries() {
			move := func(what *syntax.Node, keys ...string) {
				for _, user := range users {
					to := user.Child(section, name.Text)
					if short := edit.At(&r.root, to); short.Is(syntax.String) {
						r.root = edit.With(r.root, to, edit.Map(edit.String("implementation"), *short))
					}
					if edit.At(&r.root, to.Child(keys...)) == nil {
						r.root = edit.With(r.root, to.Child(keys...), *what)
					}
				}
			}
			from := edit.Path{"interface_types", t.Name, section, name.Text}
			kept := *op
			if op.Is(syntax.String) {
				move(op, "implementation")
				kept = edit.Map()
			} else if implementation := op.Get("implementation"); implementation != nil {
				move(implementation, "implementation")
				kept = without(kept, "implementation")
			}
			for output, mapping := range op.Get("outputs").Entries() {
				if mapping.Is(syntax.Seq) {
					move(mapping, "outputs", output.Text)
					kept = edit.With(kept, edit.Path{"outputs", output.Text}, edit.Map())
				}
			}
			r.root = edit.With(r.root, from, kept)
		}
	}
}

func without(entries syntax.Node, keyname string) syntax.Node {
	if entries.Len() == 1 {
		return edit.Map()
	}
	return edit.Without(entries, edit.Path{keyname})
}

// usersOf gives the paths of the interface definitions that first bring an interface type into a node or
// relationship type. It reports false if any use lies elsewhere, where a relative file name would mean another file.
func (r *restatement) usersOf(t *types.Type) (users []edit.Path, all bool) {
	for _, owner := range r.design.Types.All {
		if owner.Kind == model.InterfaceKind && owner.Parent == t {
			return nil, false
		}
		for _, decl := range owner.Decl.Interfaces {
			name := decl.Name.Text
			inherited := owner.Parent != nil && owner.Parent.Interfaces.Has(name) && owner.Parent.Interfaces.Get(name).Type.Same(t)
			if inherited || !owner.Interfaces.Get(name).Type.Same(t) {
				continue
			}
			section, known := map[model.Kind]string{model.NodeKind: "node_types", model.RelationshipKind: "relationship_types"}[owner.Kind]
			if owner.Unit != r.unit || !known {
				return nil, false
			}
			users = append(users, edit.Path{section, owner.Name, "interfaces", name})
		}
	}
	return users, users != nil
}

// attributeMappings leads an attribute that is mapped straight to a node's through a new output.
func (r *restatement) attributeMappings(s *check.Service) {
	service := edit.Path{r.unit.File.Dialect.ServiceKey}
	for _, m := range s.Substitution.Attributes {
		name := m.Name.Text
		if m.Inner == nil || s.Outputs.Has(name) {
			continue
		}
		read := edit.OneLine(edit.Map(edit.String("get_attribute"), *m.Inner.Syntax))
		r.root = edit.With(r.root, service.Child("outputs", name, "value"), read)
		r.root = edit.With(r.root, service.Child("substitution_mappings", "attributes", name), edit.Words(name))
	}
}
