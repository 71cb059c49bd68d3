package kubernetes

import (
	"slices"
	"strconv"
	"strings"

	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/types"
	"libretto/core/value"
)

// kindKey is the metadata by which a profile that is generated from Kubernetes' API says what a type mirrors.
const kindKey = "x-kubernetes-group-version-kind"

// mirrored gives the mapping of a node whose type mirrors a kind of object: its properties are the object's fields.
func (w *writer) mirrored(n *graph.Node) (mapping value.Value, found bool) {
	var mirror *types.Type // the properties that a derived type adds are not Kubernetes'
	for t := range n.Type.Ancestry() {
		if mirror == nil && !t.Decl.Meta(kindKey).IsAbsent() {
			mirror = t
		}
	}
	if mirror == nil {
		return value.Map(), false
	}
	kind := mirror.Decl.Meta(kindKey)
	if kind.Kind() == value.ListKind {
		kind = kind.At(0)
	}
	if kind.Get("kind").Str() == "Pod" && w.isTemplate(n) {
		return value.Map(), true
	}
	group := ""
	if kind.Get("group").Kind() == value.StringKind {
		group = kind.Get("group").Str()
	}
	o := export.Map("apiVersion", strings.TrimPrefix(group+"/"+kind.Get("version").Str(), "/"), "kind", kind.Get("kind"), "metadata", export.Map("name", w.Name(n)))
	w.Account(&n.Entity)
	for name, v := range w.Properties(&n.Entity).Entries() {
		if p := mirror.Properties.Get(name); p != nil {
			w.Use(&n.Entity, name)
			o = o.With(name, withNumbers(v, p.Schema))
		}
	}
	if nameOf(o).IsAbsent() {
		o = o.With("metadata", o.Get("metadata").With("name", value.String(w.Name(n))))
	}
	return export.Map("objects", value.List(o)), true
}

// isTemplate reports whether a pod is only the template of a controller, which has copied it.
func (w *writer) isTemplate(pod *graph.Node) bool {
	if w.controlled == nil {
		w.controlled = map[*graph.Node]bool{}
		for _, n := range w.Graph.Nodes {
			for _, r := range n.Relationships {
				w.controlled[r.Target] = w.controlled[r.Target] || slices.Contains(r.Type.Names(), "Controls")
			}
		}
	}
	return w.controlled[pod]
}

// withNumbers makes an integer of each IntOrString that is one, since Kubernetes takes "80" for the name of a port.
func withNumbers(v value.Value, s *types.Schema) value.Value {
	switch {
	case s == nil || s.Type == nil:
	case v.Kind() == value.StringKind && s.Type.IsNamed("IntOrString"):
		if number, err := strconv.ParseInt(v.Str(), 10, 32); err == nil {
			return value.Int(number)
		}
	case v.Len() > 0:
		return export.Each(v, func(key string, item value.Value) value.Value {
			if fields := s.Fields(); fields != nil && fields.Has(key) {
				return withNumbers(item, fields.Get(key).Schema)
			}
			return withNumbers(item, s.Entry())
		})
	}
	return v
}
