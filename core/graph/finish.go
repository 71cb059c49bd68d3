package graph

import (
	"fmt"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/types"
	"libretto/core/value"
)

// finish evaluates all that building did not need, and holds it to its rules. Validation clauses
// come only now, as one may read a value that was computed from the one that it tests.
func (g *Graph) finish() diag.List {
	g.reportUnmet()
	for _, n := range g.Nodes {
		if !n.isBorrowed() {
			n.finish()
		}
	}
	for _, c := range slices.Concat(g.Groups, g.Policies) {
		c.verify()
	}
	g.root.finish()
	g.reportOrderingCycles()
	found := firstAtEachPlace(g.diags.List())
	g.diags = &diag.Collector{}
	return found
}

// firstAtEachPlace keeps one diagnostic where every node of a template has the same mistake.
func firstAtEachPlace(all diag.List) diag.List {
	return slices.CompactFunc(all, func(a, b diag.Diagnostic) bool {
		return a.Span == b.Span && a.Code == b.Code && a.Code != diag.UnmetRequirement
	})
}

func (g *Graph) reportUnmet() {
	const detailed = 50
	type place struct {
		assignment *check.Assignment
		template   *check.Template
	}
	// A node of an unknown type, or a count that failed, may be why.
	unsure := g.faulty() || g.root.service.Decl.Partial || slices.ContainsFunc(g.Nodes, func(n *Node) bool { return n.Type.Broken })
	reported := map[place]bool{}
	for _, m := range g.unmet {
		if at := (place{m.Assignment, m.node.Template}); !reported[at] && !unsure {
			reported[at] = true
			if inDetail := len(reported) <= detailed; !inDetail || !m.followsFromUnmet() {
				m.reportUnmet(inDetail)
			}
		}
	}
}

// followsFromUnmet reports whether the match's filters read another that is unmet.
func (m *match) followsFromUnmet() (follows bool) {
	m.from.walk(func(t *trace) { follows = follows || t.match != nil && t.match != m && t.match.unmet })
	return follows
}

func (n *Node) finish() {
	n.verify()
	for i, values := range n.Template.Capabilities {
		if !allFinal(values) {
			n.capabilityAt(i).verify()
		}
	}
	for _, r := range n.Relationships {
		r.verify()
		r.checkServed()
		r.checkOccurrences()
	}
	if !n.scope.g.faulty() { // a count that failed has been taken as 0
		n.checkCounts()
	}
	if n.inner != nil {
		n.inner.finish()
	}
	if n.Directive == check.Create || n.scope.g.outline {
		n.Artifacts()
	}
	if n.Directive == check.Create {
		n.checkOperations()
	}
	for _, r := range n.Relationships {
		r.checkOperations()
	}
}

func allFinal(values *check.Values) bool {
	pending := func(s *check.Setting) bool { return s != nil && !s.Final }
	return !slices.ContainsFunc(values.Properties, pending) && !slices.ContainsFunc(values.Attributes, pending) && len(values.Reflected) == 0
}

func (e *Entity) verify() {
	for i, setting := range e.values.Properties {
		if p := e.Type.Properties.Items()[i]; setting != nil && !setting.Final {
			e.scope.verify(e, e.property(p.Name), p, setting.Expr, eval.Subject{What: "property", Name: p.Name, Owner: e.ID})
		}
	}
	for i, setting := range e.values.Attributes {
		if p := e.Type.Attributes.Items()[i]; setting != nil && !setting.Final {
			e.scope.verify(e, e.initialValue(p), p, setting.Expr, eval.Subject{What: "attribute", Name: p.Name, Owner: e.ID})
		}
	}
}

// verify holds a computed value to its validation clauses, and to being required.
func (s *scope) verify(self *Entity, v value.Value, p *types.Property, e *model.Expr, subject eval.Subject) {
	env := s.env(self)
	problems, _ := env.Verify(v, p.Schema)
	if v.IsAbsent() && p.Required && subject.What == "property" {
		problems = []eval.Problem{{Code: diag.MissingValue, Rule: p.Decl.Name.Span, Text: "is required, but what it is computed from has no value"}}
	}
	env.Report(problems, e, subject)
}

func (s *scope) finish() {
	for _, p := range s.service.Inputs.Items() {
		if v, _ := s.Input(p.Name); s.outer == nil || !s.g.faulty() { // its clauses may read nodes, which binding could not
			if problems, _ := s.env(nil).Verify(v, p.Schema); problems != nil {
				s.service.Report(s.g.diags, check.InputProblem{Input: p.Name, Problem: problems[0]})
			}
		}
	}
	for _, p := range s.service.Outputs.Items() {
		if e := outputExpr(p); e != nil {
			s.verify(nil, s.output(p), p, e, eval.Subject{What: "output", Name: p.Name})
		}
	}
}

// checkCounts applies the count_range to requirements whose counts the checker could not know.
func (n *Node) checkCounts() {
	for i := range n.matches {
		if m := &n.matches[i]; m.Count == nil || m.Count.Final || m.Broken {
			continue
		}
		var tally check.Tally
		for j := range n.matches {
			if m := &n.matches[j]; m.Definition == n.matches[i].Definition && !m.leftover {
				count := value.Int(int64(m.want))
				if m.want == eval.Open {
					count = value.Unknown(nil)
				}
				tally.Add(m.Assignment, count)
			}
		}
		tally.Check(n.scope.g.diags, n.Template)
	}
}

// checkOccurrences reports the first relationship that is one too many for a 1.x capability.
func (r *Relationship) checkOccurrences() {
	c := r.Capability
	if len(c.incoming) < 2 {
		return
	}
	if defined := r.Target.Type.Capabilities.Get(c.Name); defined != nil {
		if allowed := defined.Occurrences; allowed.Span.File != nil && int64(len(c.incoming)) > allowed.Max && c.incoming[allowed.Max] == r && r.Target.copies == 1 {
			r.scope.g.diags.Add(diag.LooseDefinition, r.Assignment.Span(r.Source.Template), "%d relationships lead to capability %q of %q, whose occurrences allow %d",
				len(c.incoming), c.Name, r.Target.ID, allowed.Max).See(allowed.Span, "the rule is here")
		}
	}
}

func (g *Graph) reportOrderingCycles() {
	awaited := func(n *Node) []*Node {
		var targets []*Node
		for _, r := range n.Relationships {
			if r.Ordered && !r.Tentative && (r.Target != n || n.copies == 1) {
				targets = append(targets, r.Target)
			}
		}
		return targets
	}
	for _, cycle := range check.Cycles(g.Nodes, awaited) {
		var ids []string
		for _, n := range append(cycle, cycle[0]) {
			ids = append(ids, n.ID)
		}
		var span source.Span
		last, advice := cycle[len(cycle)-1], ""
		for _, r := range last.Relationships {
			if r.Ordered && r.Target == cycle[0] {
				if span = r.Assignment.Span(last.Template); r.Assignment.Target == nil {
					advice = fmt.Sprintf("; name or filter the target of %q, as the first that fits is taken", r.Requirement)
				}
			}
		}
		g.diags.Add(diag.OrderingCycle, span, "these nodes wait for each other in a circle, so none can be deployed: %s%s", strings.Join(ids, " → "), advice)
	}
}
