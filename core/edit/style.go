package edit

import (
	"cmp"
	"strings"

	"libretto/core/source"
	"libretto/core/syntax"
)

// A style is how a file is written, as far as new text has to imitate it.
type style struct {
	lineEnd    string
	indent     int    // of a map within a map
	listIndent int    // of a list within a map
	mapDash    string // with the spaces after it, before an indented item of a list
	dash       string // before any other item
	mapPad     string // inside braces
	listPad    string // inside square brackets
	json       bool
	literals   bool // a new string of several lines stands after a |
}

var usualStyle = style{lineEnd: "\n", indent: 2, listIndent: 2, mapDash: "- ", dash: "- ", mapPad: " "}

// styleOf takes each habit from the first place that shows it.
func styleOf(file *source.File, root *syntax.Node) style {
	t := text(file.Text)
	s := usualStyle
	if rest := file.Text[t.lineEnd(0):]; strings.HasPrefix(rest, "\r\n") {
		s.lineEnd = "\r\n"
	} else if rest != "" {
		s.lineEnd = rest[:1]
	}
	s.json = root.Style == syntax.Flow && root.Len() > 0 && root.Items[0].Style == syntax.DoubleQuoted

	indentOf := func(kind syntax.Kind, otherwise int) int {
		if parent, n := first(root, collection(kind, syntax.Block)); n != nil {
			return t.column(n.Span.Start) - t.column(parent.Span.Start)
		}
		return otherwise
	}
	padOf := func(kind syntax.Kind, otherwise string) string {
		if _, n := first(root, collection(kind, syntax.Flow)); n != nil {
			return file.Text[n.Span.Start+1 : min(t.skipSpaces(n.Span.Start+1), n.Span.Start+2)]
		}
		return otherwise
	}
	dashOf := func(indented bool) string {
		_, list := first(root, func(n *syntax.Node) bool {
			return collection(syntax.Seq, syntax.Block)(n) && isIndented(&n.Items[0]) == indented && !t.endsLine(n.Span.Start+1)
		})
		if list == nil || t[list.Span.Start] != '-' {
			return ""
		}
		return "-" + strings.Repeat(" ", t.skipSpaces(list.Span.Start+1)-list.Span.Start-1)
	}
	mapDash, dash := dashOf(true), dashOf(false)
	s.mapDash, s.dash = cmp.Or(mapDash, dash, s.mapDash), cmp.Or(dash, mapDash, s.dash)
	s.indent = max(1, indentOf(syntax.Map, s.indent))
	s.listIndent = max(0, indentOf(syntax.Seq, s.indent))
	s.mapPad, s.listPad = padOf(syntax.Map, s.mapPad), padOf(syntax.Seq, s.listPad)
	return s
}

// collection tells the collections of a kind and style that are not empty.
func collection(kind syntax.Kind, written syntax.Style) func(*syntax.Node) bool {
	return func(n *syntax.Node) bool { return n.Kind == kind && n.Style == written && n.Len() > 0 }
}

func isIndented(n *syntax.Node) bool { return n.Len() > 0 && n.Style != syntax.Flow }

// first finds the first value in a map that fits.
func first(n *syntax.Node, fits func(*syntax.Node) bool) (parent, found *syntax.Node) {
	for i := range n.Items {
		item := &n.Items[i]
		if item.Alias || !n.Span.Contains(item.Span) {
			continue
		}
		if n.Kind == syntax.Map && fits(item) {
			return n, item
		}
		if parent, found = first(item, fits); found != nil {
			return parent, found
		}
	}
	return nil, nil
}

// Inline writes a value as one line of YAML.
func Inline(n *syntax.Node) string { return usualStyle.inline(n, false) }

// Anywhere is Inline for a place that may lie within brackets.
func Anywhere(n *syntax.Node) string { return usualStyle.inline(n, true) }

func (s style) inline(n *syntax.Node, inFlow bool) string {
	switch n.Kind {
	case syntax.Map:
		return enclose("{", s.mapPad, s.flowEntries(n), "}")
	case syntax.Seq:
		return enclose("[", s.listPad, s.flowEntries(n), "]")
	case syntax.String:
		return s.quoted(n, inFlow)
	case syntax.Null, syntax.Invalid:
		return "null"
	default:
		return n.Text
	}
}

func enclose(open, pad string, entries []string, end string) string {
	if len(entries) == 0 {
		return open + end
	}
	return open + pad + strings.Join(entries, ", ") + pad + end
}

func (s style) flowEntries(n *syntax.Node) []string {
	var entries []string
	for key, value := range n.Entries() {
		entries = append(entries, s.inline(key, true)+": "+s.inline(value, true))
	}
	for item := range n.Elements() {
		entries = append(entries, s.inline(item, true))
	}
	return entries
}

// block writes the value of a key or dash that stands at a column: the head on that line, and the body below it.
func (s style) block(n *syntax.Node, column int, inList bool) (head, body string) {
	if s.literals && n.Style == syntax.Plain {
		if head, body, ok := s.literal(n, strings.Repeat(" ", column+max(s.indent, len("- ")))); ok {
			return head, body
		}
	}
	switch {
	case !isIndented(n):
		return s.inline(n, false), ""
	case inList:
		head, body, _ = strings.Cut(strings.TrimLeft(s.lines(n, column+len(s.mapDash)), " \r\n"), s.lineEnd)
		if body != "" {
			body = s.lineEnd + body
		}
		return head, body
	case n.Kind == syntax.Seq:
		return "", s.lines(n, column+s.listIndent)
	default:
		return "", s.lines(n, column+s.indent)
	}
}

// lines writes the entries of a collection at a column, each after a line break.
func (s style) lines(n *syntax.Node, column int) string {
	var out strings.Builder
	line := func(lead string, value *syntax.Node) {
		head, body := s.block(value, column, n.Kind == syntax.Seq)
		out.WriteString(s.lineEnd + strings.Repeat(" ", column) + strings.TrimSuffix(lead+head, " ") + body)
	}
	for key, value := range n.Entries() {
		line(s.inline(key, false)+": ", value)
	}
	for item := range n.Elements() {
		dash := s.dash
		if isIndented(item) {
			dash = s.mapDash
		}
		line(dash, item)
	}
	return out.String()
}
