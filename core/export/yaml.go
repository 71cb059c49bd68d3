package export

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"

	"gopkg.in/yaml.v3"

	"libretto/core/value"
)

// A Speller writes the strings and the unknown values of a YAML format. Either function may be nil.
type Speller struct {
	Text  func(text string, isKey bool) *yaml.Node
	Later func(v value.Value) *yaml.Node
}

// Node makes YAML of a value, with its keys in their order.
func (s Speller) Node(v value.Value) *yaml.Node {
	switch v.Kind() {
	case value.UnknownKind:
		if s.Later != nil {
			return s.Later(v)
		}
	case value.AbsentKind:
		return s.Node(value.Null())
	case value.NullKind, value.BoolKind, value.IntKind, value.FloatKind:
		if !v.IsSecret() {
			return &yaml.Node{Kind: yaml.ScalarNode, Value: number(v)}
		}
	case value.ListKind:
		list := &yaml.Node{Kind: yaml.SequenceNode}
		for _, item := range v.Items() {
			list.Content = append(list.Content, s.Node(item))
		}
		return list
	case value.MapKind:
		entries := &yaml.Node{Kind: yaml.MappingNode}
		for key, item := range v.Entries() {
			entries.Content = append(entries.Content, s.text(key, true), s.Node(item))
		}
		return entries
	}
	return s.text(v.Text(), false)
}

// number gives a float the point that YAML 1.1 needs before an exponent.
func number(v value.Value) string {
	text := v.Text()
	if v.Kind() == value.FloatKind && !strings.Contains(text, ".") {
		return strings.Replace(text, "e", ".0e", 1)
	}
	return text
}

func (s Speller) text(text string, isKey bool) *yaml.Node {
	if s.Text != nil {
		return s.Text(text, isKey)
	}
	return Text(text)
}

// misread matches what YAML 1.1, which most platforms read, may take for something other than a string.
var misread = regexp.MustCompile(`^(?i:y|n|yes|no|on|off|=|<<|[-+.]?[0-9][-+0-9a-fxotz_:. ]*)$`)

// Text makes a string that every version of YAML reads as it is.
func Text(text string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	// yaml.v3 misplaces the indentation of a block that starts with white space.
	if misread.MatchString(text) || strings.Contains(text, "\n") && strings.TrimLeft(text, " \t\n") != text || strings.ContainsAny(text, "\u0085\u2028\u2029") {
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}

// AddYAML adds a file of YAML documents.
func (j *Job) AddYAML(path string, documents ...*yaml.Node) {
	var out bytes.Buffer
	for i, document := range documents {
		if i > 0 {
			out.WriteString("---\n")
		}
		if err := encodeInParts(&out, document, ""); err != nil {
			j.Fail(Place{Name: path}, "%v", err)
		}
	}
	j.Add(path, out.Bytes())
}

// encodeInParts writes a large collection entry by entry, as an encoder holds on to hundreds of bytes for each node that it has written.
func encodeInParts(out *bytes.Buffer, n *yaml.Node, indent string) (err error) {
	if !isLarge(n) {
		return encode(out, n, indent)
	}
	for i := 0; i < len(n.Content) && err == nil; i++ {
		start, entry := out.Len(), &yaml.Node{Kind: n.Kind, Content: n.Content[i : i+1]}
		if n.Kind == yaml.MappingNode {
			entry.Content, i = n.Content[i:i+2], i+1
		}
		switch inner := n.Content[i]; {
		case !isLarge(inner) || n.Kind == yaml.MappingNode && !shortKey.MatchString(entry.Content[0].Value):
			err = encode(out, entry, indent)
		case n.Kind == yaml.SequenceNode:
			if err = encodeInParts(out, inner, indent+"  "); err == nil {
				out.Bytes()[start+len(indent)] = '-'
			}
		default:
			entry.Content = []*yaml.Node{entry.Content[0], {Kind: yaml.ScalarNode}}
			err = cmp.Or(encode(out, entry, indent), encodeInParts(out, inner, indent+"  "))
		}
	}
	return err
}

// shortKey matches keys that take no more than the start of a line.
var shortKey = regexp.MustCompile(`^[-\w.]{1,100}$`)

// isLarge is false of a collection that has more to it than its entries.
func isLarge(n *yaml.Node) bool {
	left := 500
	var count func(n *yaml.Node)
	count = func(n *yaml.Node) {
		for i := 0; i < len(n.Content) && left > 0; i++ {
			left--
			count(n.Content[i])
		}
	}
	count(n)
	return left == 0 && n.Style == 0 && n.Tag == "" && n.HeadComment == ""
}

func encode(out *bytes.Buffer, n *yaml.Node, indent string) error {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := encoder.Encode(n)
	for line := range bytes.Lines(text.Bytes()) {
		if len(line) > 1 {
			out.WriteString(indent)
		}
		out.Write(line)
	}
	return err
}
