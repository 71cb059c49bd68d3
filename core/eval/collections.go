package eval

import (
	"slices"
	"strings"
	"unicode/utf8"

	"libretto/core/diag"
	"libretto/core/types"
	"libretto/core/value"
)

// This file holds the functions of strings, lists and maps (§10.2.2.3 and §10.2.3).

// printable are the kinds that can be made part of a string. The standard's examples join integers.
var printable = []value.Kind{value.StringKind, value.IntKind, value.FloatKind, value.BoolKind, value.TimestampKind, value.VersionKind, value.ScalarKind}

func hasPart(c *call) value.Value {
	if c.want(0, value.StringKind, value.ListKind) && c.want(1, value.StringKind, value.ListKind) {
		c.unify(&c.args[0], &c.args[1])
	}
	if c.pending() {
		return unknownBool()
	}
	if c.args[0].Kind() == value.StringKind {
		test := map[string]func(string, string) bool{"has_prefix": strings.HasPrefix, "has_suffix": strings.HasSuffix, "contains": strings.Contains}
		return value.Bool(test[c.name](c.args[0].Str(), c.args[1].Str()))
	}
	whole, part := c.args[0].Items(), c.args[1].Items()
	for start := 0; start+len(part) <= len(whole); start++ {
		placed := c.name == "contains" || c.name == "has_prefix" && start == 0 || c.name == "has_suffix" && start+len(part) == len(whole)
		if placed && slices.EqualFunc(whole[start:start+len(part)], part, value.Equal) {
			return value.Bool(true)
		}
	}
	return value.Bool(false)
}

// hasMembers is $has_entry and $has_key, with their forms for all and any.
func hasMembers(c *call) value.Value {
	members, sample := c.args[0].Items(), types.Of(c.args[0]).Entry().Unknown()
	if strings.Contains(c.name, "key") {
		c.want(0, value.MapKind)
		members, sample = nil, value.Unknown(value.StringKind)
		for key := range c.args[0].Keys() {
			members = append(members, value.String(key))
		}
	} else {
		c.want(0, value.ListKind, value.MapKind)
		c.likeSubject(c.subjectSchema.Entry(), c.name != "has_entry")
	}
	wanted := slices.Clone(c.args[1:])
	if c.name != "has_entry" && c.name != "has_key" && c.want(1, value.ListKind) {
		wanted = slices.Clone(c.args[1].Items())
	}
	if len(members) > 0 && len(wanted) > 0 {
		members = likeOrSame(value.List(members...), value.List(wanted[0])).Items()
		if first := members[0]; !slices.ContainsFunc(members, func(v value.Value) bool { return v.Kind() != first.Kind() }) {
			sample = first
		}
	}
	have, count := setOf(members), 0
	for _, item := range wanted {
		if like := sample; c.failed || !c.unify(&like, &item) {
			break
		}
		if len(members) > 0 {
			item = likeOrSame(item, members[0])
		}
		if have.has(item) {
			count++
		}
	}
	switch {
	case c.pending():
		return unknownBool()
	case strings.Contains(c.name, "all"):
		return value.Bool(count == len(wanted))
	}
	return value.Bool(count > 0)
}

func length(c *call) value.Value {
	c.want(0, value.StringKind, value.ListKind, value.MapKind, value.BytesKind)
	switch v := c.args[0]; v.Kind() {
	case value.UnknownKind:
		return value.Unknown(value.IntKind)
	case value.StringKind:
		return value.Int(int64(utf8.RuneCountInString(v.Str())))
	case value.BytesKind:
		return value.Int(int64(len(v.Str())))
	default:
		return value.Int(int64(v.Len()))
	}
}

func concat(c *call) value.Value {
	typed := slices.IndexFunc(c.args, func(v value.Value) bool { return v.Expected() != value.UnknownKind })
	if typed < 0 {
		return value.Unknown(nil)
	}
	if c.args[typed].Expected() == value.ListKind {
		items, unknown := c.lists()
		if !unknown.IsAbsent() {
			return unknown
		}
		return value.List(slices.Concat(items...)...)
	}
	for i := range c.args {
		if !slices.Contains(printable, c.args[i].Expected()) {
			c.want(i, value.StringKind)
		}
	}
	return c.joined(c.args, "")
}

func (c *call) joined(parts []value.Value, separator string) value.Value {
	if c.pending() {
		return value.Unknown(value.StringKind)
	}
	var text strings.Builder
	for i, part := range parts {
		if i > 0 {
			text.WriteString(separator)
		}
		if part.Kind() == value.FloatKind && part.Str() != "" { // 1.10 stays as written
			text.WriteString(part.Str())
		} else {
			text.WriteString(part.Reveal().Text())
		}
		if text.Len() > MaxSize {
			break // Eval reports it
		}
	}
	return value.String(text.String())
}

func join(c *call) value.Value {
	separator := ""
	if len(c.args) > 1 && c.want(1, value.StringKind) {
		separator = c.args[1].Str()
	}
	if !c.want(0, value.ListKind) {
		return value.Value{}
	}
	for _, item := range append([]value.Value{types.Of(c.args[0]).Entry().Unknown()}, c.args[0].Items()...) {
		if kind := item.Expected(); kind != value.UnknownKind && !slices.Contains(printable, kind) {
			return c.reject(0, diag.InvalidCall, "%s needs a list of strings, but this one holds %s", c.e.Spelled, kind)
		}
	}
	return c.joined(c.args[0].Items(), separator)
}

// token cuts a string at each of the separating characters, so two in a row enclose an empty token.
// All of them together, in their order, count as one.
func token(c *call) value.Value {
	c.want(0, value.StringKind)
	c.want(1, value.StringKind)
	if c.want(2, value.IntKind); c.pending() {
		return value.Unknown(value.StringKind)
	}
	rest, index := c.args[0].Str(), c.args[2].Int()
	for i := int64(0); i <= index; i++ {
		end := strings.IndexAny(rest, c.args[1].Str())
		switch {
		case i == index && end < 0:
			return value.String(rest)
		case i == index:
			return value.String(rest[:end])
		case end < 0:
			index = -1
		default:
			_, size := utf8.DecodeRuneInString(rest[end:])
			if strings.HasPrefix(rest[end:], c.args[1].Str()) {
				size = len(c.args[1].Str())
			}
			rest = rest[end+size:]
		}
	}
	return c.reject(2, diag.EvaluationFailed, "%s has no token at index %s", c.args[0], c.args[2])
}
