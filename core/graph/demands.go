package graph

import (
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// A Demand is what a filter asks of a property or attribute, of a node or of one of its capabilities.
// An inventory can be searched by it.
type Demand struct {
	Name string
	// Equal is the string or boolean that it must be. If that is absent, it must lie from Low to High.
	Equal     value.Value
	Low, High Bound
	// Units are those of its type, if that is a scalar.
	Units *value.Units

	path string
}

// A Bound is a number or a scalar, or absent for none.
type Bound struct {
	value.Value
	Excluded bool
}

// tighten takes another bound if that is further in a direction.
func (b *Bound) tighten(other Bound, direction int) {
	if order, ok := value.Compare(other.Value, b.Value); b.IsAbsent() || ok && (order == direction || order == 0 && other.Excluded) {
		*b = other
	}
}

// The paths that lead from a filter to a member of its candidate. "" stands for any name.
var (
	selectedPaths = [][]string{{"SELF", ""}, {"SELF", "CAPABILITY", "", ""}}
	targetPaths   = [][]string{{"SELF", "TARGET", ""}, {"SELF", "CAPABILITY", ""}, {"SELF", "TARGET", "CAPABILITY", "", ""}}
)

// A demander reads filters. Its Self knows only the candidate's type.
type demander struct {
	*eval.Env
	paths [][]string
}

// demands gives what the inventory can use of some filters. A node that passes them meets a demand of each list.
func (s *scope) demands(self eval.Entity, paths [][]string, filters []*model.Expr) [][]Demand {
	d := demander{s.env(nil), paths}
	d.Self, d.Diags = self, &diag.Collector{}
	return d.ofAll(filters)
}

func (d demander) ofAll(filters []*model.Expr) (all [][]Demand) {
	isRange := func(choice []Demand) bool { return len(choice) == 1 && choice[0].Equal.IsAbsent() }
	for _, filter := range filters {
		for _, term := range eval.Conjuncts(filter) {
			choice := d.ofTerm(term)
			i := slices.IndexFunc(all, func(other []Demand) bool { return isRange(choice) && isRange(other) && other[0].path == choice[0].path })
			if i >= 0 {
				all[i][0].Low.tighten(choice[0].Low, +1)
				all[i][0].High.tighten(choice[0].High, -1)
			} else if choice != nil {
				all = append(all, choice)
			}
		}
	}
	return all
}

// ofTerm gives demands of which one is met wherever a term is true, or nil if it knows none.
func (d demander) ofTerm(term *model.Expr) (choice []Demand) {
	function := term.Func[strings.LastIndexByte(term.Func, ':')+1:]
	if term.Kind != model.Call || d.Types.Function(term) != nil && function != "in_range" {
		return nil
	}
	if function == "or" {
		for i := range term.Args {
			all := d.ofAll(term.Args[i : i+1])
			if all == nil {
				return nil
			}
			choice = append(choice, all[0]...)
		}
		return choice
	}
	if len(term.Args) != 2 {
		return nil
	}
	subject, other := term.Args[0], term.Args[1]
	if !d.readsCandidate(subject) {
		function, subject, other = eval.Mirrored(function), other, subject
	}
	if !d.readsCandidate(subject) {
		return nil
	}
	limits := []value.Value{d.Eval(other)}
	if function == "valid_values" {
		function, limits = "equal", limits[0].Items()
	}
	for _, limit := range limits {
		demand, ok := d.compare(function, subject, limit)
		if choice = append(choice, demand); !ok || limit.HasSecret() {
			return nil
		}
	}
	return choice
}

func (d demander) compare(function string, subject *model.Expr, limit value.Value) (demand Demand, ok bool) {
	demand.path = subject.Func
	for _, arg := range subject.Args {
		demand.Name, demand.path = arg.Word(), demand.path+"\x00"+arg.Word()
	}
	like := d.Eval(subject)
	demand.Units = types.Of(like).Units()
	bound := func(v value.Value, excluded bool) Bound {
		v, err := eval.Like(v, like)
		if err != nil || !v.IsNumber() && v.Kind() != value.ScalarKind {
			return Bound{}
		}
		return Bound{v, excluded}
	}
	switch kind := like.Expected(); {
	case kind == value.StringKind, kind == value.BoolKind:
		demand.Equal = limit
		return demand, function == "equal" && value.BoolKind <= limit.Kind() && limit.Kind() <= value.StringKind
	case kind != value.IntKind && kind != value.FloatKind && demand.Units == nil:
	case function == "equal":
		demand.Low, demand.High = bound(limit, false), bound(limit, false)
	case function == "in_range":
		demand.Low, demand.High = bound(limit.At(0), false), bound(limit.At(1), false)
	case function == "greater_than", function == "greater_or_equal":
		demand.Low = bound(limit, function == "greater_than")
	case function == "less_than", function == "less_or_equal":
		demand.High = bound(limit, function == "less_than")
	}
	return demand, !demand.Low.IsAbsent() || !demand.High.IsAbsent()
}

func (d demander) readsCandidate(e *model.Expr) bool {
	return (e.Func == "get_property" || e.Func == "get_attribute") && slices.ContainsFunc(d.paths, func(path []string) bool {
		return slices.EqualFunc(path, e.Args, func(word string, arg *model.Expr) bool { return arg.Word() != "" && (word == "" || word == arg.Word()) })
	})
}
