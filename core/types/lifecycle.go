package types

import (
	"slices"
	"strings"

	"libretto/core/model"
	"libretto/core/value"
)

// Role gives the name in the lifecycle of an operation of a node's or a relationship's interface, or ""
// if this is not the interface of the lifecycle. The metadata "lifecycle" may map the names.
func (i *Interface) Role(of model.Kind, operation string) string {
	usual, typeNames := "Standard", []string{"tosca.interfaces.node.lifecycle.Standard", "Lifecycle.Standard"}
	if of == model.RelationshipKind {
		usual, typeNames = "Configure", []string{"tosca.interfaces.relationship.Configure", "Relationship.Configure"}
	}
	mapping, role := i.Type.Meta("lifecycle"), ""
	if mapping.Kind() == value.StringKind { // 1.x has only text in metadata
		mapping, _ = value.Parse(mapping.Str())
	}
	for name, mapped := range mapping.Entries() {
		if mapped.Str() == operation {
			role = name
		}
	}
	if mapping.Kind() != value.MapKind && (strings.EqualFold(i.Name, usual) || slices.ContainsFunc(typeNames, i.Type.IsNamed)) {
		role = operation
	}
	return strings.ReplaceAll(role, "-", "_") // TOSCA 2.0's examples have dashes
}
