package syntax

import (
	"slices"

	"libretto/core/diag"
)

// finishMap drops repeated keys, which it reports, and expands merge keys.
func (p *parser) finishMap(n *Node) {
	var keys keySet
	var merges []Node
	kept := n.Items[:0]
	for i := 0; i < len(n.Items); i += 2 {
		key, value := n.Items[i], n.Items[i+1]
		if isMerge(&key) {
			merges = append(merges, value)
		} else if first := keys.add(kept, &key); first != nil {
			p.diags.Add(diag.DuplicateKey, key.Span, "%q appears twice in this map", key.Text).See(first.Span, "the first is here")
		} else {
			kept = append(kept, key, value)
		}
	}
	for _, merge := range merges {
		sources := []Node{merge}
		if merge.Kind == Seq {
			sources = merge.Items
		}
		for _, from := range sources {
			if from.Kind != Map && from.Kind != Invalid {
				p.diags.Add(diag.BadAlias, from.Span, "<< merges maps, but this is %s", from.Kind)
			}
			n.Partial = n.Partial || from.Partial || from.Kind != Map
			for key, value := range from.Entries() {
				if keys.add(kept, key) == nil {
					kept = append(kept, *key, *value)
				}
			}
		}
	}
	n.Items = slices.Clip(kept)
}

func isMerge(key *Node) bool { return key.Text == "<<" && key.Style == Plain }

// A keySet finds repeated scalar keys. Most maps are small enough to scan.
type keySet struct{ index map[string]int }

// add gives the key among entries that equals key. If there is none, the caller appends key.
func (s *keySet) add(entries []Node, key *Node) *Node {
	const small = 32
	if !key.IsScalar() {
		return nil
	}
	if len(entries) < small {
		first, _ := (&Node{Kind: Map, Items: entries}).Entry(key.Text)
		return first
	}
	if s.index == nil {
		s.index = map[string]int{}
		for i := 0; i < len(entries); i += 2 {
			if entries[i].IsScalar() {
				s.index[entries[i].Text] = i
			}
		}
	}
	if i, found := s.index[key.Text]; found {
		return &entries[i]
	}
	s.index[key.Text] = len(entries)
	return nil
}
