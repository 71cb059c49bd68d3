package graph

import (
	"iter"
	"slices"
	"strconv"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// A scope is one service in the graph: the main one, or one that stands in for a node.
type scope struct {
	g       *Graph
	service *check.Service
	outer   *Node  // nil for the main service
	prefix  string // of the ids in it

	bound           map[string]value.Value // the inputs of the main service
	inputs, outputs []cell
	families        []family // for each node template
	others          map[*check.Template]*Collective
	pools           map[poolKey]*pool
	byType          map[*types.Type][]int // positions of templates
	kin             *types.Kin
	sources         *sourceClasses
	matched         progress
}

// A family is the nodes that are made from one template.
type family struct {
	nodes []*Node
	state progress
	from  *trace // what its count read
	alias bool   // they are targets of the substituted node, and belong to its service
}

func (g *Graph) newScope(service *check.Service, outer *Node) *scope {
	s := &scope{g: g, service: service, outer: outer, families: make([]family, service.Nodes.Len()),
		inputs: make([]cell, service.Inputs.Len()), outputs: make([]cell, service.Outputs.Len())}
	if outer != nil {
		s.prefix = outer.ID + "/"
	}
	return s
}

func (s *scope) env(self *Entity) *eval.Env {
	env := &eval.Env{Machine: s.service.Design.Machine, Diags: s.g.diags, Scope: s}
	switch {
	case self == nil:
	case self.capability != nil:
		env.Self, env.Sibling = view{&self.node.Entity}, view{self}
	default:
		env.Self = view{self}
	}
	return env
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

// Input implements eval.Scope.
func (s *scope) Input(name string) (value.Value, bool) {
	i := s.service.Inputs.Index(name)
	switch {
	case i < 0:
		return value.Unknown(nil), s.service.Decl.Partial
	case s.outer == nil:
		return s.bound[name], true
	}
	if v, ok := s.g.cached(&s.inputs[i]); ok {
		return v, true
	}
	p := s.service.Inputs.Items()[i]
	return s.g.fill(&s.inputs[i], frame{owner: s.prefix + "input ", member: name, span: p.Decl.Name.Span}, func() value.Value { return s.mappedInput(p) }), true
}

// InputNames implements eval.Scope.
func (s *scope) InputNames() iter.Seq[string] { return s.service.Inputs.Names() }

// TemplateNames implements eval.Scope.
func (s *scope) TemplateNames() iter.Seq[string] { return s.service.Nodes.Names() }

// Template implements eval.Scope.
func (s *scope) Template(name string, index int) (eval.Entity, int, bool) {
	if i := s.service.Nodes.Index(name); i >= 0 {
		nodes := s.family(i)
		if s.families[i].state != done {
			return eval.Outline{}, eval.Open, true
		}
		if s.g.outline && len(nodes) == 1 && nodes[0].copies != 1 {
			if copies := nodes[0].copies; copies != eval.Open && index >= copies {
				return nil, copies, true
			}
			return view{&nodes[0].Entity}, eval.Open, true
		}
		if index >= len(nodes) {
			return nil, len(nodes), true
		}
		return view{&nodes[index].Entity}, len(nodes), true
	}
	t := s.service.Template(name)
	if t == nil {
		return eval.Outline{}, eval.Open, s.service.Decl.Partial
	}
	if t.Type.Kind == model.RelationshipKind {
		if made := s.madeFrom(t); len(made) > 0 {
			e, count := pick(made, index)
			return e, count, true
		}
		if unused := s.collective(t); !s.g.outline && unused.live == nil { // none of its operations will ever run
			unused.live = &liveState{recorded: map[string]value.Value{}, settled: true}
		}
	}
	return view{&s.collective(t).Entity}, 1, true
}

// madeFrom gives the relationships that use a relationship template.
func (s *scope) madeFrom(t *check.Template) []*Relationship {
	var made []*Relationship
	uses := func(a *check.Assignment) bool {
		return a.Relationship.Name == t.Name && a.Relationship.Decl.Type.Text == t.Name
	}
	for i, template := range s.service.Nodes.Items() {
		if !slices.ContainsFunc(template.Requirements, uses) {
			continue
		}
		for _, n := range s.family(i) {
			for j := range n.matches {
				if m := &n.matches[j]; uses(m.Assignment) && m.demand() {
					made = append(made, m.made...)
				}
			}
		}
	}
	return made
}

// NodesOfType implements eval.Scope.
func (s *scope) NodesOfType(t *types.Type) value.Value {
	if s.g.outline {
		return value.Unknown(value.ListKind)
	}
	var ids []value.Value
	for i, template := range s.service.Nodes.Items() {
		if template.Type.Is(t) {
			for _, n := range s.family(i) {
				ids = append(ids, value.String(n.ID))
			}
		}
	}
	return value.List(ids...)
}

func (s *scope) output(p *types.Property) value.Value {
	c := &s.outputs[s.service.Outputs.Index(p.Name)]
	if v, ok := s.g.cached(c); ok {
		return v
	}
	return s.g.fill(c, frame{owner: s.prefix + "output ", member: p.Name, span: p.Decl.Name.Span}, func() value.Value {
		if setting := s.service.Design.Default(p); setting != nil && setting.Final {
			return setting.Value
		}
		return s.valueOf(nil, p, outputExpr(p), eval.Subject{What: "output", Name: p.Name})
	})
}

func outputExpr(p *types.Property) *model.Expr {
	if p.Given() == nil {
		return p.Mapping
	}
	return p.Given()
}

// compute evaluates an expression, and converts the result to a schema.
func (s *scope) compute(self *Entity, e *model.Expr, schema *types.Schema, subject eval.Subject) value.Value {
	if e == nil {
		return value.Value{}
	}
	if s.service.Design.Failed(e) {
		return schema.Unknown()
	}
	env := s.env(self)
	v, problems := env.Convert(env.Eval(e), schema, env.ModeOf(e))
	if problems != nil && !s.g.gaveUp {
		env.Report(problems, e, subject)
	}
	return v
}

// valueOf is compute for something that has a definition, whose default stands in for an absent result.
func (s *scope) valueOf(self *Entity, p *types.Property, e *model.Expr, subject eval.Subject) value.Value {
	v := s.compute(self, e, p.Schema, subject)
	if v.IsAbsent() && p.Default != nil && p.Default != e {
		return s.compute(self, p.Default, p.Schema, subject)
	}
	return v
}
