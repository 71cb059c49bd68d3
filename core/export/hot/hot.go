// Package hot exports a design as a template of OpenStack Heat. A node of the Heat profile is written
// as it stands. Any other becomes the resources of its mapping, and a deployment for each of its operations.
package hot

import (
	"cmp"
	_ "embed"
	"slices"

	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/heat"
	"libretto/core/model"
	"libretto/core/value"
)

//go:embed mappings.yaml
var mappings string

const mainName = "stack"

// Format is HOT.
var Format = &export.Format{
	Name: "hot", Title: "OpenStack Heat", Summary: "A HOT template, with the files that it refers to",
	Variables: true, RunsOperations: true, Mappings: mappings, Functions: functions, Write: write,
}

// A writer makes one template.
type writer struct {
	*export.Job
	version  string // as the design spells it
	date     string
	imported bool // the design came from a template, to which it must go back unchanged

	parts     map[*graph.Entity]*part
	resources []*resource
	taken     map[string]bool // the names of resources

	conditions map[string]string // by the names of their inputs
	read       map[string]bool   // the variables that the template reads
	asked      []value.Entry     // the parameters of questions
	answers    map[[2]string]string
	files      *heat.Files
	places     map[string]export.Place // what needs each file
}

// A resource is one of the template's.
type resource struct {
	name  string
	place export.Place
	kind  string
	// body gives its keys but type and depends_on. It runs once every resource has a name.
	body  func(*speller) value.Value
	after []*resource

	written value.Value
	reads   []*resource
}

// A part is what a node, relationship or policy becomes.
type part struct {
	name      string
	mapping   value.Value
	named     map[string]*resource // by the keys of its mapping
	resources []*resource          // with those of a node's relationships and operations
	outputs   map[string]value.Value
	isMirror  bool
	ends      []*resource // what others wait for; nil until it is worked out
}

// mainKey is the key of the resource that has the name of its node.
const mainKey = "self"

func write(j *export.Job) {
	entry := j.Graph.Design.Program.Entry.File
	stated := entry.Metadata.Get(heat.VersionKey)
	w := &writer{Job: j, version: heat.LatestVersion, imported: stated != nil, parts: map[*graph.Entity]*part{}, taken: map[string]bool{},
		conditions: map[string]string{}, read: map[string]bool{}, answers: map[[2]string]string{}, places: map[string]export.Place{}}
	if w.imported {
		w.version = stated.Text
	}
	if w.date = heat.Date(w.version); w.date == "" {
		j.Fail(export.Place{Name: "the design", Span: stated.Span}, "HOT has no version %q", w.version)
		return
	}
	w.files = heat.NewFiles(w.readFile)
	j.RefuseWorkflows()
	j.RefuseGroupOperations()
	nodes := j.Nodes()
	w.declare(nodes)
	conditions := w.writeConditions()
	for _, r := range w.resources {
		s := w.speller(r.place)
		r.written = s.need(value.Map(append([]value.Entry{{Key: "type", Value: value.String(r.kind)}}, entries(r.body(s))...)...))
		r.reads = s.reads
	}
	w.order(nodes)
	resources, outputs := w.writeResources(), w.writeOutputs()
	parameters := w.writeParameters()
	description := cmp.Or(entry.Description, j.Graph.Design.Service.Decl.Description)
	w.deliver(export.Map(heat.VersionKey, w.version, "description", export.Some(value.String(description)),
		"parameter_groups", export.Some(w.writeGroups(parameters)), "parameters", export.Some(parameters),
		"conditions", export.Some(conditions), "resources", export.Some(resources), "outputs", export.Some(outputs)))
}

// declare makes the resources. Nodes that are written out in the main service keep their names.
func (w *writer) declare(nodes []*graph.Node) {
	for _, kept := range []bool{true, false} {
		for _, n := range nodes {
			if kept == (n.Index < 0 && n.Parent == nil) {
				w.parts[&n.Entity] = w.newPart(map[bool]string{true: n.ID, false: export.Identifier(n.ID)}[kept])
			}
		}
	}
	for _, n := range nodes {
		if heatType := mirroredType(n.Type); heatType != "" {
			w.mirror(n, heatType)
		} else if !w.expand(&n.Entity) && !export.HasOperations(&n.Entity) {
			w.Unmapped(&n.Entity)
		}
	}
	for _, n := range nodes {
		own := w.parts[&n.Entity]
		if own.isLeftOut() {
			continue
		}
		for _, r := range n.Relationships {
			w.parts[&r.Entity] = &part{name: own.name + "_" + export.Identifier(r.Target.ID), named: map[string]*resource{}, outputs: map[string]value.Value{}}
			w.expand(&r.Entity)
			own.resources = append(own.resources, w.parts[&r.Entity].resources...)
		}
		w.deploy(n)
	}
	for _, policy := range w.Graph.Policies {
		if w.parts[&policy.Entity] = w.newPart(export.Identifier(policy.ID)); !w.expand(&policy.Entity) {
			w.Unmapped(&policy.Entity)
		}
	}
}

func (w *writer) newPart(name string) *part {
	return &part{name: w.reserve(name), named: map[string]*resource{}, outputs: map[string]value.Value{}}
}

func (p *part) isLeftOut() bool { return !p.mapping.IsAbsent() && p.mapping.Len() == 0 }

func (w *writer) reserve(name string) string {
	name = heat.Unused(name, func(name string) bool { return w.taken[name] })
	w.taken[name] = true
	return name
}

func (w *writer) add(to *part, r *resource) *resource {
	w.resources, to.resources = append(w.resources, r), append(to.resources, r)
	return r
}

// expand makes the resources of an entity's mapping. It reports whether there is one.
func (w *writer) expand(e *graph.Entity) bool {
	mapping, found := w.Mapping(e)
	if !found {
		return false
	}
	p, at := w.parts[e], export.At(e)
	p.mapping = mapping
	w.Allow(at, mapping, "resources", "id", "refuse", "artifacts")
	for reason, holds := range mapping.Get("refuse").Entries() {
		if isSet(w.Job, at, holds) {
			w.Fail(at, "%s", reason)
		}
	}
	for key, mapped := range mapping.Get("resources").Entries() {
		w.Allow(at, mapped, append([]string{"type", "properties"}, heat.Settings...)...)
		if w.Known(at, mapped.Get("type")) && mapped.Get("type").Kind() != value.StringKind {
			w.Fail(at, "resource %q of its mapping needs a type", key)
		}
		name := p.name
		if key != mainKey {
			name = w.reserve(name + "_" + key)
		} else if e.Type.Kind == model.RelationshipKind {
			name = w.reserve(name)
		}
		p.named[key] = w.add(p, &resource{name: name, place: at, kind: mapped.Get("type").Str(), body: func(s *speller) value.Value {
			return s.spell(mapped.With("type", value.Value{}).With("properties", export.Some(mapped.Get("properties"))))
		}})
	}
	return true
}

func (w *writer) writeResources() value.Value {
	var all []value.Entry
	for _, r := range w.resources {
		var after []value.Value
		for _, other := range r.after {
			after = append(after, value.String(other.name))
		}
		body := slices.Insert(entries(r.written), 1, value.Entry{Key: "depends_on", Value: export.Some(value.List(after...))})
		all = append(all, value.Entry{Key: r.name, Value: value.Map(body...)})
	}
	return value.Map(all...)
}

func entries(v value.Value) (all []value.Entry) {
	for key, item := range v.Entries() {
		all = append(all, value.Entry{Key: key, Value: item})
	}
	return all
}
