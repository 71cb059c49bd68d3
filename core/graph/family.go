package graph

import (
	"strconv"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/types"
)

// This file makes the nodes, groups and policies of a service from its templates.

// A family is the nodes that are made from one template.
type family struct {
	nodes []*Node
	state progress
	from  *trace // what its count read
	alias bool   // they are targets of the substituted node, and belong to its service
}

// nodes gives all nodes that the service's own templates make.
func (s *scope) nodes() []*Node {
	var all []*Node
	for i := range s.families {
		if nodes := s.family(i); !s.families[i].alias {
			all = append(all, nodes...)
		}
	}
	return all
}

func (s *scope) nodesOf(t *check.Template) []*Node { return s.family(s.service.Nodes.Index(t.Name)) }

func (s *scope) family(i int) []*Node {
	f, t := &s.families[i], s.service.Nodes.Items()[i]
	switch {
	case f.state == done:
	case (t.Count == nil || t.Count.Final) && !s.service.Substitution.Maps(t, ""):
		f.nodes, f.state = s.instantiate(t), done
	case s.g.speculating:
		s.g.gaveUp = true
	default:
		mark := len(s.g.seen)
		s.g.run(frame{state: &f.state, owner: "the count of ", member: s.prefix + t.Name, span: t.Decl.SpanOf("count")}, func() {
			if f.nodes = s.aliases(t); f.nodes != nil {
				f.alias = true
			} else {
				f.nodes = s.instantiate(t)
			}
		})
		f.from = s.g.traceSince(mark)
	}
	s.g.note(f.from)
	return f.nodes
}

// count evaluates the count of a node template or of a requirement assignment. It gives eval.Open if that is unknown.
func (s *scope) count(setting *check.Setting, self *Entity, owner string) int {
	if setting == nil {
		return 1
	}
	v := setting.Value
	if !setting.Final {
		subject := eval.Subject{What: "the count", Owner: owner}
		switch v = s.compute(self, setting.Expr, integer, subject); {
		case v.Int() < 0:
			s.env(nil).Report([]eval.Problem{eval.Negative}, setting.Expr, subject)
			return 0
		case v.IsAbsent(): // an optional input was left out
			return 1
		case !v.IsKnown() && !s.g.outline && !s.g.faulty():
			s.g.diags.Add(diag.EvaluationFailed, setting.Expr.Span(), "the count of %q depends on a value that is known only after deployment", owner)
		}
	}
	if !v.IsKnown() {
		return eval.Open
	}
	return int(min(v.Int(), 1<<30))
}

func (s *scope) instantiate(t *check.Template) []*Node {
	count, copies := s.count(t.Count, nil, s.prefix+t.Name), 1
	if s.g.outline {
		count, copies = 1, count
	}
	if s.g.nodes += max(count, 0); s.g.nodes > MaxNodes {
		if !s.g.faulty() {
			s.g.diags.Add(diag.LimitExceeded, t.Decl.SpanOf("count"), "with the count of %q, the service has more than the limit of %d nodes", t.Name, MaxNodes)
		}
		count = 0
	}
	made, nodes := make([]Node, max(count, 0)), make([]*Node, max(count, 0))
	for i := range made {
		n, id := &made[i], s.prefix+t.Name
		n.Template, n.Index, n.Parent, n.copies = t, -1, s.outer, copies
		if t.Count != nil && !s.g.outline {
			n.Index, id = i, id+"["+strconv.Itoa(i)+"]"
		}
		n.Entity = Entity{ID: id, Type: t.Type, scope: s, kind: model.NodeKind, template: t, values: t.Values, node: n}
		n.prepareMatches()
		nodes[i] = n
	}
	return nodes
}

func (s *scope) collective(t *check.Template) *Collective {
	c := s.others[t]
	if c == nil {
		c = &Collective{Entity: Entity{ID: s.prefix + t.Name, Type: t.Type, scope: s, kind: t.Type.Kind, template: t, values: t.Values}, Template: t}
		if s.others == nil {
			s.others = map[*check.Template]*Collective{}
		}
		s.others[t] = c
	}
	return c
}

func (s *scope) collectives(table *types.Table[*check.Template]) []*Collective {
	var all []*Collective
	for _, t := range table.Items() {
		c := s.collective(t)
		for _, member := range check.WithMembers(t.Members) {
			if member.Type.Kind == model.NodeKind {
				c.Members = append(c.Members, s.nodesOf(member)...)
			}
		}
		all = append(all, c)
	}
	return all
}
