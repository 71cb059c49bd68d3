package edit

import (
	"errors"
	"strings"

	"libretto/core/source"
	"libretto/core/syntax"
)

// ErrEntangled is the answer when no splice has just the intended effect.
var ErrEntangled = errors.New("this part of the file is shared through a YAML anchor, or written in an unusual way; change it in the text")

// Rewrite finds the edits after which a file, now parsed as root, holds the data of want.
func Rewrite(file *source.File, root *syntax.Node, want syntax.Node) ([]source.Edit, error) {
	return rewrite(nil, file, root, want)
}

// Rewrite is the package's Rewrite for a design, of which only the part that changes is parsed again.
func (d Design) Rewrite(want syntax.Node) ([]source.Edit, error) {
	return rewrite(d.File.Memo, d.File.Source, d.File.Syntax, want)
}

func rewrite(memo *syntax.Memo, file *source.File, root *syntax.Node, want syntax.Node) ([]source.Edit, error) {
	habits := styleOf(file, root)
	// What follows a | may be taken for more of its lines. The string is then quoted instead.
	for _, habits.literals = range []bool{true, false} {
		s := splicer{file: file, text: text(file.Text), style: habits}
		s.update(slot{column: -s.style.indent}, root, &want)
		if len(s.edits) == 0 && Equal(root, &want) {
			return nil, nil
		}
		// In YAML a change can reach further than its own span, so the result is read back before it is trusted.
		if readsAs(memo, source.Apply(file.Text, s.edits), &want) {
			return s.edits, nil
		}
	}
	return nil, ErrEntangled
}

func readsAs(memo *syntax.Memo, text string, want *syntax.Node) bool {
	got := parse(memo, text)
	return got != nil && Equal(got, want)
}

// parse gives nil for a text that is not valid YAML. The memo may be nil.
func parse(memo *syntax.Memo, text string) *syntax.Node {
	root, problems := memo.Parse(&source.File{Name: "edited", Text: strings.TrimPrefix(text, "\ufeff")})
	if problems.HasErrors() {
		return nil
	}
	return root
}

type splicer struct {
	file  *source.File
	text  text
	style style
	edits []source.Edit
}

func (s *splicer) splice(start, end int, text string) {
	if start < end || text != "" {
		s.edits = append(s.edits, source.Edit{Span: source.Span{File: s.file, Start: start, End: end}, Text: text})
	}
}

func (s *splicer) update(at slot, old, want *syntax.Node) {
	if Equal(old, want) {
		return
	}
	if old.Kind != want.Kind || old.Alias || old.Len() == 0 || want.Len() == 0 {
		s.replace(at, old, want)
		return
	}
	if s.wrap(old, want) {
		return
	}
	entries := s.entries(old)
	if old.Kind == syntax.Seq && old.Style == syntax.Block && s.swap(entries, want) {
		return
	}
	pair := pairItems
	if old.Kind == syntax.Map {
		pair = pairKeys
	}
	added := pair(entries, old, want)
	kept := 0
	for _, e := range entries {
		if e.newValue != nil {
			kept++
		}
	}
	resized := kept < len(entries) || added.Len() > 0
	if old.Style == syntax.Flow && resized && (kept == 0 || !s.text.bracketed(old)) {
		s.replace(at, old, want)
		return
	}
	for _, e := range entries {
		if e.newKey != nil {
			s.splice(e.key.Span.Start, e.key.Span.End, s.style.inline(e.newKey, e.inFlow))
		}
		if e.newValue != nil {
			s.update(e.slot, e.value, e.newValue)
		}
	}
	if old.Style == syntax.Flow {
		s.resizeFlow(old, entries, &added)
		return
	}
	if old.Kind == syntax.Map && kept == len(entries) && added.Len() > 0 {
		added = s.insertInOrder(entries, want, &added)
	}
	s.resizeBlock(old, entries, &added)
}

// swap reports whether a list differs only in that two items change places. It then moves their lines, so that
// each keeps its comments.
func (s *splicer) swap(entries []entry, want *syntax.Node) bool {
	if len(entries) != want.Len() {
		return false
	}
	var moved []int
	for i, e := range entries {
		if !Equal(e.value, &want.Items[i]) {
			moved = append(moved, i)
		}
	}
	if len(moved) != 2 {
		return false
	}
	a, b := entries[moved[0]], entries[moved[1]]
	endA, endB := s.text.entryEnd(a), s.text.entryEnd(b)
	if !Equal(a.value, &want.Items[moved[1]]) || !Equal(b.value, &want.Items[moved[0]]) || endB == len(s.text) {
		return false // the last line may lack a break that a | string would miss
	}
	s.splice(a.start, endA, string(s.text[b.start:endB]))
	s.splice(b.start, endB, string(s.text[a.start:endA]))
	return true
}

// wrap reports whether an indented map just becomes the argument of a call. It then indents its lines, comments and all.
func (s *splicer) wrap(old, want *syntax.Node) bool {
	_, arguments := single(want)
	if old.Style != syntax.Block || !arguments.Is(syntax.Seq) || arguments.Len() != 1 || !Equal(old, &arguments.Items[0]) {
		return false
	}
	start, deeper := old.Span.Start, strings.Repeat(" ", s.style.listIndent+len(s.style.mapDash))
	s.splice(start, start, s.style.inline(&want.Items[0], false)+":"+s.style.lineEnd+strings.Repeat(" ", s.text.column(start)+s.style.listIndent)+s.style.mapDash)
	for end := s.text.lineEnd(start); end < old.Span.End; {
		var line string
		if line, end = s.text.nextLine(end); line != "" {
			s.splice(end-len(line), end-len(line), deeper)
		}
	}
	return true
}

// replace writes a value anew. A comment at the end of its first line stays there.
func (s *splicer) replace(at slot, old, want *syntax.Node) {
	start, end := old.Span.Start, old.Span.End
	value := *want
	if old.Kind == syntax.String && want.Kind == syntax.String && want.Style == syntax.Plain {
		value.Style = old.Style
	}
	if old.Style == syntax.Flow && old.Len() > 0 && isCollection(want) {
		value.Style = syntax.Flow
	}
	if at.inFlow {
		text := s.style.inline(&value, true)
		if start == end && at.after > at.start && s.text[at.after-1] == ':' {
			text = " " + text
		} else if start == end {
			text = ": " + text
		}
		s.splice(start, end, text)
		return
	}

	habits := s.style
	if at.inList { // further lines must stand under the first, whatever other items do
		habits.mapDash = "- "
		if s.text.lineStart(start) <= at.start && start > at.after {
			habits.mapDash = "-" + strings.Repeat(" ", start-at.after)
		}
	}
	head, body := habits.block(&value, at.column, at.inList)
	if literal, lines, ok := s.literal(old, &value); ok {
		head, body = literal, lines
	}
	if isCollection(old) && old.Style == syntax.Block && !old.Alias && s.text.startsLine(start) {
		if head != "" {
			s.splice(at.after, at.after, " "+head)
		}
		s.splice(s.text.previousLineEnd(start), s.text.lineEnd(end), body)
		return
	}
	if head == "" {
		start = max(at.after, s.text.skipSpacesBack(start))
	} else if start == end {
		head = " " + head
	}
	s.splice(start, end, head)
	s.splice(s.text.lineEnd(end), s.text.lineEnd(end), body)
}
