package export

import (
	"bytes"
	"cmp"
	"regexp"
	"sync"

	"gopkg.in/yaml.v3"
)

// AddYAML adds a file of YAML documents.
func (j *Job) AddYAML(path string, documents ...*yaml.Node) {
	var out bytes.Buffer
	for i, document := range documents {
		if i > 0 {
			out.WriteString("---\n")
		}
		if err := Encode(&out, document, ""); err != nil {
			j.Fail(Place{Name: path}, "%v", err)
		}
	}
	j.Add(path, out.Bytes())
}

// Encode writes YAML with each line after an indentation. It takes a large collection entry by entry,
// as an encoder holds on to hundreds of bytes for each node that it has written.
func Encode(out *bytes.Buffer, n *yaml.Node, indent string) (err error) {
	if !isLarge(n) {
		return encodeWhole(out, n, indent)
	}
	for i := 0; i < len(n.Content) && err == nil; i++ {
		start, entry := out.Len(), &yaml.Node{Kind: n.Kind, Content: n.Content[i : i+1]}
		if n.Kind == yaml.MappingNode {
			entry.Content, i = n.Content[i:i+2], i+1
		}
		switch inner := n.Content[i]; {
		case !isLarge(inner) || n.Kind == yaml.MappingNode && !shortKey().MatchString(entry.Content[0].Value):
			err = encodeWhole(out, entry, indent)
		case n.Kind == yaml.SequenceNode:
			if err = Encode(out, inner, indent+"  "); err == nil {
				out.Bytes()[start+len(indent)] = '-'
			}
		default:
			entry.Content = []*yaml.Node{entry.Content[0], {Kind: yaml.ScalarNode}}
			err = cmp.Or(encodeWhole(out, entry, indent), Encode(out, inner, indent+"  "))
		}
	}
	return err
}

// shortKey matches keys that take no more than the start of a line.
var shortKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[-\w.]{1,100}$`) })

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

func encodeWhole(out *bytes.Buffer, n *yaml.Node, indent string) error {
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
