package syntax

import (
	"fmt"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"libretto/core/diag"
	"libretto/core/source"
)

func parse(text string) (*Node, diag.List) { return Parse(source.NewFile("f", []byte(text))) }

func TestSpans(t *testing.T) {
	for _, c := range []struct{ text, span, value string }{
		{"k: plain # note\n", "plain", "plain"},
		{"é😀: x\nk: two\n  lines\n", "two\n  lines", "two lines"},
		{`k: "a \" b" # note`, `"a \" b"`, `a " b`},
		{`k: 'it''s'`, `'it''s'`, "it's"},
		{"k: |- # note\n  a # b\n   c\n\nz: 1\n", "|- # note\n  a # b\n   c", "a # b\n c"},
		{"k: &a !!str 1\n", "1", "1"},
		{"k: [ a, [ b ], { c: d }, ] # ]\n", "[ a, [ b ], { c: d }, ]", ""},
		{"k: [ a: b ]\n", "[ a: b ]", ""},
		{"k: &a\n  - x\n  - y # note\nz: 1\n", "- x\n  - y", ""},
		{"a: &a x\r\nk: *a\r\n", "*a", "x"},
		{"k:   # note\nz: 1\n", "", ""},
		{`k: "a\/b\\/c"`, `"a\/b\\/c"`, `a/b\/c`},
		{`k: a\/b`, `a\/b`, `a\/b`},
		{"{\n\t\"k\": \"\\ud83d\\ude00\"\n}", `"\ud83d\ude00"`, "😀"},
	} {
		root, diags := parse(c.text)
		if n := root.Get("k"); len(diags) > 0 || n.Span.Text() != c.span || n.Text != c.value {
			t.Errorf("%q: got %+v, %v", c.text, n, diags)
		}
	}
}

func TestPlainScalarsFollowYAML12(t *testing.T) {
	for kind, texts := range map[Kind]string{
		Null: "~ null", Bool: "true FALSE", Int: "0 -12 +3 0x1f 0o17 007", Float: "1.0 .5 1. -1e3 1E+3 .inf -.INF .nan",
		String: "yes no on 1_000 0b1 1.2.3 2001-12-14 1e e3 . - 0x 12:30 nan",
	} {
		for text := range strings.FieldsSeq(texts) {
			if got := KindOfPlain(text); got != kind {
				t.Errorf("%s is %s, want %s", text, got, kind)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	deepening := "a0: &a0 x\n"
	for i := 1; i < 300; i++ {
		if i < 12 {
			bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
		}
		deepening += fmt.Sprintf("a%d: &a%[1]d [*a%d]\n", i, i-1)
	}
	for name, text := range map[string]string{
		"aliases": bomb, "depth by aliases": deepening, "size": strings.Repeat("#", MaxSize+1),
		"brackets": "k: " + strings.Repeat("[", 100_000), "dashes": strings.Repeat("- ", 100_000),
		"just too deep": "k: " + strings.Repeat("[", MaxDepth+1) + strings.Repeat("]", MaxDepth+1),
		"JSON":          strings.Repeat("[", 500) + strings.Repeat("]", 500),
	} {
		if root, diags := parse(text); root.Kind != Invalid || len(diags) != 1 || diags[0].Code != diag.LimitExceeded {
			t.Errorf("%s: got %v", name, diags.Reports())
		}
	}
}

func TestTextThatIsNotUTF8(t *testing.T) {
	for text, want := range map[string]string{"k: caf\xe9\n": "Windows-1252", "k\x00:\x00": "UTF-16", "k: \x1b[0m": "U+001B"} {
		if _, diags := parse(text); len(diags) != 1 || !strings.Contains(diags[0].Message, want) {
			t.Errorf("%q: got %v", text, diags.Reports())
		}
	}
}

func TestFixesMendTheText(t *testing.T) {
	for text, want := range map[string]string{
		"k: a: b # note\n": "a: b", "k: @me\n": "@me", "z: 1\nk:v\n": "v", "k: \"C:\\dir\"\n": `C:\dir`, "z: 1\n  k: v\n": "v", "z: 1\nk:\u00a0v\n": "v",
	} {
		_, diags := parse(text)
		if len(diags) != 1 || diags[0].Fix == nil {
			t.Fatalf("%q: got %v", text, diags.Reports())
		}
		if root, diags := parse(source.Apply(text, diags[0].Fix.Edits)); len(diags) > 0 || root.Get("k").Text != want {
			t.Errorf("%q: after the fix: %v", text, diags.Reports())
		}
	}
}

func yamlNode(t *rapid.T, depth int) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str"}
	if depth == 3 || depth > 0 && rapid.Bool().Draw(t, "scalar") {
		n.Value = rapid.StringOfN(rapid.RuneFrom([]rune("ab é😀#:'\"\\/\n-[")), 0, 12, -1).Draw(t, "text")
		n.Style = rapid.SampledFrom([]yaml.Style{0, yaml.SingleQuotedStyle, yaml.DoubleQuotedStyle, yaml.LiteralStyle}).Draw(t, "style")
		return n
	}
	n = &yaml.Node{Kind: rapid.SampledFrom([]yaml.Kind{yaml.MappingNode, yaml.SequenceNode}).Draw(t, "kind")}
	n.Style = rapid.SampledFrom([]yaml.Style{0, yaml.FlowStyle}).Draw(t, "style")
	for i := range rapid.IntRange(0, 3).Draw(t, "size") {
		if n.Kind == yaml.MappingNode {
			n.Content = append(n.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: fmt.Sprint("k", i)})
		}
		n.Content = append(n.Content, yamlNode(t, depth+1))
	}
	return n
}

// Whatever the styles, the text of a span alone reads as the value that it is the span of.
func TestSpanHoldsItsValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, _ := yaml.Marshal(yamlNode(t, 0))
		if yaml.Unmarshal(text, new(yaml.Node)) != nil {
			t.Skip("yaml.v3 cannot read what it wrote")
		}
		root, diags := parse(string(text))
		if len(diags) > 0 {
			t.Fatalf("%s\n%v", text, diags.Reports())
		}
		var visit func(n *Node)
		visit = func(n *Node) {
			alone, diags := parse(Margin(n.Span) + n.Span.Text())
			same := strings.Join(strings.Fields(alone.Text), "") == strings.Join(strings.Fields(n.Text), "")
			if indented := n.Style == Block && n.Kind == String; !indented && (len(diags) > 0 || alone.Len() != n.Len() || !same) {
				t.Fatalf("%s\nspan %q", text, n.Span.Text())
			}
			for i := range n.Items {
				visit(&n.Items[i])
			}
		}
		visit(root)
	})
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"a: &x [1, {b: *x}]\n", "- a\n -b\n\t- c", "? [a]\n: |\n  x\n", "a: \"\\/\n", "%YAML 1.2\n---\n<<: 1", "{\"a\": [1]}", "a: !x\nb: *c\r- &", "[a: , ? b]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		root, diags := parse(text)
		if root.Kind == Invalid && !diags.HasErrors() {
			t.Error("nothing was read, and nothing was said")
		}
		diags.Reports()
		var visit func(n *Node)
		visit = func(n *Node) {
			_ = n.Span.Text() // panics if it is out of range
			for i := 0; i < len(n.Items) && !n.Alias; i++ {
				visit(&n.Items[i])
			}
		}
		visit(root)
	})
}
