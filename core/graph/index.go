package graph

import (
	"container/heap"
	"slices"
	"sort"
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

// A column is a pool sorted by one value.
type column struct {
	values    []value.Value // in order
	positions []int         // in the pool: of each value, then of the candidates that could not be sorted
	least     []int         // a segment tree: for each span of positions, where its least is
}

// A run is a part of a column.
type run struct {
	column    *column
	low, high int
}

func size(runs []run) (total int) {
	for _, r := range runs {
		total += r.high - r.low
	}
	return total
}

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

// runs gives the parts of the column in which a comparison with a limit can be true. The last holds the unsorted.
func (c *column) runs(function string, limit value.Value) ([]run, bool) {
	var runs []run
	bounds := []value.Value{limit}
	if function == "valid_values" || function == "in_range" {
		bounds = limit.Items()
	}
	for _, bound := range bounds {
		equal, ok := c.equalRun(bound)
		if !ok {
			return nil, false
		}
		runs = append(runs, equal)
	}
	switch end := len(c.values); function {
	case "in_range":
		if len(runs) != 2 {
			return nil, false
		}
		runs = []run{{c, runs[0].low, max(runs[1].high, runs[0].low)}}
	case "greater_than":
		runs[0] = run{c, runs[0].high, end}
	case "greater_or_equal":
		runs[0].high = end
	case "less_than":
		runs[0] = run{c, 0, runs[0].low}
	case "less_or_equal":
		runs[0].low = 0
	}
	return append(runs, run{c, len(c.values), len(c.positions)}), true
}

func (c *column) equalRun(v value.Value) (run, bool) {
	if len(c.values) == 0 {
		return run{column: c}, true
	}
	v, _ = eval.Like(v, c.values[0])
	first := func(least int) int {
		return sort.Search(len(c.values), func(i int) bool {
			order, _ := value.Compare(c.values[i], v)
			return order >= least
		})
	}
	_, comparable := value.Compare(c.values[0], v)
	return run{c, first(0), first(1)}, comparable
}

func (c *column) buildTree() {
	n := len(c.positions)
	c.least = make([]int, 2*n)
	for i := range n {
		c.least[n+i] = i
	}
	for i := n - 1; i > 0; i-- {
		c.least[i] = c.lesser(c.least[2*i], c.least[2*i+1])
	}
}

func (c *column) lesser(i, j int) int {
	if c.positions[j] < c.positions[i] {
		return j
	}
	return i
}

// earliest finds the candidate of a run that comes first in the pool.
func (r run) earliest() int {
	c, best := r.column, r.low
	for low, high := r.low+len(c.positions), r.high+len(c.positions); low < high; low, high = (low+1)/2, high/2 {
		if low%2 == 1 {
			best = c.lesser(best, c.least[low])
		}
		if high%2 == 1 {
			best = c.lesser(best, c.least[high-1])
		}
	}
	return best
}

// A merge is a heap of runs, by their earliest candidates.
type merge []mergeEntry

type mergeEntry struct {
	run
	at int
}

func newMerge(runs []run) *merge {
	m := &merge{}
	for _, r := range runs {
		m.add(r)
	}
	return m
}

func (m *merge) add(r run) {
	if r.low < r.high {
		heap.Push(m, mergeEntry{r, r.earliest()})
	}
}

func (m *merge) next() (position int, ok bool) {
	if m.Len() == 0 {
		return 0, false
	}
	e := heap.Pop(m).(mergeEntry)
	m.add(run{e.column, e.low, e.at})
	m.add(run{e.column, e.at + 1, e.high})
	return e.position(), true
}

func (e mergeEntry) position() int { return e.column.positions[e.at] }

func (m *merge) Len() int           { return len(*m) }
func (m *merge) Less(i, j int) bool { return (*m)[i].position() < (*m)[j].position() }
func (m *merge) Swap(i, j int)      { (*m)[i], (*m)[j] = (*m)[j], (*m)[i] }
func (m *merge) Push(e any)         { *m = append(*m, e.(mergeEntry)) }

func (m *merge) Pop() any {
	last := (*m)[m.Len()-1]
	*m = (*m)[:m.Len()-1]
	return last
}
