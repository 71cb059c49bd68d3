package graph

import (
	"fmt"
	"math"
	"strings"

	"libretto/core/model"
	"libretto/core/value"
)

// Where no index helps, many matches would pass over the same candidates. Room only ever shrinks,
// and a filter that reads only the candidate answers the same for all, so they share what they find.

// A ledger holds what is known to speak against the candidates of a stream. A nil one knows nothing.
type ledger struct {
	stream   *stream
	filtered bool     // all who share it have the same filter
	refused  *ceiling // negative where that filter is false
	room     map[resource]*ceiling
}

type resource struct {
	property string
	units    *value.Units
}

func (a amount) resource() resource { return resource{a.property, a.value.Units()} }

// share gives the ledger of the matches that are like m, and its stream, which has the order of own.
func (p *pool) share(m *match, own *stream) (*stream, *ledger) {
	g := m.node.scope.g
	if g.guidance != nil || m.Decl != nil && !m.allocatesAlike() { // a search must see who has taken the room
		return own, nil
	}
	var filter strings.Builder
	r, filtered := m.probe(), true
	for _, e := range m.Filters {
		filtered = filtered && r.spell(&filter, e)
	}
	key := fmt.Sprint(own.runs)
	if filtered {
		key += "=" + filter.String()
	}
	if p.ledgers == nil {
		p.ledgers = map[string]*ledger{}
	}
	if p.ledgers[key] == nil {
		p.ledgers[key] = &ledger{stream: own, filtered: filtered, room: map[resource]*ceiling{}}
	}
	return p.ledgers[key].stream, p.ledgers[key]
}

// spell writes a filter with values in place of all that does not depend on the candidate. It
// reports false if the rest reads more than the candidate's own values.
func (r *Relationship) spell(out *strings.Builder, e *model.Expr) bool {
	if path := candidatePath(e); path != "" {
		fmt.Fprintf(out, "%q", path)
		return true
	}
	if v, known := r.sourceValue(e); known {
		fmt.Fprintf(out, "%d%q", v.Kind(), v.Reveal().Text())
		return true
	}
	if strings.HasPrefix(e.Func, "get_") || e.Func == "available_allocation" || len(e.Args) == 0 {
		return false
	}
	fmt.Fprintf(out, "%d%q(", e.Kind, e.Func)
	for _, arg := range e.Args {
		if !r.spell(out, arg) {
			return false
		}
	}
	out.WriteByte(')')
	return true
}

// record notes the verdict on the candidate at an index of the stream, at which r is aimed.
func (l *ledger) record(at int, r *Relationship, v verdict) {
	if l != nil && v.reason == filteredOut && l.filtered {
		l.refused = l.refused.lower(0, l.stream.size, at, -1)
	}
	if l == nil || v.reason != noRoom {
		return
	}
	for _, a := range r.allocation {
		if a.property == v.property && !a.value.IsAbsent() {
			l.room[a.resource()] = l.room[a.resource()].lower(0, l.stream.size, at, r.Capability.room(a.property))
		}
	}
}

// next gives the first index from one on against which nothing is known.
func (l *ledger) next(from int, needs []amount) int {
	for start := -1; l != nil && start != from; {
		start = from
		from = l.refused.next(0, l.stream.size, from, 0)
		for _, a := range needs {
			from = l.room[a.resource()].next(0, l.stream.size, from, a.value.Float())
		}
	}
	return from
}

// A ceiling is a segment tree of upper bounds, with only the parts that are known. Nil is no bound.
type ceiling struct {
	most        float64
	left, right *ceiling
}

func (c *ceiling) bound() float64 {
	if c == nil {
		return math.Inf(1)
	}
	return c.most
}

func (c *ceiling) lower(low, high, at int, to float64) *ceiling {
	if c == nil {
		c = &ceiling{}
	}
	switch middle := (low + high) / 2; {
	case high-low == 1:
		c.most = to
		return c
	case at < middle:
		c.left = c.left.lower(low, middle, at, to)
	default:
		c.right = c.right.lower(middle, high, at, to)
	}
	c.most = max(c.left.bound(), c.right.bound())
	return c
}

// next gives the first index from one on whose bound reaches need, or else high.
func (c *ceiling) next(low, high, from int, need float64) int {
	if from >= high || c.bound() < need {
		return high
	}
	if c == nil || high-low == 1 {
		return max(from, low)
	}
	middle := (low + high) / 2
	if at := c.left.next(low, middle, from, need); at < middle {
		return at
	}
	return c.right.next(middle, high, from, need)
}
