// Package check is the one checker of TOSCA. It reports every independent mistake of a program in
// one run, and none that merely follows from another. What depends on inputs or on which node
// fulfils a requirement is left to the graph package.
package check

import (
	"sync"

	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/load"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/types"
)

// Options say how to check.
type Options struct {
	Strict bool // tolerated deviations from the standard are errors
	// Run, if set, computes the custom functions that plugins implement.
	Run eval.Runner
	// OnRoute, OnUse and OnLookup, if set, are told what the names in the program turn out to mean.
	OnRoute  func(call *model.Expr, route eval.Route)
	OnUse    func(name model.Name, t *types.Type)
	OnLookup func(eval.Lookup)
}

// A Design is a checked program. Like all that it leads to, it is not safe for concurrent use.
type Design struct {
	Program     *load.Program
	Types       *types.Universe
	Machine     *eval.Machine
	Service     *Service   // of the main file; never nil, but empty if the file has none
	Substitutes []*Service // of the other files, if they have substitution mappings
	Flows       []Flow
	Diagnostics diag.List // of loading too

	strict    bool
	secrets   []source.Span // that are written out in files
	defaults  map[*types.Property]*Setting
	artifacts map[*model.Artifact]*Artifact
	failed    map[*model.Expr]bool
	plain     map[*types.Type]*Values // of the types that a template leaves as they are
	implied   map[*types.Requirement]*Assignment

	findSecretReads sync.Once
	secretReads     map[string][][]*model.Expr // the arguments of the calls, by function
	passedAsSecret  []string
}

// With gives the design's diagnostics together with later ones.
func (d *Design) With(later diag.List) diag.List {
	if d.strict {
		later = later.Strict()
	}
	all := diag.Merge(d.Diagnostics, later)
	all.Hide(d.secrets)
	return all
}

type checker struct {
	*Design
	diags *diag.Collector
}

// Check checks a program, however broken it is.
func Check(program *load.Program, opt Options) *Design {
	c := &checker{
		Design: &Design{Program: program, strict: opt.Strict, defaults: map[*types.Property]*Setting{},
			artifacts: map[*model.Artifact]*Artifact{}, failed: map[*model.Expr]bool{},
			plain: map[*types.Type]*Values{}, implied: map[*types.Requirement]*Assignment{}},
		diags: &diag.Collector{},
	}
	c.Types = types.Build(program, c.diags, opt.OnUse)
	c.Machine = eval.NewMachine(c.Types)
	c.Machine.OnRoute, c.Machine.OnLookup, c.Machine.Run = opt.OnRoute, opt.OnLookup, opt.Run
	c.definitions()
	c.Service = c.service(program.Entry)
	for _, unit := range program.Others {
		if unit != program.Entry && unit.File.Service != nil && unit.File.Service.Substitution != nil {
			c.Substitutes = append(c.Substitutes, c.service(unit))
		}
	}
	c.Types.ReportClashes()
	c.Diagnostics = c.With(diag.Merge(program.Diagnostics, c.diags.List()))
	return c.Design
}

// anyone is SELF in a definition that any kind of entity may use.
var anyone eval.Entity = eval.Outline{}

func (c *checker) env(scope eval.Scope, self eval.Entity) *eval.Env {
	return &eval.Env{Machine: c.Machine, Diags: c.diags, Scope: scope, Self: self}
}

// addOrTolerate is for a mistake that the rules of 2.0 forbid outright, and that real 1.x files have.
func (c *checker) addOrTolerate(code *diag.Code, span source.Span, format string, args ...any) *diag.Diagnostic {
	return c.diags.Add(c.tolerated(code, span), span, format, args...)
}

func (c *checker) tolerated(code *diag.Code, span source.Span) *diag.Code {
	if c.Program.UnitOf(span).File.Dialect.Overrides {
		return diag.LooseDefinition
	}
	return code
}
