package export

import (
	"regexp"
	"strings"
	"sync"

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
var misread = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i:y|n|yes|no|on|off|=|<<|[-+.]?[0-9][-+0-9a-fxotz_:. ]*)$`)
})

func isMisread(text string) bool {
	return (len(text) <= len("yes") || text[0] <= '9' && text[0] != '$') && misread().MatchString(text)
}

// Text makes a string that every version of YAML reads as it is.
func Text(text string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	// yaml.v3 misplaces the indentation of a block that starts with white space.
	if isMisread(text) || strings.Contains(text, "\n") && strings.TrimLeft(text, " \t\n") != text || strings.ContainsAny(text, "\u0085\u2028\u2029") {
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}
