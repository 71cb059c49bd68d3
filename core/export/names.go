package export

import (
	"strconv"
	"strings"

	"libretto/core/graph"
)

// Names gives things names that a platform allows, and that differ.
type Names struct {
	legal func(string) string
	given map[string]string
	taken map[string]int // how many wanted each
}

// NewNames makes Names with a function that makes a name legal, by default Identifier.
func NewNames(legal func(string) string) *Names {
	if legal == nil {
		legal = Identifier
	}
	return &Names{legal, map[string]string{}, map[string]int{}}
}

// Of gives the name of something, which is the same each time.
func (n *Names) Of(id string) string {
	if name, found := n.given[id]; found {
		return name
	}
	wanted := n.legal(id)
	name := wanted
	for n.taken[name] > 0 {
		n.taken[wanted]++
		name = n.legal(wanted + " " + strconv.Itoa(n.taken[wanted]))
	}
	n.given[id], n.taken[name] = name, 1
	return name
}

// Words cuts a text at all that is not an ASCII letter or a digit. The first word starts with a letter.
func Words(text string) []string {
	isLetter := func(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }
	words := strings.FieldsFunc(text, func(r rune) bool { return !isLetter(r) && (r < '0' || r > '9') })
	if len(words) == 0 || !isLetter(rune(words[0][0])) {
		return append([]string{"n"}, words...)
	}
	return words
}

// Identifier makes a name of letters, digits and underscores: web_0 of web[0].
func Identifier(text string) string { return strings.Join(Words(text), "_") }

// Name gives what a node is called on the platform.
func (j *Job) Name(n *graph.Node) string { return j.nodes.Of(n.ID) }
