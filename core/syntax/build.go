package syntax

import (
	"strings"

	"gopkg.in/yaml.v3"

	"libretto/core/diag"
	"libretto/core/source"
)

// A builder turns yaml.v3's tree, which knows only where values start, into Nodes.
type builder struct {
	*parser
	locator *locator
	built   map[*yaml.Node]*anchor
	piece   bool // it postpones aliases
	count   int  // values so far, aliases expanded
	deepest int
	refused bool
}

type anchor struct {
	node         Node
	size, height int
}

func (p *parser) builder() *builder {
	p.anchors = map[string]*anchor{}
	return &builder{parser: p, locator: newLocator(p.text), built: map[*yaml.Node]*anchor{}}
}

func (b *builder) build(root *yaml.Node, depth int) Node {
	node := b.node(root, 0, depth)
	if b.refused || b.misindented {
		return Node{Span: b.span(0, 0)}
	}
	b.markDamage(&node, rootOwner)
	return node
}

// node converts y. after is the offset just past the colon, dash or value that precedes it.
func (b *builder) node(y *yaml.Node, after, depth int) Node {
	if b.refused {
		return Node{Span: b.span(after, after)}
	}
	start, countBefore, deepestBefore := after, b.count, b.deepest
	b.count++
	b.deepest = depth
	tagged := y.Style&yaml.TaggedStyle != 0
	empty := y.Kind == yaml.ScalarNode && y.Value == "" && y.Style&^yaml.TaggedStyle == 0
	if !empty || tagged || y.Anchor != "" {
		start = b.contentStart(y, empty)
	}
	var n Node
	switch y.Kind {
	case yaml.AliasNode:
		n = b.alias(y, start, depth)
	case yaml.ScalarNode:
		n = b.scalar(y, start)
	default:
		n = b.collection(y, start, depth)
	}
	if b.deepest > MaxDepth && !b.refused {
		b.reportDepth(start)
		b.refused = true
	}
	if tagged {
		b.applyTag(&n, y.Tag)
	}
	if y.Anchor != "" {
		n.Anchored = true
		b.built[y] = &anchor{n, b.count - countBefore, b.deepest - depth}
		if _, taken := b.anchors[y.Anchor]; taken {
			b.anchors[y.Anchor] = nil
		} else {
			b.anchors[y.Anchor] = b.built[y]
		}
	}
	b.deepest = max(b.deepest, deepestBefore)
	return n
}

// contentStart finds where a value starts, past its own anchor and tag.
func (b *builder) contentStart(y *yaml.Node, empty bool) int {
	at := b.locator.offset(y)
	if y.Kind == yaml.MappingNode && y.Style&yaml.FlowStyle == 0 && len(y.Content) > 0 {
		return b.locator.offset(y.Content[0])
	}
	end := at
	for range 2 {
		if at < len(b.text) && (b.text[at] == '&' && y.Anchor != "" || b.text[at] == '!') {
			end = skipProperty(b.text, at)
			at = skipBlank(b.text, end)
		}
	}
	if empty {
		return end
	}
	return at
}

func (b *builder) scalar(y *yaml.Node, start int) Node {
	n := Node{Kind: String, Text: y.Value}
	var end int
	switch {
	case y.Style&yaml.DoubleQuotedStyle != 0:
		n.Style, end = DoubleQuoted, quotedEnd(b.text, start)
	case y.Style&yaml.SingleQuotedStyle != 0:
		n.Style, end = SingleQuoted, quotedEnd(b.text, start)
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		n.Style, end = Block, skipProperty(b.text, start)
		if strings.TrimSpace(y.Value) != "" {
			end = foldedEnd(b.text, lineEnd(b.text, start), y.Value)
		}
	default:
		n.Kind, end = KindOfPlain(y.Value), foldedEnd(b.text, start, y.Value)
	}
	if b.slash != "" {
		original := `\/`
		if n.Style == DoubleQuoted {
			original = "/"
		}
		n.Text = strings.ReplaceAll(n.Text, b.slash, original)
	}
	n.Span = b.span(start, end)
	if n.Style == Plain && LooksPasted(n.Text) {
		b.reportPasted(&n)
	}
	if b.damaged != nil && n.Text == "~" && b.damaged[start] {
		n.Kind = Invalid
	}
	return n
}

