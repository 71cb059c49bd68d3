// Package value holds TOSCA's values. They are immutable, and being absent, unknown or secret is
// part of a value, so that the checker, the form, the planner and the engine treat them alike.
package value

import (
	"iter"
	"math"
	"slices"
)

// Kind is the built-in type that a value is of.
type Kind uint8

// The kinds.
const (
	AbsentKind Kind = iota // no value, as of an optional property that nobody set
	NullKind
	BoolKind
	IntKind
	FloatKind
	StringKind
	BytesKind
	TimestampKind
	VersionKind
	ScalarKind
	ListKind
	MapKind // also a value of a data type with properties
	UnknownKind
)

// String names the kind for a message.
func (k Kind) String() string {
	return [...]string{"nothing", "null", "a boolean", "an integer", "a float", "a string", "bytes", "a timestamp",
		"a version", "a number with a unit", "a list", "a map", "an unknown value"}[k]
}

// A Type is what is known of an unknown value. The types package implements it.
type Type interface {
	ValueKind() Kind // UnknownKind if any kind will do
}

// ValueKind lets a bare kind stand as a Type.
func (k Kind) ValueKind() Kind { return k }

type marks uint8

const (
	secret     marks = 1 << iota // the value as a whole
	hasSecret                    // the value or a part of it
	hasUnknown                   // the value or a part of it
)

// A Value is a TOSCA value. The zero Value is absent.
type Value struct {
	kind  Kind
	marks marks
	bits  uint64 // a boolean, an integer, a float, or a scalar in its canonical unit
	text  string // a string or bytes; for other kinds, the spelling that it was read from
	extra any    // *collection, *Units, or the Type of an unknown
}

// An Entry is a key of a map with its value.
type Entry struct {
	Key   string
	Value Value
}

type collection struct {
	items []Value
	keys  []string
	index map[string]int // only for large maps
}

// Null gives the one value of type nil.
func Null() Value { return Value{kind: NullKind} }

// Bool makes a boolean.
func Bool(b bool) Value {
	if b {
		return Value{kind: BoolKind, bits: 1}
	}
	return Value{kind: BoolKind}
}

// Int makes an integer.
func Int(i int64) Value { return Value{kind: IntKind, bits: uint64(i)} }

// Float makes a float.
func Float(f float64) Value { return Value{kind: FloatKind, bits: math.Float64bits(f)} }

// String makes a string.
func String(s string) Value { return Value{kind: StringKind, text: s} }

// Bytes makes a value of type bytes.
func Bytes(b []byte) Value { return Value{kind: BytesKind, text: string(b)} }

// Unknown makes a value that only an input or a deployment can supply. Its type may be nil.
func Unknown(t Type) Value { return Value{kind: UnknownKind, marks: hasUnknown, extra: t} }

// List makes a list. The caller must not change items afterwards.
func List(items ...Value) Value { return collect(ListKind, &collection{items: items}) }

// Map makes a map that keeps the order of entries, whose keys must differ. Absent values are left out.
func Map(entries ...Entry) Value {
	const large = 16
	c := &collection{items: make([]Value, 0, len(entries)), keys: make([]string, 0, len(entries))}
	for _, entry := range entries {
		if !entry.Value.IsAbsent() {
			c.keys, c.items = append(c.keys, entry.Key), append(c.items, entry.Value)
		}
	}
	if len(c.keys) > large {
		c.index = make(map[string]int, len(c.keys))
		for i, key := range c.keys {
			c.index[key] = i
		}
	}
	return collect(MapKind, c)
}

func collect(kind Kind, c *collection) Value {
	v := Value{kind: kind, extra: c, bits: 1}
	for _, item := range c.items {
		v.marks |= item.marks &^ secret
		v.bits += uint64(item.Size())
	}
	return v
}

// Size measures a value as if it were written out: one for each part and for each byte of a string.
// Parts are shared, so this can be far more than the memory that it takes.
func (v Value) Size() int {
	if v.kind == ListKind || v.kind == MapKind {
		return int(v.bits)
	}
	return 1 + len(v.text)
}

