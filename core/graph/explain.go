package graph

import (
	"fmt"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/types"
)

// An Explanation says how one requirement assignment of a node was fulfilled.
type Explanation struct {
	Node        string      `json:"node"`
	Requirement string      `json:"requirement"`
	Wanted      int         `json:"wanted"`
	Optional    bool        `json:"optional,omitempty"`
	Candidates  []Candidate `json:"candidates"` // the chosen first, then those of the right type, then the rest
}

// A Candidate is a node that was chosen or passed over.
type Candidate struct {
	Node   string `json:"node"`
	Chosen bool   `json:"chosen"`
	Reason string `json:"reason"`

	rightType bool
}

// Explain says of each requirement assignment of the node why it has its targets, and why each other
// node of its service was passed over.
func (n *Node) Explain() []Explanation {
	var all []Explanation
	for i := range n.matches {
		if m := &n.matches[i]; !n.isBorrowed() && (!m.leftover || len(m.made) > 0) {
			all = append(all, Explanation{n.ID, m.Name, m.want, m.Optional, m.explain(m.node.scope.everyNode())})
		}
	}
	return all
}

func (s *scope) everyNode() []*Node {
	var all []*Node
	for i := range s.families {
		all = append(all, s.family(i)...)
	}
	return all
}

func (m *match) explain(nodes []*Node) []Candidate {
	var chosen, near, far []Candidate
	targets := map[*Node]bool{}
	for _, r := range m.made {
		chosen, targets[r.Target] = append(chosen, Candidate{r.Target.ID, true, m.whyChosen(r), true}), true
	}
	unseen, siblings := len(m.made), m.siblingTargets()
	for _, n := range nodes {
		if targets[n] {
			unseen--
			continue
		}
		if c := m.whyNot(n, siblings[n], unseen == 0); c.rightType {
			near = append(near, c)
		} else {
			far = append(far, c)
		}
	}
	return slices.Concat(chosen, near, far)
}

func (m *match) whyChosen(r *Relationship) string {
	switch {
	case m.taken > 0 && r.Target.scope != m.node.scope:
		return fmt.Sprintf("it is the target of %q, whose requirement is mapped to this one", m.node.Parent.ID)
	case m.isForced():
		return "the assignment names it"
	case slices.Contains(m.kept(), r.Target.ID):
		return "the running deployment chose it, and it still fits"
	case r.Target.Template == nil:
		return "it is the first in the inventory that fits"
	case m.node.scope.g.guidance != nil:
		return "it fits, and leaves every other requirement a target"
	case slices.Index(m.Scopes, check.Internal) > 0:
		return "it is the first that fits here, for when the inventory has none"
	case r != m.made[0]:
		return "it is the next that fits"
	}
	return "it is the first that fits"
}

func (m *match) whyNot(n *Node, sibling, later bool) Candidate {
	c := Candidate{Node: n.ID}
	if _, why := m.Capabilities(m.node.Type, n.Type); why != nil {
		c.Reason = why.Error()
		return c
	}
	if m.Target != nil && (n.Template != m.Target || m.Index != nil && len(m.made) > 0) || m.taken > 0 {
		c.Reason = "the assignment is for another node"
		return c
	}
	c.rightType = true
	r, v := m.probe(), verdict{}
	r.Index = max(r.Index-1, m.firstIndex())
	for _, capability := range slices.Backward(m.capabilitiesOf([]*Node{n})) {
		// What comes after all its targets was never looked at, and may have filled up since.
		if v = m.judge(r, capability, !later || m.missing() > 0); v.reason == fits {
			break
		}
	}
	switch {
	case v.reason != fits:
	case !slices.Contains(m.Scopes, check.Internal):
		c.Reason = "the requirement is external"
		return c
	case sibling:
		v.reason = alreadyTarget
	case !later && m.node.scope.g.guidance != nil:
		v.reason = leftForOthers
	}
	c.Reason = m.describe(r, v)
	return c
}

// describe words a verdict on the capability at which a probe is aimed.
func (m *match) describe(r *Relationship, v verdict) string {
	switch v.reason {
	case filteredOut, undecided:
		return "the node filter " + m.node.scope.describeFilter(&r.Entity, v)
	case noRoom:
		return r.describeShortage(v.property)
	case isItself:
		return "it is the node itself"
	case notForInternal:
		return "its capability is only for other services"
	case hasNoCopies:
		return "its count is 0"
	case alreadyTarget:
		return "another assignment of the requirement has it"
	case leftForOthers:
		return "it fits, but choosing it would leave another requirement unmet"
	}
	return "it fits too, but another comes first"
}

func (r *Relationship) describeShortage(property string) string {
	needed := r.Allocation().Get(property)
	if needed.IsAbsent() || r.Capability.property(property).IsAbsent() {
		return fmt.Sprintf("it has no %s to allocate", property)
	}
	if !needed.IsKnown() {
		return fmt.Sprintf("the amount of %s is known only after deployment", property)
	}
	left := r.Capability.available(property)
	if r.scope.g.outline {
		left = r.Capability.property(property)
	}
	return fmt.Sprintf("it has %s of %s left, and %s is needed", left, property, needed)
}

