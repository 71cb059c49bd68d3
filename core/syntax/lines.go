package syntax

import (
	"strings"

	"libretto/core/source"
)

// This file makes the edits that move or remove whole lines, for fixes.

// Newline gives the line end that a file uses.
func Newline(file *source.File) string {
	if end := file.Line(0).End; strings.HasPrefix(file.Text[end:], "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// Margin gives the spaces that bring a line to the column at which a span starts.
func Margin(span source.Span) string {
	return strings.Repeat(" ", span.File.Position(span.Start).Column-1)
}

// StartsLine reports whether only spaces come before a span on its line.
func StartsLine(span source.Span) bool {
	return strings.TrimLeft(span.File.Text[span.File.Line(span.Start).Start:span.Start], " ") == ""
}

// Indent gives the edits that move every line of a span but its first by two spaces.
func Indent(span source.Span) []source.Edit {
	var edits []source.Edit
	for at := span.Start; at < span.End; at++ {
		if text := span.File.Text; text[at] == '\n' && lineEnd(text, at+1) > at+1 {
			edits = append(edits, source.Edit{Span: source.Span{File: span.File, Start: at + 1, End: at + 1}, Text: "  "})
		}
	}
	return edits
}

// RemoveEntry gives the edit that removes an entry of a map, with its lines if it has them to
// itself. A comment after it stays. It reports false if the entry shares its first line.
func RemoveEntry(key, value *Node) (source.Edit, bool) {
	file := key.Span.File
	span := source.Span{File: file, Start: key.Span.Start, End: value.Span.End}
	end := lineEnd(file.Text, max(span.End, span.Start))
	rest := strings.TrimLeft(file.Text[max(span.End, span.Start):end], " ")
	if !StartsLine(span) || span.End < span.Start || rest != "" && rest[0] != '#' {
		return source.Edit{}, false
	}
	if span.End = end - len(rest); rest == "" {
		span.Start, span.End = file.Line(span.Start).Start, min(end+len(Newline(file)), len(file.Text))
	}
	return source.Edit{Span: span}, true
}

// Comments gives the comments that lie between the parts of a value.
func Comments(n *Node, from int) []string {
	var comments []string
	text := n.Span.File.Text
	gap := func(to int) {
		for ; from < to; from++ {
			if text[from] == '#' {
				end := lineEnd(text, from)
				comments, from = append(comments, text[from:end]), end
			}
		}
	}
	var visit func(*Node)
	visit = func(n *Node) {
		if n.Span.Start < from { // it came through a merge key
			return
		}
		if n.Alias || n.Kind < Seq {
			gap(n.Span.Start)
			from = n.Span.End
			return
		}
		for i := range n.Items {
			visit(&n.Items[i])
		}
	}
	visit(n)
	gap(n.Span.End)
	return comments
}
