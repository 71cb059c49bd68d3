package syntax

import (
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
)

// A locator turns yaml.v3's lines and code-point columns into offsets. Nodes are asked for in the
// order of the text, so it walks forward from the last answer.
type locator struct {
	text             string
	line, column, at int
}

func newLocator(text string) *locator { return &locator{text: text, line: 1, column: 1} }

func (l *locator) offset(n *yaml.Node) int {
	for l.at < len(l.text) && (l.line < n.Line || l.line == n.Line && l.column < n.Column) {
		r, size := rune(l.text[l.at]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(l.text[l.at:])
		}
		l.at += size
		l.column++
		// yaml.v3 follows YAML 1.1, in which these three characters end a line too.
		if r == '\n' || r == '\r' && !strings.HasPrefix(l.text[l.at:], "\n") || r == 0x85 || r == 0x2028 || r == 0x2029 {
			l.line, l.column = l.line+1, 1
		}
	}
	return l.at
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

// skipBlank moves past white space and comments.
func skipBlank(text string, at int) int {
	for at < len(text) {
		switch {
		case isSpace(text[at]):
			at++
		case text[at] == '#':
			at = lineEnd(text, at)
		default:
			return at
		}
	}
	return at
}

func lineEnd(text string, at int) int {
	for at < len(text) && text[at] != '\n' && text[at] != '\r' {
		at++
	}
	return at
}

// skipProperty moves past one anchor or tag.
func skipProperty(text string, at int) int {
	for at < len(text) && !isSpace(text[at]) && strings.IndexByte(",[]{}", text[at]) < 0 {
		at++
	}
	return at
}

// skipIndicator moves past the colon or dash that follows at, if one does.
func skipIndicator(text string, at int, indicator byte) int {
	if next := skipBlank(text, at); next < len(text) && text[next] == indicator {
		return next + 1
	}
	return at
}

// quotedEnd finds the end of the quoted scalar that starts at start.
func quotedEnd(text string, start int) int {
	quote := text[start]
	for i := start + 1; i < len(text); i++ {
		switch {
		case quote == '"' && text[i] == '\\', quote == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case text[i] == quote:
			return i + 1
		}
	}
	return len(text)
}

// foldedEnd finds the end of an unquoted scalar, whose text and value differ only in white space.
func foldedEnd(text string, at int, value string) int {
	if strings.HasPrefix(text[at:], value) && (value == "" || !isSpace(value[len(value)-1])) {
		return at + len(value)
	}
	end := at
	for i := range len(value) {
		if isSpace(value[i]) {
			continue
		}
		next := strings.IndexByte(text[end:], value[i])
		if next < 0 {
			break
		}
		end += next + 1
	}
	return end
}
