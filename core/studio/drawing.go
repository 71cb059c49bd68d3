package studio

import (
	"slices"

	"libretto/core/check"
	"libretto/core/graph"
	"libretto/core/source"
	"libretto/core/types"
)

// A drawing is a Canvas in the making, of an outline or of a resolved graph.
type drawing struct {
	Canvas
	categories map[*types.Type]Category
	deferred   map[graph.Choice]bool

	resolved bool                 // the inputs are known, which alone gives the following
	unmet    map[source.Span]bool // the assignments that are reported to lack a target
	around   map[string]string    // for each node inside a substituted one, that node
}

func newDrawing(g *graph.Graph) *drawing {
	d := &drawing{categories: map[*types.Type]Category{}, deferred: map[graph.Choice]bool{},
		Canvas: Canvas{Version: g.Design.Program.Entry.File.Dialect.Name, Cards: []Card{}, Links: []Link{}, Collections: []Collection{}}}
	for _, deferral := range g.Deferred {
		d.deferred[graph.Choice{Node: deferral.Node, Requirement: deferral.Requirement}] = true
	}
	return d
}

// card describes a node of a template. The node is nil if the graph has none.
func (d *drawing) card(name string, t *check.Template, n *graph.Node) Card {
	if d.categories[t.Type] == "" {
		d.categories[t.Type] = categoryOf(t.Type)
	}
	card := Card{Name: name, Type: shortName(t.Decl.Type.Text), Category: d.categories[t.Type], Icon: iconOf(t.Type), Ports: make([]Port, t.Type.Requirements.Len())}
	for i, r := range t.Type.Requirements.Items() {
		card.Ports[i] = Port{Name: r.Name, State: PortOpen, Wants: wants(r), Hosting: check.DemandOf(r).Relationship.Hosts()}
		if !d.resolved && t.Service.Substitution.Maps(t, r.Name) {
			card.Ports[i].State = PortDeferred
		}
		for _, a := range t.Requirements {
			if a.Name == r.Name {
				card.Ports[i].State = graver(card.Ports[i].State, d.stateOf(a, t, n))
			}
		}
	}
	return card
}

func graver(a, b PortState) PortState {
	order := []PortState{PortOpen, PortMet, PortDeferred, PortUnmet}
	return order[max(slices.Index(order, a), slices.Index(order, b))]
}

func (d *drawing) stateOf(a *check.Assignment, t *check.Template, n *graph.Node) PortState {
	made := n != nil && slices.ContainsFunc(n.Relationships, func(r *graph.Relationship) bool { return r.Assignment == a })
	count := a.ConstantCount()
	switch {
	case n != nil && a.Target == nil && d.deferred[graph.Choice{Node: n.ID, Requirement: a.Name}]:
		return PortDeferred
	case made, !d.resolved && a.Target != nil:
		return PortMet
	case a.Broken:
		return PortUnmet
	case !d.resolved && (t.Service.Substitution.Maps(t, a.Name) || !count.IsKnown()):
		return PortDeferred
	case a.Optional, n != nil && n.Directive == check.Select, count.IsKnown() && count.Int() == 0:
		return PortOpen
	case d.resolved && !d.unmet[a.Span(t)]: // an input made its count 0
		return PortOpen
	}
	return PortUnmet
}

func (d *drawing) collect(name string, t *check.Template, cards []string) {
	slices.Sort(cards)
	d.Collections = append(d.Collections, Collection{Name: name, Type: shortName(t.Decl.Type.Text),
		Policy: t.Service.Policies.Get(t.Name) == t, Cards: append([]string{}, slices.Compact(cards)...)})
}

// finish puts each card in its first host. The cards of a circle of hosts, which is a mistake, stay outside.
func (d *drawing) finish() *Canvas {
	hosts, names := map[string][]string{}, make([]string, len(d.Cards))
	for _, link := range d.Links {
		if link.Hosting && hosts[link.Source] == nil && d.around[link.Source] == d.around[link.Target] {
			hosts[link.Source] = []string{link.Target}
		}
	}
	for i, card := range d.Cards {
		names[i] = card.Name
	}
	for _, circle := range check.Cycles(names, func(name string) []string { return hosts[name] }) {
		for _, name := range circle {
			delete(hosts, name)
		}
	}
	for i, name := range names {
		if d.Cards[i].Host = d.around[name]; hosts[name] != nil {
			d.Cards[i].Host = hosts[name][0]
		}
	}
	return &d.Canvas
}
