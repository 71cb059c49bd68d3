package tosca

import (
	_ "embed"
	"slices"
	"strings"

	"libretto/core/export"
	"libretto/core/export/operations"
	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/plan"
	"libretto/core/types"
	"libretto/core/value"
)

//go:embed exported.py
var wrapper []byte

const wrapperFile, wrapperNeeds = "runner/exported.py", "runner/scripts.py"

func (w *writer) addWrapper() {
	w.Add(wrapperFile, wrapper)
	w.Add(wrapperNeeds, operations.RunnerFile(wrapperNeeds))
}

// interfaces gives the operations that are implemented, and the notifications that set something.
func (w *writer) interfaces(e *graph.Entity) value.Value {
	all := value.Map()
	for _, i := range e.Interfaces() {
		operations, notifications := value.Map(), value.Map()
		for _, op := range i.Type.Operations.Items() {
			if c := e.Call(i.Name, op.Name); c != nil {
				operations = operations.With(op.Name, w.operation(e, i, op, c))
			}
		}
		for _, op := range i.Type.Notifications.Items() {
			notifications = notifications.With(op.Name, export.Some(export.Map("outputs", w.mappings(e, i, op, nil))))
		}
		if w.types.addInterface(e.Type, i); operations.Len()+notifications.Len() > 0 {
			all = all.With(i.Name, export.Map("operations", export.Some(operations), "notifications", export.Some(notifications)))
		}
	}
	return export.Some(all)
}

func (w *writer) operation(e *graph.Entity, i *types.Interface, op *types.Operation, c *graph.Call) value.Value {
	at := export.At(e)
	if c.Host != "" && c.Host != "HOST" {
		w.Fail(at, "its operation %s has the operation_host %s, which TOSCA 2.0 lacks", op.Name, c.Host)
	}
	inputs := value.Map()
	for name, v := range c.Inputs.Entries() {
		if v = w.value(at, w.Hide(v, e.ID+"."+op.Name+"."+name)); v.Kind() == value.MapKind && !isCall(v) || v.Kind() == value.NullKind {
			v = export.Map("value", v) // alone, a map could be read as a definition
		}
		inputs = inputs.With(name, v)
	}
	artifacts := []value.Value{w.implementing(at, c.Primary)}
	for _, dependency := range c.Dependencies {
		artifacts = append(artifacts, w.implementing(at, dependency))
	}
	outputs := w.mappings(e, i, op, c.Outputs)
	if handler := w.handler(c); c.Dialect.ExportsOutputs && outputs.Len() > 0 && (handler == "bash" || handler == "python") {
		inputs = inputs.With("EXPORTED", list(append([]string{handler, relocate(c.Primary.Location)}, slices.Collect(outputs.Keys())...)...))
		w.wraps, artifacts = true, append(list(wrapperFile, wrapperNeeds).Items(), artifacts...)
	}
	implementation := export.Map("primary", artifacts[0], "dependencies", export.Some(value.List(artifacts[1:]...)))
	if c.Timeout > 0 {
		implementation = implementation.With("timeout", value.Int(c.Timeout))
	}
	if implementation.Len() == 1 && artifacts[0].Kind() == value.StringKind {
		implementation = artifacts[0]
	}
	return export.Map("implementation", implementation, "inputs", export.Some(inputs), "outputs", outputs)
}

func isCall(v value.Value) bool {
	for key := range v.Keys() {
		return strings.HasPrefix(key, "$") && !strings.HasPrefix(key, "$$")
	}
	return false
}

func (w *writer) handler(c *graph.Call) string {
	if !c.Dialect.ExportsOutputs || len(c.Outputs) == 0 {
		return ""
	}
	primary := plan.Artifact{Extensions: []string{c.Primary.Location[strings.LastIndexByte(c.Primary.Location, '.')+1:]}}
	if t := c.Primary.Type; t != nil {
		primary.Types, primary.Extensions = t.Names(), append(primary.Extensions, t.FileExt...)
	}
	name, _ := w.Handlers.Of(&plan.Call{Primary: primary}) // with no handler, there is no convention to keep
	return name
}

