package export

import (
	"bytes"
	"strings"

	"gopkg.in/yaml.v3"

	"libretto/core/syntax"
)

// An Encoder writes YAML as yaml.v3 does with an indentation of two. It lays out plain maps and lists itself, as
// the library holds on to hundreds of bytes for each node, and leaves to it every text but the simplest.
type Encoder struct {
	bytes.Buffer
	Err     error
	scalars map[scalar][]byte // as the library has written them after "- "
}

type scalar struct {
	text, tag string
	style     yaml.Style
}

// AddYAML adds a file of YAML documents.
func (j *Job) AddYAML(path string, documents ...*yaml.Node) {
	var e Encoder
	for i, document := range documents {
		if i > 0 {
			e.WriteString("---\n")
		}
		e.Encode(document, "")
	}
	j.AddEncoded(path, &e)
}

// AddEncoded adds a file with what an encoder holds.
func (j *Job) AddEncoded(path string, e *Encoder) {
	if e.Err != nil {
		j.Fail(Place{Name: path}, "%v", e.Err)
	}
	j.Add(path, e.Bytes())
}

// Encode writes a node, with each line after an indentation.
func (e *Encoder) Encode(n *yaml.Node, indent string) {
	if !isBlock(n) {
		e.indented(e.byLibrary(n), indent, indent)
		return
	}
	for i := 0; i < len(n.Content); i++ {
		if n.Kind == yaml.SequenceNode {
			e.item(n.Content[i], indent)
		} else {
			e.entry(n.Content[i], n.Content[i+1], indent)
			i++
		}
	}
}

func (e *Encoder) item(n *yaml.Node, indent string) {
	if !isBlock(n) || n.Content[0].HeadComment != "" {
		e.WriteString(indent + "- ")
		e.inline(n, indent)
		return
	}
	dash := e.Len() + len(indent)
	if e.Encode(n, indent+"  "); e.Err == nil {
		e.Bytes()[dash] = '-'
	}
}

func (e *Encoder) entry(key, n *yaml.Node, indent string) {
	if !isSimple(key) {
		e.indented(e.byLibrary(&yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{key, n}}), indent, indent)
		return
	}
	e.WriteString(indent)
	if e.WriteString(key.Value); isBlock(n) {
		e.WriteString(":\n")
		e.Encode(n, indent+"  ")
		return
	}
	e.WriteString(": ")
	e.inline(n, indent)
}

// inline writes what starts on the line of its key or its dash.
func (e *Encoder) inline(n *yaml.Node, indent string) {
	switch {
	case isSimple(n):
		e.WriteString(n.Value)
	case n.Kind == yaml.MappingNode && len(n.Content) == 0:
		e.WriteString("{}")
	case n.Kind == yaml.SequenceNode && len(n.Content) == 0:
		e.WriteString("[]")
	default:
		e.indented(e.asItem(n), "", indent)
		return
	}
	e.WriteByte('\n')
}

func (e *Encoder) asItem(n *yaml.Node) []byte {
	key := scalar{n.Value, n.Tag, n.Style}
	text, known := e.scalars[key]
	if !known || n.Kind != yaml.ScalarNode {
		text = bytes.TrimPrefix(e.byLibrary(&yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{n}}), []byte("- "))
	}
	if !known && n.Kind == yaml.ScalarNode {
		if e.scalars == nil {
			e.scalars = map[scalar][]byte{}
		}
		e.scalars[key] = text
	}
	return text
}

func (e *Encoder) indented(text []byte, first, rest string) {
	for line := range bytes.Lines(text) {
		if len(line) > 1 {
			e.WriteString(first)
		}
		e.Write(line)
		first = rest
	}
}

func (e *Encoder) byLibrary(n *yaml.Node) []byte {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(n); err != nil {
		e.Err = err
	}
	return text.Bytes()
}

// isBlock is true of a collection that has entries, and no more to it.
func isBlock(n *yaml.Node) bool {
	return len(n.Content) > 0 && n.Kind != yaml.DocumentNode && n.Style == 0 && n.Tag == "" && n.HeadComment == ""
}

// isSimple is true of a number or a word that needs no quotes, as a key or as a value.
func isSimple(n *yaml.Node) bool {
	const longestKey = 128
	text := n.Value
	if n.Kind != yaml.ScalarNode || n.Style != 0 || n.HeadComment != "" || text == "" || len(text) > longestKey {
		return false
	}
	if n.Tag == "" {
		return syntax.KindOfPlain(text) != syntax.String
	}
	for i := range len(text) {
		c := text[i]
		if isStart := 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c == '$'; !isStart && (i == 0 || strings.IndexByte("0123456789-./[]", c) < 0) {
			return false
		}
	}
	return n.Tag == "!!str" && syntax.KindOfPlain(text) == syntax.String
}
