package graph

import (
	"slices"

	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/source"
	"libretto/core/types"
	"libretto/core/value"
)

// A sink is a place to which an output of an operation goes.
type sink struct {
	output           string
	entity           *Entity
	name             string
	path             []value.Value // into the attribute
	schema, declared *types.Schema // of the place, and of the output
	span             source.Span
	implied          bool // nothing declares the output, so it may well not come
}

func (e *Entity) sinks(i *types.Interface, op *types.Operation) []sink {
	var all []sink
	env := e.scope.env(e)
	env.Diags = &diag.Collector{} // the checker has reported what is wrong with a mapping
	for _, output := range op.Outputs.Items() {
		if output.Mapping == nil {
			continue
		}
		for _, end := range env.Follow(output.Mapping, eval.Attribute).Ends {
			target, made := end.Entity.(view)
			if !made {
				continue
			}
			to := sink{output: output.Name, entity: target.Entity, name: end.Rest[0].Word(), declared: output.Schema, span: output.Mapping.Span()}
			to.schema = target.Type.Attribute(to.name).Schema
			for _, step := range end.Rest[1:] {
				to.path = append(to.path, env.Eval(step))
			}
			all = append(all, to)
		}
	}
	for _, read := range e.outputReads(i.Name, op.Name) {
		name := read.Args[3].Word()
		all = append(all, sink{output: name, entity: e, name: eval.OutputName(i.Name, op.Name, name), span: read.Span()})
	}
	for _, p := range slices.Concat(e.unmapped(op), e.unmappedProperties(op)) {
		if !slices.ContainsFunc(all, func(s sink) bool { return s.output == p.Name && s.declared != nil || s.entity == e && s.name == p.Name }) {
			all = append(all, sink{output: p.Name, entity: e, name: p.Name, schema: p.Schema, declared: p.Schema, span: op.Implementation.Span, implied: true})
		}
	}
	return all
}

func (s sink) wantsText() bool { return len(s.path) == 0 && s.schema.ValueKind() == value.StringKind }

func (s sink) change(v value.Value) Change {
	if c := s.entity.capability; c != nil {
		return Change{&c.Node.Entity, c.Name, s.name, v}
	}
	return Change{s.entity, "", s.name, v}
}

// Expect makes all that an operation's outputs go to unknown, until it is recorded again.
func (e *Entity) Expect(iface, operation string) {
	if i, op := e.operation(iface, operation); op != nil {
		for _, sink := range e.sinks(i, op) {
			if !sink.implied {
				sink.entity.state().recorded[sink.name] = sink.schema.Unknown()
			}
		}
	}
}

// Deliver checks the outputs of an operation or notification, and gives the changes that they make.
// It does not record them. An output that nothing is mapped to is ignored.
func (e *Entity) Deliver(iface, operation string, outputs value.Value) ([]Change, diag.List) {
	i, op := e.operation(iface, operation)
	if op == nil {
		return nil, nil
	}
	var filled []sink
	var changes []Change
	problems := e.scope.g.collect(func() {
		for _, to := range e.sinks(i, op) {
			v := outputs.Get(to.output)
			if v.IsAbsent() {
				continue
			}
			if kind := v.Kind(); (kind == value.MapKind || kind == value.ListKind) && to.wantsText() && e.isPlaybook(op) {
				v = value.String(string(v.Reveal().AppendJSON(nil))).SecretIf(v.HasSecret()) // Ansible decodes text that looks like JSON
			}
			v = to.conform(v, to.declared)
			at := slices.IndexFunc(filled, func(other sink) bool { return other.entity == to.entity && other.name == to.name })
			if at < 0 {
				at, filled, changes = len(filled), append(filled, to), append(changes, to.change(to.entity.Attribute(to.name)))
			}
			changes[at].Value = withPart(changes[at].Value, to.path, v)
		}
		for at, to := range filled { // several outputs may each have given a part
			changes[at].Value = to.conform(changes[at].Value, to.schema)
		}
	})
	if problems.HasErrors() {
		return nil, problems
	}
	return changes, nil
}

// conform holds an output to a schema. Scripts often give only text, which is then read as YAML.
func (s sink) conform(v value.Value, schema *types.Schema) value.Value {
	if kind := schema.ValueKind(); v.Kind() == value.StringKind && (kind < value.StringKind || kind == value.ListKind || kind == value.MapKind) {
		if parsed, err := value.Parse(v.Str()); err == nil {
			v = parsed.SecretIf(v.IsSecret())
		}
	}
	v, problems := s.entity.scope.env(s.entity).Conform(v, schema, eval.Computed|eval.Legacy)
	if problem := fatal(problems); problem != nil {
		s.entity.scope.g.diags.Add(problem.Code, s.span, "%s %s", eval.Subject{What: "output", Name: s.output}.Describe(*problem), problem.Text).
			See(problem.Rule, "the rule is here")
	}
	return v
}

// withPart gives a value in which the part at a path is replaced. An index at the end of a list adds to it.
func withPart(whole value.Value, path []value.Value, part value.Value) value.Value {
	if len(path) == 0 {
		return part
	}
	if step := path[0]; step.Kind() != value.IntKind {
		return whole.With(step.Str(), withPart(whole.Get(step.Str()), path[1:], part))
	}
	items, at := slices.Clone(whole.Items()), int(path[0].Int())
	if at < 0 || at >= len(items) {
		at, items = len(items), append(items, value.Value{})
	}
	items[at] = withPart(items[at], path[1:], part)
	return value.List(items...)
}

// HasSecretOutputs reports whether an output of an operation, implemented or not, becomes a secret.
func (e *Entity) HasSecretOutputs(iface, operation string) bool {
	return slices.ContainsFunc(e.sinks(e.operation(iface, operation)), func(s sink) bool { return s.schema.Secret() || s.declared.Secret() })
}