func (b *builder) collection(y *yaml.Node, start, depth int) Node {
	n := Node{Kind: Seq, Style: Block}
	if y.Kind == yaml.MappingNode {
		n.Kind = Map
	}
	if depth > MaxDepth {
		return Node{Span: b.span(start, start)}
	}
	end, bracketed := start, false
	if y.Style&yaml.FlowStyle != 0 {
		n.Style = Flow
		// The bare pair in [ {a: b}: c ] starts with its key's bracket, not with one of its own.
		bare := n.Kind == Map && len(y.Content) > 0 && y.Content[0].Line == y.Line && y.Content[0].Column == y.Column
		if bracketed = !bare && start < len(b.text) && (b.text[start] == '[' || b.text[start] == '{'); bracketed {
			end++
		}
	}
	n.Items = b.allocate(len(y.Content))
	for i, child := range y.Content {
		switch {
		case n.Kind == Map && i%2 == 1:
			end = skipIndicator(b.text, end, ':')
		case n.Kind == Seq && n.Style == Block:
			end = skipIndicator(b.text, end, '-')
		}
		n.Items[i] = b.node(child, end, depth+1)
		if n.Kind == Seq || i%2 == 1 {
			b.markDamage(&n.Items[i], end-1)
		}
		end = max(end, n.Items[i].Span.End)
	}
	if bracketed {
		end = min(skipBlank(b.text, skipIndicator(b.text, end, ','))+1, len(b.text))
	}
	n.Span = b.span(start, end)
	if n.Kind == Map && (!b.piece || !postpones(&n)) {
		b.finishMap(&n)
	}
	return n
}

func (p *parser) allocate(count int) []Node {
	if count > len(p.slab) {
		p.slab = make([]Node, max(count, min(len(p.text)/32, 1024)))
	}
	items := p.slab[:count:count]
	p.slab = p.slab[count:]
	return items
}

// markDamage notes that the value after the colon or dash at owner lost text to a syntax error.
func (b *builder) markDamage(n *Node, owner int) {
	if b.damaged == nil || !b.damaged[owner] {
		return
	}
	if n.Partial = true; n.Kind != Map && n.Kind != Seq {
		n.Kind = Invalid
	}
}

func (b *builder) alias(y *yaml.Node, start, depth int) Node {
	span := b.span(start, min(start+1+len(y.Value), len(b.text)))
	if b.piece {
		b.deepest = depth + MaxDepth/2
		return Node{Alias: true, Text: y.Value, Span: span}
	}
	target, done := b.built[y.Alias]
	if !done {
		b.diags.Add(diag.BadAlias, span, "alias %q stands inside its own anchor, so it would never end", y.Value)
		return Node{Span: span}
	}
	b.count += target.size
	b.deepest = depth + target.height
	if b.aliased += target.size; b.aliased > MaxAliased {
		b.diags.Add(diag.LimitExceeded, span, "with alias %q, aliases expand to more than the limit of %d values", y.Value, MaxAliased)
		b.refused = true
	}
	return target.node.aliasedAt(span)
}

func (n Node) aliasedAt(span source.Span) Node {
	n.Span, n.Alias, n.Anchored = span, true, false
	return n
}

func (b *builder) applyTag(n *Node, tag string) {
	written := n.Kind
	if n.Kind < Seq {
		written = KindOfPlain(n.Text)
	}
	switch {
	case tag == "!!str" && n.Kind < Seq:
		n.Kind = String
	case tag == "!!float" && (written == Float || written == Int):
		n.Kind = Float
	case tag == "!!int" && written == Int, tag == "!!bool" && written == Bool, tag == "!!null" && written == Null,
		tag == "!!seq" && written == Seq, tag == "!!map" && written == Map:
		n.Kind = written
	default:
		b.diags.Add(diag.YAMLSyntax, n.Span, "TOSCA does not accept the YAML tag %s on %s", tag, written)
		*n = Node{Span: n.Span}
	}
}
