// Package syntax parses YAML and JSON into a tree that knows where each value starts and ends.
// Aliases and merge keys are expanded, and broken entries are kept as such beside the good ones.
package syntax

import (
	"iter"

	"libretto/core/source"
)

// Kind is what a node is, by the core schema of YAML 1.2.
type Kind uint8

// The kinds.
const (
	Invalid Kind = iota // text that did not parse; it has been reported
	Null
	Bool
	Int
	Float
	String
	Seq
	Map
)

// String names the kind for a message.
func (k Kind) String() string {
	return [...]string{"broken text", "nothing", "a boolean", "an integer", "a float", "a string", "a list", "a map"}[k]
}

// Style is how a node is written.
type Style uint8

// The styles.
const (
	Plain Style = iota
	SingleQuoted
	DoubleQuoted
	Block // an indented collection, or a scalar after | or >
	Flow  // a collection in brackets, or the bare pair in [ key: value ]
)

// A Node is a YAML value. Its span leaves out its anchor and tag; that of an empty value is the
// point just after its colon or dash.
type Node struct {
	Kind     Kind
	Style    Style
	Alias    bool // the span is that of the alias, while the items lie at the anchor
	Anchored bool
	Partial  bool   // entries were lost to a syntax error, so what is absent may not be missing
	Text     string // of a scalar, without quotes and escapes
	Span     source.Span
	Items    []Node // of a map, keys and values in turn; merged entries come last
}

// Is reports whether n exists and has the kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// IsScalar reports whether n is a string, number or boolean.
func (n *Node) IsScalar() bool { return n != nil && Bool <= n.Kind && n.Kind <= String }

// Len counts the entries of a map or list.
func (n *Node) Len() int {
	switch {
	case n.Is(Map):
		return len(n.Items) / 2
	case n.Is(Seq):
		return len(n.Items)
	}
	return 0
}

// Entries yields the keys and values of a map, and nothing for any other node.
func (n *Node) Entries() iter.Seq2[*Node, *Node] {
	return func(yield func(key, value *Node) bool) {
		for i := 0; n.Is(Map) && i < len(n.Items); i += 2 {
			if !yield(&n.Items[i], &n.Items[i+1]) {
				return
			}
		}
	}
}

// Elements yields the items of a list, and nothing for any other node.
func (n *Node) Elements() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for i := 0; n.Is(Seq) && i < len(n.Items); i++ {
			if !yield(&n.Items[i]) {
				return
			}
		}
	}
}

// Entry finds an entry of a map. Both results are nil if there is none.
func (n *Node) Entry(name string) (key, value *Node) {
	for i := 0; n.Is(Map) && i < len(n.Items); i += 2 {
		if n.Items[i].Text == name && n.Items[i].IsScalar() {
			return &n.Items[i], &n.Items[i+1]
		}
	}
	return nil, nil
}

// Get finds the value of a key, or nil.
func (n *Node) Get(name string) *Node {
	_, value := n.Entry(name)
	return value
}
