// Package types looks up the names in type definitions, and applies inheritance and refinement.
package types

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"libretto/core/load"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/value"
)

// A Type is a type of any kind, with all that it inherits. Where a definition refines the type that
// it names, as that of a capability may, it gets a Type of its own, which Is the named one.
type Type struct {
	Kind   model.Kind
	Name   string
	Parent *Type
	Decl   *model.Type // never nil; empty for a built-in data type
	Unit   *load.Unit  // nil for a built-in data type
	// Broken says that some of the type or of an ancestor is unreadable or unknown. That has been
	// reported, so nothing should be said of what the type lacks.
	Broken bool

	Properties   Table[*Property]
	Attributes   Table[*Property] // without those that reflect properties; see Attribute
	Capabilities Table[*Capability]
	Requirements Table[*Requirement]
	Interfaces   Table[*Interface]
	Artifacts    Table[*model.Artifact]

	Inputs        Table[*Property] // of an interface type
	Operations    Table[*Operation]
	Notifications Table[*Operation]

	Sources, Targets, ValidCapabilities, ValidRelationships, Members Restriction

	Schema  Schema // of a data type; its Type is this one
	FileExt []string

	data      dataFacts
	universe  *Universe // nil for a built-in data type, or a type known only by name
	identity  *Type     // the same for types that count as one
	depth     int
	inherited bool
	refined   []*model.Type // for the Type of a definition: what has been applied to the named type
}

// Is reports whether t is ancestor or derives from it. What is unknown or broken is compatible with
// everything, and the types of different programs are compared by name.
func (t *Type) Is(ancestor *Type) bool {
	if t == nil || ancestor == nil {
		return true
	}
	for a := t; a != nil; a = a.Parent {
		if a.identity == ancestor.identity || a.universe != ancestor.universe && a.Name == ancestor.Name && a.Kind != model.DataKind ||
			a.Parent == nil && a.Decl.DerivedFrom.Given() {
			return true
		}
	}
	return false
}

// Same reports whether two types count as one.
func (t *Type) Same(other *Type) bool { return t.identity == other.identity }

// Ancestry yields the type, its parent, and so on.
func (t *Type) Ancestry() iter.Seq[*Type] {
	return func(yield func(*Type) bool) {
		for a := t; a != nil && yield(a); a = a.Parent {
		}
	}
}

// Names gives the names of the type and its ancestors, nearest first.
func (t *Type) Names() []string {
	var names []string
	for a := range t.Ancestry() {
		names = append(names, a.Name)
	}
	return names
}

// IsNamed reports whether the type or an ancestor has a name, or is the normative type that it stands for.
func (t *Type) IsNamed(name string) bool {
	lastWord := name[strings.LastIndexAny(name, ".:")+1:] // every alias ends as the name does
	for a := range t.Ancestry() {
		if a.Name == name || strings.HasSuffix(a.Name, lastWord) && slices.Contains(load.Aliases(a.Name), name) {
			return true
		}
	}
	return false
}

// Meta gives an entry of the metadata of the nearest type that has it.
func (t *Type) Meta(key string) value.Value {
	for a := range t.Ancestry() {
		if v := a.Decl.Meta(key); !v.IsAbsent() {
			return v
		}
	}
	return value.Value{}
}

// Span gives the place of the type's name.
func (t *Type) Span() source.Span { return t.Decl.Name.Span }

// Attribute finds an attribute, which may be the reflection of a property (§9.6).
func (t *Type) Attribute(name string) *Property {
	return cmp.Or(t.Attributes.Get(name), t.Properties.Get(name))
}

// IsImplied reports whether this is the type of a relationship whose requirement names none.
func (t *Type) IsImplied() bool { return t.Name == "" || t.Name == rootRelationship }

const rootRelationship = "tosca.relationships.Root"

// IsPlainFeature reports whether this is the capability that every node of a Simple Profile has, only to be waited for.
func (t *Type) IsPlainFeature() bool { return t.Name == "Node" || t.Name == "tosca.capabilities.Node" }

// Ordered reports whether the source of a relationship of this type waits for its target.
func (t *Type) Ordered() bool { return t.relationshipKind() != "association" }

// Hosts reports whether the source of a relationship of this type lies inside its target.
func (t *Type) Hosts() bool { return t.relationshipKind() == "containment" || t.IsNamed("HostedOn") }

func (t *Type) relationshipKind() string {
	for a := range t.Ancestry() {
		if a.Decl.RelationshipKind != "" {
			return strings.ToLower(a.Decl.RelationshipKind)
		}
	}
	return ""
}
