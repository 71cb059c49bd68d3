package syntax

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"pgregory.net/rapid"

	"libretto/core/diag"
	"libretto/core/source"
)

const design = `version: 1 # note
usual: &a { type: B, more: &list [ 1 ] }
types:
  A:
    text: |+
      kept

  "B":
    list:
    - a
    - { b: [ c,
        d ] }
  C: 'it''s
    folded'
service:
  nodes:
    # the first
    one:
      type: A
      path: "a\/b"
    two:
      empty:
    three: { type: B }
    five:
      <<: *a
      type: "*b"
      less: [ *list ]
    four:
      needs:
        - host: one
  outputs:
    url: é😀
last: 1`

func dump(out *strings.Builder, n *Node, broken bool) {
	text := n.Text
	if broken && n.Style != Plain { // mending a whole file may blank what only looks like a line or an alias in a text
		text = ""
	}
	fmt.Fprintf(out, "(%v %v %v %v %v %q %d-%d %q", n.Kind, n.Style, n.Alias, n.Anchored, n.Partial, text, n.Span.Start, n.Span.End, n.Span.File.Name)
	for i := range n.Items {
		dump(out, &n.Items[i], broken)
	}
	out.WriteString(")\n")
}

func outcome(root *Node, diags diag.List) string {
	var out strings.Builder
	dump(&out, root, len(diags) > 0)
	for _, d := range diags {
		fmt.Fprintln(&out, d.Message, d.Span, d.Related)
		if d.Fix != nil {
			fmt.Fprintln(&out, *d.Fix)
		}
	}
	return out.String()
}

// agree fails if pieces of that size give another result than a whole parse. It tells whether they gave one.
// With several mistakes only the verdict counts, as mending a whole file can blame lines that yaml.v3 tolerates.
func agree(t interface{ Fatalf(string, ...any) }, memo *Memo, text string, size int) bool {
	file := &source.File{Name: "f", Text: text}
	root, diags, ok := memo.parseInPieces(file, size)
	if !ok {
		return false
	}
	same := func(other, want string) {
		if got := outcome(root, diags); got != want {
			t.Fatalf("%q\n%s", text, diff.Diff("pieces", []byte(got), other, []byte(want)))
		}
	}
	coldRoot, coldDiags, _ := (*Memo)(nil).parseInPieces(file, size)
	same("cold", outcome(coldRoot, coldDiags))
	p := newParser(file)
	if whole := p.parse(); p.diags.Errors() < 2 || len(diags) == 0 {
		same("whole", outcome(whole, p.diags.List()))
	}
	return true
}

func TestPiecesGiveWhatAWholeParseGives(t *testing.T) {
	typed := strings.Split("\n|\n    |\n  | |  |x|: |:|- |\"|'|[|]|{|}|,|#|\t|&a |*a|<<: *a|<<: {two: 1}|---|...|? |!!str |one:|\r\n|\u2028|>", "|")
	rapid.Check(t, func(t *rapid.T) {
		text, memo := design, &Memo{}
		if rapid.Bool().Draw(t, "crlf") {
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		for range 6 {
			from := rapid.IntRange(0, len(text)).Draw(t, "from")
			to := min(from+rapid.IntRange(0, 3).Draw(t, "length"), len(text))
			text = strings.ToValidUTF8(text[:from]+rapid.SampledFrom(typed).Draw(t, "typed")+text[to:], "")
			agree(t, memo, text, 40)
			agree(t, nil, text, 1)
		}
	})
}

func TestAnEditReparsesOnlyItsPiece(t *testing.T) {
	for _, typed := range []string{"type: AB", "typ", "type: A\n        deeper: 1", "type: A\n      path: again"} {
		memo := &Memo{}
		agree(t, memo, design, 1)
		before := memo.roots
		if !agree(t, memo, strings.Replace(design, "type: A", typed, 1), 1) {
			t.Errorf("%q: the file was parsed whole", typed)
		}
		kept := 0
		for text, root := range before {
			if memo.roots[text] == root {
				kept++
			}
		}
		if kept < len(before)-2 || kept < 8 {
			t.Errorf("%q: only %d of %d pieces were kept", typed, kept, len(before))
		}
	}
}

func FuzzPieces(f *testing.F) {
	f.Add(design, uint8(1))
	f.Add("a: &x\n  b: 1\n  c: 2\nd: *x\ne: {\nf: 1,\ng: 2 }\n", uint8(9))
	f.Add("a: &x { b: 1 }\nc:\n  <<: [ *x, { d: *x } ]\n  *x : 2\ne: *x\n", uint8(40))
	f.Fuzz(func(t *testing.T, text string, size uint8) { agree(t, nil, text, int(size)) })
}
