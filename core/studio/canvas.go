package studio

import (
	"slices"
	"strconv"

	"libretto/core/check"
	"libretto/core/graph"
	"libretto/core/types"
)

// canvas draws the node templates of the entry file.
func (a *analysis) canvas() *Canvas {
	service := a.design.Service
	d := newDrawing(a.graph)
	outline, links := make(map[*check.Template]*graph.Node, len(a.graph.Nodes)), 0
	for _, n := range a.graph.Nodes {
		outline[n.Template], links = n, links+len(n.Relationships)
	}
	d.Cards, d.Links = slices.Grow(d.Cards, service.Nodes.Len()), slices.Grow(d.Links, links)
	for _, t := range service.Nodes.Items() {
		d.Links = append(append(d.Links, writtenLinks(t)...), matchedLinks(outline[t])...)
		card := d.card(t.Name, t, outline[t])
		card.Count, card.Directives = countOf(t), shownDirectives(t.Directives...)
		card.Opens = slices.Contains(t.Directives, check.Substitute)
		d.Cards = append(d.Cards, card)
	}
	for _, t := range slices.Concat(service.Groups.Items(), service.Policies.Items()) {
		var cards []string
		for _, member := range check.WithMembers(t.Members) {
			if service.Nodes.Get(member.Name) == member {
				cards = append(cards, member.Name)
			}
		}
		d.collect(t.Name, t, cards)
	}
	return d.finish()
}

func (a *analysis) extents() []Range {
	extents := make([]Range, a.design.Service.Nodes.Len())
	for i, t := range a.design.Service.Nodes.Items() {
		extents[i] = rangeOf(extent(t))
	}
	return extents
}

// linkID names the link that the assignment at a position among a template's requirements makes.
func linkID(t *check.Template, position int) string { return t.Name + "#" + strconv.Itoa(position) }

func linkOf(id, source string, a *check.Assignment, target string) Link {
	return Link{ID: id, Source: source, Requirement: a.Name, Target: target, Type: shortName(a.Demand.Relationship.Name),
		Matched: a.Target == nil, Hosting: a.Demand.Relationship.Hosts()}
}

func writtenLinks(t *check.Template) []Link {
	var links []Link
	for i, a := range t.Requirements {
		if a.Target != nil {
			links = append(links, linkOf(linkID(t, i), t.Name, a, a.Target.Name))
		}
	}
	return links
}

// matchedLinks gives the relationships of an outline's node whose target the resolver chose.
func matchedLinks(n *graph.Node) []Link {
	if n == nil {
		return nil
	}
	var links []Link
	for _, r := range n.Relationships {
		if name := n.Template.Name; r.Assignment.Target == nil && r.Target.Template != nil {
			links = append(links, linkOf(name+"#matched"+strconv.Itoa(len(links)), name, r.Assignment, r.Target.Template.Name))
		}
	}
	return links
}

func wants(r *types.Requirement) string {
	switch {
	case r.CapabilityName != "":
		return r.CapabilityName
	case r.Capability != nil:
		return shortName(r.Capability.Name)
	}
	return "any capability"
}

func countOf(t *check.Template) string {
	switch {
	case t.Count == nil:
		return ""
	case t.Count.Value.IsKnown() && !t.Count.Value.IsAbsent():
		return t.Count.Value.Text()
	}
	return "n"
}

func shownDirectives(directives ...string) []string {
	var shown []string
	for _, directive := range directives {
		if directive != check.Create && directive != "" && !slices.Contains(shown, directive) {
			shown = append(shown, directive)
		}
	}
	return shown
}
