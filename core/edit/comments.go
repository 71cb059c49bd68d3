package edit

import (
	"strings"

	"libretto/core/source"
	"libretto/core/syntax"
)

// withComments gives text that was written anew from some data the comments that the data had, up to an offset of
// its file. Each stays beside, or above, the word that it was beside or above.
func withComments(fresh, lineEnd string, old *syntax.Node, from, to int) string {
	root := parse(nil, fresh)
	if root == nil || from > to {
		return fresh
	}
	c := commenter{old: text(old.Items[0].Span.File.Text[:to]), fresh: text(fresh), lineEnd: lineEnd, at: from}
	c.walk(old, root)
	c.collect(to)
	for _, comment := range c.above {
		c.insert(len(fresh), lineEnd+c.margin(c.last)+comment)
	}
	if commented := source.Apply(fresh, c.edits); readsAs(nil, commented, root) {
		return commented
	}
	return fresh
}

// commentsIn lists the comments of some data, between two offsets of its file.
func commentsIn(old *syntax.Node, from, to int) []string {
	c := commenter{old: text(old.Items[0].Span.File.Text[:to]), at: from}
	c.walk(old, nil)
	c.collect(to)
	return c.above
}

type commenter struct {
	old, fresh text
	lineEnd    string
	at         int      // how far the old text has been read
	last       int      // where the last word stands in the fresh text
	above      []string // comments that wait for the next word
	edits      []source.Edit
}

// walk visits the words of the old text in order. The counterpart is nil for what has been left out.
func (c *commenter) walk(old, counterpart *syntax.Node) {
	if old.Len() == 0 || old.Alias {
		c.word(old, counterpart)
		return
	}
	for i := range old.Items {
		var match *syntax.Node
		switch {
		case counterpart.Is(old.Kind) && counterpart.Len() == old.Len():
			match = &counterpart.Items[i]
		case old.Kind == syntax.Map && i%2 == 0:
			match, _ = counterpart.Entry(old.Items[i].Text)
		case old.Kind == syntax.Map:
			match = counterpart.Get(old.Items[i-1].Text)
		}
		c.walk(&old.Items[i], match)
	}
}

func (c *commenter) word(old, counterpart *syntax.Node) {
	if old.Span.Start < c.at || old.Span.End > len(c.old) { // a merge key has brought it from elsewhere
		return
	}
	c.collect(old.Span.Start)
	if counterpart != nil {
		c.last = counterpart.Span.Start
		for _, comment := range c.above {
			c.insert(c.fresh.lineStart(c.last), c.margin(c.last)+comment+c.lineEnd)
		}
		c.above = nil
	}
	if old.Kind == syntax.String && old.Style == syntax.Block && !old.Alias { // one may follow its | or >
		c.at = old.Span.Start
		c.collect(c.old.lineEnd(c.at))
	}
	c.at = old.Span.End
}

// collect reads the comments up to an offset, before which there are no words.
func (c *commenter) collect(end int) {
	for ; c.at < end; c.at++ {
		if c.old[c.at] != '#' || c.at > 0 && !strings.ContainsRune(" \t\r\n", rune(c.old[c.at-1])) {
			continue
		}
		comment := string(c.old[c.at:c.old.lineEnd(c.at)])
		if c.old.startsLine(c.at) || c.fresh == "" {
			c.above = append(c.above, comment)
		} else {
			c.insert(c.fresh.lineEnd(c.last), " "+comment)
		}
		c.at += len(comment) - 1
	}
}

func (c *commenter) margin(at int) string {
	start := c.fresh.lineStart(at)
	return string(c.fresh[start:c.fresh.skipSpaces(start)])
}

func (c *commenter) insert(at int, text string) {
	c.edits = append(c.edits, source.Edit{Span: source.Span{Start: at, End: at}, Text: text})
}
