package syntax

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"libretto/core/diag"
	"libretto/core/source"
)

// yaml.v3 stops at the first mistake, and often names a line before it. To find every mistake,
// the mender cuts the text into entries by indentation, parses each alone, descends into those
// that fail, and blanks the smallest that do.
type mender struct {
	*parser
	out     []byte // the text, as blanked so far
	budget  int    // bytes that may still be parsed
	lastTab int    // end of the last line that was reported for a tab
}

// A line has content: it is neither blank nor a comment.
type line struct {
	start, content, end int // offsets of the line, of its first character, and of its end
	indent              int
}

// tabIndent makes a line that is indented with tabs belong to the entry above it.
const tabIndent = 1 << 20

func (p *parser) mend() {
	m := &mender{parser: p, out: []byte(p.text), budget: 20*len(p.text) + 1<<20, lastTab: -1}
	m.block(withTabbedChildren(p.text, contentLines(p.text)), []int{rootOwner})
	p.text = string(m.out)
}

func contentLines(text string) []line {
	lines := make([]line, 0, strings.Count(text, "\n")+1)
	for start := 0; start < len(text); {
		end := lineEnd(text, start)
		l := line{start: start, content: start, end: end}
		for ; l.content < end && isSpace(text[l.content]); l.content++ {
			if l.indent++; text[l.content] == '\t' {
				l.indent |= tabIndent
			}
		}
		rest := text[l.content:end]
		marker := l.indent == 0 && (strings.HasPrefix(rest, "---") || strings.HasPrefix(rest, "...") || strings.HasPrefix(rest, "%"))
		if rest != "" && rest[0] != '#' && !marker {
			lines = append(lines, l)
		}
		start = end + 1
	}
	return lines
}

// withTabbedChildren makes what stands under a key that is indented with a tab count as tabbed too,
// so that it goes with its key and is not read as another's.
func withTabbedChildren(text string, lines []line) []line {
	for i := 0; i < len(lines)-1; i++ {
		key, under := lines[i], lines[i+1].indent
		if key.indent < tabIndent || under >= tabIndent || under == 0 {
			continue
		}
		colon := keyColon(text, key.content, key.end)
		for colon >= 0 && valueStart(text, colon+1, key.end) == key.end && i+1 < len(lines) && lines[i+1].indent >= under {
			i++
			lines[i].indent += key.indent
		}
	}
	return lines
}

func (m *mender) isItem(l line) bool {
	return m.text[l.content] == '-' && (l.content+1 == l.end || isSpace(m.text[l.content+1]))
}

// block mends lines that should be the entries of one map or list. owners are the offsets of the
// colons and dashes that enclose them, innermost last.
func (m *mender) block(lines []line, owners []int) {
	if len(lines) == 0 {
		return
	}
	first := lines[0]
	list := m.isItem(first)
	for len(lines) > 0 && m.budget > 0 {
		size := m.entrySize(lines, list)
		entry := lines[:size]
		lines = lines[size:]
		switch head := entry[0]; {
		case head.indent >= tabIndent:
			m.dropTabbed(entry, owners)
		case first.indent >= tabIndent:
			first, list = head, m.isItem(head)
			m.entry(entry, owners)
		case misplacesNoBreakSpace(m.text[head.content:head.end]):
			m.reportNoBreakSpace(m.span(head.content, head.end))
			m.drop(entry, owners)
		case head.indent != first.indent:
			m.diags.Add(diag.YAMLSyntax, m.span(head.content, head.end),
				"this line is indented by %d spaces, but the entries before it by %d", head.indent, first.indent)
			m.drop(entry, owners)
		case list && !m.isItem(head):
			m.diags.Add(diag.YAMLSyntax, m.span(head.content, head.end),
				`this line stands among the items of a list, so it needs a "- " or another indentation`)
			m.drop(entry, owners)
		default:
			m.entry(entry, owners)
		}
	}
}

// entrySize counts the lines of the entry that starts lines.
func (m *mender) entrySize(lines []line, list bool) int {
	for i, l := range lines[1:] {
		closes := m.text[l.content] == ']' || m.text[l.content] == '}'
		if l.indent < lines[0].indent || l.indent == lines[0].indent && !closes && (list || !m.isItem(l)) {
			return i + 1
		}
	}
	return len(lines)
}

