package graph

import (
	"slices"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/source"
	"libretto/core/value"
)

// Resolve makes the representation graph of a design. The graph is never nil, but if there are
// errors it is empty or incomplete. The diagnostics include the design's own.
func Resolve(design *check.Design, opt Options) (*Graph, diag.List) {
	refusal := &diag.Collector{}
	if design.Diagnostics.HasErrors() {
		_, diags := Validate(design)
		return &Graph{Design: design}, diags
	}
	if design.Program.Entry.File.Service == nil {
		refusal.Add(diag.MissingKeyname, source.Span{File: design.Program.Entry.File.Source}, "this file has no %s to resolve", design.Program.Entry.File.Dialect.ServiceKey)
	}
	inputs, problems := design.Service.BindInputs(opt.Inputs)
	for _, problem := range problems {
		design.Service.Report(refusal, problem)
	}
	if refusal.Errors() > 0 {
		return &Graph{Design: design}, design.With(refusal.List())
	}
	g := solve(func(guide *guidance) *Graph {
		return (&Graph{Design: design, options: opt, guidance: guide}).build(design.Service, inputs)
	})
	return g, design.With(g.finish())
}

// Validate finds what is wrong with a design whatever its inputs are. Its graph is an outline, with
// one node for each node template and nothing substituted. The diagnostics include the design's own.
func Validate(design *check.Design) (*Graph, diag.List) {
	var main *Graph
	var found diag.List
	for _, service := range slices.Concat([]*check.Service{design.Service}, design.Substitutes) {
		inputs := map[string]value.Value{}
		for _, input := range service.Inputs.Items() {
			inputs[input.Name] = input.Schema.Unknown()
		}
		g := solve(func(guide *guidance) *Graph {
			return (&Graph{Design: design, outline: true, guidance: guide}).build(service, inputs)
		})
		if found = append(found, g.finish()...); main == nil {
			main = g
		}
	}
	return main, design.With(found)
}

// build makes the nodes and relationships. Values are evaluated only as far as that needs.
func (g *Graph) build(service *check.Service, inputs map[string]value.Value) *Graph {
	g.diags = &diag.Collector{}
	g.root = g.newScope(service, nil)
	g.root.bound = inputs
	g.expand(g.root)
	listed := map[*Node]bool{}
	for _, n := range g.Nodes {
		n.collectRelationships()
		for _, r := range n.Relationships {
			if r.Target.Template == nil && !listed[r.Target] { // from the inventory
				g.Nodes, listed[r.Target] = append(g.Nodes, r.Target), true
			}
		}
	}
	return g
}

func (g *Graph) expand(s *scope) {
	nodes := s.nodes()
	for _, n := range nodes {
		n.decide()
	}
	s.matchAll()
	for _, n := range nodes {
		if g.Nodes = append(g.Nodes, n); n.inner != nil {
			g.expand(n.inner)
		}
	}
	g.Groups = append(g.Groups, s.collectives(&s.service.Groups)...)
	g.Policies = append(g.Policies, s.collectives(&s.service.Policies)...)
}

// faulty reports whether some mistake has been reported, so that an unknown value may follow from it.
func (g *Graph) faulty() bool { return g.diags.Errors() > 0 }
