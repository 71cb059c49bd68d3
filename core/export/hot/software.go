package hot

import (
	"maps"
	"slices"

	"libretto/core/eval"
	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/plan"
	"libretto/core/types"
	"libretto/core/value"
)

const (
	configType = "OS::Heat::SoftwareConfig"
	serverType = "OS::Nova::Server"
)

// A stage is a place in the lifecycle, with the action of a stack at which Heat runs it.
type stage struct {
	role     plan.Operation
	action   string
	onTarget bool
}

// Each stage waits for the one before it. Heat deletes in reverse, so stop runs before delete.
var stages = []stage{
	{plan.Create, "CREATE", false}, {plan.PreConfigureSource, "CREATE", false}, {plan.PreConfigureTarget, "CREATE", true},
	{plan.Configure, "CREATE", false}, {plan.PostConfigureSource, "CREATE", false}, {plan.PostConfigureTarget, "CREATE", true},
	{plan.Start, "CREATE", false}, {plan.AddTarget, "CREATE", false}, {plan.AddSource, "CREATE", true},
	{plan.Modify, "UPDATE", false}, {plan.TargetChanged, "UPDATE", false},
	{plan.Delete, "DELETE", false}, {plan.Stop, "DELETE", false}, {plan.RemoveSource, "DELETE", true}, {plan.RemoveTarget, "DELETE", false},
}

// An operation is one that has an implementation.
type operation struct {
	*types.Operation
	entity *graph.Entity
	iface  *types.Interface
	target *graph.Node // of a relationship
	stage  int         // -1 if it has none
}

func operationsOf(e *graph.Entity) (all []operation) {
	for _, i := range e.Interfaces() {
		for _, op := range i.Type.Operations.Items() {
			if op.Implementation != nil && op.Implementation.Primary != nil {
				role := plan.RoleOf(e, i, op.Name)
				all = append(all, operation{Operation: op, entity: e, iface: i, stage: slices.IndexFunc(stages, func(s stage) bool { return s.role == role })})
			}
		}
	}
	return all
}

// deploy makes a configuration and a deployment for each operation of a node and of its relationships.
func (w *writer) deploy(n *graph.Node) {
	own, all := w.parts[&n.Entity], operationsOf(&n.Entity)
	for _, r := range n.Relationships {
		for _, op := range operationsOf(&r.Entity) {
			if op.target = r.Target; !w.parts[&r.Entity].isLeftOut() {
				all = append(all, op)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b operation) int { return a.stage - b.stage })
	modifies := slices.ContainsFunc(all, func(op operation) bool { return op.stage >= 0 && stages[op.stage].role == plan.Modify })
	earlier := slices.Clone(own.resources)
	for _, op := range all {
		if op.stage < 0 {
			w.Omits(&n.Entity, op.Name, "nothing there runs its operation "+op.iface.Name+"."+op.Name)
			continue
		}
		actions := value.List(value.String(stages[op.stage].action))
		if stages[op.stage].action == "CREATE" && !modifies {
			actions = value.Value{} // so Heat runs it again when its inputs change
		}
		deployment := w.deployment(n, op, actions)
		deployment.after, earlier = earlier, []*resource{deployment}
	}
	w.refuseArtifacts(n)
}

func (w *writer) deployment(n *graph.Node, op operation, actions value.Value) *resource {
	own, at, call := w.parts[&n.Entity], export.At(&n.Entity), op.entity.Call(op.iface.Name, op.Name)
	for _, problem := range call.Problems {
		w.Fail(export.Place{Name: at.Name, Span: problem.Span}, "%s", problem.Message)
	}
	for _, p := range types.InputsOf(op.iface.Type, op.Operation).Items() {
		for e := range p.Given().Calls() {
			if e.Func == "get_artifact" {
				w.Fail(at, "its operation %s reads the path of an artifact, which Heat does not put on the machine", op.Name)
			}
		}
	}
	on := n
	if op.target != nil && (call.Host == "TARGET" || call.Host != "SOURCE" && stages[op.stage].onTarget) {
		on = op.target
	}
	servers := w.servers(on, map[*graph.Node]bool{})
	if len(servers) == 0 || call.Host == "ORCHESTRATOR" {
		w.Fail(at, "its operation %s does not run on a server, and Heat runs nothing elsewhere", op.Name)
	}
	name, inputs := w.parts[op.entity].name+"_"+export.Identifier(op.Name), w.Hide(call.Inputs, op.entity.ID+"."+op.Name)
	outputs := outputsOf(op, call)
	config := w.add(own, &resource{name: w.reserve(name + "_config"), place: at, kind: configType, body: func(s *speller) value.Value {
		return export.Map("properties", s.config(op.Name, call, inputs, slices.Compact(slices.Sorted(maps.Values(outputs)))))
	}})
	kind, key, target := "OS::Heat::SoftwareDeployment", "server", value.Map(servers...).At(0)
	if len(servers) > 1 {
		kind, key, target, outputs = kind+"Group", "servers", value.Map(servers...), nil
	}
	deployment := w.add(own, &resource{name: w.reserve(name + "_deploy"), place: at, kind: kind, body: func(s *speller) value.Value {
		given := inputs
		if groupOf(call.Primary) == scriptGroup {
			given = export.Each(inputs, func(_ string, v value.Value) value.Value { return s.text(v) })
		}
		return s.spell(export.Map("properties", export.Map("config", later(value.StringKind, reference{resource: config}), key, target,
			"actions", actions, "input_values", export.Some(given))))
	}})
	for attribute, output := range outputs {
		w.parts[op.entity].outputs[attribute] = later(value.UnknownKind, reference{resource: deployment, path: []value.Value{value.String(output)}})
	}
	return deployment
}

// servers gives the ids of the machines that a node is or runs on, by name.
func (w *writer) servers(n *graph.Node, seen map[*graph.Node]bool) (found []value.Entry) {
	if seen[n] {
		return nil
	}
	seen[n] = true
	if p := w.parts[&n.Entity]; p != nil && p.named[mainKey] != nil && p.named[mainKey].kind == serverType {
		return []value.Entry{{Key: p.name, Value: idOf(&n.Entity)}}
	}
	for _, r := range n.Relationships {
		if r.Type.Hosts() {
			found = append(found, w.servers(r.Target, seen)...)
		}
	}
	return found
}

// outputsOf gives the outputs of an operation, by the attributes of its own entity that they set.
func outputsOf(op operation, call *graph.Call) map[string]string {
	outputs := map[string]string{}
	for _, output := range op.Outputs.Items() {
		if path := output.Mapping; path != nil && len(path.Args) == 2 && path.Args[0].Word() == "SELF" {
			outputs[path.Args[1].Word()] = output.Name
		}
	}
	for _, output := range call.Outputs {
		if !op.Outputs.Has(output.Name) && groupOf(call.Primary) == scriptGroup {
			outputs[eval.OutputName(op.iface.Name, op.Name, output.Name)] = output.Name
		}
	}
	return outputs
}

// refuseArtifacts fails for those that are meant to be deployed, unless the mapping sees to their types.
func (w *writer) refuseArtifacts(n *graph.Node) {
	handled := w.parts[&n.Entity].mapping.Get("artifacts").Items()
	for _, a := range n.Artifacts() {
		is := func(name value.Value) bool { return a.Type != nil && a.Type.IsNamed(name.Str()) }
		if (a.DeployPath != "" || is(value.String("Deployment"))) && !slices.ContainsFunc(handled, is) {
			w.Fail(export.At(&n.Entity), "Heat does not deploy its artifact %q", a.Name)
		}
	}
}
