package graph

import (
	"container/heap"
	"sort"

	"libretto/core/eval"
	"libretto/core/value"
)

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

func (m *merge) Len() int { return len(*m) }

func (m *merge) Less(i, j int) bool { return (*m)[i].position() < (*m)[j].position() }

func (m *merge) Swap(i, j int) { (*m)[i], (*m)[j] = (*m)[j], (*m)[i] }

func (m *merge) Push(e any) { *m = append(*m, e.(mergeEntry)) }

func (m *merge) Pop() any {
	last := (*m)[m.Len()-1]
	*m = (*m)[:m.Len()-1]
	return last
}
