package edit

import "libretto/core/syntax"

// A slot is the place that holds a value.
type slot struct {
	start  int // of the key or dash
	after  int // just past the colon or dash
	column int // of the key or dash
	inList bool
	inFlow bool
}

// An entry is a key with its value, or an item of a list.
type entry struct {
	slot
	key, value *syntax.Node
	// newKey and newValue are what it should become. newValue is nil if it should go.
	newKey, newValue *syntax.Node
}

// entries lists what is written in a collection itself, which leaves out what a merge key brings.
func (s *splicer) entries(n *syntax.Node) []entry {
	entries := make([]entry, 0, n.Len())
	end := n.Span.Start
	column := 0
	if n.Style == syntax.Block {
		column = s.text.column(n.Span.Start)
	}
	for i := 0; i < len(n.Items); i += width(n) {
		e := entry{value: &n.Items[i+width(n)-1], slot: slot{column: column, inList: n.Kind == syntax.Seq, inFlow: n.Style == syntax.Flow}}
		switch {
		case n.Kind == syntax.Map:
			if e.key = &n.Items[i]; e.key.Span.Start < end {
				return entries
			}
			e.start, e.after = e.key.Span.Start, s.text.past(e.key.Span.End, ':')
		case e.inFlow:
			e.start = s.text.skipBlank(s.text.past(max(end, n.Span.Start+1), ','))
			e.after = e.start
		default:
			e.start = s.text.skipBlank(end)
			e.after = e.start + 1
		}
		end = e.value.Span.End
		entries = append(entries, e)
	}
	return entries
}

// pairKeys gives each entry of a map its counterpart in want, and returns the entries that must be added.
func pairKeys(entries []entry, old, want *syntax.Node) syntax.Node {
	had, wanted := keyIndex(old), keyIndex(want)
	paired := make([]bool, want.Len())
	for i := range entries {
		e := &entries[i]
		j, found := wanted[e.key.Text]
		if !found && old.Len() == want.Len() {
			// A new key in the place of one that is gone is a renaming.
			if _, known := had[want.Items[2*i].Text]; !known {
				j, found, e.newKey = 2*i, true, &want.Items[2*i]
			}
		}
		if found {
			e.newValue, paired[j/2] = &want.Items[j+1], true
		}
	}
	added := Map()
	for j := 0; j < len(want.Items); j += 2 {
		i, known := had[want.Items[j].Text]
		if merged := known && Equal(&old.Items[i+1], &want.Items[j+1]); !paired[j/2] && !merged {
			added.Items = append(added.Items, want.Items[j:j+2]...)
		}
	}
	return added
}

// pairItems is pairKeys for a list.
func pairItems(entries []entry, _, want *syntax.Node) syntax.Node {
	rest := want.Items
	for i := range entries {
		surplus := len(entries)-i > len(rest)
		if len(rest) > 0 && (!surplus || Equal(entries[i].value, &rest[0])) {
			entries[i].newValue, rest = &rest[0], rest[1:]
		}
	}
	return List(rest...)
}
