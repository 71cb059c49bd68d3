package terraform

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file lays out HCL as "tofu fmt" does. Package hclwrite can too, and a test holds the two together,
// but it lexes the text again, which takes longer than all the rest of an export.

// A body is the content of a file or of a block.
type body struct{ items []item }

// An item is an argument, a block or a comment.
type item struct {
	name, text string // of a block, the text is its heading; a comment has no name
	inner      *body
}

// open adds a block.
func (b *body) open(kind string, labels ...string) *body {
	heading := kind
	if len(labels) > 0 {
		heading += ` "` + strings.Join(labels, `" "`) + `"` // each is an identifier
	}
	b.items = append(b.items, item{text: heading, inner: &body{}})
	return b.items[len(b.items)-1].inner
}

func (b *body) set(name, expression string) {
	for i := range b.items {
		if b.items[i].name == name {
			b.items[i].text = expression
			return
		}
	}
	b.items = append(b.items, item{name: name, text: expression})
}

// comment heads the next block.
func (b *body) comment(text string) {
	b.items = append(b.items, item{text: "# " + strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) }), " ")})
}

func (b *body) bytes() []byte {
	var l layout
	l.body(b)
	l.flush()
	return l.out
}

type layout struct {
	out     []byte
	levels  []int    // for each level of indentation, how many brackets began it
	aligned []string // arguments of one line each, which wait for the width of the longest name
}

func (l *layout) body(b *body) {
	for i, it := range b.items {
		if it.name != "" {
			for line := range strings.SplitSeq(it.name+" = "+it.text, "\n") {
				l.line(line)
			}
			continue
		}
		if i > 0 && (b.items[i-1].name != "" || b.items[i-1].inner != nil) {
			l.line("")
		}
		if it.inner == nil {
			l.flush()
			l.write(it.text)
			continue
		}
		l.line(it.text + " {")
		l.body(it.inner)
		l.line("}")
	}
}

func (l *layout) line(text string) {
	opens, equals := scan(text)
	if opens == 0 && equals > 0 {
		l.aligned = append(l.aligned, text)
		return
	}
	l.flush()
	for ; opens < 0 && len(l.levels) > 0; opens++ {
		if l.levels[len(l.levels)-1]--; l.levels[len(l.levels)-1] == 0 {
			l.levels = l.levels[:len(l.levels)-1]
		}
	}
	if l.write(text); opens > 0 {
		l.levels = append(l.levels, opens)
	}
}

func (l *layout) flush() {
	width := 0
	for _, text := range l.aligned {
		_, equals := scan(text)
		width = max(width, utf8.RuneCountInString(text[:equals]))
	}
	for _, text := range l.aligned {
		_, equals := scan(text)
		l.write(text[:equals], strings.Repeat(" ", width-utf8.RuneCountInString(text[:equals])), text[equals:])
	}
	l.aligned = l.aligned[:0]
}

func (l *layout) write(parts ...string) {
	if parts[0] != "" {
		l.out = append(l.out, strings.Repeat("  ", len(l.levels))...)
	}
	for _, part := range parts {
		l.out = append(l.out, part...)
	}
	l.out = append(l.out, '\n')
}

// scan counts the brackets that a line leaves open, and finds its first " = ". Strings are passed over.
func scan(line string) (opens, equals int) {
	quoted := false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '(' || c == '[' || c == '{':
			opens++
		case c == ')' || c == ']' || c == '}':
			opens--
		case c == ' ' && equals == 0 && strings.HasPrefix(line[i:], " = "):
			equals = i
		}
	}
	return opens, equals
}
