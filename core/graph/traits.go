package graph

import (
	"slices"
	"strconv"

	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/value"
)

// A Trait is a property or attribute, of a node or of one of its capabilities, with its value as text.
// An inventory can be indexed by them.
type Trait struct{ Name, Text string }

// TraitOf spells a primitive value so that what a filter may find equal is spelt alike.
func TraitOf(name string, v value.Value) Trait {
	if number, err := strconv.ParseFloat(v.Str(), 64); err == nil && !v.IsNumber() {
		v = value.Float(number)
	}
	if v.IsNumber() {
		return Trait{name, v.Hash()}
	}
	return Trait{name, v.Text()}
}

// The paths that lead from a filter to a member of its candidate. "" stands for any name.
var (
	selectedPaths = [][]string{{"SELF", ""}, {"SELF", "CAPABILITY", "", ""}}
	targetPaths   = [][]string{{"SELF", "TARGET", ""}, {"SELF", "CAPABILITY", ""}, {"SELF", "TARGET", "CAPABILITY", "", ""}}
)

// wantedTraits gives the strings and numbers that filters ask a candidate to equal. self knows only the candidate's type.
func (s *scope) wantedTraits(self eval.Entity, paths [][]string, filters []*model.Expr) (traits []Trait) {
	env := s.env(nil)
	env.Self, env.Diags = self, &diag.Collector{}
	for _, filter := range filters {
		for _, term := range eval.Conjuncts(filter) {
			if term.Func != "equal" || len(term.Args) != 2 || env.Types.Function(term) != nil {
				continue
			}
			subject, other := term.Args[0], term.Args[1]
			if !readsBy(subject, paths) {
				subject, other = other, subject
			}
			if !readsBy(subject, paths) || !slices.Contains([]value.Kind{value.StringKind, value.IntKind, value.FloatKind}, env.Eval(subject).Expected()) {
				continue
			}
			if v := env.Eval(other); (v.Kind() == value.StringKind || v.IsNumber()) && !v.IsSecret() {
				traits = append(traits, TraitOf(subject.Args[len(subject.Args)-1].Word(), v))
			}
		}
	}
	return traits
}

func readsBy(e *model.Expr, paths [][]string) bool {
	return (e.Func == "get_property" || e.Func == "get_attribute") && slices.ContainsFunc(paths, func(path []string) bool {
		return slices.EqualFunc(path, e.Args, func(word string, arg *model.Expr) bool { return arg.Word() != "" && (word == "" || word == arg.Word()) })
	})
}
