package syntax

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"libretto/core/diag"
	"libretto/core/source"
)

// A large file is parsed in pieces: on all cores at once, and after an edit only where it changed.
// Where there is any doubt that this gives the same tree, it is parsed whole.

const (
	pieceSize = 4 << 10
	largeFile = 4 * pieceSize
)

// A piece is a run of whole lines that holds entries of one map.
type piece struct {
	start, end, indent int
	root               *Node // with offsets from start; nil if it does not parse cleanly on its own
}

// A Memo keeps the pieces of the last version of one file, by their text. The zero value is ready to use.
type Memo struct{ roots map[string]*Node }

// Parse is the package's Parse, for the next version of the file. The Memo may be nil.
func (m *Memo) Parse(file *source.File) (*Node, diag.List) {
	if found := impostor(file); found != nil {
		return &Node{Span: source.Span{File: file}}, found
	}
	if size := len(file.Text); largeFile <= size && size <= MaxSize {
		if root, diags, ok := m.parseInPieces(file, pieceSize); ok {
			return root, diags
		}
	}
	p := newParser(file)
	return p.parse(), p.diags.List()
}

func (m *Memo) parseInPieces(file *source.File, size int) (*Node, diag.List, bool) {
	pieces := cut(file.Text, size)
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(pieces); i = int(next.Add(1)) - 1 {
				pieces[i].root = m.parsePiece(file.Text[pieces[i].start:pieces[i].end])
			}
		})
	}
	workers.Wait()
	if pieces = slices.DeleteFunc(pieces, func(p piece) bool { return p.root == nil }); len(pieces) == 0 {
		return nil, nil, false
	}
	if m != nil {
		m.roots = make(map[string]*Node, len(pieces))
		for _, p := range pieces {
			m.roots[p.root.Span.File.Text] = p.root
		}
	}
	return graft(file, pieces, m != nil)
}

func (m *Memo) parsePiece(text string) *Node {
	if m != nil {
		if root := m.roots[text]; root != nil {
			return root
		}
		text = strings.Clone(text) // or it would keep its whole version of the file
	}
	p := newParser(&source.File{Text: text})
	if !p.admitYAML() {
		return nil
	}
	p.adapt()
	document, firstLine, err := decodePiece(p.text)
	if err != nil {
		return nil
	}
	b := p.builder()
	b.piece, b.locator.line = true, firstLine
	root := b.build(document, maxCutDepth)
	if root.Kind != Map || len(p.diags.List()) > 0 || len(p.anchors) > 0 || postpones(&root) {
		return nil
	}
	return &root
}
