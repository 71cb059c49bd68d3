package syntax

import (
	"sort"
	"strconv"
	"strings"

	"libretto/core/diag"
	"libretto/core/source"
)

// A grafter parses a file's stock, which is the file with one line standing in for each piece, and
// puts the pieces in the place of those lines.
type grafter struct {
	*parser  // of the whole file
	pieces   []piece
	standIns []source.Span // in the stock, one for each piece
	shared   bool          // a Memo keeps the pieces, so they must be copied
	grafted  int
	doubt    bool
}

// graft gives the tree of the whole file, unless the stock shows that a piece is not what it seemed.
func graft(file *source.File, pieces []piece, shared bool) (*Node, diag.List, bool) {
	g := &grafter{parser: newParser(file), pieces: pieces, shared: shared}
	stock := newParser(&source.File{Text: g.stock()})
	root, diags := stock.parse(), stock.diags.List()
	if stock.unclosed { // it might close inside a piece
		return nil, nil, false
	}
	g.anchors, g.aliased = stock.anchors, stock.aliased
	*root = g.node(*root)
	for i := range diags {
		g.moveDiagnostic(&diags[i])
	}
	return root, diag.Merge(diags, g.diags.List()), g.grafted == len(pieces) && !g.doubt
}

func (g *grafter) stock() string {
	var text strings.Builder
	done := 0
	for i, p := range g.pieces {
		text.WriteString(g.text[done:p.start])
		start := text.Len()
		text.WriteString(strings.Repeat(" ", p.indent) + "piece" + strconv.Itoa(i) + ": x\n")
		g.standIns, done = append(g.standIns, source.Span{Start: start, End: text.Len()}), p.end
	}
	text.WriteString(g.text[done:])
	return text.String()
}

// locate finds an offset of the stock in the file. If it lies in a stand-in, it gives that piece instead.
func (g *grafter) locate(offset int) (int, *piece) {
	i := sort.Search(len(g.standIns), func(i int) bool { return g.standIns[i].Start >= offset }) - 1
	if i < 0 {
		return offset, nil
	}
	if offset < g.standIns[i].End {
		return 0, &g.pieces[i]
	}
	return g.pieces[i].end + offset - g.standIns[i].End, nil
}

// keyed gives the piece that a key of the stock stands in for, or nil.
func (g *grafter) keyed(key *Node) *piece {
	if key.Kind != String {
		return nil
	}
	_, p := g.locate(key.Span.Start + 1)
	return p
}

func (g *grafter) node(n Node) Node {
	start, first := g.locate(n.Span.Start)
	end, last := g.locate(n.Span.End)
	if n.Is(Map) && len(n.Items) > 0 {
		first = g.keyed(&n.Items[0])
	}
	if first != nil {
		start = first.start + first.root.Span.Start
	}
	if last != nil {
		end = last.start + last.root.Span.End
	}
	n.Span = g.span(start, end)
	if n.Kind < Seq {
		g.doubt = g.doubt || first != nil || last != nil
		return n
	}
	before, written := g.grafted, n.Items
	n.Items = make([]Node, 0, g.itemCount(written))
	for i := 0; i < len(written); i++ {
		p := g.keyed(&written[i])
		if p == nil || n.Kind != Map || i%2 == 1 {
			n.Items = append(n.Items, g.node(written[i]))
			continue
		}
		i++
		g.doubt = g.doubt || n.Style != Block || written[i].Text != "x" || written[i].Kind != String
		n.Items = append(n.Items, p.root.Items...)
		g.move(n.Items[len(n.Items)-len(p.root.Items):], p.start)
		g.grafted++
	}
	g.doubt = g.doubt || g.grafted > before && (n.Anchored || n.Alias)
	if n.Kind == Map && g.grafted > before {
		g.finishMap(&n) // two pieces may share a key
	}
	return n
}

func (g *grafter) itemCount(written []Node) int {
	count := len(written)
	for i := range written {
		if p := g.keyed(&written[i]); p != nil {
			count += len(p.root.Items) / 2 // as the key and the value both lie in the stand-in
		}
	}
	return count
}

// move puts the nodes of a piece at its offset in the file.
func (g *grafter) move(items []Node, by int) {
	for i := range items {
		n := &items[i]
		n.Span = source.Span{File: g.file, Start: n.Span.Start + by, End: n.Span.End + by}
		if n.Alias {
			*n = g.resolve(*n)
			continue
		}
		if len(n.Items) == 0 {
			continue
		}
		if g.shared {
			n.Items = append(g.allocate(len(n.Items))[:0], n.Items...)
		}
		postponed := postpones(n)
		if g.move(n.Items, by); postponed {
			g.finishMap(n)
		}
	}
}

func (g *grafter) moveDiagnostic(d *diag.Diagnostic) {
	move := func(span *source.Span) {
		start, first := g.locate(span.Start)
		end, last := g.locate(span.End)
		g.doubt = g.doubt || first != nil || last != nil || end-start != span.End-span.Start
		*span = g.span(start, end)
	}
	move(&d.Span)
	for i := range d.Related {
		move(&d.Related[i].Span)
	}
	for i := 0; d.Fix != nil && i < len(d.Fix.Edits); i++ {
		move(&d.Fix.Edits[i].Span)
	}
}
