package edit

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"libretto/core/syntax"
)

// Words that YAML 1.1, which many other tools follow, does not read as strings.
var reservedWords = []string{"y", "n", "yes", "no", "on", "off", "<<", "="}

func (s style) quoted(n *syntax.Node, inFlow bool) string {
	switch {
	case s.json || n.Style == syntax.DoubleQuoted || strings.ContainsFunc(n.Text, needsEscape):
		return doubleQuoted(n.Text)
	case n.Style == syntax.SingleQuoted:
		return "'" + strings.ReplaceAll(n.Text, "'", "''") + "'"
	case syntax.KindOfPlain(n.Text) != syntax.String, syntax.LooksPasted(n.Text),
		slices.Contains(reservedWords, strings.ToLower(n.Text)),
		strings.IndexAny(n.Text, " -?:,[]{}#&*!|>'\"%@`") == 0,
		strings.HasSuffix(n.Text, " "), strings.HasSuffix(n.Text, ":"), strings.HasPrefix(n.Text, "..."),
		strings.Contains(n.Text, ": "), strings.Contains(n.Text, " #"),
		inFlow && strings.ContainsAny(n.Text, ",[]{}?"):
		return doubleQuoted(n.Text)
	}
	return n.Text
}

func needsEscape(r rune) bool {
	return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' || r == '\ufeff' || r == '\ufffe' || r == '\uffff'
}

// doubleQuoted writes a string that both YAML and JSON read.
func doubleQuoted(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case needsEscape(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}

// literal writes a string of several lines after a |, if the value that it replaces was written in such a way.
func (s *splicer) literal(old, value *syntax.Node) (head, body string, ok bool) {
	if old.Kind != syntax.String || old.Style != syntax.Block || old.Alias || strings.TrimSpace(old.Text) == "" || s.text.lineEnd(old.Span.End) == len(s.text) {
		return "", "", false
	}
	firstLine, _ := s.text.nextLine(s.text.skipEmptyLines(s.text.lineEnd(old.Span.Start)))
	return s.style.literal(value, firstLine[:text(firstLine).skipSpaces(0)])
}

// literal reports false for what is not a string of several lines that can stand after a | as it is.
func (s style) literal(value *syntax.Node, indent string) (head, body string, ok bool) {
	content, closed := strings.CutSuffix(value.Text, "\n")
	if value.Kind != syntax.String || !strings.Contains(value.Text, "\n") || content == "" || content != strings.TrimSpace(content) ||
		strings.ContainsFunc(content, func(r rune) bool { return r != '\n' && needsEscape(r) }) {
		return "", "", false
	}
	if head = "|-"; closed {
		head = "|"
	}
	for line := range strings.SplitSeq(content, "\n") {
		if body += s.lineEnd; line != "" {
			body += indent + line
		}
	}
	return head, body, true
}
