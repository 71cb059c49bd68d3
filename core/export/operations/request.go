package operations

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/plan"
	"libretto/core/value"
)

// Tofu is the handler of modules, which the runner lacks.
const Tofu = "opentofu"

// First is the Func of a term whose value is the first of its arguments that is neither null nor empty.
const First = "first"

// describe gives a step its request, and gives the outputs that stand for what it will give.
func (w *walker) describe(step *Step, task *plan.Task) value.Value {
	j, call := w.job, task.Call
	step.Request = export.Map("node", step.Node, "operation", step.Operation.Name())
	set := func(key string, v value.Value) { step.Request = step.Request.With(key, export.Some(v)) }
	if !step.IsNode() {
		set("relationship", value.String(step.String()))
	}
	if call.IsEmpty() {
		set("host", w.hosts[step.Address]) // that is where its scripts have left things
		return value.Map()
	}
	handler, err := j.Handlers.Of(call)
	if err != nil {
		j.Fail(step.Place, "its operation %s cannot be run: %v", step.Operation, err)
		return value.Map()
	}
	inputs := j.Hide(call.Inputs.Value, step.String()+"."+step.Operation.Name())
	given := value.Map() // the outputs that are known already
	switch handler {
	case "bash", "python", "ansible":
		if set("host", w.address(step, call)); handler != "ansible" && call.Machine != "" {
			w.hosts[step.Address] = step.Request.Get("host")
		}
	case "password", "keypair", Tofu:
	case "files":
		if step.Operation.Removes() {
			return given
		}
		inputs = j.Rendered(step.Place, step.Node, call.Primary.Location, inputs).With("private", inputs.Get("private"))
		given = export.Map("path", inputs.Get("path"))
	case "certificate":
		if step.Operation.Removes() {
			return given
		}
		given = w.certificatePaths(step, inputs)
		inputs = given.With("host_name", inputs.Get("host_name")).With("valid_days", inputs.Get("valid_days"))
	default:
		j.Fail(step.Place, "its operations need Libretto's plugin %q; a mapping can stand in for them", handler)
		return given
	}
	set("handler", value.String(handler))
	if handler != "files" {
		w.addArtifacts(step, call, task.Record.Spec.Artifacts, set)
	}
	outputs, kinds := w.outputs(step, call, given)
	set("inputs", inputs)
	set("outputs", kinds)
	if call.Legacy && kinds.Len() > 0 && handler != "ansible" {
		set("exported", value.Bool(true))
	}
	if call.Timeout > 0 {
		set("timeout", value.Int(call.Timeout))
	}
	if call.Retries > 0 {
		set("retries", value.Int(int64(call.Retries)))
	}
	if step.Secret = step.Request.HasSecret() || call.SecretOutputs; step.Secret {
		set("secret", value.Bool(true))
	}
	return outputs
}

func (w *walker) certificatePaths(step *Step, inputs value.Value) value.Value {
	where := export.Map("folder", inputs.Get("folder"), "name", inputs.Get("name"))
	if !w.job.Known(step.Place, where) {
		return value.Map()
	}
	place, err := w.job.Handlers.Place(step.Node, where)
	if err != nil {
		w.job.Fail(step.Place, "%v", err)
	}
	return export.Map("certificate_path", place+".crt", "key_path", place+".key")
}

// address gives that of the machine on which a call runs, or nothing.
func (w *walker) address(step *Step, call *plan.Call) value.Value {
	if call.Machine == "" {
		return value.Value{}
	}
	if call.Address.IsAbsent() {
		w.job.Fail(step.Place, "its host %q has no address", call.Machine)
	}
	// The plan takes the address that is there now, but an operation may give either.
	var candidates []value.Value
	for _, name := range []string{"public_address", "private_address"} {
		if v := export.Some(w.job.Attribute(&w.job.Graph.Node(call.Machine).Entity, name)); !v.IsAbsent() {
			candidates = append(candidates, v)
		}
	}
	if len(candidates) < 2 || candidates[0].IsKnown() {
		return value.List(candidates...).At(0)
	}
	return value.Unknown(value.StringKind).From(First, candidates...).SecretIf(call.Address.HasSecret())
}

// addArtifacts copies an operation's files and its node's into the export. Downloads are left to the runner.
func (w *walker) addArtifacts(step *Step, call *plan.Call, own []plan.Artifact, set func(string, value.Value)) {
	var paths []value.Value
	downloads := value.Map()
	for i, a := range slices.Concat([]plan.Artifact{call.Primary}, call.Dependencies, own) {
		inside := export.Inside(a.Location)
		switch isOwn := i > len(call.Dependencies); {
		case isOwn && export.IsElsewhere(a.Location):
			continue
		case a.Secret:
			w.job.Fail(step.Place, "the address of one of its artifacts is secret")
		case a.Location == "":
			w.job.Fail(step.Place, "the file of one of its artifacts is missing, or not known yet")
		case export.IsElsewhere(a.Location):
			downloads = downloads.With(inside, export.Map("url", a.Location, "checksum", a.Checksum, "algorithm", a.Algorithm))
		default:
			w.job.Copy(step.Place, a.Location, path.Join(export.Artifacts, inside))
		}
		if !slices.ContainsFunc(paths, func(v value.Value) bool { return v.Str() == inside }) {
			paths = append(paths, value.String(inside))
		}
	}
	set("artifact", paths[0])
	set("artifacts", value.List(paths[1:]...))
	set("downloads", downloads)
}

// outputs gives the values that stand for a call's outputs, and for each whether it is "text", "data" or "any".
func (w *walker) outputs(step *Step, call *plan.Call, given value.Value) (outputs, kinds value.Value) {
	outputs, kinds = given, value.Map()
	for _, name := range call.Outputs {
		if !given.Get(name).IsAbsent() {
			continue
		}
		output, kind := Output{Step: step, Name: name}, "any"
		if change, found := w.changeBy(step, name); found {
			output.Otherwise = w.current(change)
			if expected := change.Value.Expected(); change.Value.Kind() != value.UnknownKind {
				output.Otherwise = value.Value{} // the output is only a part of the attribute
			} else if export.IsText(expected) {
				kind = "text"
			} else if expected != value.UnknownKind {
				kind = "data"
			}
		}
		outputs, kinds = outputs.With(name, value.Unknown(nil).As(&value.Term{Source: output})), kinds.With(name, value.String(kind))
	}
	return outputs, kinds
}

// changeBy finds the change that an output of a step makes. A profile may call the operation by another name.
func (w *walker) changeBy(step *Step, output string) (graph.Change, bool) {
	n := w.job.Graph.Node(step.Node)
	if n == nil {
		return graph.Change{}, false
	}
	e := cmp.Or(w.links[run{node: step.Node, requirement: step.Requirement, target: step.Target}], &n.Entity)
	byOperation := map[string]graph.Change{}
	for _, i := range e.Interfaces() {
		for name := range i.Type.Operations.Names() {
			if changes, _ := e.Deliver(i.Name, name, export.Map(output, value.Unknown(nil))); len(changes) > 0 {
				byOperation[name] = changes[0]
			}
		}
	}
	if change, found := byOperation[step.Operation.Name()]; found || len(byOperation) == 0 {
		return change, found
	}
	return byOperation[slices.Min(slices.Collect(maps.Keys(byOperation)))], true
}

func (w *walker) current(change graph.Change) value.Value {
	e := change.Entity
	if change.Capability != "" {
		e = &e.Owner().Capability(change.Capability).Entity
	}
	return w.job.Attribute(e, change.Name)
}
