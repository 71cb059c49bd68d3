// Package clout writes the graph in Clout, the format of Puccini, with values in its coercible notation.
package clout

import (
	"bytes"
	"strconv"

	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// Format is one YAML file.
var Format = &export.Format{Name: "clout", Title: "Clout", Summary: "The graph as vertexes and edges, in Puccini's format", Write: write}

type writer struct {
	*export.Job
	vertexes bytes.Buffer      // each is written when it is made, as together they take a hundred times the room of their text
	ids      map[string]string // by kind and name
}

func write(j *export.Job) {
	w := &writer{Job: j, ids: map[string]string{}}
	for _, n := range j.Graph.Nodes {
		w.node(n)
	}
	for _, group := range j.Graph.Groups {
		w.vertex("Group", group.ID, w.entity(&group.Entity, group.ID), w.toNodes("Member", group.Members))
	}
	for _, policy := range j.Graph.Policies {
		w.policy(policy)
	}
	for _, flow := range j.Workflows() {
		w.workflow(flow)
	}
	var outputs, inputs []value.Entry
	for _, output := range j.Outputs() {
		outputs = append(outputs, value.Entry{Key: output.Name, Value: w.value(output.Place, output.Value)})
	}
	for _, v := range j.Variables() { // the values of the other inputs have been put in
		inputs = append(inputs, value.Entry{Key: v.Name, Value: export.Map("$primitive", value.Null())})
	}
	entry := j.Graph.Design.Program.Entry.File
	tosca := export.Map("description", entry.Description, "metadata", metadata(&entry.Header), "inputs", value.Map(inputs...), "outputs", value.Map(outputs...))
	var file bytes.Buffer
	w.encode(&file, export.Map("version", "1.0", "metadata", export.Map("puccini", export.Map("version", "1.0")), "properties", export.Map("tosca", tosca)), "")
	if file.WriteString("vertexes:\n"); w.vertexes.Len() == 0 {
		file.WriteString("  {}\n")
	}
	j.Add(fileName, append(file.Bytes(), w.vertexes.Bytes()...))
}

const fileName = "clout.yaml"

func (w *writer) encode(out *bytes.Buffer, v value.Value, indent string) {
	if err := export.Encode(out, export.Speller{}.Node(v), indent); err != nil {
		w.Fail(export.Place{Name: fileName}, "%v", err)
	}
}

func (w *writer) id(kind, name string) string {
	if key := kind + " " + name; w.ids[key] == "" {
		w.ids[key] = "_" + strconv.Itoa(len(w.ids)+1)
	}
	return w.ids[kind+" "+name]
}

func element(kind string, properties value.Value) value.Value {
	return export.Map("metadata", export.Map("puccini", export.Map("kind", kind, "version", "1.0")), "properties", properties)
}

func (w *writer) vertex(kind, name string, properties value.Value, edges []value.Value) {
	w.encode(&w.vertexes, export.Map(w.id(kind, name), element(kind, properties).With("edgesOut", value.List(edges...))), "  ")
}

func (w *writer) edge(kind string, properties value.Value, targetKind, target string) value.Value {
	return element(kind, properties).With("targetID", value.String(w.id(targetKind, target)))
}

func (w *writer) toNodes(kind string, nodes []*graph.Node) (edges []value.Value) {
	for _, n := range nodes {
		edges = append(edges, w.edge(kind, value.Map(), "NodeTemplate", n.ID))
	}
	return edges
}

func (w *writer) node(n *graph.Node) {
	at := export.At(&n.Entity)
	capabilities, artifacts := value.Map(), value.Map()
	for _, c := range n.Capabilities() {
		capabilities = capabilities.With(c.Name, w.values(&c.Entity))
	}
	for _, a := range n.Artifacts() {
		artifacts = artifacts.With(a.Name, export.Map("types", ancestry(a.Type), "filename", w.file(at, a), "sourcePath", w.location(at, a), "targetPath", a.DeployPath,
			"version", a.Version.Text(), "checksum", a.Checksum.Text(), "checksumAlgorithm", a.Algorithm, "properties", w.each(at, w.Hide(a.Properties, n.ID+"."+a.Name))))
	}
	var edges, requirements, directives []value.Value
	for _, r := range n.Relationships {
		edges = append(edges, w.edge("Relationship", w.entity(&r.Entity, r.Requirement).With("capability", value.String(r.Capability.Name)), "NodeTemplate", r.Target.ID))
	}
	for _, d := range w.Deferred(n) { // as in Puccini, what is not resolved is a requirement without an edge
		if d.Requirement != "" && d.Otherwise == "" {
			requirements = append(requirements, export.Map("name", d.Requirement, "nodeTypeName", d.Type, "capabilityTypeName", d.Capability, "optional", value.Bool(d.Optional)))
		}
	}
	if n.Directive != "create" && n.Directive != "" {
		directives = append(directives, value.String(n.Directive))
	}
	properties := w.entity(&n.Entity, n.ID).With("nodeIndex", value.Int(int64(max(n.Index, 0)))).With("directives", value.List(directives...))
	w.vertex("NodeTemplate", n.ID, properties.With("capabilities", capabilities).With("artifacts", artifacts).With("requirements", value.List(requirements...)), edges)
}

func (w *writer) file(at export.Place, a *graph.Artifact) string {
	if a.File.HasSecret() || a.Checksum.HasSecret() || a.Version.HasSecret() {
		w.Fail(at, "the address, version or checksum of one of its artifacts is secret")
	}
	w.Known(at, value.List(a.File, a.Checksum, a.Version))
	return a.File.Text()
}

func (w *writer) location(at export.Place, a *graph.Artifact) string {
	if written := w.file(at, a); a.Location == "" {
		return written
	}
	return a.Location
}

func (w *writer) entity(e *graph.Entity, name string) value.Value {
	header := &model.Header{}
	if e.Decl() != nil {
		header = &e.Decl().Header
	}
	entity := export.Map("name", name, "description", header.Description, "metadata", metadata(header))
	for key, v := range w.values(e).Entries() {
		entity = entity.With(key, v)
	}
	interfaces := value.Map()
	for _, i := range e.Interfaces() {
		operations := value.Map()
		for _, op := range i.Type.Operations.Items() {
			operations = operations.With(op.Name, w.operation(e, i, op))
		}
		notifications := value.Map()
		for _, op := range i.Type.Notifications.Items() {
			notifications = notifications.With(op.Name, w.operation(e, i, op))
		}
		interfaces = interfaces.With(i.Name, export.Map("types", ancestry(i.Type), "inputs", value.Map(), "operations", operations, "notifications", notifications))
	}
	return entity.With("interfaces", interfaces)
}

func (w *writer) values(e *graph.Entity) value.Value {
	attributes := value.Map()
	for name := range e.Type.Attributes.Names() {
		v := w.Attribute(e, name)
		if from, _ := export.SourceOf(v).(export.Attribute); v.IsAbsent() || from == (export.Attribute{Entity: e, Name: name}) {
			v = value.Null()
		}
		attributes = attributes.With(name, v)
	}
	properties := export.Each(w.Properties(e), func(_ string, v value.Value) value.Value {
		if v.Kind() == value.UnknownKind && v.Term() == nil { // only the inventory has it
			return value.Null()
		}
		return v
	})
	return export.Map("types", ancestry(e.Type), "properties", w.each(export.At(e), properties), "attributes", w.each(export.At(e), attributes))
}

func (w *writer) operation(e *graph.Entity, i *types.Interface, op *types.Operation) value.Value {
	at, outputs := export.At(e), value.Map()
	for _, p := range op.Outputs.Items() {
		if p.Mapping != nil {
			outputs = outputs.With(p.Name, w.expr(at, p.Mapping))
		}
	}
	implementation, inputs, timeout := "", value.Map(), int64(-1)
	var dependencies []value.Value
	if call := e.Call(i.Name, op.Name); call != nil {
		implementation, inputs = w.location(at, call.Primary), w.each(at, w.Hide(call.Inputs, e.ID+"."+op.Name))
		for _, dependency := range call.Dependencies {
			dependencies = append(dependencies, value.String(w.location(at, dependency)))
		}
		if call.Timeout > 0 {
			timeout = call.Timeout
		}
	}
	return export.Map("description", op.Description, "implementation", implementation, "dependencies", value.List(dependencies...),
		"inputs", inputs, "outputs", outputs, "timeout", value.Int(timeout))
}

func ancestry(t *types.Type) value.Value {
	all := value.Map()
	for a := range t.Ancestry() {
		entry := export.Map("description", export.Some(value.String(a.Decl.Description)), "metadata", export.Some(metadata(&a.Decl.Header)))
		if a.Parent != nil {
			entry = entry.With("parent", value.String(a.Parent.Name))
		}
		if a.Name != "" {
			all = all.With(a.Name, entry)
		}
	}
	return all
}

func metadata(h *model.Header) value.Value {
	if v := value.FromSyntax(h.Metadata); h.Metadata != nil && v.Kind() == value.MapKind {
		return v
	}
	return value.Map()
}
