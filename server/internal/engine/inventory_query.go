package engine

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"libretto/core/graph"
	"libretto/core/value"
	"libretto/server/internal/store"
)

// few is how many streams are cheap to read together.
const few = 32

// A shelf turns queries into the streams of one shelf of the index. After a failure, its streams are empty.
type shelf struct {
	ctx   context.Context
	store *store.Store
	name  string
	err   error
}

// answer gives the members that may answer a query.
func (s *shelf) answer(q graph.Query) (all allOf) {
	for _, choice := range q.Demands {
		var streams anyOf
		for i, demand := range choice {
			if streams = append(streams, s.meeting(demand)...); i == 0 || choice[i-1].Name != demand.Name {
				streams = append(streams, s.stream(secretKey(demand.Name)))
			}
		}
		all = append(all, streams)
	}
	var kind string // every member has the empty key
	if q.Type != "" {
		kind = typeKey(q.Type)
	} else if q.Capability != "" {
		kind = capabilityKey(q.Capability)
	}
	all = append(all, anyOf{s.stream(kind)})
	slices.SortStableFunc(all, func(a, b anyOf) int { return len(a) - len(b) }) // the cheaper are asked first
	if len(all[len(all)-1]) > few && slices.ContainsFunc(all, func(set anyOf) bool { return len(set) <= few && set.isShort() }) {
		return slices.DeleteFunc(all, func(set anyOf) bool { return len(set) > few }) // opening so few records costs less
	}
	return all
}

func (s *shelf) stream(key string) *stream {
	return &stream{shelf: s, in: store.Stretch{Shelf: s.name, Key: key, Low: math.MinInt64, High: math.MaxInt64}}
}

func (s *shelf) streamsBetween(first, last string, limit int) (streams anyOf) {
	keys, err := s.store.KeysBetween(s.ctx, s.name, first, last, limit)
	s.err = cmp.Or(s.err, err)
	for _, key := range keys {
		streams = append(streams, s.stream(key.Key))
		streams[len(streams)-1].head = key.Rank
	}
	return streams
}

func (s *shelf) meeting(d graph.Demand) (streams anyOf) {
	units := d.Units
	switch {
	case !d.Equal.IsAbsent():
		return anyOf{s.stream(equalKey(d.Name, d.Equal.Text()))}
	case units == nil && value.Equal(d.Low.Value, d.High.Value):
		return anyOf{s.stream(measureOf(d.Name, "").numberKey(ordinalOf(d.Low.Float())))}
	case units == nil:
		units = &value.Units{Names: []string{""}, Multipliers: []float64{1}}
	case slices.ContainsFunc(units.Names, func(name string) bool { return !isUnit(name) }):
		return anyOf{s.stream("")}
	}
	buckets, unknown := map[measure]anyOf{}, map[measure]bool{}
	for _, bucket := range s.streamsBetween(bucketsOf(d.Name), bucketsOf(d.Name)+"~", math.MaxInt32) {
		m, _ := readBucketKey(bucket.in.Key)
		buckets[m], unknown[m] = append(buckets[m], bucket), d.Units != nil
	}
	for i, unit := range units.Names {
		m, low, high := measureOf(d.Name, unit), limitOf(d.Low, units.Multipliers[i], -1), limitOf(d.High, units.Multipliers[i], +1)
		for _, bucket := range buckets[m] {
			streams = append(streams, s.within(*bucket, low, high)...)
		}
		delete(unknown, m)
	}
	for m, isUnknown := range unknown {
		if isUnknown { // a derived type may have more units
			streams = append(streams, buckets[m]...)
		}
	}
	return streams
}

// within gives the part of a bucket that lies in a range. If that has few numbers, it goes by their own keys:
// the rest of the bucket may be a million nodes that all have the limit itself.
func (s *shelf) within(bucket stream, low, high ordinal) anyOf {
	m, start := readBucketKey(bucket.in.Key)
	end := start | (1<<bucketBits - 1)
	if low, high = max(low, start), min(high, end); low > high {
		return nil
	} else if low > start || high < end {
		if numbers := s.streamsBetween(m.numberKey(low), m.numberKey(high), few+1); len(numbers) <= few {
			return numbers
		}
	}
	bucket.in.Low, bucket.in.High = low.signed(), high.signed()
	return anyOf{&bucket}
}

// limitOf gives the last number that a bound allows, in a unit of some size. The side is -1 for a lower bound.
func limitOf(b graph.Bound, multiplier float64, side int) ordinal {
	const exactIntegers = 1 << 53
	if b.IsAbsent() {
		return ordinalOf(math.Inf(side))
	}
	limit := b.Float() / multiplier
	if multiplier != 1 { // scalars are compared to 15 digits
		limit, _ = strconv.ParseFloat(strconv.FormatFloat(limit, 'g', 15, 64), 64)
	}
	if b.Excluded && math.Abs(limit) < exactIntegers {
		limit = math.Nextafter(limit, math.Inf(-side))
	}
	return ordinalOf(limit)
}

// spell gives a text that differs between queries.
func spell(q graph.Query) string {
	parts := []string{q.Type, q.Capability}
	for _, choice := range q.Demands {
		for _, d := range choice {
			parts = append(parts, fmt.Sprintf("%q %q %p %q %t %q %t", d.Name, d.Equal.Text(), d.Units, d.Low.Text(), d.Low.Excluded, d.High.Text(), d.High.Excluded))
		}
		parts = append(parts, "and")
	}
	return strings.Join(parts, "\x00")
}
