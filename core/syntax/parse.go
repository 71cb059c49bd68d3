package syntax

import (
	"errors"
	"io"
	"strings"

	"gopkg.in/yaml.v3"

	"libretto/core/diag"
	"libretto/core/source"
)

// Parse reads a YAML or JSON file. The root is never nil: it is Null for an empty file, and
// Invalid if nothing could be read.
func Parse(file *source.File) (*Node, diag.List) { return (*Memo)(nil).Parse(file) }

func newParser(file *source.File) *parser { return &parser{file: file, text: file.Text} }

func (p *parser) parse() *Node {
	root := Node{Span: p.span(0, 0)}
	switch {
	case !p.admitSize():
	case isJSON(p.text): // which allows more characters than YAML
		root = p.parseJSON()
	case !p.admitYAML():
	default:
		p.adapt()
		if document := p.parseYAML(); document != nil {
			root = p.builder().build(document, 0)
		}
	}
	return &root
}

type parser struct {
	file  *source.File
	diags diag.Collector
	// text is what yaml.v3 reads: the file with stand-ins and with broken parts blanked out.
	// It has the file's length, so offsets hold for both.
	text    string
	slash   string       // the stand-in for \/
	damaged map[int]bool // offsets of the colons, dashes and aliases whose values were blanked

	anchors map[string]*anchor // nil for a name that several have
	aliased int                // values that aliases have stood for

	unclosed    bool   // a quote or bracket was reported to be open
	noBreak     bool   // a no-break space was reported
	misindented bool   // by such spaces, so that nothing is at the level that it seems to be at
	slab        []Node // items are cut from here, to spare the allocator
}

// rootOwner stands in the damaged set for the root, which no colon precedes.
const rootOwner = -1

func (p *parser) span(start, end int) source.Span {
	return source.Span{File: p.file, Start: start, End: end}
}

// parseYAML reads the text, blanking what is broken until the rest parses.
func (p *parser) parseYAML() *yaml.Node {
	const attempts = 20
	mended := false
	for range attempts {
		root, second, err := decode(p.text)
		if err == nil {
			if second != nil {
				at := newLocator(p.text).offset(second)
				p.diags.Add(diag.YAMLSyntax, p.file.Line(at), "a second YAML document starts here, but the file may hold only one")
			}
			return root
		}
		if p.damaged == nil {
			p.damaged = map[int]bool{}
		}
		if p.mendAlias(err) {
			continue
		}
		if mended {
			if !p.diags.List().HasErrors() {
				p.explain(err, 0, len(p.text))
			}
			break
		}
		p.mend()
		mended = true
	}
	return nil
}

// decode gives the content of the first document, and of the second if there is one.
func decode(text string) (first, second *yaml.Node, err error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for second == nil {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, nil, err
		}
		switch content := document.Content[0]; {
		case content.Kind == yaml.ScalarNode && content.Tag == "!!null":
		case first == nil:
			first = content
		default:
			second = content
		}
	}
	if first == nil {
		first = &yaml.Node{Kind: yaml.ScalarNode, Line: 1, Column: 1}
	}
	return first, second, nil
}

// adapt hides from yaml.v3 the things of YAML 1.2 that it refuses and real files have.
func (p *parser) adapt() {
	if i := strings.Index(p.text, "%YAML 1.2"); i >= 0 && onlyComments(p.text[:i]) {
		p.text = p.text[:i] + "%YAML 1.1" + p.text[i+len("%YAML 1.1"):]
	}
	if strings.Contains(p.text, "\t") {
		p.text = withoutIdleTabs(p.text)
	}
	if !strings.Contains(p.text, `\/`) {
		return
	}
	for r := rune(0x7FF); r > 0x7F0 && p.slash == ""; r-- { // rare characters of two bytes
		if !strings.ContainsRune(p.text, r) {
			p.slash = string(r)
			p.text = strings.NewReplacer(`\\`, `\\`, `\/`, p.slash).Replace(p.text)
		}
	}
}

func onlyComments(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return false
		}
	}
	return true
}
