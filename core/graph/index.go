package graph

import (
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/value"
)

// This file keeps matching from being quadratic. For each property that a filter compares, a pool
// is sorted by it once; a comparison is then a run of that order, and the candidates of a few runs
// are drawn in the order of declaration, each in logarithmic time. An index only narrows: the
// whole filter is still evaluated on what it gives.

// narrowAll gives runs that hold every candidate of which all terms are true.
func (p *pool) narrowAll(r *Relationship, terms []*model.Expr) (best []run, narrowed bool) {
	var singles []run // of terms that are one run and the unsorted rest, by column
	for _, term := range terms {
		runs, ok := p.narrow(r, term)
		if !ok {
			continue
		}
		if len(runs) == 2 && term.Func != "has_entry" && term.Func != "or" {
			if i := slices.IndexFunc(singles, func(other run) bool { return other.column == runs[0].column }); i >= 0 {
				runs[0].low = max(runs[0].low, singles[i].low)
				runs[0].high = max(min(runs[0].high, singles[i].high), runs[0].low)
				singles[i] = runs[0]
			} else {
				singles = append(singles, runs[0])
			}
		}
		if !narrowed || size(runs) < size(best) {
			best, narrowed = runs, true
		}
	}
	return best, narrowed
}

func (p *pool) narrow(r *Relationship, term *model.Expr) ([]run, bool) {
	if term.Kind != model.Call || r.scope.service.Design.Types.Function(term) != nil && !strings.HasSuffix(term.Func, "in_range") {
		return nil, false
	}
	if term.Func == "or" {
		var all []run
		for _, alternative := range term.Args {
			runs, ok := p.narrowAll(r, eval.Conjuncts(alternative))
			if all = append(all, runs...); !ok {
				return nil, false
			}
		}
		return all, true
	}
	if len(term.Args) != 2 {
		return nil, false
	}
	function, subject, other := term.Func[strings.LastIndexByte(term.Func, ':')+1:], term.Args[0], term.Args[1]
	if !readsCandidate(subject) {
		function, subject, other = eval.Mirrored(function), other, subject
	}
	if !readsCandidate(subject) || !slices.Contains(indexable, function) {
		return nil, false
	}
	limit, ok := r.sourceValue(other)
	if !ok {
		return nil, false
	}
	return p.column(r, subject, function == "has_entry").runs(function, limit)
}

var indexable = []string{"equal", "valid_values", "has_entry", "in_range", "greater_than", "greater_or_equal", "less_than", "less_or_equal"}

// readsCandidate reports whether an expression is a call that reads a value of the candidate itself.
func readsCandidate(e *model.Expr) bool {
	if e.Func != "get_property" && e.Func != "get_attribute" || len(e.Args) < 3 || e.Args[0].Word() != "SELF" || e.Args[1].Word() != "TARGET" && e.Args[1].Word() != "CAPABILITY" {
		return false
	}
	return !slices.ContainsFunc(e.Args, func(arg *model.Expr) bool { return arg.Kind != model.Literal || arg.Word() == "RELATIONSHIP" })
}

// candidatePath spells out a call that reads a value of the candidate itself, and gives "" for any other expression.
func candidatePath(e *model.Expr) string {
	if !readsCandidate(e) {
		return ""
	}
	path := append(make([]byte, 0, 128), e.Func...)
	for _, arg := range e.Args {
		path = append(append(path, arg.Value.Text()...), 0)
	}
	return string(path)
}

// sourceValue evaluates an expression on a probe without a target. Whatever depends on the target is then unknown.
func (r *Relationship) sourceValue(e *model.Expr) (value.Value, bool) {
	if e.Kind == model.Literal {
		return e.Value, true
	}
	env := r.scope.env(&r.Entity)
	env.Diags = &diag.Collector{}
	v := env.Eval(e)
	return v, v.IsKnown() && !v.IsAbsent()
}

// column sorts the pool by what a path reads or, if entries is set, by each entry of that.
func (p *pool) column(r *Relationship, path *model.Expr, entries bool) *column {
	key := candidatePath(path)
	if entries {
		key += "*"
	}
	if c := p.columns[key]; c != nil {
		return c
	}
	type row struct {
		value    value.Value
		position int
	}
	rows := make([]row, 0, len(p.capabilities))
	var unsorted []int
	speculate := r.speculator(path)
	for position, capability := range p.capabilities {
		v := speculate(capability)
		values := []value.Value{v}
		if entries && v.Kind() >= value.ListKind && v.IsKnown() {
			values = v.Items()
		}
		for _, v := range values {
			first := v
			if len(rows) > 0 {
				first = rows[0].value
			}
			if _, comparable := value.Compare(first, v); comparable {
				rows = append(rows, row{v, position})
			} else if !v.IsAbsent() {
				unsorted = append(unsorted, position)
			}
		}
	}
	slices.SortFunc(rows, func(a, b row) int {
		order, _ := value.Compare(a.value, b.value)
		return order
	})
	c := &column{values: make([]value.Value, 0, len(rows))}
	for _, row := range rows {
		c.values, c.positions = append(c.values, row.value), append(c.positions, row.position)
	}
	c.positions = append(c.positions, unsorted...)
	c.buildTree()
	if p.columns == nil {
		p.columns = map[string]*column{}
	}
	p.columns[key] = c
	return c
}

// speculator gives a function that reads a value of a candidate that first fit might never have looked at.
// So it must neither fulfil a requirement nor find a cycle; if it would, the value counts as unknown.
func (r *Relationship) speculator(path *model.Expr) func(*Capability) value.Value {
	g := r.scope.g
	probe := *r
	probe.relationship = &probe
	env := r.scope.env(&probe.Entity)
	env.Diags = &diag.Collector{}
	return func(c *Capability) value.Value {
		probe.aim(c)
		*env.Diags = diag.Collector{}
		mark := len(g.seen)
		g.speculating = true
		v := env.Eval(path)
		gaveUp := g.traceSince(mark).dependsOnChoices() || g.gaveUp
		g.speculating, g.gaveUp = false, false
		switch {
		case gaveUp:
			return value.Unknown(nil)
		case env.Diags.Errors() > 0: // it has no such property
			return value.Value{}
		}
		return v
	}
}
