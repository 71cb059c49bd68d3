package types

import "slices"

// Kin finds, among many node types, the few that may be of a type and have a type of capability.
type Kin struct {
	all, broken         []*Type // a broken type fits everything
	nodes, capabilities map[string][]*Type
}

// KinOf indexes node types by the names of their ancestors, and of their capabilities' ancestors.
func KinOf(all []*Type) *Kin {
	k := &Kin{all: all, nodes: map[string][]*Type{}, capabilities: map[string][]*Type{}}
	for _, t := range all {
		if t.Broken || slices.ContainsFunc(t.Capabilities.Items(), func(c *Capability) bool { return c.Type == nil || c.Type.Broken }) {
			k.broken = append(k.broken, t)
			continue
		}
		listUnderAncestors(k.nodes, t, t)
		for _, c := range t.Capabilities.Items() {
			listUnderAncestors(k.capabilities, c.Type, t)
		}
	}
	return k
}

func listUnderAncestors(index map[string][]*Type, of, t *Type) {
	for a := range of.Ancestry() {
		for _, name := range []string{a.Name, a.identity.Name} {
			if list := index[name]; len(list) == 0 || list[len(list)-1] != t {
				index[name] = append(list, t)
			}
		}
	}
}

// Candidates gives every type that fits, and perhaps others. A nil type allows any.
func (k *Kin) Candidates(node, capability *Type) []*Type {
	fewest := k.all
	narrow := func(index map[string][]*Type, t *Type) {
		if t != nil && t.Name == t.identity.Name && len(index[t.Name])+len(k.broken) < len(fewest) {
			fewest = append(slices.Clip(index[t.Name]), k.broken...)
		}
	}
	narrow(k.nodes, node)
	narrow(k.capabilities, capability)
	return fewest
}
