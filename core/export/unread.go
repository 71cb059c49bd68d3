package export

import (
	"slices"
	"strconv"
	"strings"

	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// This file makes sure that a mapping drops nothing that the designer has said of a node.

// ignoresKey lists, in a mapping, the properties, artifacts and operations that are left out on purpose.
const ignoresKey = "ignores"

// allProperties stands for those in such a list.
const allProperties = "*"

// A member is a property of an entity, or a part of one by its dotted path, or an artifact.
type member struct {
	entity   *graph.Entity
	path     string
	artifact bool
}

// uses holds what the export has taken into account.
type uses struct {
	members map[member]bool // false if only some of its parts
	mapped  []*graph.Entity
	listed  map[*graph.Entity]bool
}

// Account has the export fail unless all that the design sets in an entity is used. Mapping calls it.
func (j *Job) Account(e *graph.Entity) {
	if !j.uses.listed[e] {
		j.uses.listed[e], j.uses.mapped = true, append(j.uses.mapped, e)
	}
}

// Use notes that a property, or the part of it at a path, reaches the platform. What TOSCA's functions read is noted by itself.
func (j *Job) Use(e *graph.Entity, path ...string) {
	for i := range path {
		m := member{entity: e, path: strings.Join(path[:i+1], ".")}
		j.uses.members[m] = j.uses.members[m] || i == len(path)-1
	}
}

// UseArtifact is Use for an artifact.
func (j *Job) UseArtifact(e *graph.Entity, name string) { j.uses.members[member{e, name, true}] = true }

// isHeeded reports whether what a function reads now counts. It does not in an operation that a mapping stands in for.
func (j *Job) isHeeded(e *graph.Entity) bool {
	caller := e.Calling()
	return caller == nil || j.mappings.depth > 0 || j.format.RunsOperations || !j.IsMapped(caller)
}

// Ignores reports whether the mappings of an entity leave something out on purpose.
func (j *Job) Ignores(e *graph.Entity, name string) bool {
	return slices.Contains(j.choose(e).ignores, name)
}

// Omits fails for something of an entity that the export would lack, unless it is ignored.
func (j *Job) Omits(e *graph.Entity, name, reason string) {
	if !j.Ignores(e, name) {
		j.Fail(At(e), "%s; to leave that out, give it the metadata export: { %s: { %s: [ %s ] } }", reason, j.format.Name, ignoresKey, name)
	}
}

func (j *Job) refuseUnread() {
	for _, e := range j.uses.mapped {
		j.refuseAssigned(e)
		switch n := e.Owner(); {
		case n == nil:
			j.refuseProperties(e, e, "")
		case &n.Entity == e:
			j.refuseProperties(e, e, "")
			for _, c := range n.Capabilities() {
				for name := range c.Allocated() {
					j.Use(&c.Entity, name)
				}
				j.refuseProperties(e, &c.Entity, c.Name+".")
			}
			for _, r := range n.Relationships {
				if !j.IsMapped(&r.Entity) {
					j.refuseProperties(e, &r.Entity, r.Requirement+".")
				}
			}
		default:
			i := slices.IndexFunc(n.Relationships, func(r *graph.Relationship) bool { return &r.Entity == e })
			j.refuseProperties(&n.Entity, e, n.Relationships[i].Requirement+".")
		}
	}
}

// refuseAssigned fails for the attributes of a template that its mapping overrules, and for its unused artifacts.
func (j *Job) refuseAssigned(e *graph.Entity) {
	if e.Decl() == nil {
		return
	}
	for _, a := range e.Decl().Attributes {
		if j.written(e).Get(attributesKey).Get(a.Name.Text) != nil {
			j.Omits(e, a.Name.Text, "there its attribute "+strconv.Quote(a.Name.Text)+" cannot be given a value")
		}
	}
	for _, a := range e.Decl().Artifacts {
		if !j.format.RunsOperations && !j.uses.members[member{e, a.Name.Text, true}] {
			j.Omits(e, a.Name.Text, "its mapping does not use its artifact "+strconv.Quote(a.Name.Text))
		}
	}
}

// refuseProperties fails for those of e that are set and unread. e is the owner, or a part of it that has a prefix.
func (j *Job) refuseProperties(owner, e *graph.Entity, prefix string) {
	if j.Ignores(owner, allProperties) || j.Ignores(e, allProperties) || j.Ignores(owner, strings.TrimSuffix(prefix, ".")) {
		return
	}
	var visit func(path string, v value.Value, s *types.Schema)
	visit = func(path string, v value.Value, s *types.Schema) {
		whole, partly := j.uses.members[member{entity: e, path: path}]
		switch {
		case whole || v.Kind() <= value.NullKind || j.Ignores(e, path) || j.Ignores(owner, prefix+path):
		case !partly:
			j.Omits(owner, prefix+path, "nothing there reads its property "+strconv.Quote(prefix+path))
		case v.Len() > 0:
			Each(v, func(key string, item value.Value) value.Value {
				if fields := s.Fields(); fields == nil || !fields.Has(key) {
					visit(path+"."+key, item, s.Entry())
				} else if !isLiterally(j.usual(fields.Get(key)), item) {
					visit(path+"."+key, item, fields.Get(key).Schema)
				}
				return item
			})
		}
	}
	for name, v := range e.Properties().Entries() {
		p := e.Type.Properties.Get(name)
		if usual := j.usual(p); usual == nil || usual != e.Setting(name) && !isLiterally(usual, v) {
			visit(name, v, p.Schema)
		}
	}
}

// usual gives the default that a property has without the designer. That of a refinement is the designer's word, as a value is.
func (j *Job) usual(p *types.Property) *model.Expr {
	for p.Parent != nil && !j.design.Program.UnitOf(p.Decl.Name.Span).Builtin {
		p = p.Parent
	}
	return p.Given()
}

func isLiterally(e *model.Expr, v value.Value) bool {
	return e != nil && e.Kind == model.Literal && v.IsKnown() && value.Equal(e.Value, v)
}
