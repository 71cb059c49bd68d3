package upgrade

import (
	"fmt"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/explore"
	"libretto/core/graph"
	"libretto/core/source"
	"libretto/core/value"
)

// compare resolves both designs with the same inputs, and reports where the graphs differ. If the
// original does not resolve with them, it compares the outlines, and gives false.
func compare(before, after *check.Design, notes *diag.Collector) (resolved bool) {
	inputs := explore.Sample(before)
	old, problems := graph.Resolve(before, graph.Options{Inputs: inputs})
	var upgraded *graph.Graph
	if resolved = !problems.HasErrors(); resolved {
		upgraded, problems = graph.Resolve(after, graph.Options{Inputs: inputs})
	} else {
		old, _ = graph.Validate(before)
		upgraded, problems = graph.Validate(after)
	}
	for _, d := range problems {
		if d.Severity == diag.Error {
			notes.Add(diag.CannotUpgrade, d.Span, "the upgraded design does not resolve: %s", d.Message)
			return resolved
		}
	}
	was, is := facts(old), facts(upgraded)
	for key, v := range was.Entries() {
		if now := is.Get(key); describe(now) != describe(v) {
			notes.Add(diag.CannotUpgrade, placeOf(upgraded, key), "%s was %s, but after the upgrade it is %s", key, v, now)
		}
	}
	for key, v := range is.Entries() {
		if was.Get(key).IsAbsent() && !isMappedOutput(after.Service, key) {
			notes.Add(diag.CannotUpgrade, placeOf(upgraded, key), "%s had no value, but after the upgrade it is %s", key, v)
		}
	}
	return resolved
}

// isMappedOutput reports whether a fact is an output that an attribute is mapped to, which the upgrade may have added.
func isMappedOutput(s *check.Service, fact string) bool {
	return s.Substitution != nil && slices.ContainsFunc(s.Substitution.Attributes, func(m *check.ValueMapping) bool {
		return m.Parameter != nil && fact == "output "+m.Parameter.Name
	})
}

// describe gives a text that is the same for equal values, and for unknowns.
func describe(v value.Value) string {
	var parts []string
	for _, item := range v.Items() {
		parts = append(parts, describe(item))
	}
	if v.Len() > 0 {
		return fmt.Sprint(v.Kind(), strings.Join(parts, ","))
	}
	return fmt.Sprint(v.Kind(), v.IsSecret(), v.Hash())
}

func placeOf(g *graph.Graph, fact string) source.Span {
	id, _, _ := strings.Cut(fact, "'s ")
	if n := g.Node(id); n != nil {
		return n.Template.Decl.Name.Span
	}
	return source.Span{File: g.Design.Program.Entry.File.Source}
}

// facts lists all that a graph says, as a map from a name for each to its value.
func facts(g *graph.Graph) value.Value {
	var all []value.Entry
	add := func(what string, values value.Value) {
		for name, v := range values.Entries() {
			all = append(all, value.Entry{Key: what + " " + name, Value: v})
		}
	}
	entity := func(owner string, e *graph.Entity) {
		all = append(all, value.Entry{Key: owner + " type", Value: value.String(e.Type.Name)})
		add(owner+" property", e.Properties())
		add(owner+" attribute", e.Attributes())
		for _, i := range e.Interfaces() {
			for op := range i.Type.Operations.Names() {
				if call := e.Call(i.Name, op); call != nil {
					all = append(all, value.Entry{Key: owner + " operation " + i.Name + "." + op, Value: call.Primary.File})
					add(owner+" operation "+i.Name+"."+op+" input", call.Inputs)
				}
			}
		}
	}
	for _, n := range g.Nodes {
		owner := n.ID + "'s"
		entity(owner, &n.Entity)
		all = append(all, value.Entry{Key: owner + " directive", Value: value.String(n.Directive)})
		for _, c := range n.Capabilities() {
			entity(owner+" capability "+c.Name, &c.Entity)
		}
		for _, a := range n.Artifacts() {
			all = append(all, value.Entry{Key: owner + " artifact " + a.Name, Value: a.File})
		}
		for _, r := range n.Relationships {
			relationship := fmt.Sprintf("%s relationship %s[%d]", owner, r.Requirement, r.Index)
			all = append(all, value.Entry{Key: relationship + " target", Value: value.String(r.Capability.ID)})
			entity(relationship, &r.Entity)
		}
	}
	outputs, _ := g.Outputs()
	add("output", outputs)
	return value.Map(all...)
}