// mappings says where the outputs of an operation go: those that it maps, and those that get_operation_output reads.
func (w *writer) mappings(e *graph.Entity, i *types.Interface, op *types.Operation, wanted []graph.Output) value.Value {
	names := slices.Collect(op.Outputs.Names())
	for _, output := range wanted {
		names = append(names, output.Name)
	}
	mappings := value.Map()
	for _, name := range names {
		changes, _ := e.Deliver(i.Name, op.Name, export.Map(name, value.Unknown(nil)))
		declared := op.Outputs.Get(name)
		isMapped := declared != nil && declared.Mapping != nil
		if changes = slices.DeleteFunc(changes, func(c graph.Change) bool { return !isMapped && c.Name == name }); len(changes) > 1 {
			w.Fail(export.At(e), "output %q of its operation %s goes to more than one place", name, op.Name)
		}
		for _, change := range changes {
			to := change.Entity
			if change.Capability != "" {
				to = &to.Owner().Capability(change.Capability).Entity
			}
			path := w.path(to)
			if to == e {
				path = list("SELF").Items()
			} else if to.Owner() != nil && &to.Owner().Entity == e {
				path = append(list("SELF").Items(), path[1:]...)
			}
			path = append(path, value.String(w.attributeName(to, change.Name)))
			if isMapped { // the rest leads into the attribute
				at := slices.IndexFunc(declared.Mapping.Args[1:], func(step *model.Expr) bool { return step.Word() == change.Name })
				for _, step := range declared.Mapping.Args[at+2:] {
					path = append(path, w.expr(step))
				}
			}
			mappings = mappings.With(name, value.List(path...))
		}
	}
	return export.Some(mappings)
}

// implementing gives an artifact of an operation: a file, or a definition.
func (w *writer) implementing(at export.Place, a *graph.Artifact) value.Value {
	definition := w.artifact(at, a)
	if a.Type == nil && definition.Len() == 2 && definition.Get("file").Kind() == value.StringKind {
		return definition.Get("file")
	}
	return definition
}

func (w *writer) artifact(at export.Place, a *graph.Artifact) value.Value {
	var definition value.Value
	if a.Type != nil {
		definition = export.Map("type", w.types.add(a.Type))
	} else {
		definition = export.Map("type", w.types.addOwn(model.ArtifactKind, "AnyFile", "A file whose extension says what it is."))
	}
	file := a.File
	switch {
	case file.HasSecret() && a.Repository != "":
		w.Fail(at, "the address of one of its artifacts is secret")
	case file.HasSecret() || !file.IsKnown():
	case a.Repository != "" && (a.Missing || export.IsElsewhere(a.Location)):
		definition = definition.With("repository", value.String(a.Repository))
		w.repositories = w.repositories.With(a.Repository, export.Map("url", strings.TrimSuffix(a.Location, strings.TrimPrefix(file.Str(), "/"))))
	case a.Missing:
	case export.IsElsewhere(a.Location) || relocate(a.Location) != export.Inside(a.Location):
		file = value.String(a.Location)
	default:
		file = value.String(export.Inside(a.Location))
		w.Copy(at, a.Location, file.Str())
	}
	where := at.Name + " " + a.Name
	for key, v := range export.Map("file", file, "artifact_version", a.Version, "checksum", a.Checksum, "checksum_algorithm", text(a.Algorithm), "properties", export.Some(a.Properties)).Entries() {
		definition = definition.With(key, w.value(at, w.Hide(v, where+" "+key)))
	}
	if a.DeployPath != "" { // TOSCA 2.0 has no keyname for it
		definition = definition.With("metadata", export.Map("deploy_path", a.DeployPath))
	}
	return definition
}
