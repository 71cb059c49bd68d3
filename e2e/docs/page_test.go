package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"libretto/e2e/harness"
)

// A page is what the tests need of a Markdown file.
type page struct {
	name     string // from the top of the repository
	blocks   []block
	spans    []string // code within sentences
	links    []string
	headings []string
}

// A block is a block of code.
type block struct {
	line     int
	language string
	marks    map[string]string
	text     string
}

func (b block) has(mark string) bool {
	_, found := b.marks[mark]
	return found
}

// eachPage runs a subtest for each page.
func eachPage(t *testing.T, test func(*testing.T, *page)) {
	names, err := filepath.Glob(filepath.Join(harness.Root(), "docs", "*.md"))
	if err != nil || len(names) == 0 {
		t.Fatalf("found no pages: %v", err)
	}
	for _, name := range append(names, filepath.Join(harness.Root(), "README.md")) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			test(t, readPage(t, name))
		})
	}
}

func readPage(t *testing.T, name string) *page {
	t.Helper()
	source, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	p := &page{name: strings.TrimPrefix(name, harness.Root()+"/")}
	p.read(source, 0)
	return p
}

// read adds the contents of some Markdown, which has linesBefore lines of the page above it.
func (p *page) read(source []byte, linesBefore int) {
	lineAt := func(offset int) int { return linesBefore + 1 + strings.Count(string(source[:offset]), "\n") }
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	walk(document, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			b := block{line: lineAt(node.Pos()), text: string(node.Lines().Value(source))}
			if fenced, ok := node.(*ast.FencedCodeBlock); ok && fenced.Info != nil {
				b.language, b.marks = readInfo(string(fenced.Info.Value(source)))
			}
			p.blocks = append(p.blocks, b)
		case *ast.HTMLBlock:
			if hidden, ok := strings.CutPrefix(string(node.Lines().Value(source)), "<!--\n"); ok {
				p.read([]byte(hidden), lineAt(node.Pos()))
			}
		case *ast.CodeSpan:
			p.spans = append(p.spans, plainText(node, source))
		case *ast.Heading:
			p.headings = append(p.headings, plainText(node, source))
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		}
	})
}

var markPattern = regexp.MustCompile(`([^\s=]+)(?:=("[^"]*"|\S*))?`)

func readInfo(info string) (language string, marks map[string]string) {
	language, rest, _ := strings.Cut(info, " ")
	marks = map[string]string{}
	for _, match := range markPattern.FindAllStringSubmatch(rest, -1) {
		marks[match[1]] = strings.Trim(match[2], `"`)
	}
	return language, marks
}

func plainText(parent ast.Node, source []byte) string {
	var all strings.Builder
	walk(parent, func(node ast.Node) {
		if part, ok := node.(*ast.Text); ok {
			all.Write(part.Value(source))
		}
	})
	return strings.ReplaceAll(all.String(), "\n", " ")
}

func walk(node ast.Node, visit func(ast.Node)) {
	visit(node)
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		walk(child, visit)
	}
}
