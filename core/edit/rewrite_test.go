package edit_test

import (
	"errors"
	"strings"
	"testing"

	"libretto/core/edit"
	"libretto/core/source"
	"libretto/core/syntax"
)

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func parse(t failer, text string) (*source.File, *syntax.Node) {
	t.Helper()
	file := source.NewFile("service.yaml", []byte(text))
	root, problems := syntax.Parse(file)
	if problems.HasErrors() {
		t.Fatalf("%s in:\n%s", problems[0].Message, text)
	}
	return file, root
}

// rewrite sets a path, written with dots, to a value, or removes it if the value is empty.
func rewrite(t *testing.T, text, path, value string) (string, error) {
	t.Helper()
	file, root := parse(t, text)
	want := edit.Without(*root, strings.Split(path, "."))
	if value != "" {
		_, node := parse(t, value)
		want = edit.With(*root, strings.Split(path, "."), *node)
	}
	edits, err := edit.Rewrite(file, root, want)
	return source.Apply(text, edits), err
}

func TestRewrite(t *testing.T) {
	for _, c := range []struct{ name, before, path, value, after string }{
		{"a scalar keeps its comment", "a: 1  # one\nb: 2\n", "a", "5", "a: 5  # one\nb: 2\n"},
		{"a string keeps its quotes", "a: 'x'\n", "a", "it's", "a: 'it''s'\n"},
		{"an empty value", "a: # none\nb: 2\n", "a", "x", "a: x # none\nb: 2\n"},
		{"the file's indentation", "a:\n    b: 1\n", "c.d", "- x", "a:\n    b: 1\nc:\n    d:\n        - x\n"},
		{"lists that are not indented", "a:\n- 1\n", "b", "- k: v\n  l: w", "a:\n- 1\nb:\n- k: v\n  l: w\n"},
		{"wide dashes", "a:\n-   k: 1\n", "b", "- k: v\n  l: w\n- x", "a:\n-   k: 1\nb:\n-   k: v\n    l: w\n-   x\n"},
		{"that only maps have", "a:\n- x\nb:\n-   k: 1\n", "c", "- k: v\n- x", "a:\n- x\nb:\n-   k: 1\nc:\n-   k: v\n- x\n"},
		{"an item after a wide dash opens up", "a:\n- x\n-   y\n", "a", "- x\n- k: v\n  l: w", "a:\n- x\n-   k: v\n    l: w\n"},
		{"CRLF, and no last line break", "a: 1\r\nb: 2", "c.d", "3", "a: 1\r\nb: 2\r\nc:\r\n  d: 3"},
		{"spaced entries", "a: 1\n\nb: 2\n", "c", "3", "a: 1\n\nb: 2\n\nc: 3\n"},
		{"comments that belong above", "a:\n  b: 1\n  # c: 2\n# end\n", "d", "3", "a:\n  b: 1\n  # c: 2\nd: 3\n# end\n"},
		{"an empty map opens up", "a: {} # soon\n", "a.b", "1", "a: # soon\n  b: 1\n"},
		{"and closes again", "a: # soon\n  b: 1\n", "a", "{}", "a: {} # soon\n"},
		{"a flow map", "a: {b: 1}\n", "a.c.d", "x, y", "a: {b: 1, c: {d: \"x, y\"}}\n"},
		{"a flow list on several lines", "a: [\n  1 # one\n]\n", "a", "[1, 2]", "a: [\n  1, # one\n  2\n]\n"},
		{"JSON", "{\n  \"a\": {\"b\": 1}\n}\n", "c", "d: e", "{\n  \"a\": {\"b\": 1},\n  \"c\": {\"d\": \"e\"}\n}\n"},
		{"one item of many", "a:\n  - x # 1\n  - y # 2\n  - z # 3\n", "a", "[x, z]", "a:\n  - x # 1\n  - z # 3\n"},
		{"a key is renamed in place", "a:\n  b: 1 # one\n  c: 2\n", "a", "{d: 1, c: 2}", "a:\n  d: 1 # one\n  c: 2\n"},
		{"a literal stays one", "a: |\n    x\nb: 1\n", "a", `"x\n\ny\n"`, "a: |\n    x\n\n    y\nb: 1\n"},
		{"after a literal that ends the file", "a: >\n  x", "b", "1", "a: >-\n  x\nb: 1"},
		{"removing takes one gap along", "a: 1\n\nb: 2\n\n# c\nc: 3\n", "b", "", "a: 1\n\n# c\nc: 3\n"},
		{"removing takes the comments within", "a: |\n  x\nb:\n  c: 1\n  # d: 2\n# end\n", "b", "", "a: |\n  x\n# end\n"},
		{"removing after a dash", "l:\n  - a: 1\n    b: 2\n", "l.0.a", "", "l:\n  - b: 2\n"},
		{"removing from a flow list", "a: [x, y, z]\n", "a", "[y]", "a: [y]\n"},
		{"what is left empty goes too", "a:\n  b:\n    c: 1\nd: 2\n", "a.b.c", "", "d: 2\n"},
		{"a merged key is overridden", "x: &x {p: 1}\na:\n  <<: *x\n", "a.p", "2", "x: &x {p: 1}\na:\n  <<: *x\n  p: 2\n"},
		{"an alias gives way", "x: &x 1\na: *x\n", "a", "2", "x: &x 1\na: 2\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got, err := rewrite(t, c.before, c.path, c.value); err != nil || got != c.after {
				t.Errorf("got %q, %v\nwant %q", got, err, c.after)
			}
		})
	}
}

func TestRewriteRefusesToChangeWhatOthersShare(t *testing.T) {
	const text = "x: &x {p: 1, q: 2}\na: *x\nb:\n  <<: *x\n"
	for _, c := range [][2]string{{"x.p", "2"}, {"x", ""}, {"b.p", ""}} {
		if _, err := rewrite(t, text, c[0], c[1]); !errors.Is(err, edit.ErrEntangled) {
			t.Errorf("%s: got %v", c[0], err)
		}
	}
}
