package plan

import (
	"slices"

	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// structured reads metadata that is text as YAML, since TOSCA 1.x allows only text there.
func structured(v value.Value) value.Value {
	if v.Kind() == value.StringKind {
		if parsed, err := value.Parse(v.Str()); err == nil {
			return parsed
		}
	}
	return v
}

// meta gives an entry of the metadata of a node's template, or else of its type.
func meta(n *graph.Node, key string) value.Value {
	if n.Template == nil {
		return value.Value{}
	}
	if v := n.Template.Decl.Meta(key); !v.IsAbsent() {
		return structured(v)
	}
	return structured(n.Type.Meta(key))
}

func flag(n *graph.Node, key string) bool { return meta(n, key).Bool() }

// convergeTogether reports whether two nodes lie on one platform that needs no order.
func convergeTogether(a, b *graph.Node) bool {
	platform := meta(a, "converges").Str()
	return platform != "" && platform != "false" && platform == meta(b, "converges").Str()
}

const (
	defaultRetries = 3
	maxRetries     = 100
)

// retries gives how often an operation is repeated after a failure.
func (s *subject) retries(op Operation, name string) int {
	get := func(key string) value.Value { return meta(s.node, key) }
	if s.link != nil {
		get = func(key string) value.Value { return structured(s.link.Type.Meta(key)) }
	}
	repeatable := get("repeatable")
	names := func(v value.Value) bool { return v.Str() == name || v.Str() == string(op) }
	if !repeatable.Bool() && !names(repeatable) && !slices.ContainsFunc(repeatable.Items(), names) {
		return 0
	}
	if retries := get("retries"); retries.Kind() == value.IntKind {
		return int(min(max(retries.Int(), 0), maxRetries))
	}
	return defaultRetries
}

// roleOf gives the place in the lifecycle that an operation of an interface has, or "".
func roleOf(a Address, i *types.Interface, name string) Operation {
	of := model.NodeKind
	if !a.IsNode() {
		of = model.RelationshipKind
	}
	op := Operation(i.Role(of, name))
	if !lifecycleOf(a).has(op) {
		return ""
	}
	return op
}

func isImplemented(op *types.Operation) bool {
	return op != nil && op.Implementation != nil && op.Implementation.Primary != nil
}

// findOperations finds those of the lifecycle that are implemented.
func (s *subject) findOperations() {
	for _, i := range s.entity.Interfaces() {
		for _, defined := range i.Type.Operations.Items() {
			if !isImplemented(defined) {
				continue
			}
			if op := roleOf(s.Address, i, defined.Name); op != "" {
				if s.operations == nil {
					s.operations = map[Operation]operationName{}
				}
				s.operations[op] = operationName{i.Name, defined.Name}
			}
		}
	}
}

// flowsOf gives the workflows to which the lifecycle of a substituted node is mapped.
func flowsOf(n *graph.Node) (flows map[Operation]string) {
	if n.Substitute() == nil {
		return nil
	}
	for _, m := range n.Substitute().Substitution.Decl.Operations {
		i := n.Template.Interfaces.Get(m.Interface.Text)
		if i == nil {
			continue
		}
		if op := roleOf(node(n.ID), i, m.Operation.Text); op != "" {
			if flows == nil {
				flows = map[Operation]string{}
			}
			flows[op] = m.Workflow.Text
		}
	}
	return flows
}
