// Package edit turns intents, such as adding a node or setting a property, into small changes of the text.
//
// An intent first builds the tree that the file should have. Rewrite then finds the splices that lead there, in
// the file's own style, and touches nothing else.
package edit

import (
	"slices"
	"strconv"

	"libretto/core/syntax"
)

// A Path leads from the root to a value: keys in maps, and decimal indexes in lists.
type Path []string

// Child gives the path of a value further down.
func (p Path) Child(steps ...string) Path { return slices.Concat(p, steps) }

// Index gives the path of an item of a list.
func (p Path) Index(i int) Path { return p.Child(strconv.Itoa(i)) }

// String makes a string. It is quoted only where it has to be.
func String(text string) syntax.Node { return syntax.Node{Kind: syntax.String, Text: text} }

// Map makes a map of keys and values in turn.
func Map(items ...syntax.Node) syntax.Node {
	return syntax.Node{Kind: syntax.Map, Style: syntax.Block, Items: items}
}

// List makes a list.
func List(items ...syntax.Node) syntax.Node {
	return syntax.Node{Kind: syntax.Seq, Style: syntax.Block, Items: items}
}

// At finds the value at a path, or nil.
func At(root *syntax.Node, path Path) *syntax.Node {
	for _, step := range path {
		i := position(root, step)
		if i < 0 {
			return nil
		}
		root = &root.Items[i]
	}
	return root
}

// position finds a step's value among the items of a collection, or gives -1.
func position(n *syntax.Node, step string) int {
	if n.Is(syntax.Seq) {
		if i, err := strconv.Atoi(step); err == nil && 0 <= i && i < len(n.Items) {
			return i
		}
	}
	for i := 0; n.Is(syntax.Map) && i < len(n.Items); i += 2 {
		if n.Items[i].Text == step {
			return i + 1
		}
	}
	return -1
}

// With gives a copy of a tree that has the value at the path. Maps are made on the way as needed.
func With(root syntax.Node, path Path, value syntax.Node) syntax.Node {
	if len(path) == 0 {
		return value
	}
	i := position(&root, path[0])
	if i < 0 {
		var items []syntax.Node
		if root.Kind == syntax.Map {
			items = slices.Clip(root.Items)
		}
		return Map(append(items, String(path[0]), With(syntax.Node{}, path[1:], value))...)
	}
	root.Items = slices.Clone(root.Items)
	root.Items[i] = With(root.Items[i], path[1:], value)
	return root
}

// Without gives a copy of a tree that lacks the value at the path, and the collections that this leaves empty.
func Without(root syntax.Node, path Path) syntax.Node {
	i := position(&root, path[0])
	if i < 0 {
		return root
	}
	root.Items = slices.Clone(root.Items)
	if len(path) > 1 {
		had := root.Items[i].Len()
		if root.Items[i] = Without(root.Items[i], path[1:]); had == 0 || root.Items[i].Len() > 0 {
			return root
		}
	}
	root.Items = slices.Delete(root.Items, i+1-width(&root), i+1)
	return root
}

// width is the number of items that make one entry of a collection.
func width(n *syntax.Node) int {
	if n.Kind == syntax.Map {
		return 2
	}
	return 1
}

func isCollection(n *syntax.Node) bool { return n.Kind == syntax.Map || n.Kind == syntax.Seq }

// Equal reports whether two trees hold the same data, whatever their styles and the order of their keys.
func Equal(a, b *syntax.Node) bool {
	switch {
	case a.Kind != b.Kind || len(a.Items) != len(b.Items):
		return false
	case !isCollection(a):
		return a.Kind == syntax.Null || a.Text == b.Text
	case len(a.Items) == 0 || &a.Items[0] == &b.Items[0]:
		return true
	}
	var keys map[string]int
	for i := 0; i < len(a.Items); i += width(a) {
		j := i
		if a.Kind == syntax.Map && !Equal(&a.Items[i], &b.Items[i]) {
			if keys == nil {
				keys = keyIndex(b)
			}
			var found bool
			if j, found = keys[a.Items[i].Text]; !found {
				return false
			}
		}
		if last := width(a) - 1; !Equal(&a.Items[i+last], &b.Items[j+last]) {
			return false
		}
	}
	return true
}

// keyIndex finds the keys of a map among its items.
func keyIndex(n *syntax.Node) map[string]int {
	keys := make(map[string]int, n.Len())
	for i := 0; i < len(n.Items); i += 2 {
		keys[n.Items[i].Text] = i
	}
	return keys
}
