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

// excerpt gives an entry of a map as a document: its own lines, or its data and comments anew if those cannot stand alone.
func excerpt(t text, key, value *syntax.Node) string {
	data := Map(*key, *value)
	start, end := key.Span.Start, value.Span.End
	if t.startsLine(start) && start < end && t.endsLine(end) {
		e := entry{slot: slot{column: t.column(start)}, value: value}
		end = t.entryEnd(e)
		lines := linesOf(string(t[start:end]))
		for i, line := range lines {
			lines[i] = strings.TrimPrefix(line, strings.Repeat(" ", e.column))
		}
		if own := strings.Join(lines, "\n"); !anchor().MatchString(own) && readsAs(nil, own+"\n", &data) {
			return own
		}
	}
	return withComments(strings.TrimPrefix(usualStyle.lines(&data, 0), "\n"), "\n", &data, start, end)
}

func linesOf(text string) []string {
	return strings.Split(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), "\n")
}

// asWritten puts a clipping's own lines into the edits that add its templates as new text or, if those lines do not
// fit the file, just its comments.
func (d Design) asWritten(edits []source.Edit, pasted *syntax.Node, added syntax.Node) []source.Edit {
	file := d.File.Source
	habits, result := styleOf(file, d.File.Syntax), source.Apply(file.Text, edits)
	want := parse(d.File.Memo, result)
	nodes := At(want, d.nodesPath())
	var anewAndOwn []string
	if nodes.Style == syntax.Block {
		column := text(result).column(nodes.Span.Start)
		anew := habits.lines(&added, column)
		own, fits := ownLines(pasted, added, habits, column)
		if !fits {
			own = withComments(anew, habits.lineEnd, pasted, 0, len(pasted.Span.File.Text))
		}
		anewAndOwn = []string{anew, own}
	} else if !habits.json {
		anewAndOwn = commentedEntries(pasted, added, habits, text(result).column(nodes.Items[0].Span.Start))
	}
	kept := slices.Clone(edits)
	for i := range kept {
		kept[i].Text = strings.NewReplacer(anewAndOwn...).Replace(kept[i].Text)
	}
	if slices.Equal(kept, edits) || !readsAs(d.File.Memo, source.Apply(file.Text, kept), want) {
		return edits
	}
	return kept
}

// commentedEntries gives in turn each template as it is written within braces, and the same below its comments.
func commentedEntries(pasted *syntax.Node, added syntax.Node, habits style, column int) []string {
	var pairs []string
	clipping, newLine := text(pasted.Span.File.Text), habits.lineEnd+strings.Repeat(" ", column)
	from := 0
	for i, entry := range habits.flowEntries(&added) {
		template, to := Map(pasted.Items[2*i:2*i+2]...), len(clipping)
		if next := 2*i + 2; next < len(pasted.Items) {
			to = max(from, pasted.Items[next].Span.Start)
		}
		if comments := commentsIn(&template, from, to); len(comments) > 0 {
			own := newLine + strings.Join(append(comments, entry), newLine)
			pairs = append(pairs, newLine+entry, own, " "+entry, own)
		}
		from = to
	}
	return pairs
}

// ownLines gives the lines of a clipping at a column, with the names that it is added under.
func ownLines(pasted *syntax.Node, added syntax.Node, habits style, column int) (string, bool) {
	clipping := pasted.Span.File
	if parent, n := first(pasted, collection(syntax.Map, syntax.Block)); pasted.Style != syntax.Block || anchor().MatchString(clipping.Text) ||
		n != nil && styleOf(clipping, parent).indent != habits.indent {
		return "", false
	}
	renamings, err := Rewrite(clipping, pasted, added)
	if err != nil {
		return "", false
	}
	margin := strings.Repeat(" ", text(clipping.Text).column(pasted.Span.Start))
	var own strings.Builder
	for _, line := range linesOf(strings.Trim(source.Apply(clipping.Text, renamings), "\r\n")) {
		own.WriteString(habits.lineEnd)
		if line != "" {
			own.WriteString(strings.Repeat(" ", column) + strings.TrimPrefix(line, margin))
		}
	}
	return own.String(), true
}
