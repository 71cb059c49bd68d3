package edit

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"libretto/core/source"
	"libretto/core/syntax"
)

// anchor also matches in some strings and comments. A text that has one is not copied as it stands, since a second
// anchor of a name takes over the aliases after it.
var anchor = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\s\[{,]&[^\s&]`) })

// excerpt gives an entry of a map as a document: its own lines, or its data anew if those cannot stand alone.
func excerpt(t text, key, value *syntax.Node) string {
	data := Map(*key, *value)
	if start := key.Span.Start; t.startsLine(start) && start < value.Span.End && t.endsLine(value.Span.End) {
		e := entry{slot: slot{column: t.column(start)}, value: value}
		lines := linesOf(string(t[start:t.entryEnd(e)]))
		for i, line := range lines {
			lines[i] = strings.TrimPrefix(line, strings.Repeat(" ", e.column))
		}
		if own := strings.Join(lines, "\n"); !anchor().MatchString(own) && readsAs(own+"\n", &data) {
			return own
		}
	}
	return strings.TrimPrefix(usualStyle.lines(&data, 0), "\n")
}

func linesOf(text string) []string {
	return strings.Split(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), "\n")
}

// asWritten puts a clipping's own lines, with their comments, into the edits that add its templates as new text.
// It leaves the edits as they are if those lines do not fit the file.
func (d Design) asWritten(edits []source.Edit, pasted *syntax.Node, added syntax.Node) []source.Edit {
	file, clipping := d.File.Source, pasted.Span.File
	habits := styleOf(file, d.File.Syntax)
	if parent, n := first(pasted, syntax.Map, syntax.Block); pasted.Style != syntax.Block || anchor().MatchString(clipping.Text) ||
		n != nil && styleOf(clipping, parent).indent != habits.indent {
		return edits
	}
	renamings, err := Rewrite(clipping, pasted, added)
	if err != nil {
		return edits
	}
	result := source.Apply(file.Text, edits)
	want := parse(result)
	nodes := At(want, d.nodesPath())
	if nodes.Style != syntax.Block {
		return edits
	}
	column := text(result).column(nodes.Span.Start)
	margin := strings.Repeat(" ", text(clipping.Text).column(pasted.Span.Start))
	var own strings.Builder
	for _, line := range linesOf(strings.Trim(source.Apply(clipping.Text, renamings), "\r\n")) {
		own.WriteString(habits.lineEnd)
		if line != "" {
			own.WriteString(strings.Repeat(" ", column) + strings.TrimPrefix(line, margin))
		}
	}
	kept, anew := slices.Clone(edits), habits.lines(&added, column)
	for i := range kept {
		kept[i].Text = strings.Replace(kept[i].Text, anew, own.String(), 1)
	}
	if !readsAs(source.Apply(file.Text, kept), want) {
		return edits
	}
	return kept
}
