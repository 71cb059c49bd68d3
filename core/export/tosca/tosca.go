// Package tosca writes a resolved graph as one flat TOSCA 2.0 file: a template for each node, a named
// target for each relationship, every value computed, and the types that those need.
package tosca

import (
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/value"
)

const mainFile = "service.yaml"

// Format is that file, with the artifacts beside it.
var Format = &export.Format{
	Name: "tosca", Title: "Flat TOSCA 2.0", Summary: "One template with every count expanded and every requirement filled",
	Parts: true, Relocate: relocate, Write: write,
}

// relocate leaves alone the files that every Libretto has.
func relocate(location string) string {
	if strings.HasPrefix(location, "builtin:") {
		return location
	}
	return export.Inside(location)
}

type writer struct {
	*export.Job
	types        *typeWriter
	nodes        []*graph.Node
	chosen       map[*graph.Node]bool
	queue        []*graph.Node // those that are chosen, and not yet written
	repositories value.Value
	wraps        bool // some script of TOSCA 1.x has outputs
}

func write(j *export.Job) {
	w := &writer{Job: j, chosen: map[*graph.Node]bool{}}
	w.types = newTypeWriter(j)
	j.RefuseGroupOperations()
	w.chooseFirst()
	templates := map[*graph.Node]value.Value{}
	for ; len(w.queue) > 0; w.queue = w.queue[1:] { // writing one chooses those that it needs
		templates[w.queue[0]] = w.node(w.queue[0])
	}
	var nodes []value.Entry
	for _, n := range j.Graph.Nodes {
		if w.chosen[n] {
			w.nodes, nodes = append(w.nodes, n), append(nodes, value.Entry{Key: n.ID, Value: templates[n]})
		}
	}
	groups, workflows := w.groups(), w.workflows()
	policies, outputs := w.policies(), w.outputs()
	entry := j.Graph.Design.Program.Entry.File
	service := export.Map("description", text(entry.Service.Description), "inputs", w.inputs(), "node_templates", value.Map(nodes...),
		"groups", export.Some(w.withFamilies(groups)), "policies", policies, "workflows", workflows, "outputs", outputs)
	file := export.Map("tosca_definitions_version", "tosca_2_0", "metadata", metadata(&entry.Header), "description", text(entry.Description), "repositories", w.repositories)
	for section, definitions := range w.types.sections().Entries() {
		file = file.With(section, definitions)
	}
	document := export.Speller{}.Node(file.With("service_template", service))
	document.Content[0].HeadComment = "A resolved graph. Its values have been computed and checked, so its types have no defaults, validation clauses or operations."
	if j.AddYAML(mainFile, document); w.wraps {
		w.addWrapper()
	}
	if !j.Failed() {
		w.verify()
	}
}

func (w *writer) choose(n *graph.Node) {
	if !w.chosen[n] {
		w.chosen[n], w.queue = true, append(w.queue, n)
	}
}

func (w *writer) chooseFirst() {
	matched := map[string]bool{}
	for _, n := range w.Graph.Nodes {
		names := []string{n.ID}
		if n.Index >= 0 {
			names = append(names, n.ID[:strings.LastIndexByte(n.ID, '[')])
		}
		for _, name := range names {
			if matched[name] = true; len(w.Only) == 0 || slices.Contains(w.Only, name) {
				w.choose(n)
			}
		}
	}
	for _, name := range w.Only {
		if !matched[name] {
			w.Fail(export.Named("node", model.Name{Text: name}), "the graph has no such node")
		}
	}
}

func (w *writer) node(n *graph.Node) value.Value {
	at := export.At(&n.Entity)
	for _, d := range w.Deferred(n) {
		if d.Requirement != "" && d.Otherwise == "" && !d.Optional {
			w.Fail(at, "only the inventory can fill its requirement %q; deploy it, and export the deployment", d.Requirement)
		}
	}
	for _, inner := range w.StandIns(n) {
		w.choose(inner)
	}
	template := w.entity(&n.Entity)
	isOpen := n.Directive == check.Select && n.External == nil
	switch {
	case isOpen:
		template = template.With("directives", list(check.Select)).With("node_filter", w.expr(n.Decl().Filter))
	case n.Directive != check.Create: // another service has it, or other nodes stand in for it
		template = template.With("directives", list(check.Noop))
	}
	if inner := n.Substitute(); inner != nil && len(inner.Substitution.Decl.Operations) > 0 {
		w.Fail(at, "its operations are mapped to workflows, which only a substitution can do")
	}
	capabilities := value.Map()
	for _, c := range n.Capabilities() {
		w.types.addCapability(n.Type, c)
		capabilities = capabilities.With(c.Name, export.Some(w.values(&c.Entity)))
	}
	artifacts := value.Map()
	for _, a := range n.Artifacts() {
		artifacts = artifacts.With(a.Name, w.artifact(at, a))
	}
	template = template.With("capabilities", export.Some(capabilities)).With("requirements", w.requirements(n)).With("artifacts", export.Some(artifacts))
	if n.Directive != check.Create {
		return template
	}
	return template.With("interfaces", w.interfaces(&n.Entity))
}

