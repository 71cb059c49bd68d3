package graph

import (
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/diag"
)

// decide tries the node's directives in order, and keeps the first that can be followed (§7.2.1).
func (n *Node) decide() {
	g := n.scope.g
	switch {
	case n.decision != idle:
	case g.outline || n.Template.Directives[0] == check.Create || n.Template.Directives[0] == check.Noop:
		n.Directive, n.decision = n.Template.Directives[0], done
		if g.outline && !n.Template.Borrowed() && n.Directive == check.Select {
			n.Directive = n.Template.Directives[1]
		}
	case g.speculating:
		g.gaveUp = true
	default:
		g.run(frame{state: &n.decision, owner: "the directives of ", member: n.ID, span: n.Template.Decl.SpanOf("directives")}, n.followDirectives)
	}
}

func (n *Node) followDirectives() {
	g, directives := n.scope.g, n.Template.Directives
	var refusals []string
	deferral := -1
	for i, directive := range directives {
		refusal := ""
		switch {
		case directive == check.Substitute:
			refusal = n.substitute()
		case directive == check.Select && i < len(directives)-1 && slices.Contains(g.options.Keep[Choice{Node: n.ID}], n.ID):
			continue // a running deployment has made it
		case directive == check.Select && g.options.Inventory != nil:
			refusal = n.selectExternal()
		case directive == check.Select:
			deferral, g.Deferred = len(g.Deferred), append(g.Deferred, Deferral{Node: n.ID, Type: n.Type.Name, Count: 1})
			if i < len(directives)-1 {
				continue
			}
		}
		if refusal == "" {
			if n.Directive = directive; deferral >= 0 && directive != check.Select {
				g.Deferred[deferral].Otherwise = directive
			}
			return
		}
		refusals = append(refusals, refusal)
	}
	if n.Directive = directives[len(directives)-1]; deferral >= 0 { // only the inventory is left
		n.Directive = check.Select
		return
	}
	code := diag.NoSubstitute
	if n.Directive == check.Select {
		code = diag.NotSelected
	}
	g.diags.Add(code, n.Template.Decl.SpanOf("directives"), "nothing can stand for %q: %s", n.ID, strings.Join(refusals, "; and "))
}

// isBorrowed reports whether the node is another service's, so that its template says nothing about it.
func (n *Node) isBorrowed() bool {
	if n.Template == nil {
		return true
	}
	if n.decision == idle && slices.Contains(n.Template.Directives, check.Select) {
		n.decide()
	}
	return n.Directive == check.Select
}
