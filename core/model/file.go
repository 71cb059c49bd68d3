// Package model holds what a TOSCA file declares, in the terms of TOSCA 2.0 whatever its version.
// Names are not yet looked up. A model does not change once the dialect package has made it.
package model

import (
	"libretto/core/source"
	"libretto/core/syntax"
	"libretto/core/value"
)

// A Name is a string as it was written. A Name with a span and no text is broken, and was reported.
type Name struct {
	Text string
	Span source.Span
}

// Given reports whether the keyname was there at all.
func (n Name) Given() bool { return n.Span.File != nil }

// A Header is what every declaration has.
type Header struct {
	Name        Name
	Syntax      *syntax.Node // the value that follows the name
	Description string
	Metadata    *syntax.Node
	Partial     bool // some of it could not be read, so what is absent may not be missing
}

// SpanOf gives the place of a keyname's value, or else that of the name.
func (h *Header) SpanOf(keyname string) source.Span {
	if n := h.Syntax.Get(keyname); n != nil {
		return n.Span
	}
	return h.Name.Span
}

// Meta gives an entry of the metadata.
func (h *Header) Meta(key string) value.Value { return value.FromSyntax(h.Metadata.Get(key)) }

// Flag reports whether an entry of the metadata is true. The string counts, as 1.x has only strings.
func (h *Header) Flag(key string) bool {
	flag := h.Metadata.Get(key)
	return flag.IsScalar() && value.FromPlain(flag.Text).Bool()
}

// A Dialect is one version of TOSCA, described by how it behaves.
type Dialect struct {
	Name      string // as in tosca_definitions_version
	Number    string // such as 1.3
	Normative bool   // files see the normative types without importing them

	ServiceKey string // the keyname of the service template
	Dollars    bool   // functions start with $, so a string that does is written with $$

	Overrides      bool  // a derived type may replace what it inherits, not just narrow it
	OpenInterfaces bool  // an interface may add operations to those of its type
	YAML11Values   bool  // True and 2001-12-14 21:59:43 -5 are values
	ExportsOutputs bool  // a script gives its outputs as exported variables
	DefaultCount   Range // of a requirement that states none
}

// Unbounded is the upper end of a Range that has none.
const Unbounded = 1<<63 - 1

// A Range is a count_range.
type Range struct {
	Min, Max int64
	Span     source.Span // zero if it was not written
}

// A File is one TOSCA file.
type File struct {
	Header
	Source       *source.File
	Memo         *syntax.Memo // parses its next version quickly; may be nil
	Dialect      *Dialect
	Profile      Name
	Imports      []*Import
	Repositories []*Repository
	Functions    []*Function
	Types        []*Type
	Service      *Service
	// Reads holds every call of get_input, get_property and the like.
	Reads []*Expr
	// OutputReads holds every call of get_operation_output, which is how 1.x says what an operation must give.
	OutputReads []*Expr
}

// An Import names a URL or a profile.
type Import struct {
	Header
	URL, Profile, Repository, Namespace Name
}

// A Repository is a place that holds imports and artifacts.
type Repository struct {
	Header
	URL        *Expr
	Credential *Expr // 1.x only
}

// A Function is a custom function.
type Function struct {
	Header
	Signatures []*Signature
}

// A Signature is one way to call a Function.
type Signature struct {
	Header
	Arguments      []*Schema
	Optional       []*Schema
	Variadic       bool
	Result         *Schema
	Implementation *Implementation
}
