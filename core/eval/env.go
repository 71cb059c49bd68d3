// Package eval evaluates expressions, and holds values to their types and validation clauses.
//
// It is the only evaluator. The checker runs it with typed unknowns in place of inputs and nodes,
// which is how functions are type-checked; the resolver and the engine run it with real values.
// A mistake is reported and gives an unknown, so that nothing follows from it.
package eval

import (
	"iter"
	"regexp"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// MaxSize limits a computed value, as measured by value.Size.
const MaxSize = 16 << 20

// A Machine holds what all evaluations of one program share. It is not safe for concurrent use.
type Machine struct {
	Types *types.Universe
	// OnRoute, if set, is told how each 1.x path that is followed would be written in TOSCA 2.0.
	OnRoute func(call *model.Expr, route Route)
	// OnLookup, if set, is told of each word of a path that names a member of a type.
	OnLookup func(Lookup)
	// Run, if set, computes the custom functions that plugins implement.
	Run Runner

	computed map[pluginCall]pluginResult
	patterns map[string]*regexp.Regexp
	sets     map[*model.Expr]set
	badRules map[*model.Expr]bool
}

// NewMachine makes a Machine.
func NewMachine(universe *types.Universe) *Machine {
	return &Machine{Types: universe, computed: map[pluginCall]pluginResult{}, patterns: map[string]*regexp.Regexp{}, sets: map[*model.Expr]set{}, badRules: map[*model.Expr]bool{}}
}

// An Env is the place in which an expression is evaluated.
type Env struct {
	*Machine
	Diags *diag.Collector
	Scope Scope  // nil outside a service, where inputs and templates are unknown
	Self  Entity // nil where SELF means nothing
	// Sibling is the capability whose value is being evaluated. SELF is its node, but may also read its properties.
	Sibling Entity

	subject       *value.Value // of $value
	subjectSchema *types.Schema
}

// A Scope is a service: its inputs and templates.
type Scope interface {
	Input(name string) (v value.Value, found bool)
	InputNames() iter.Seq[string]
	// Template gives one of the entities made from a template, and how many there are.
	Template(name string, index int) (e Entity, count int, found bool)
	TemplateNames() iter.Seq[string]
	// NodesOfType gives the ids of nodes as a list.
	NodesOfType(t *types.Type) value.Value
}

// Eval gives the value of an expression. That of nil is absent.
func (env *Env) Eval(e *model.Expr) value.Value {
	if e == nil {
		return value.Value{}
	}
	var v value.Value
	switch e.Kind {
	case model.Literal:
		return e.Value
	case model.ListExpr:
		v = env.list(e)
	case model.MapExpr:
		v = env.entries(e)
	default:
		v = env.call(e)
	}
	if v.Size() > MaxSize {
		return env.fail(diag.LimitExceeded, e, "this value grows past the limit of %d MiB", MaxSize>>20)
	}
	return v
}

func (env *Env) fail(code *diag.Code, at *model.Expr, format string, args ...any) value.Value {
	env.Diags.Add(code, at.Span(), format, args...)
	return value.Unknown(nil)
}

func (env *Env) list(e *model.Expr) value.Value {
	items := make([]value.Value, len(e.Args))
	for i, arg := range e.Args {
		if items[i] = env.Eval(arg); items[i].IsAbsent() {
			items[i] = value.Null()
		}
	}
	return value.List(items...)
}

func (env *Env) entries(e *model.Expr) value.Value {
	var entries []value.Entry
	known, secret, seen := true, false, map[string]bool{}
	for i := 0; i < len(e.Args); i += 2 {
		key, item := env.Eval(e.Args[i]), env.Eval(e.Args[i+1])
		secret = secret || key.HasSecret()
		switch kind := key.Expected(); {
		case kind != value.StringKind && kind != value.UnknownKind:
			return env.fail(diag.TypeMismatch, e.Args[i], "the key of a map must be a string, not %s", key)
		case !key.IsKnown():
			known = false
		case seen[key.Str()]:
			return env.fail(diag.EvaluationFailed, e.Args[i], "the map has the key %s twice", key)
		default:
			entries, seen[key.Str()] = append(entries, value.Entry{Key: key.Str(), Value: item}), true
		}
	}
	if !known {
		return value.Unknown(value.MapKind).SecretIf(secret || value.Map(entries...).HasSecret())
	}
	return value.Map(entries...).SecretIf(secret)
}

// Condition evaluates a filter or precondition: to a boolean, to an unknown, or to nothing if it
// compares something that has no value.
func (env *Env) Condition(e *model.Expr, what string) value.Value {
	v := env.Eval(e)
	if kind := v.Expected(); kind != value.BoolKind && kind != value.UnknownKind && kind != value.AbsentKind {
		report := env.Diags.Add(diag.TypeMismatch, e.Span(), "%s must be a condition that is true or false, not %s", what, kind)
		env.hintFunction(report, e)
		return value.Unknown(nil)
	}
	return v
}
