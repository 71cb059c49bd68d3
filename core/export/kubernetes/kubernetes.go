// Package kubernetes writes manifests.
package kubernetes

import (
	_ "embed"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/value"
)

//go:embed mappings.yaml
var mappings string

// Format is one file of objects.
var Format = &export.Format{
	Name: "kubernetes", Title: "Kubernetes", Summary: "Manifests for kubectl apply",
	Legal: label, Mappings: mappings, Functions: functions, Write: write,
}

// label makes a name that suits every kind of object, and leaves room for a suffix.
func label(text string) string {
	const longest = 48
	name := strings.ToLower(strings.Join(export.Words(text), "-"))
	if len(name) > longest {
		return fmt.Sprintf("%s%08x", name[:longest-8], crc32.ChecksumIEEE([]byte(name)))
	}
	return name
}

// An object is one that some nodes ask for.
type object struct {
	value.Value
	at    export.Place // of the first
	draft *draft       // what its Value becomes, once all have been merged
}

func nameOf(o value.Value) value.Value      { return o.Get("metadata").Get("name") }
func namespaceOf(o value.Value) value.Value { return o.Get("metadata").Get("namespace") }

func identity(o value.Value) string {
	group, _, versioned := strings.Cut(o.Get("apiVersion").Str(), "/")
	if !versioned {
		group = ""
	}
	return strings.Join([]string{group, o.Get("kind").Str(), namespaceOf(o).Str(), nameOf(o).Str()}, "/")
}

type writer struct {
	*export.Job
	objects    []*object
	byIdentity map[string]*object
	needs      map[*object]map[string]bool // of each Secret, the keys that its user has to add
	keys       *export.Names               // of secret variables
	controlled map[*graph.Node]bool
}

func write(j *export.Job) {
	w := &writer{Job: j, keys: export.NewNames(nil), byIdentity: map[string]*object{}, needs: map[*object]map[string]bool{}}
	j.RefusePolicies()
	j.RefuseWorkflows()
	j.RefuseGroupOperations()
	var amendments []object
	for _, n := range j.Nodes() {
		at := export.At(&n.Entity)
		mapping := w.mappingOf(n)
		j.Allow(at, mapping, "objects", "amendments", "namespace")
		for _, o := range w.listed(at, mapping, "objects") {
			w.add(at, o, true)
		}
		for _, o := range w.listed(at, mapping, "amendments") {
			amendments = append(amendments, object{Value: o, at: at})
		}
	}
	w.refuseRelationshipOperations()
	for _, o := range amendments {
		w.add(o.at, o.Value, false)
	}
	w.addOutputs()
	for _, o := range slices.Clone(w.objects) {
		o.Value = o.draft.value()
		o.Value = w.withoutSecrets(o)
	}
	// What others lie in comes first. Kubernetes needs no other order.
	rank := func(o *object) int {
		return -slices.Index([]string{"CustomResourceDefinition", "Namespace"}, o.Get("kind").Str())
	}
	slices.SortStableFunc(w.objects, func(a, b *object) int { return rank(a) - rank(b) })
	documents := make([]*yaml.Node, len(w.objects))
	for i, o := range w.objects {
		speller := export.Speller{Later: func(v value.Value) *yaml.Node { j.Cannot(o.at, v); return export.Text("") }}
		if documents[i] = speller.Node(o.Value); w.needs[o] != nil {
			documents[i].HeadComment = w.askFor(o)
		}
	}
	j.AddYAML("manifests.yaml", documents...)
}

func (w *writer) mappingOf(n *graph.Node) value.Value {
	mapping, found := w.Mapping(&n.Entity)
	if !found {
		if mapping, found = w.mirrored(n); !found {
			w.Unmapped(&n.Entity)
		}
	}
	return mapping
}

// refuseRelationshipOperations fails for the scripts that would join two nodes.
func (w *writer) refuseRelationshipOperations() {
	for _, n := range w.Nodes() {
		for _, r := range n.Relationships {
			if export.HasOperations(&r.Entity) && !w.IsMapped(&r.Entity) {
				w.Fail(export.At(&n.Entity), "its relationship %q has operations; an empty mapping of its type leaves them out", r.Requirement)
			}
		}
	}
}

