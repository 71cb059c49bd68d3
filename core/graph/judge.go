package graph

import (
	"slices"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/model"
)

type reason uint8

const (
	fits reason = iota
	undecided
	filteredOut
	noRoom
	isItself
	notForInternal
	hasNoCopies
	alreadyTarget
	leftForOthers
)

// A verdict says whether a capability of the right type can be a target.
type verdict struct {
	reason   reason
	term     *model.Expr // of the filter, that is false or unknown
	failure  string      // why the term could not be evaluated
	property string      // that has no room
}

// awaitsSelection reports whether the verdict on a node can be given only when it has been selected.
func (v verdict) awaitsSelection(n *Node) bool {
	return v.reason == undecided && n.isBorrowed() && n.scope.g.options.Inventory == nil
}

// judge aims a probe at a capability and applies the rules that do not depend on the match's other targets.
func (m *match) judge(r *Relationship, c *Capability, heedCapacity bool) verdict {
	switch {
	case c.Node == m.node && m.node.copies == 1 && !m.isForced():
		return verdict{reason: isItself}
	case c.Node.copies == 0:
		return verdict{reason: hasNoCopies}
	case c.Node.scope == m.node.scope && !c.servesInternal():
		return verdict{reason: notForInternal}
	}
	r.aim(c)
	if m.Decl != nil && m.Decl.Allocation != nil {
		r.allocation = r.amounts()
	}
	v := m.node.scope.test(&r.Entity, m.Filters)
	if v.failure != "" && !m.node.scope.g.faulty() {
		m.reportFailure(v.term)
	}
	if v.reason != filteredOut { // only now, as the filter may have had other requirements fulfilled
		if short := c.lacks(r.allocation, heedCapacity); short != "" {
			return verdict{reason: noRoom, property: short}
		}
	}
	return v
}

// reportFailure reports a term of a filter if it fails whatever the candidate is.
func (m *match) reportFailure(term *model.Expr) {
	env := m.node.scope.env(&m.probe().Entity)
	env.Diags = &diag.Collector{}
	env.Eval(term)
	for _, d := range env.Diags.List() {
		if d.Code == diag.EvaluationFailed {
			m.node.scope.g.diags.Add(d.Code, d.Span, "%s", d.Message)
		}
	}
}

// test evaluates filters on an entity. What cannot be evaluated for it, such as a property that it lacks, rules it out.
func (s *scope) test(self *Entity, filters []*model.Expr) verdict {
	result := verdict{reason: fits}
	if len(filters) == 0 {
		return result
	}
	env := s.env(self)
	env.Diags = &diag.Collector{}
	for _, filter := range filters {
		for _, term := range eval.Conjuncts(filter) {
			switch v := env.Eval(term); {
			case env.Diags.Errors() > 0:
				return verdict{reason: filteredOut, term: term, failure: env.Diags.List()[0].Message}
			case !v.IsKnown():
				result = verdict{reason: undecided, term: term}
			case !v.Bool():
				return verdict{reason: filteredOut, term: term}
			}
		}
	}
	return result
}

// servesInternal reports whether the capability's directives let nodes of its own service use it (§8.3).
func (c *Capability) servesInternal() bool {
	if c.Node.Template == nil {
		return true
	}
	for _, a := range c.Node.Template.Decl.Capabilities {
		if a.Name.Text == c.Name && len(a.Directives) > 0 {
			return slices.ContainsFunc(a.Directives, func(d model.Name) bool { return d.Text == check.Internal })
		}
	}
	return true
}
