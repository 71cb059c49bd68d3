package types

import (
	"cmp"
	"slices"

	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/value"
)

// This file holds what a Type consists of.

// A Restriction lists the types that may take part in something. The zero value allows all.
type Restriction struct {
	Types []*Type
	Span  source.Span
}

// Allows reports whether a type is one of the list or derives from one.
func (r Restriction) Allows(t *Type) bool {
	return len(r.Types) == 0 || slices.ContainsFunc(r.Types, t.Is)
}

// Names lists the allowed types.
func (r Restriction) Names() []string {
	var names []string
	for _, t := range r.Types {
		names = append(names, t.Name)
	}
	return names
}

// A Property is a property, an attribute or a parameter, with all its refinements.
type Property struct {
	Name        string
	Decl        *model.Property // the last refinement
	Parent      *Property       // what that refined
	Description string
	Schema      *Schema
	Required    bool
	Default     *model.Expr
	Value       *model.Expr
	Mapping     *model.Expr
	Fixed       bool
}

// Given gives the expression that the definitions supply: the value, or else the default.
func (p *Property) Given() *model.Expr { return cmp.Or(p.Value, p.Default) }

// Meta gives an entry of the metadata of the last refinement that has it.
func (p *Property) Meta(key string) value.Value {
	for ; p != nil; p = p.Parent {
		if v := p.Decl.Meta(key); !v.IsAbsent() {
			return v
		}
	}
	return value.Value{}
}

// Flag reports whether Meta gives true, or the string "true".
func (p *Property) Flag(key string) bool { return value.FromPlain(p.Meta(key).Str()).Bool() }

// A Capability is a capability definition.
type Capability struct {
	Name        string
	Decl        *model.Capability
	Description string
	Type        *Type       // never nil; Broken if it is unknown
	Occurrences model.Range // in 1.x, how many relationships may end at it; without a Span, any number
}

// A Requirement is a requirement definition.
type Requirement struct {
	Name           string
	Decl           *model.Requirement
	Description    string
	Capability     *Type  // nil allows any
	CapabilityName string // if the definition names one capability of Node
	Node           *Type  // nil allows any
	Relationship   *Type  // never nil; without a name if the definition gives none
	Filters        []*model.Expr
	Count          model.Range
	Broken         bool
}

// An Interface is an interface definition or, in a template, assignment.
type Interface struct {
	Name string
	Decl *model.Interface
	Type *Type // never nil; it holds the inputs, operations and notifications
}

// An Operation is an operation or a notification.
type Operation struct {
	Name            string
	Decl            *model.Operation
	Description     string
	Implementation  *model.Implementation
	Inputs, Outputs Table[*Property]
}

// A Function is a custom function.
type Function struct {
	Name       string
	Decl       *model.Function
	Signatures []*Signature
}

// A Signature is one way to call a Function.
type Signature struct {
	Arguments      []*Schema // the optional ones too
	Required       int
	Variadic       bool
	Result         *Schema // nil if it may be anything
	Implementation *model.Implementation
}
