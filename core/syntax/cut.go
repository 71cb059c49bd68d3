package syntax

import (
	"hash/crc32"
	"slices"
	"strings"
)

// A cutter finds, by indentation alone, runs of entries of one map that may parse on their own.
type cutter struct {
	text   string
	size   int // an entry with more bytes is cut up itself
	pieces []piece
}

// maxCutDepth is the deepest level of maps that is cut.
const maxCutDepth = 4

// cut gives the pieces of a text, in order.
func cut(text string, size int) []piece {
	for _, end := range []string{"\u0085", "\u2028", "\u2029"} { // yaml.v3 takes these for line ends too
		if strings.Contains(text, end) {
			return nil
		}
	}
	c := &cutter{text: text, size: size}
	c.entries(contentLines(text), len(text), 1)
	return c.pieces
}

// entries cuts the lines of one map, whose text stops at end.
func (c *cutter) entries(lines []line, end, depth int) {
	if len(lines) == 0 || !c.startsEntry(lines[0]) {
		return
	}
	indent, open := lines[0].indent, false
	if slices.ContainsFunc(lines, func(l line) bool { return l.indent == indent && c.text[l.content] == '<' }) {
		return // what a merge key brings depends on all the other keys
	}
	for len(lines) > 0 {
		count := 1
		for count < len(lines) && (lines[count].indent > indent || lines[count].indent == indent && !c.startsEntry(lines[count])) {
			count++
		}
		entry, stop := lines[:count], end
		if lines = lines[count:]; len(lines) > 0 {
			stop = lines[0].start
		}
		switch head := entry[0]; {
		case head.indent != indent:
			open = false
		case stop-head.start > c.size && depth < maxCutDepth && c.opensMap(entry):
			c.entries(entry[1:], stop, depth+1)
			open = false
		case !standsAlone(c.text[head.start:stop]):
			open = false
		case open && !c.startsPiece(head):
			c.pieces[len(c.pieces)-1].end = stop
		default:
			c.pieces, open = append(c.pieces, piece{start: head.start, end: stop, indent: indent}), true
		}
	}
}

func (c *cutter) startsEntry(l line) bool {
	first := c.text[l.content]
	return l.indent < tabIndent && (first == '"' || first == '\'' || first == '_' || '0' <= first && first <= '9' || 'a' <= first|0x20 && first|0x20 <= 'z')
}

func (c *cutter) opensMap(entry []line) bool {
	head := entry[0]
	colon := keyColon(c.text, head.content, head.end)
	return len(entry) > 1 && entry[1].indent > head.indent && colon >= 0 && skipBlank(c.text[:head.end], colon+1) == head.end
}

// startsPiece picks about one entry in eight by its first line, so that an edit moves no other cut.
func (c *cutter) startsPiece(head line) bool {
	return crc32.ChecksumIEEE([]byte(c.text[head.content:head.end]))%8 == 0 || head.start-c.pieces[len(c.pieces)-1].start > c.size
}

// standsAlone rules out what reaches beyond an entry: anchors, and the markers of documents.
func standsAlone(text string) bool {
	for i := 1; i < len(text); i++ {
		if text[i] > '.' || text[i] == ' ' {
			continue
		}
		switch before := text[i-1]; text[i] {
		case '&':
			if isSpace(before) || strings.IndexByte("[{,:?", before) >= 0 {
				return false
			}
		case '-', '.', '%':
			if before == '\n' || before == '\r' {
				return false
			}
		}
	}
	return true
}