func (m *mender) entry(lines []line, owners []int) {
	head, item := lines[0], m.isItem(lines[0])
	root, err := m.try(lines)
	if err == nil && (item || root.Kind == yaml.MappingNode) {
		return
	}
	owner := head.content
	if !item {
		owner = keyColon(m.text, head.content, head.end)
	}
	if owner < 0 {
		m.explainNoKey(head)
		m.drop(lines, owners)
		return
	}
	if err == nil { // what looks like a key was read as a tag or an anchor
		m.diags.Add(diag.YAMLSyntax, m.span(head.content, owner), "a key that starts with %c must be in quotes", m.text[head.content])
		m.drop(lines, owners)
		return
	}
	value := head
	value.content = valueStart(m.text, owner+1, head.end)
	value.indent += value.content - head.content
	switch inner := append(slices.Clip(owners), owner); {
	case value.content == head.end:
		m.block(lines[1:], inner)
	case item && keyColon(m.text, value.content, head.end) >= 0:
		m.block(append([]line{value}, lines[1:]...), inner)
	case len(lines) > 1 && m.strayChildren(head, value, lines[1:], owners):
	default:
		m.dropValue(err, lines, owner)
		return
	}
	// What is left may still be wrong as a whole. That follows from a mistake inside, if one was found.
	if _, err := m.try(lines); err != nil {
		m.dropValue(err, lines, owner)
	}
}

// strayChildren handles entries that are indented under a key that already has its value.
func (m *mender) strayChildren(head, value line, children []line, owners []int) bool {
	next := children[0]
	if _, err := m.try([]line{head}); err != nil || strings.IndexByte("|>", m.text[value.content]) >= 0 {
		return false
	}
	switch {
	case next.indent >= tabIndent:
		m.dropTabbed(children, owners)
		return true
	case m.isItem(next):
		m.diags.Add(diag.YAMLSyntax, m.span(next.content, next.end), "this list item belongs to no key, as the line above already has a value")
	case keyColon(m.text, next.content, next.end) >= 0:
		d := m.diags.Add(diag.YAMLSyntax, m.span(next.content, next.end),
			"this line is indented under one that already has a value; indent it by %d spaces, or put the value in quotes", head.indent)
		if len(children) == 1 {
			d.Offer("Align with the line above", source.Edit{Span: m.span(next.start, next.content), Text: strings.Repeat(" ", head.indent)})
		}
	default:
		return false
	}
	m.drop(children, owners)
	return true
}

// try parses lines alone. Aliases become plain words, as their anchors may lie elsewhere.
func (m *mender) try(lines []line) (*yaml.Node, error) {
	text := strings.Repeat(" ", lines[0].indent) + string(m.out[lines[0].content:lines[len(lines)-1].end])
	m.budget -= len(text)
	root, _, err := decode(strings.ReplaceAll(text, "*", "x"))
	return root, err
}

func (m *mender) dropValue(err error, lines []line, owner int) {
	end := lines[len(lines)-1].end
	if string(m.out[owner:end]) == m.text[owner:end] {
		m.explain(err, lines[0].content, end)
	}
	m.blank(owner+1, end)
	m.damaged[owner] = true
}

func (m *mender) dropTabbed(lines []line, owners []int) {
	if head := lines[0]; m.lastTab < 0 || strings.TrimSpace(m.text[m.lastTab:head.start]) != "" {
		m.reportTab(head)
	}
	m.lastTab = lines[len(lines)-1].end
	m.drop(lines, owners)
}

// drop blanks whole entries. Badly indented, they may have been meant for either enclosing level.
func (m *mender) drop(lines []line, owners []int) {
	start := lines[0].content
	if lines[0].indent >= tabIndent {
		start = lines[0].start
	}
	m.blank(start, lines[len(lines)-1].end)
	for _, owner := range owners[max(len(owners)-2, 0):] {
		m.damaged[owner] = true
	}
}

func (m *mender) blank(start, end int) {
	for i := start; i < end; i++ {
		if m.out[i] != '\n' && m.out[i] != '\r' {
			m.out[i] = ' '
		}
	}
}

// keyColon finds the colon after the key that starts at start, or -1.
func keyColon(text string, start, end int) int {
	at := start
	switch text[start] {
	case '"', '\'':
		at = quotedEnd(text[:end], start)
	case '[', '{':
		return -1
	}
	for ; at < end; at++ {
		if text[at] == '#' && at > start && isSpace(text[at-1]) {
			break
		}
		if text[at] == ':' && (at+1 == end || isSpace(text[at+1])) {
			return at
		}
	}
	return -1
}

// valueStart finds the value on the rest of a line, past any anchor. It gives end if there is none.
func valueStart(text string, at, end int) int {
	at = skipBlank(text[:end], at)
	if at < end && text[at] == '&' {
		at = skipBlank(text[:end], skipProperty(text, at))
	}
	return at
}
