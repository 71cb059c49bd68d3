package edit

import (
	"strings"

	"libretto/core/syntax"
)

// text is a file's content, with the ways of moving about between its values. A line's end is the offset of its
// line break, so lines are removed and added with the break before them, and the last line needs none of its own.
type text string

func (t text) lineStart(at int) int { return strings.LastIndexAny(string(t[:at]), "\r\n") + 1 }

func (t text) lineEnd(at int) int {
	if n := strings.IndexAny(string(t[at:]), "\r\n"); n >= 0 {
		return at + n
	}
	return len(t)
}

// previousLineEnd gives 0 on the first line.
func (t text) previousLineEnd(at int) int {
	before := string(t[:t.lineStart(at)])
	return len(strings.TrimSuffix(strings.TrimSuffix(before, "\n"), "\r"))
}

// nextLine gives the line after the one that ends at end, and where that one ends.
func (t text) nextLine(end int) (line string, nextEnd int) {
	start := len(t) - len(strings.TrimPrefix(strings.TrimPrefix(string(t[end:]), "\r"), "\n"))
	nextEnd = t.lineEnd(start)
	return string(t[start:nextEnd]), nextEnd
}

func (t text) column(at int) int { return at - t.lineStart(at) }

func (t text) skipSpaces(at int) int { return len(t) - len(strings.TrimLeft(string(t[at:]), " \t")) }

func (t text) skipSpacesBack(at int) int { return len(strings.TrimRight(string(t[:at]), " \t")) }

// startsLine reports whether only indentation precedes an offset.
func (t text) startsLine(at int) bool {
	at = t.skipSpacesBack(at)
	return at == 0 || t[at-1] == '\n' || t[at-1] == '\r'
}

// endsLine reports whether at most a comment follows an offset.
func (t text) endsLine(at int) bool {
	at = t.skipSpaces(at)
	return at == len(t) || strings.IndexByte("#\r\n", t[at]) >= 0
}

// skipBlank moves past white space and comments.
func (t text) skipBlank(at int) int {
	for {
		if at = len(t) - len(strings.TrimLeft(string(t[at:]), " \t\r\n")); at == len(t) || t[at] != '#' {
			return at
		}
		at = t.lineEnd(at)
	}
}

// past moves past a punctuation mark, if that is what comes next.
func (t text) past(at int, mark byte) int {
	if next := t.skipBlank(at); next < len(t) && t[next] == mark {
		return next + 1
	}
	return at
}

// skipEmptyLines moves from a line's end to the end of the empty lines after it.
func (t text) skipEmptyLines(end int) int {
	for {
		line, next := t.nextLine(end)
		if strings.TrimSpace(line) != "" || next == len(t) {
			return end
		}
		end = next
	}
}

// skipEmptyLinesBack moves from a line's end to the end of the last line up to there that is not empty.
func (t text) skipEmptyLinesBack(end int) int {
	for end > 0 && t.startsLine(end) {
		end = t.previousLineEnd(end)
	}
	return end
}

// skipCommentsDeeperThan moves from a line's end past the comments that, by their indentation, belong above.
func (t text) skipCommentsDeeperThan(end, column int) int {
	for {
		line, next := t.nextLine(t.skipEmptyLines(end))
		if content := strings.TrimLeft(line, " "); !strings.HasPrefix(content, "#") || len(line)-len(content) <= column {
			return end
		}
		end = next
	}
}

// entryEnd gives the end of the last line of an entry in an indented collection, with the comments within it.
func (t text) entryEnd(e entry) int {
	return t.skipCommentsDeeperThan(t.lineEnd(e.value.Span.End), e.column)
}

// skipCommentsBack moves from a line's end back over the comments that start at a column, but not before a floor.
func (t text) skipCommentsBack(end, column, floor int) int {
	for t.lineStart(end) > floor && strings.HasPrefix(string(t[t.lineStart(end):end]), strings.Repeat(" ", column)+"#") {
		end = t.previousLineEnd(end)
	}
	return end
}

// hasEmptyLine reports whether one follows the line of from, before to.
func (t text) hasEmptyLine(from, to int) bool {
	end := t.lineEnd(from)
	return end < to && t.skipEmptyLines(end) > end
}

// bracketed tells a flow collection from the bare pair in [ key: value ].
func (t text) bracketed(n *syntax.Node) bool {
	return n.Len() == 0 || n.Items[0].Span.Start > n.Span.Start
}