// describeFilter says what is the matter with a term of a filter, with the values that it compares.
func (s *scope) describeFilter(self *Entity, v verdict) string {
	term := v.term
	switch {
	case v.failure != "":
		return "cannot be applied: " + v.failure
	case v.reason == undecided:
		return "depends on a value that is known only after deployment"
	case term.Kind != model.Call || len(term.Args) != 2 || term.Func == "or" || term.Func == "xor":
		return fmt.Sprintf("is false at line %d", term.Span().File.Position(term.Span().Start).Line)
	}
	env := s.env(self)
	env.Diags = &diag.Collector{}
	operands := make([]string, 2)
	for i, arg := range term.Args {
		if operands[i] = env.Eval(arg).String(); strings.HasPrefix(arg.Func, "get_") && arg.Args[len(arg.Args)-1].Word() != "" {
			name := arg.Args[len(arg.Args)-1].Word()
			if arg.Func == "get_input" {
				name = "input " + name
			}
			operands[i] = name + " (" + operands[i] + ")"
		}
	}
	return fmt.Sprintf("wants %s %s %s", operands[0], wanted(term), operands[1])
}

func wanted(term *model.Expr) string {
	if words, known := map[string]string{"equal": "to equal", "greater_than": "to be more than", "greater_or_equal": "to be at least",
		"less_than": "to be less than", "less_or_equal": "to be at most", "valid_values": "to be one of", "in_range": "to be in the range",
		"matches": "to match", "has_entry": "to include", "contains": "to contain"}[term.Func]; known {
		return words
	}
	return "to meet " + term.Spelled + " with"
}

// reportUnmet says why a mandatory requirement has too few targets.
func (m *match) reportUnmet(inDetail bool) {
	const looked, shown = 200, 3
	g, n := m.node.scope.g, m.node
	shortfall := "nothing can fulfil"
	if len(m.made) > 0 {
		shortfall = fmt.Sprintf("only %d of %d targets can be found for", m.want-m.missing(), m.want)
	}
	report := g.diags.Add(diag.UnmetRequirement, m.Span(n.Template), "%s requirement %q of %q", shortfall, m.Name, n.ID).
		See(m.Definition.Decl.Name.Span, "the requirement is defined here")
	named := m.Target != nil && m.Target.Count == nil && !slices.Contains(m.Target.Directives, check.Select)
	if !g.outline || named && m.want == 1 && n.copies > 0 { // no input can mend that
		report.Severity = diag.Error
	}
	reasons := []string{m.misfit}
	if m.misfit == "" && inDetail {
		reasons = m.nearMisses(looked, shown)
	}
	if reasons[0] != "" {
		report.Message += ": " + strings.Join(reasons, "; ")
	}
	if g.searchCutShort {
		report.Message += " (the search for other choices stopped at its bound; name some of the targets)"
	}
}

func (m *match) nearMisses(looked, shown int) []string {
	if !slices.Contains(m.Scopes, check.Internal) {
		return []string{"the inventory has no node that fits"}
	}
	var nodes []*Node
	for _, c := range m.node.scope.pool(m).capabilities {
		if len(nodes) < looked && !slices.Contains(nodes, c.Node) {
			nodes = append(nodes, c.Node)
		}
	}
	if nodes == nil {
		nodes = m.refusers(looked)
	}
	var reasons []string
	for _, c := range m.explain(nodes) {
		if !c.Chosen {
			reasons = append(reasons, fmt.Sprintf("not %q, as %s", c.Node, c.Reason))
		}
	}
	switch {
	case len(reasons) > shown:
		return append(reasons[:shown], "and so on")
	case reasons != nil:
		return reasons
	case len(m.made) > 0:
		return []string{"no other node fits"}
	case m.Target != nil:
		return []string{fmt.Sprintf("the count of %q is 0", m.Target.Name)}
	case m.Node != nil:
		return []string{fmt.Sprintf("the service has no node of type %s that can be its target", m.Node.Name)}
	}
	return []string{fmt.Sprintf("the service has no node with a capability of type %s that it may use", nameOf(m.Capability))}
}

// refusers gives some nodes that have the wanted type of capability, for when none will take the match.
func (m *match) refusers(most int) []*Node {
	var nodes []*Node
	for _, t := range m.node.scope.service.Nodes.Items() {
		offers := slices.ContainsFunc(t.Type.Capabilities.Items(), func(c *types.Capability) bool { return c.Type.Is(m.Capability) })
		if family := m.node.scope.nodesOf(t); offers && m.Target == nil && t != m.node.Template && len(family) > 0 && len(nodes) < most {
			nodes = append(nodes, family[0])
		}
	}
	return nodes
}
