package upgrade

import (
	"slices"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/edit"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

// This file writes out what Libretto tolerates in 1.x files, as a 2.0 file is held to its word.

// findWidened finds the inherited constraints that a list of valid values goes beyond. ETSI packages do that throughout.
func (m *meanings) findWidened() {
	env := &eval.Env{Machine: m.design.Machine, Diags: &diag.Collector{}}
	var visit func(decl *model.Schema, s *types.Schema)
	visit = func(decl *model.Schema, s *types.Schema) {
		if decl == nil {
			return
		}
		for _, choice := range check.ValidValues(decl) {
			for _, rule := range s.Overridden {
				listed := slices.ContainsFunc(m.widened[rule], func(v value.Value) bool { return value.Equal(v, choice.Value) })
				if !listed && env.Breaks(choice.Value, s, []*model.Expr{rule}) != nil {
					m.widened[rule] = append(m.widened[rule], choice.Value)
				}
			}
		}
		visit(decl.Key, s.Key())
		visit(decl.Entry, s.Entry())
	}
	for _, t := range m.design.Types.All {
		visit(&t.Decl.Schema, &t.Schema)
		for _, decl := range t.Decl.Properties {
			visit(&decl.Schema, t.Properties.Get(decl.Name.Text).Schema)
		}
	}
}

// widen gives a constraint that also allows the values which derived types list.
func (r renderer) widen(rule *model.Expr) syntax.Node {
	more := value.List(r.widened[rule]...)
	r.notes.Add(diag.Doubtful, rule.Span(), "this constraint now also allows %s, which a derived type lists as valid; in TOSCA 2.0 a derived type can only narrow it", more)
	return function("or", conjunction(r.terms(rule)), function("valid_values", edit.String("$value"), literal(more)))
}

// hostsOtherThanSoftware reports whether a Compute is named as the host of something that the normative type does not allow.
func hostsOtherThanSoftware(design *check.Design) bool {
	for _, s := range append([]*check.Service{design.Service}, design.Substitutes...) {
		for _, t := range s.Nodes.Items() {
			if slices.ContainsFunc(t.Requirements, func(a *check.Assignment) bool { return a.AnySource }) {
				return true
			}
		}
	}
	return false
}

// conversions makes text of each function's result that 1.x converts to a string by itself.
func (t *translator) conversions() {
	for _, flow := range t.design.Flows {
		e := flow.Expr
		if e.Kind == model.Call && t.loose[e.Span()] && flow.Schema.ValueKind() == value.StringKind && !e.Syntax.Alias && syntax.Comments(e.Syntax, e.Span().Start) == nil {
			text := function("concat", renderer{translator: t, self: "SELF"}.expr(e))
			t.replace(e.Span(), edit.Inline(&text))
		}
	}
}

// policyName gives the name of the policy that a path names by its type, or "".
func (m *meanings) policyName(word string) string {
	if policy := m.design.Service.Template(word); policy != nil && policy.Name != word {
		return policy.Name
	}
	return ""
}
