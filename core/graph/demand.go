package graph

import (
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/source"
	"libretto/core/value"
)

// This file computes things on demand: once, with cycles found, and with a note of what each was computed from.

type evaluation struct {
	stack   []frame
	seen    []*trace // what the computations on the stack have read so far
	epoch   uint32   // grows when attributes change
	tracing bool     // reads are noted although nothing is on the stack
	// While an index is built, whatever would need a requirement to be fulfilled gives up instead.
	speculating, gaveUp bool
}

type progress uint8

const (
	idle progress = iota
	busy
	done
)

// A frame is a computation that is under way.
type frame struct {
	state         *progress
	owner, member string
	span          source.Span
	choosing      bool // it is a requirement, so what is evaluated right inside it is its node filter
}

// A trace is what a value was computed from. Traces share their parts.
type trace struct {
	match    *match // a requirement that could have had another target
	node     *Node  // whose operations supply an attribute
	volatile bool   // it or a part is an attribute, which may change
	parts    []*trace
}

var anyAttribute = &trace{volatile: true}

// A cell remembers one value.
type cell struct {
	value value.Value
	from  *trace
	epoch uint32
	state progress
}

// run does a computation unless it is under way, which it reports as a cycle.
func (g *Graph) run(f frame, compute func()) bool {
	if *f.state == busy {
		g.reportCycle(f)
		return false
	}
	*f.state = busy
	g.stack = append(g.stack, f)
	if len(g.stack)%stackChunk == 0 {
		onFreshStack(compute)
	} else {
		compute()
	}
	g.stack = g.stack[:len(g.stack)-1]
	if *f.state = done; g.gaveUp {
		*f.state = idle
	}
	return !g.gaveUp
}

// stackChunk is how many computations share a goroutine. A browser overflows at a few thousand
// calls, however large Go's stack is, but a goroutine that waits takes none of them.
const stackChunk = 64

func onFreshStack(compute func()) {
	finished := make(chan any)
	go func() {
		defer func() { finished <- recover() }()
		compute()
	}()
	if failure := <-finished; failure != nil {
		panic(failure)
	}
}

func (g *Graph) reportCycle(again frame) {
	if g.speculating {
		g.gaveUp = true
		return
	}
	cycle := g.stack[slices.IndexFunc(g.stack, func(f frame) bool { return f.state == again.state }):]
	var names []string
	for _, f := range append(slices.Clip(cycle), again) {
		names = append(names, f.owner+f.member)
	}
	report := g.diags.Add(diag.ValueCycle, again.span, "these depend on each other in a circle: %s", strings.Join(names, " → "))
	for i := 1; i < min(len(cycle), 10); i++ {
		report.See(cycle[i].span, "%s is here", names[i])
	}
}

// cached gives a cell's value if that is still good.
func (g *Graph) cached(c *cell) (value.Value, bool) {
	if c.state != done || c.epoch != g.epoch && c.from != nil && c.from.volatile {
		return value.Value{}, false
	}
	g.note(c.from)
	return c.value, true
}

// fill computes a cell's value.
func (g *Graph) fill(c *cell, f frame, compute func() value.Value) value.Value {
	f.state = &c.state
	mark := len(g.seen)
	if !g.run(f, func() { c.value = compute() }) {
		return value.Unknown(nil)
	}
	c.from, c.epoch = g.traceSince(mark), g.epoch
	g.note(c.from)
	return c.value
}

func (g *Graph) note(t *trace) {
	if t != nil && (len(g.stack) > 0 || g.tracing) {
		g.seen = append(g.seen, t)
	}
}

// traced gives what some work reads, outside any computation.
func (g *Graph) traced(work func()) *trace {
	g.tracing = true
	work()
	g.tracing = false
	return g.traceSince(0)
}

// traceSince takes what has been read since a mark off the list, as one trace.
func (g *Graph) traceSince(mark int) *trace {
	parts := slices.Compact(g.seen[mark:])
	g.seen = g.seen[:mark]
	return joined(parts)
}

// joined makes one trace of several, which may be nil.
func joined(parts []*trace) *trace {
	parts = slices.DeleteFunc(parts, func(t *trace) bool { return t == nil })
	switch len(parts) {
	case 0:
		return nil
	case 1:
		return parts[0]
	}
	return &trace{parts: slices.Clone(parts), volatile: slices.ContainsFunc(parts, func(t *trace) bool { return t.volatile })}
}

// walk visits a trace and all its parts, each once. It goes on into what a match was computed from.
func (t *trace) walk(visit func(*trace)) {
	seen := map[*trace]bool{nil: true}
	for queue := []*trace{t}; len(queue) > 0; queue = queue[1:] {
		if next := queue[0]; !seen[next] {
			seen[next] = true
			visit(next)
			if queue = append(queue, next.parts...); next.match != nil {
				queue = append(queue, next.match.from)
			}
		}
	}
}
