package studio

import (
	"fmt"
	"slices"

	"libretto/core/check"
	"libretto/core/types"
)

func (a *analysis) canvas() *Canvas {
	nodes := a.design.Service.Nodes.Items()
	canvas := &Canvas{Version: a.design.Program.Entry.File.Dialect.Name, Cards: make([]Card, len(nodes)), Links: []Link{}}
	categories := map[*types.Type]Category{}
	matched := a.matchedLinks()
	for i, t := range nodes {
		if categories[t.Type] == "" {
			categories[t.Type] = categoryOf(t.Type)
		}
		links := append(writtenLinks(t), matched[t]...)
		canvas.Links = append(canvas.Links, links...)
		canvas.Cards[i] = Card{Name: t.Name, Type: shortName(t.Decl.Type.Text), Category: categories[t.Type],
			Badges: badges(t), Ports: ports(t, links), Range: rangeOf(extent(t))}
	}
	return canvas
}

// linkID names the link that the assignment at a position among a template's requirements makes.
func linkID(t *check.Template, position int) string { return fmt.Sprint(t.Name, "#", position) }

func linkOf(id string, from *check.Template, a *check.Assignment, target string) Link {
	return Link{ID: id, Source: from.Name, Requirement: a.Name, Target: target, Type: shortName(a.Demand.Relationship.Name)}
}

func writtenLinks(t *check.Template) []Link {
	var links []Link
	for i, a := range t.Requirements {
		if a.Target != nil {
			links = append(links, linkOf(linkID(t, i), t, a, a.Target.Name))
		}
	}
	return links
}

// matchedLinks gives, by their source, the relationships whose target the resolver chose.
func (a *analysis) matchedLinks() map[*check.Template][]Link {
	links := map[*check.Template][]Link{}
	for _, node := range a.graph.Nodes {
		t := node.Template
		for _, r := range node.Relationships {
			if t.Service != a.design.Service || r.Assignment.Target != nil || r.Target == nil || r.Target.Template == nil || r.Target.Template.Service != t.Service {
				continue
			}
			link := linkOf(fmt.Sprint(t.Name, "#matched", len(links[t])), t, r.Assignment, r.Target.Template.Name)
			link.Matched = true
			links[t] = append(links[t], link)
		}
	}
	return links
}

func ports(t *check.Template, links []Link) []Port {
	ports := make([]Port, t.Type.Requirements.Len())
	for i, r := range t.Type.Requirements.Items() {
		ports[i] = Port{Name: r.Name, State: PortOpen, Wants: wants(r)}
		switch {
		case slices.ContainsFunc(links, func(link Link) bool { return link.Requirement == r.Name }):
			ports[i].State = PortMet
		case slices.ContainsFunc(t.Requirements, func(a *check.Assignment) bool { return a.Name == r.Name && !a.Optional }):
			ports[i].State = PortUnmet
		}
	}
	return ports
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

func badges(t *check.Template) []string {
	badges := []string{}
	if t.Count != nil && t.Count.Value.IsKnown() && !t.Count.Value.IsAbsent() {
		badges = append(badges, "× "+t.Count.Value.Text())
	} else if t.Count != nil {
		badges = append(badges, "× n")
	}
	for _, directive := range t.Directives {
		if directive != check.Create && !slices.Contains(badges, directive) {
			badges = append(badges, directive)
		}
	}
	return badges
}
