package graph

import (
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// liveState is what a deployment has told the graph about an entity.
type liveState struct {
	recorded map[string]value.Value // unknown where an operation is expected to give a new value
	settled  bool
}

func (e *Entity) state() *liveState {
	if e.live == nil {
		e.live = &liveState{recorded: map[string]value.Value{}}
	}
	e.scope.g.epoch++
	return e.live
}

// Settle says that the entity's operations have run, as far as they are going to for now. Its
// attributes, and those of its capabilities, stop being unknown: without a record, each has its
// initial value or none.
func (e *Entity) Settle() { e.state().settled = true }

// Reset drops all that was recorded of the entity and its capabilities, and unsettles it.
func (e *Entity) Reset() {
	e.scope.g.epoch++
	if e.live = nil; e.kind == model.NodeKind {
		for _, c := range e.node.capabilities {
			if c != nil {
				c.live = nil
			}
		}
	}
}

// A Change is a new value of an attribute.
type Change struct {
	Entity     *Entity // a node or relationship
	Capability string  // of the node, if the attribute is a capability's
	// Name is that of the attribute or, for an output that get_operation_output reads, INTERFACE.OPERATION.OUTPUT.
	Name  string
	Value value.Value
}

// Record puts an attribute into the graph, and all that is computed from it follows. The value may
// be as it was stored, in JSON's kinds. What the type no longer has, or no longer allows, is ignored.
func (g *Graph) Record(change Change) {
	e, v := change.Entity, change.Value
	if change.Capability != "" {
		capability := e.node.Capability(change.Capability)
		if capability == nil {
			return
		}
		e = &capability.Entity
	}
	if p := e.Type.Attribute(change.Name); p != nil {
		converted, problems := e.scope.env(e).Convert(v, p.Schema, eval.Computed|eval.Legacy)
		if v = converted; fatal(problems) != nil {
			return
		}
	}
	e.state().recorded[change.Name] = v
}

func fatal(problems []eval.Problem) *eval.Problem {
	for i := range problems {
		if problems[i].Fatal() {
			return &problems[i]
		}
	}
	return nil
}

// attribute gives an attribute that the entity's type has, or the reflection of a property.
func (e *Entity) attribute(name string) value.Value {
	p := e.Type.Attribute(name)
	if v, borrowed := e.borrowedValue(p, eval.Attribute); borrowed {
		return v
	}
	if v, mapped := e.substitutedAttribute(p); mapped {
		return v
	}
	e.scope.g.note(anyAttribute)
	if e.live != nil {
		if _, recorded := e.live.recorded[name]; recorded {
			return e.runtimeValue(name, p.Schema, false)
		}
	}
	initial := e.initialValue(p)
	isProperty := !e.Type.Attributes.Has(name)
	if !e.scope.g.mapsTo(e, name) && name != "state" && (!initial.IsAbsent() || isProperty) {
		return initial
	}
	if v := e.runtimeValue(name, p.Schema, !e.isSettled()); !v.IsAbsent() {
		return v.SecretIf(initial.HasSecret())
	}
	return initial
}

func (e *Entity) isSettled() bool {
	if e.capability != nil {
		e = &e.node.Entity
	}
	return e.live != nil && e.live.settled
}

// runtimeValue gives what is recorded under a name, and notes that it comes from running the node.
func (e *Entity) runtimeValue(name string, schema *types.Schema, awaited bool) value.Value {
	e.scope.g.note(&trace{node: e.node, volatile: true})
	if e.live != nil {
		if v, recorded := e.live.recorded[name]; recorded {
			return v
		}
	}
	if awaited && !e.isSettled() {
		return schema.Unknown()
	}
	return value.Value{}
}

func (e *Entity) initialValue(p *types.Property) value.Value {
	properties, attributes := &e.Type.Properties, &e.Type.Attributes
	if i := attributes.Index(p.Name); i >= 0 && e.values.Attributes[i] != nil {
		return e.settingValue(properties.Len()+i, p, e.values.Attributes[i], "attribute")
	}
	if setting := e.values.Reflected[p.Name]; setting != nil {
		return e.settingValue(properties.Len()+attributes.Len()+properties.Index(p.Name), p, setting, "attribute")
	}
	switch {
	case properties.Has(p.Name):
		return e.property(p.Name).SecretIf(p.Schema.Secret())
	case p.Name == "tosca_id" && !e.scope.g.outline:
		return value.String(e.ID)
	case p.Name == "tosca_name" && e.template != nil:
		return value.String(e.template.Name)
	}
	return value.Value{}
}
