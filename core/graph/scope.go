package graph

import (
	"iter"

	"libretto/core/check"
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
	usages          map[string]*usage // by relationship template
	matched         progress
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
