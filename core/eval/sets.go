package eval

import (
	"slices"

	"libretto/core/diag"
	"libretto/core/types"
	"libretto/core/value"
)

// This file holds the set functions (§10.2.4), and what they share with $concat.

// lists gives the items of every argument or, if one is not known yet, an unknown list.
func (c *call) lists() (items [][]value.Value, unknown value.Value) {
	size := 0
	for i, arg := range c.args {
		if !c.want(i, value.ListKind) || arg.Kind() != value.ListKind {
			if !c.failed && !c.e.Legacy && !mayAgree(unknown, arg) {
				c.reject(i, diag.InvalidCall, "%s needs lists of one type, but this is a %s and another a %s", c.e.Spelled, types.Of(arg), types.Of(unknown))
			}
			unknown = types.ListOf(types.Of(arg).Entry()).Unknown()
		}
		if size += arg.Size(); size > MaxSize {
			return nil, c.reject(i, diag.LimitExceeded, "this value grows past the limit of %d MiB", MaxSize>>20)
		}
		items = append(items, arg.Items())
	}
	c.alike(items)
	return items, unknown
}

// alike reads the literals of one list as the scalars and such of another, and refuses lists of different types.
func (c *call) alike(lists [][]value.Value) {
	var sample value.Value
	for _, list := range lists {
		if len(list) > 0 && list[0].IsKnown() && (sample.IsAbsent() || sample.Kind() == value.StringKind) {
			sample = list[0]
		}
	}
	for i, list := range lists {
		read, _ := Like(value.List(list...), value.List(sample))
		lists[i] = read.Items()
		first := read.At(0)
		if first.IsKnown() && first.Kind() > value.NullKind && sample.Kind() > value.NullKind && first.Kind() != sample.Kind() &&
			(!first.IsNumber() || !sample.IsNumber()) && !c.e.Legacy && !c.failed {
			c.reject(i, diag.InvalidCall, "%s needs lists of one type, but this holds %s and another %s", c.e.Spelled, first.Kind(), sample.Kind())
		}
	}
}

func union(c *call) value.Value {
	lists, unknown := c.lists()
	if c.pending() {
		return unknownList(unknown)
	}
	return value.List(distinct(slices.Concat(lists...))...)
}

func intersection(c *call) value.Value {
	lists, unknown := c.lists()
	if c.pending() {
		return unknownList(unknown)
	}
	common := distinct(lists[0])
	for _, list := range lists[1:] {
		other := setOf(list)
		common = slices.DeleteFunc(common, func(item value.Value) bool { return !other.has(item) })
	}
	return value.List(common...)
}

func unknownList(typed value.Value) value.Value {
	if typed.IsAbsent() {
		return value.Unknown(value.ListKind)
	}
	return typed
}

type set map[string][]value.Value

func setOf(items []value.Value) set {
	s := set{}
	for _, item := range items {
		s.add(item)
	}
	return s
}

func (s set) has(v value.Value) bool {
	return slices.ContainsFunc(s[v.Hash()], func(other value.Value) bool { return value.Equal(v, other) })
}

// add reports whether v is new.
func (s set) add(v value.Value) bool {
	if s.has(v) {
		return false
	}
	s[v.Hash()] = append(s[v.Hash()], v)
	return true
}

func distinct(items []value.Value) []value.Value {
	seen := set{}
	return slices.DeleteFunc(slices.Clone(items), func(item value.Value) bool { return !seen.add(item) })
}