// listed gives the objects under a key of a mapping, in its namespace if they name none.
func (w *writer) listed(at export.Place, mapping value.Value, key string) (objects []value.Value) {
	list := mapping.Get(key)
	if list.Kind() == value.UnknownKind {
		w.Cannot(at, list)
	} else if !list.IsAbsent() && list.Kind() != value.ListKind {
		w.Fail(at, "in its mapping, %s must be a list", key)
		return nil
	}
	for _, o := range list.Items() {
		if o.Kind() == value.UnknownKind || o.Kind() == value.ListKind { // $concat would make all secret if one had a secret
			objects = append(objects, w.listed(at, mapping.With(key, o), key)...)
			continue
		}
		head := value.List(o.Get("apiVersion"), o.Get("kind"), nameOf(o))
		if !w.Known(at, head) {
			continue
		}
		if slices.ContainsFunc(head.Items(), func(v value.Value) bool { return v.Kind() != value.StringKind || v.Str() == "" }) {
			w.Fail(at, "each object needs an apiVersion, a kind and a metadata.name")
			continue
		}
		if namespaceOf(o).IsAbsent() && !slices.Contains(clusterWide, o.Get("kind").Str()) {
			o = o.With("metadata", o.Get("metadata").With("namespace", mapping.Get("namespace")))
		}
		// A merge key leaves these last, where nobody looks for them.
		ordered := draft{first: export.Map("apiVersion", head.At(0), "kind", head.At(1), "metadata", o.Get("metadata"))}
		ordered.merge(o.With("metadata", value.Value{}), "", func(string) {})
		objects = append(objects, ordered.value())
	}
	return objects
}

// clusterWide lists the usual kinds that lie in no namespace. Of any other such kind, kubectl drops the namespace.
var clusterWide = []string{"Namespace", "CustomResourceDefinition", "ClusterRole", "ClusterRoleBinding", "PersistentVolume", "StorageClass", "IngressClass", "PriorityClass"}

// add merges an object into the one of its name or, if it makes one, adds it.
func (w *writer) add(at export.Place, o value.Value, makes bool) *object {
	known := w.byIdentity[identity(o)]
	switch {
	case known != nil:
		known.draft.merge(o, "", func(field string) {
			w.Fail(at, "it and %s give %s %s different values for %s", known.at.Name, o.Get("kind").Str(), nameOf(o), strings.TrimPrefix(field, "."))
		})
	case makes:
		known = &object{o, at, &draft{first: o}}
		w.objects, w.byIdentity[identity(o)] = append(w.objects, known), known
	}
	return known
}

// addOutputs puts the service's outputs in a ConfigMap. One that is a secret is among the variables already.
func (w *writer) addOutputs() {
	var data []value.Entry
	names := export.NewNames(nil)
	for _, output := range w.Outputs() {
		switch variable, _ := export.SourceOf(output.Value).(*export.Variable); {
		case variable != nil && variable.Secret:
			w.Note(output.Place, "it is the key %s of the Secret %s", w.keys.Of(variable.Name), nameOf(w.variable(output.Place, value.Value{}, variable).Value).Str())
		case output.Value.Kind() <= value.NullKind:
			w.Note(output.Place, "it has no value in Kubernetes")
		case !output.Value.IsKnown():
			w.Fail(output.Place, "manifests cannot know it; to leave it out, give it the metadata export: { kubernetes: {} }")
		default:
			data = append(data, value.Entry{Key: names.Of(output.Name), Value: value.String(output.Value.Text())})
		}
	}
	if len(data) > 0 {
		w.add(export.Place{Name: "the outputs"}, core("ConfigMap", label(w.ServiceName())+"-outputs", value.Value{}).With("data", value.Map(data...)), true)
	}
}

func core(kind, name string, namespace value.Value) value.Value {
	return export.Map("apiVersion", "v1", "kind", kind, "metadata", export.Map("name", name, "namespace", namespace))
}
