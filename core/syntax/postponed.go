package syntax

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"
)

// Anchors stay in the stock, so a piece cannot know what its aliases stand for. They, and the merge
// keys that mostly go with them, are postponed until the piece is grafted.

var aliasPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\*[\w-]+`) })

// decodePiece is decode for a map whose aliases have no anchors. It puts an entry with those in front for a while.
func decodePiece(text string) (root *yaml.Node, firstLine int, err error) {
	var anchors []string
	for _, alias := range aliasPattern().FindAllString(text, -1) {
		anchors = append(anchors, "&"+alias[1:]+" ~")
	}
	if anchors == nil {
		root, _, err = decode(text)
		return root, 1, err
	}
	slices.Sort(anchors)
	margin := text[:len(text)-len(strings.TrimLeft(text, " "))]
	if root, _, err = decode(margin + "anchors: [" + strings.Join(slices.Compact(anchors), ", ") + "]\n" + text); err == nil {
		root.Content = root.Content[2:]
	}
	return root, 2, err
}

// postpones reports whether a map of a piece cannot be finished before its aliases are known.
func postpones(n *Node) bool {
	for key := range n.Entries() {
		if isMerge(key) || key.Alias {
			return true
		}
	}
	return false
}

// resolve gives the value of a postponed alias, whose Text is its name and whose span is already that in the file.
func (g *grafter) resolve(alias Node) Node {
	target := g.anchors[alias.Text]
	if target == nil || target.height > MaxDepth/2 {
		g.doubt = true
		return alias
	}
	if target.node.Span.File != g.file {
		target.node = g.node(target.node)
	}
	g.aliased += target.size
	g.doubt = g.doubt || g.aliased > MaxAliased || target.node.Span.End > alias.Span.Start
	return target.node.aliasedAt(alias.Span)
}
