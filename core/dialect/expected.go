package dialect

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"libretto/core/model"
)

// An Expectation is what the grammar allows at one place of a file.
type Expectation struct {
	// Of names the construct whose keyname stands there. It is empty where the word is a value.
	Of    string
	Words []Word
}

// A Word is a keyname, or a value from a fixed set.
type Word struct {
	Text      string
	Meaning   string
	Mandatory bool
}

// Expected gives the words that may take the place of a scalar of a file. It lowers the file again, and
// watches which table the decoder holds that scalar to. Where it holds it to none, there are no Words.
func Expected(file *model.File, scalar *node) Expectation {
	d := &decoder{file: file.Source, watched: scalar}
	d.use(len(dialects) - 1)
	d.chooseDialect(file.Syntax)
	d.expectWords(file.Syntax.Get(versionKey), dialectNames())
	d.lowerFile(&model.File{Header: model.Header{Syntax: file.Syntax}})
	return d.expected
}

func (d *decoder) watches(n *node) bool {
	return d.watched != nil && n != nil && n.Span == d.watched.Span
}

// expectKeys notes that the keys of a map are the keynames of a shape.
func (d *decoder) expectKeys(entries *node, s *shape) {
	if d.watched == nil {
		return
	}
	for key := range entries.Entries() {
		if d.watches(key) {
			d.expectKey(s)
		}
	}
}

func (d *decoder) expectKey(s *shape) {
	d.expected = Expectation{Of: s.what}
	for _, k := range s.keynames {
		if k.in&d.version != 0 {
			meaning := cmp.Or(meanings[s.what+"/"+k.canonical()], meanings[k.canonical()])
			d.expected.Words = append(d.expected.Words, Word{k.name, meaning, k.mandatory})
		}
	}
}

// expectOperators notes that the keys of a map are the constraints of 1.x.
func (d *decoder) expectOperators(clause *node) {
	if d.watched == nil {
		return
	}
	s := &shape{what: "constraint"}
	for _, name := range slices.Sorted(maps.Keys(operators)) {
		s.keynames = append(s.keynames, key(name))
	}
	d.expectKeys(clause, s)
}

// expectWords notes that a value is one of a fixed set.
func (d *decoder) expectWords(n *node, words iter.Seq[string]) {
	if d.watches(n) {
		d.expected = Expectation{}
		for word := range words {
			d.expected.Words = append(d.expected.Words, Word{Text: word, Meaning: meanings["="+word]})
		}
	}
}

var booleans = []string{"true", "false"}
