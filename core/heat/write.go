package heat

import (
	"bytes"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"

	"libretto/core/syntax"
	"libretto/core/value"
)

// YAML writes a template or a design so that YAML 1.1 and 1.2 read the same. What is short takes one line.
func YAML(document value.Value, comments Comments) []byte {
	var out bytes.Buffer
	for key, section := range document.Entries() {
		if out.Len() > 0 && section.Len() > 0 {
			out.WriteByte('\n')
		}
		content := node(section)
		comments.attach(key, content)
		encoder := yaml.NewEncoder(&out)
		encoder.SetIndent(2)
		// Neither call fails: the nodes are well formed, and the writer is memory.
		_ = encoder.Encode(&yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{textNode(key), content}})
		_ = encoder.Close()
	}
	return out.Bytes()
}

func node(v value.Value) *yaml.Node {
	const short = 90
	n := &yaml.Node{Kind: yaml.SequenceNode}
	switch v.Kind() {
	case value.ListKind, value.MapKind:
	case value.NullKind, value.BoolKind, value.IntKind:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: v.Text()}
	case value.FloatKind:
		text := v.Text()
		if !strings.Contains(text, ".") { // to YAML 1.1, 1e+21 is a string
			text = strings.Replace(text, "e", ".0e", 1)
		}
		return &yaml.Node{Kind: yaml.ScalarNode, Value: text}
	default:
		return textNode(v.Text())
	}
	if name, _ := Only(v); v.Size() <= short && (v.Kind() == value.ListKind && isFlat(v) || readsAsCall(name)) &&
		len(v.Text()) <= short && !strings.Contains(v.Text(), `\n`) {
		n.Style = yaml.FlowStyle
	}
	if v.Kind() == value.ListKind {
		for _, item := range v.Items() {
			n.Content = append(n.Content, node(item))
		}
		return n
	}
	n.Kind = yaml.MappingNode
	for key, item := range v.Entries() {
		n.Content = append(n.Content, textNode(key), node(item))
	}
	return n
}

func readsAsCall(key string) bool { return strings.HasPrefix(key, "$") || since[key] != "" }

func isFlat(list value.Value) bool {
	for _, item := range list.Items() {
		if item.Len() > 0 {
			return false
		}
	}
	return true
}

func isOdd(r rune) bool { return r != '\n' && r != '\t' && !unicode.IsPrint(r) }

func textNode(text string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	// The library's blocks of text do not always read back if they start with white space.
	if syntax.KindOfPlain(text) != syntax.String || plain11(text).Kind() != value.StringKind || text == "<<" || text == "=" ||
		strings.ContainsFunc(text, isOdd) || unicode.IsSpace(rune(text[0])) || strings.HasSuffix(text, "\n\n") {
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}

// Only gives the entry of a map that has just one.
func Only(v value.Value) (key string, item value.Value) {
	if v.Len() == 1 {
		for key, item := range v.Entries() {
			return key, item
		}
	}
	return "", value.Value{}
}
