package model

import (
	"libretto/core/source"
	"libretto/core/value"
)

// A Kind is a space of names: one of the eight kinds of type, or functions, or repositories.
type Kind uint8

// The kinds.
const (
	DataKind Kind = iota
	ArtifactKind
	CapabilityKind
	InterfaceKind
	RelationshipKind
	NodeKind
	GroupKind
	PolicyKind
	FunctionKind
	RepositoryKind
)

// String names the kind for a message.
func (k Kind) String() string {
	return [...]string{"data type", "artifact type", "capability type", "interface type", "relationship type",
		"node type", "group type", "policy type", "function", "repository"}[k]
}

// A Type is a type of any kind. Each kind uses some of the fields.
type Type struct {
	Header
	Kind        Kind
	DerivedFrom Name

	Properties   []*Property
	Attributes   []*Property
	Capabilities []*Capability
	Requirements []*Requirement
	Interfaces   []*Interface
	Artifacts    []*Artifact
	Triggers     []*Trigger

	Schema    Schema    // of a data type; its Type is unset
	Scalar    *Scalar   // of a data type that has any of a scalar's keynames
	Interface Interface // of an interface type; its Type is unset
	Valid     Restrictions

	RelationshipKind string // association, dependency or containment, in any letter case

	MimeType string
	FileExt  []Name
}

// Restrictions list the types that may take part in something. A nil list restricts nothing.
type Restrictions struct {
	Sources, Targets, Capabilities, Relationships []Name
	Members                                       []Name // of a group type, or the targets of a policy type
}

// A Scalar holds the keynames of a scalar type.
type Scalar struct {
	Span            source.Span // of the first of them
	DataType        Name
	Canonical       Name
	Units, Prefixes []Multiplier
}

// A Multiplier is a unit or a prefix.
type Multiplier struct {
	Name  Name
	Value value.Value
}

// A Schema gives a data type and narrows it.
type Schema struct {
	Span       source.Span
	Type       Name
	Validation []*Expr
	Key, Entry *Schema
	// Properties refines those of Type, as the OASIS community has proposed, and its Kubernetes profile does.
	Properties []*Property
}

// A Property defines or refines a property, an attribute or a parameter. The inputs and outputs
// of a template's operation are Properties too, as the last refinement.
type Property struct {
	Header
	Schema
	Required *bool
	Default  *Expr
	Value    *Expr
	Fixed    bool  // Value or Mapping cannot be given again
	Short    bool  // written as just its value or mapping
	Mapping  *Expr // a list: the path to an attribute
}

// A Capability is a capability definition.
type Capability struct {
	Header
	Type                   Name
	Properties, Attributes []*Property
	Valid                  Restrictions
	Occurrences            Range // 1.x only
}

// A Requirement is a requirement definition.
type Requirement struct {
	Header
	Capability, Node Name
	Relationship     *Type // DerivedFrom names its type, and the rest refines that
	Filter           *Expr
	Count            Range
}

// An Interface is an interface definition or assignment.
type Interface struct {
	Header
	Type          Name
	Inputs        []*Property
	Operations    []*Operation
	Notifications []*Operation
}

// An Operation is an operation or a notification.
type Operation struct {
	Header
	Implementation  *Implementation
	Inputs, Outputs []*Property
}

// An Implementation names the artifacts that do something.
type Implementation struct {
	Span         source.Span
	Primary      *Artifact
	Dependencies []*Artifact
	Timeout      int64 // seconds
	Host         Name
}

// An Artifact is an artifact definition.
type Artifact struct {
	Header
	Type, Repository        Name
	File, Version, Checksum *Expr
	Algorithm, DeployPath   Name
	Properties              []Assignment
	Short                   bool // just a string: a file, or in an implementation the name of an artifact
}

// Artifacts gives the primary artifact, if there is one, and the dependencies. im may be nil.
func (im *Implementation) Artifacts() []*Artifact {
	if im == nil {
		return nil
	}
	if im.Primary == nil {
		return im.Dependencies
	}
	return append([]*Artifact{im.Primary}, im.Dependencies...)
}
