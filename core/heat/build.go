package heat

import (
	"strconv"
	"strings"

	"libretto/core/value"
)

// This file holds the small parts that a design is put together from.

// fields collects the entries of a map. Absent values and empty sections are left out.
type fields []value.Entry

func (f *fields) put(key string, v value.Value) { *f = append(*f, value.Entry{Key: key, Value: v}) }

func (f *fields) section(key string, entries fields) {
	if v := entries.value(); v.Len() > 0 {
		f.put(key, v)
	}
}

func (f fields) value() value.Value { return value.Map(f...) }

func one(key string, v value.Value) value.Value { return value.Map(value.Entry{Key: key, Value: v}) }

func call(function string, args ...value.Value) value.Value {
	return one("$"+function, value.List(args...))
}

// escape keeps a string from being taken for a function.
func escape(text string) string {
	if strings.HasPrefix(text, "$") {
		return "$" + text
	}
	return text
}

func word(text string) value.Value { return value.String(escape(text)) }

// asText gives a description or label, which may have been written as a number.
func asText(v value.Value) value.Value {
	if v.Kind() <= value.NullKind {
		return value.Value{}
	}
	return value.String(v.Text())
}

// Unused gives a name, with a number after it if it is taken.
func Unused(name string, taken func(string) bool) string {
	free := name
	for i := 2; taken(free); i++ {
		free = name + "_" + strconv.Itoa(i)
	}
	return free
}
