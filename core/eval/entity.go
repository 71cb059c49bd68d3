package eval

import (
	"fmt"

	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// An Entity is a node, relationship, capability, group or policy, as a path sees it.
type Entity interface {
	// Outline says what is known of it from types alone.
	Outline() Outline
	// Related takes one step. It gives one of the entities there, and how many there are.
	// The entity is nil if there is none at index; if the count is Open it stands for all of them.
	Related(step Step, name string, index int) (e Entity, count int)
	// Value gives a property or attribute that its type has, or another Member.
	Value(member Member, name string) value.Value
}

// Open is the count of entities where that is not known yet.
const Open = -1

// A Step leads from one entity to others.
type Step uint8

// The steps.
const (
	ToCapability   Step = iota // from a node by name, or from a relationship
	ToRelationship             // from a node by requirement, or from a capability to those that arrive
	ToSource
	ToTarget
	ToHost
)

// A Member is a kind of value that an entity has.
type Member uint8

// The members.
const (
	Property Member = iota
	Attribute
	Available         // what is left of a capability's property after allocations
	Artifact          // its location
	OperationOutput   // named INTERFACE.OPERATION.OUTPUT
	NodeIndex         // has no name
	RelationshipIndex // has no name
)

// An Outline is an Entity of which only types are known. Its values are typed unknowns.
type Outline struct {
	Kind  model.Kind
	Name  string      // of its template, if it has one
	Type  *types.Type // nil if unknown
	Exact bool        // it is of Type itself, and not perhaps of a type derived from it
	Made  bool        // it is a representation, not just a template or a type

	// For a relationship: its requirement, and the types at its ends, each nil if unknown.
	Requirement                string
	Source, Target, Capability *types.Type
}

// OutlineOf describes the relationships that a requirement of a node type makes.
func OutlineOf(source *types.Type, r *types.Requirement) Outline {
	o := Outline{Kind: model.RelationshipKind, Name: r.Name, Requirement: r.Name, Type: r.Relationship, Source: source, Target: r.Node, Capability: r.Capability}
	if o.Type.Name == "" {
		o.Type = nil
	}
	return o
}

func (o Outline) String() string {
	what := [...]string{model.CapabilityKind: "capability", model.RelationshipKind: "relationship", model.NodeKind: "node",
		model.GroupKind: "group", model.PolicyKind: "policy"}[o.Kind]
	switch {
	case o.Type == nil:
		return "the " + what
	case o.Name == "":
		return fmt.Sprintf("%s %q", o.Kind, o.Type.Name)
	}
	return fmt.Sprintf("%s %q of type %s", what, o.Name, o.Type.Name)
}

// Outline implements Entity.
func (o Outline) Outline() Outline { return o }

// Related implements Entity.
func (o Outline) Related(step Step, name string, _ int) (Entity, int) {
	switch {
	case step == ToSource:
		return Outline{Kind: model.NodeKind, Type: o.Source}, 1
	case step == ToTarget:
		return Outline{Kind: model.NodeKind, Type: o.Target}, 1
	case step == ToHost:
		return Outline{Kind: model.NodeKind}, 1
	case step == ToCapability && o.Kind == model.RelationshipKind:
		return Outline{Kind: model.CapabilityKind, Type: o.Capability}, 1
	case step == ToCapability && o.Type != nil && o.Type.Capabilities.Has(name):
		return Outline{Kind: model.CapabilityKind, Name: name, Type: o.Type.Capabilities.Get(name).Type, Exact: o.Exact}, 1
	case step == ToCapability:
		return Outline{Kind: model.CapabilityKind}, 1
	case o.Kind == model.NodeKind && o.Type != nil && o.Type.Requirements.Has(name):
		return OutlineOf(o.Type, o.Type.Requirements.Get(name)), Open
	}
	return Outline{Kind: model.RelationshipKind}, Open
}

// Value implements Entity.
func (o Outline) Value(member Member, name string) value.Value {
	switch member {
	case Property, Available:
		return o.Type.Properties.Get(name).Schema.Unknown()
	case Attribute:
		return o.Type.Attribute(name).Schema.Unknown()
	case Artifact:
		return value.Unknown(value.StringKind)
	case NodeIndex, RelationshipIndex:
		return value.Unknown(value.IntKind)
	}
	return value.Unknown(nil)
}