// entity gives what the templates of nodes, relationships, groups and policies have alike.
func (w *writer) entity(e *graph.Entity) value.Value {
	template := export.Map("type", w.types.add(e.Type))
	if decl := e.Decl(); decl != nil {
		template = template.With("description", text(decl.Description)).With("metadata", export.Some(metadata(&decl.Header).With("renamed_from", value.Value{})))
	}
	for key, v := range w.values(e).Entries() {
		template = template.With(key, v)
	}
	return template
}

// values gives the properties of an entity, and those attributes that have a value or are computed from others.
func (w *writer) values(e *graph.Entity) value.Value {
	w.types.add(e.Type)
	isOwn := func(v value.Value) bool { // only the inventory or an operation can give it
		from, _ := export.SourceOf(v).(export.Attribute)
		return v.Kind() == value.UnknownKind && (v.Term() == nil || from.Entity == e)
	}
	properties, attributes := value.Map(), value.Map()
	for name, v := range w.Properties(e).Entries() {
		if !isOwn(v) {
			properties = properties.With(name, w.value(export.At(e), v))
		}
	}
	for name := range e.Type.Attributes.Names() {
		v := w.Attribute(e, name)
		if isOwn(v) {
			v = w.initial(e, name)
		}
		if !slices.Contains([]string{"tosca_id", "tosca_name", "state"}, name) && !isOwn(v) {
			attributes = attributes.With(name, w.value(export.At(e), v))
		}
	}
	return export.Map("properties", export.Some(properties), "attributes", export.Some(attributes))
}

// initial gives the value that an attribute has until an operation sets it.
func (w *writer) initial(e *graph.Entity, name string) value.Value {
	if w.Restore != nil || e.Owner() == nil {
		return value.Value{}
	}
	if e.Type.Kind == model.CapabilityKind {
		e.Owner().Settle()
		defer e.Owner().Reset()
	} else {
		e.Settle()
		defer e.Reset()
	}
	return w.Attribute(e, name)
}

func (w *writer) requirements(n *graph.Node) value.Value {
	var assignments []value.Value
	assign := func(name string, target *graph.Capability, relationship, allocation value.Value) {
		w.choose(target.Node)
		w.types.addRequirement(n.Type, name, target.Type)
		assignment := export.Map("node", target.Node.ID, "capability", target.Name, "relationship", relationship, "allocation", export.Some(allocation))
		assignments = append(assignments, export.Map(name, assignment))
	}
	for _, r := range n.Relationships {
		var relationship value.Value
		if r.Type.Name != "" {
			if relationship = w.entity(&r.Entity); n.Directive == check.Create {
				relationship = relationship.With("interfaces", w.interfaces(&r.Entity))
			}
			if relationship = relationship.With("description", value.Value{}).With("metadata", value.Value{}); relationship.Len() == 1 {
				relationship = relationship.Get("type")
			}
		}
		assign(r.Requirement, r.Capability, relationship, w.value(export.At(&n.Entity), w.Hide(r.Allocation(), r.ID)))
	}
	for _, implied := range w.impliedBySubstitution(n) {
		assign(implied.requirement, implied.target, implied.relationship, value.Value{})
	}
	return export.Some(value.List(assignments...))
}

func text(s string) value.Value { return export.Some(value.String(s)) }

func list(words ...string) value.Value {
	items := make([]value.Value, len(words))
	for i, word := range words {
		items[i] = value.String(word)
	}
	return value.List(items...)
}

func metadata(h *model.Header) value.Value {
	if h.Metadata == nil {
		return value.Value{}
	}
	return export.Some(value.FromSyntax(h.Metadata))
}
