package terraform

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2/hclwrite"
)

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

// bytes gives a file as "tofu fmt" would leave it. It formats block by block, as the tokens of a whole file take a hundred times its size.
func (b *body) bytes() (file []byte) {
	for i := range b.items {
		var text bytes.Buffer
		b.write(&text, i)
		file = append(file, hclwrite.Format(text.Bytes())...)
	}
	return file
}

// write writes one item, without indentation.
func (b *body) write(out *bytes.Buffer, i int) {
	it := b.items[i]
	if it.name != "" {
		out.WriteString(it.name + " = " + it.text + "\n")
		return
	}
	if i > 0 && (b.items[i-1].name != "" || b.items[i-1].inner != nil) {
		out.WriteByte('\n')
	}
	if out.WriteString(it.text); it.inner != nil {
		out.WriteString(" {\n")
		for j := range it.inner.items {
			it.inner.write(out, j)
		}
		out.WriteByte('}')
	}
	out.WriteByte('\n')
}