// Kind gives the value's kind.
func (v Value) Kind() Kind { return v.kind }

// Expected gives the value's kind or, for an unknown, the kind that it will have if that is known.
func (v Value) Expected() Kind {
	if t := v.Type(); t != nil {
		return t.ValueKind()
	}
	return v.kind
}

// Type gives the type of an unknown value, or nil.
func (v Value) Type() Type {
	if t, ok := v.extra.(*termed); ok {
		return t.Type
	}
	t, _ := v.extra.(Type)
	return t
}

// IsAbsent reports whether there is no value.
func (v Value) IsAbsent() bool { return v.kind == AbsentKind }

// IsKnown reports whether no part of the value is unknown.
func (v Value) IsKnown() bool { return v.marks&hasUnknown == 0 }

// Bool reports whether the value is the boolean true.
func (v Value) Bool() bool { return v.kind == BoolKind && v.bits == 1 }

// Int gives an integer, and 0 for any other kind.
func (v Value) Int() int64 {
	if v.kind != IntKind {
		return 0
	}
	return int64(v.bits)
}

// Float gives an integer, a float, or a scalar in its canonical unit, and 0 for any other kind.
func (v Value) Float() float64 {
	if v.kind == FloatKind || v.kind == ScalarKind {
		return math.Float64frombits(v.bits)
	}
	return float64(v.Int())
}

// IsNumber reports whether the value is an integer or a float.
func (v Value) IsNumber() bool { return v.kind == IntKind || v.kind == FloatKind }

// Str gives a string or bytes as they are, and for other primitives the spelling that they were
// read from, if any.
func (v Value) Str() string { return v.text }

// Len counts the entries of a list or map.
func (v Value) Len() int {
	if c, ok := v.extra.(*collection); ok {
		return len(c.items)
	}
	return 0
}

// At gives the entry of a list or map at a position. It is absent if there is none.
func (v Value) At(i int) Value {
	if i < 0 || i >= v.Len() {
		return Value{}
	}
	item := v.extra.(*collection).items[i]
	if v.marks&secret != 0 {
		return item.Secret()
	}
	return item
}

// Items gives the values of a list or map. The caller must not change them.
func (v Value) Items() []Value {
	c, ok := v.extra.(*collection)
	if !ok {
		return nil
	}
	if v.marks&secret == 0 {
		return c.items
	}
	items := make([]Value, len(c.items))
	for i := range items {
		items[i] = v.At(i)
	}
	return items
}

// Get gives the value of a map's key. It is absent if there is none.
func (v Value) Get(key string) Value {
	c, ok := v.extra.(*collection)
	if !ok {
		return Value{}
	}
	if c.index == nil {
		return v.At(slices.Index(c.keys, key))
	}
	if i, found := c.index[key]; found {
		return v.At(i)
	}
	return Value{}
}

// Entries yields the keys and values of a map, in order.
func (v Value) Entries() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for i := 0; v.kind == MapKind && i < v.Len(); i++ {
			if !yield(v.extra.(*collection).keys[i], v.At(i)) {
				return
			}
		}
	}
}

// Keys yields the keys of a map, in order.
func (v Value) Keys() iter.Seq[string] {
	if v.kind != MapKind {
		return slices.Values([]string(nil))
	}
	return slices.Values(v.extra.(*collection).keys)
}

// With gives a map in which key has the value item. Anything but a map counts as an empty one.
func (v Value) With(key string, item Value) Value {
	entries := make([]Entry, 0, v.Len()+1)
	for k, old := range v.Entries() {
		entries = append(entries, Entry{k, old})
	}
	if i := slices.IndexFunc(entries, func(e Entry) bool { return e.Key == key }); i >= 0 {
		entries[i].Value = item
		return Map(entries...)
	}
	return Map(append(entries, Entry{key, item})...)
}
