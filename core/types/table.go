package types

import (
	"iter"
	"maps"
	"slices"
)

// A Table holds named things in the order of their definition. The zero value is empty.
type Table[T any] struct {
	names []string
	items []T
	index map[string]int // only once it is too large to scan
}

// Index gives the position of a name, or -1.
func (t *Table[T]) Index(name string) int {
	if t.index == nil {
		return slices.Index(t.names, name)
	}
	if i, found := t.index[name]; found {
		return i
	}
	return -1
}

// Get gives the item of a name, or the zero value.
func (t *Table[T]) Get(name string) (item T) {
	if i := t.Index(name); i >= 0 {
		return t.items[i]
	}
	return item
}

// Has reports whether there is an item of the name.
func (t *Table[T]) Has(name string) bool { return t.Index(name) >= 0 }

// Items gives the items in order. The caller must not change the slice.
func (t *Table[T]) Items() []T { return t.items }

// Len counts the items.
func (t *Table[T]) Len() int { return len(t.items) }

// Names yields the names in order.
func (t *Table[T]) Names() iter.Seq[string] { return slices.Values(t.names) }

// Put adds an item, or replaces the one of that name where it stands.
func (t *Table[T]) Put(name string, item T) {
	const scannable = 12
	if i := t.Index(name); i >= 0 {
		t.items[i] = item
		return
	}
	t.names, t.items = append(t.names, name), append(t.items, item)
	if t.index != nil {
		t.index[name] = len(t.names) - 1
	} else if len(t.names) > scannable {
		t.index = make(map[string]int, 2*len(t.names))
		for i, name := range t.names {
			t.index[name] = i
		}
	}
}

// Clone gives a table that can change without changing this one.
func (t *Table[T]) Clone() Table[T] {
	return Table[T]{slices.Clip(t.names), slices.Clone(t.items), maps.Clone(t.index)}
}
