package studio

import (
	"fmt"
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/graph"
	"libretto/core/source"
)

// resolvedCanvas draws some nodes of a graph, as many as the bounds allow.
func resolvedCanvas(g *graph.Graph, nodes []*graph.Node, mistakes diag.List) *Canvas {
	d := newDrawing(g)
	d.resolved, d.unmet, d.around = true, map[source.Span]bool{}, map[string]string{}
	for _, mistake := range mistakes {
		d.unmet[mistake.Span] = true
	}
	drawn, links := map[*graph.Node]bool{}, 0
	for i, n := range nodes {
		if links += len(n.Relationships); i == maxDrawnNodes || links > maxDrawnLinks {
			nodes = nodes[:i]
			break
		}
		drawn[n] = true
	}
	for _, n := range nodes {
		card := d.card(n.ID, n.Template, n)
		card.Directives = shownDirectives(n.Directive)
		if n.Parent == nil {
			card.Template = n.Template.Name
		} else {
			card.Label = strings.TrimPrefix(n.ID, n.Parent.ID+"/")
		}
		if drawn[n.Parent] {
			d.around[n.ID] = n.Parent.ID
		}
		d.Cards = append(d.Cards, card)
		for i, r := range n.Relationships {
			if drawn[r.Target] {
				d.Links = append(d.Links, linkOf(fmt.Sprint(n.ID, "#", i), n.ID, r.Assignment, r.Target.ID))
			}
		}
	}
	for _, c := range slices.Concat(g.Groups, g.Policies) {
		var cards []string
		for _, member := range c.Members {
			if drawn[member] {
				cards = append(cards, member.ID)
			}
		}
		if len(cards) > 0 {
			d.collect(c.ID, c.Template, cards)
		}
	}
	return d.finish()
}
