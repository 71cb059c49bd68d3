package edit

import (
	"strings"

	"libretto/core/syntax"
)

// resizeBlock removes and adds the lines of entries in an indented collection. The comments indented within an
// entry go with it; those above it stay, since they may speak of more than it.
func (s *splicer) resizeBlock(n *syntax.Node, entries []entry, added *syntax.Node) {
	leading := true // no entry has been kept so far
	for i, e := range entries {
		if e.newValue != nil {
			leading = false
			continue
		}
		start, end := s.text.previousLineEnd(e.start), s.text.entryEnd(e)
		var next *entry
		if i+1 < len(entries) {
			next = &entries[i+1]
		}
		switch {
		case start == e.start || !s.text.startsLine(e.start): // it follows a dash, or opens the file
			start = e.start
			if next != nil && next.newValue != nil && strings.TrimSpace(string(s.text[end:next.start])) == "" {
				end = next.start
			}
		case !leading:
			start = s.text.skipEmptyLinesBack(start)
		case next != nil:
			end = s.text.skipEmptyLines(end)
		}
		s.splice(start, end, "")
	}
	if added.Len() == 0 {
		return
	}
	column := s.text.column(n.Span.Start)
	var lines string
	if count := len(entries); count > 1 && s.text.hasEmptyLine(entries[count-2].value.Span.End, entries[count-1].start) {
		lines = s.style.lineEnd
	}
	at := s.text.skipCommentsDeeperThan(s.text.lineEnd(n.Span.End), column)
	s.keepUnclosed(n)
	s.splice(at, at, lines+s.style.lines(added, column))
}

// insertInOrder writes the new entries of an indented map that should stand before an old one, and gives the others.
func (s *splicer) insertInOrder(entries []entry, want, added *syntax.Node) syntax.Node {
	isNew, pending, next := keyIndex(added), Map(), 0
	for key, value := range want.Entries() {
		if _, found := isNew[key.Text]; found {
			pending.Items = append(pending.Items, *key, *value)
			continue
		}
		if next == len(entries) || entries[next].newValue != value {
			continue
		}
		e, floor := entries[next], 0
		if next++; next > 1 {
			floor = entries[next-2].value.Span.End
		}
		if pending.Len() == 0 || !s.text.startsLine(e.start) || s.text.lineStart(e.start) == 0 {
			continue
		}
		at := s.text.skipCommentsBack(s.text.previousLineEnd(e.start), e.column, floor)
		lines := s.style.lines(&pending, e.column)
		if at > floor && s.text.startsLine(at) { // an empty line sets the entries apart
			lines += s.style.lineEnd
		}
		s.splice(at, at, lines)
		pending = Map()
	}
	return pending
}

// keepUnclosed prepares for lines after a collection. If the file ends with it, in the midst of a | or > string,
// the line break that is added must not become part of that string.
func (s *splicer) keepUnclosed(n *syntax.Node) {
	for n.Len() > 0 && !n.Alias {
		n = &n.Items[len(n.Items)-1]
	}
	if n.Kind != syntax.String || n.Style != syntax.Block || n.Alias || s.text.lineEnd(n.Span.End) < len(s.text) {
		return
	}
	if header := strings.Fields(n.Span.Text())[0]; !strings.ContainsAny(header, "+-") {
		s.splice(n.Span.Start+1, n.Span.Start+1, "-")
	}
}

// resizeFlow removes and adds entries in a collection in brackets, of which at least one entry is kept.
func (s *splicer) resizeFlow(n *syntax.Node, entries []entry, added *syntax.Node) {
	var last entry // that is kept
	for _, e := range entries {
		if e.newValue != nil {
			last = e
		}
	}
	if added.Len() > 0 {
		s.addToFlow(n, last, added)
	}
	for i, e := range entries {
		if e.newValue != nil {
			continue
		}
		end := e.value.Span.End
		if e.start < last.start {
			s.cut(e.start, s.text.past(end, ','))
			continue
		}
		// No kept entry follows, so the comma that goes is the one before.
		comma := s.text.skipBlank(entries[i-1].value.Span.End)
		if s.text.startsLine(e.start) {
			s.splice(comma, comma+1, "")
			s.cut(e.start, end)
		} else {
			s.splice(comma, end, "")
		}
	}
}

// cut removes text with the spaces after it, or with its line if nothing else is on that.
func (s *splicer) cut(start, end int) {
	switch {
	case !s.text.endsLine(end):
		end = s.text.skipSpaces(end)
	case s.text.startsLine(start):
		start, end = s.text.previousLineEnd(start), s.text.lineEnd(end)
	}
	s.splice(start, end, "")
}

func (s *splicer) addToFlow(n *syntax.Node, last entry, added *syntax.Node) {
	end := last.value.Span.End
	separator := ", "
	if s.text.startsLine(last.start) {
		separator = "," + s.style.lineEnd + strings.Repeat(" ", s.text.column(last.start))
	}
	text := separator + strings.Join(s.style.flowEntries(added), separator)
	if s.text.startsLine(last.start) && s.text.endsLine(end) && s.text.skipBlank(end) == n.Span.End-1 {
		// Leave a comment beside the entry that it is about.
		s.splice(end, end, ",")
		end, text = s.text.lineEnd(end), text[1:]
	}
	s.splice(end, end, text)
}
