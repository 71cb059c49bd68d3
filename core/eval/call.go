package eval

import (
	"fmt"
	"maps"
	"slices"

	"libretto/core/diag"
	"libretto/core/dialect"
	"libretto/core/model"
	"libretto/core/value"
)

// A function is one that Libretto implements. It has either special, which evaluates its own
// arguments, or pure, which gets their values.
type function struct {
	min, max  int // arguments
	special   func(*Env, *model.Expr) value.Value
	pure      func(*call) value.Value
	community bool // defined by the OASIS community's profiles, not by the standard
	legacy    bool // of TOSCA 1.x only
}

const many = 1 << 30

var functions map[string]function

func init() { //nolint:gochecknoinits // the functions lead back to the table, so it cannot be filled where it is declared
	member := func(read func(*Env, *model.Expr, Member) value.Value, m Member) func(*Env, *model.Expr) value.Value {
		return func(env *Env, e *model.Expr) value.Value { return read(env, e, m) }
	}
	special := func(least, most int, f func(*Env, *model.Expr) value.Value) function {
		return function{min: least, max: most, special: f}
	}
	pure := func(least, most int, f func(*call) value.Value) function {
		return function{min: least, max: most, pure: f}
	}
	community := func(count int, f func(*call) value.Value) function {
		return function{min: count, max: count, pure: f, community: true}
	}
	legacy := func(least, most int, f func(*Env, *model.Expr) value.Value) function {
		return function{min: least, max: most, special: f, legacy: true}
	}
	functions = map[string]function{
		"get_input": special(1, many, (*Env).getInput), "value": special(0, many, (*Env).getValue),
		"get_property": special(2, many, member((*Env).getMember, Property)), "get_attribute": special(2, many, member((*Env).getMember, Attribute)),
		"get_artifact": special(2, many, (*Env).getArtifact), "available_allocation": special(2, many, (*Env).availableAllocation),
		"node_index": special(0, 0, member((*Env).index, NodeIndex)), "relationship_index": special(0, 0, member((*Env).index, RelationshipIndex)),
		"get_operation_output": legacy(4, 4, (*Env).operationOutput), "get_nodes_of_type": legacy(1, 1, (*Env).nodesOfType),
		dialect.HasCapability: legacy(2, 3, (*Env).hasCapability),

		"and": special(1, many, (*Env).logic), "or": special(1, many, (*Env).logic), "not": pure(1, 1, not), "xor": pure(2, 2, xor),
		"equal": pure(2, 2, equal), "valid_values": pure(2, 2, validValues), "matches": pure(2, 2, matches),
		"greater_than": pure(2, 2, compare), "greater_or_equal": pure(2, 2, compare), "less_than": pure(2, 2, compare), "less_or_equal": pure(2, 2, compare),

		"has_prefix": pure(2, 2, hasPart), "has_suffix": pure(2, 2, hasPart), "contains": pure(2, 2, hasPart),
		"has_entry": pure(2, 2, hasMembers), "has_all_entries": pure(2, 2, hasMembers), "has_any_entry": pure(2, 2, hasMembers),
		"has_key": pure(2, 2, hasMembers), "has_all_keys": pure(2, 2, hasMembers), "has_any_key": pure(2, 2, hasMembers),
		"length": pure(1, 1, length), "concat": pure(1, many, concat), "join": pure(1, 2, join), "token": pure(3, 3, token),
		"union": pure(1, many, union), "intersection": pure(1, many, intersection),

		"sum": pure(1, many, sum), "difference": pure(2, 2, sum), "product": pure(1, many, product), "quotient": pure(2, 2, quotient),
		"remainder": pure(2, 2, remainder), "round": pure(1, 1, round), "floor": pure(1, 1, round), "ceil": pure(1, 1, round),

		"in_range": community(2, inRange), "in_range_strict": community(2, inRange), "to_string": community(1, toString),
		"to_uppercase": community(1, changeCase), "to_lowercase": community(1, changeCase),
		"validate_json": community(1, validateText), "validate_yaml": community(1, validateText),
		"decode_json": community(1, decodeText), "decode_yaml": community(1, decodeText),
	}
}

// IsOnlyLegacy reports whether TOSCA 2.0 has dropped a function.
func IsOnlyLegacy(name string) bool { return functions[name].legacy }

// A call is that of a pure function, with its arguments evaluated.
type call struct {
	*Env
	e      *model.Expr
	name   string // without a namespace
	args   []value.Value
	failed bool
}

func (env *Env) call(e *model.Expr) value.Value {
	if !e.Legacy {
		if custom := env.Types.Function(e); custom != nil {
			return env.custom(e, custom)
		}
	}
	f, found := functions[e.Func]
	if !found || f.community && !e.Legacy {
		env.reportUndeclared(e, found)
	} else if f.legacy && !e.Legacy {
		env.Diags.Add(diag.ForeignSyntax, e.NameSpan(), "%s is not a function of TOSCA 2.0; Libretto runs it, but other tools may not", e.Spelled)
	}
	switch {
	case !found:
		return value.Unknown(nil).SecretIf(value.List(env.arguments(e)...).HasSecret())
	case len(e.Args) < f.min || len(e.Args) > f.max:
		return env.fail(diag.InvalidCall, e, "%s takes %s, not %d", e.Spelled, countArguments(f.min, f.max), len(e.Args))
	case f.special != nil:
		return f.special(env, e)
	}
	return env.apply(f, e, e.Func, env.arguments(e))
}

func (env *Env) arguments(e *model.Expr) []value.Value {
	args := make([]value.Value, len(e.Args))
	for i, arg := range e.Args {
		args[i] = env.Eval(arg)
	}
	return args
}

// apply runs a pure function. What is computed from a secret is secret, and what is computed from nothing is nothing.
func (env *Env) apply(f function, e *model.Expr, name string, args []value.Value) value.Value {
	secret := false
	for _, arg := range args {
		secret = secret || arg.HasSecret()
		if arg.IsAbsent() && (name == "equal" || name == "valid_values") {
			return value.Bool(false)
		} else if arg.IsAbsent() {
			return arg
		}
	}
	c := call{Env: env, e: e, name: name, args: args}
	if v := f.pure(&c); !c.failed {
		return v.From(name, args...).SecretIf(secret)
	}
	return value.Unknown(nil)
}

func countArguments(least, most int) string {
	noun := "arguments"
	if least == 1 && (most == 1 || most == many) {
		noun = "argument"
	}
	switch most {
	case least:
		return fmt.Sprintf("%d %s", least, noun)
	case many:
		return fmt.Sprintf("at least %d %s", least, noun)
	}
	return fmt.Sprintf("%d to %d %s", least, most, noun)
}

// want reports whether argument i is, or may turn out to be, of one of the kinds.
func (c *call) want(i int, kinds ...value.Kind) bool {
	kind := c.args[i].Expected()
	if kind == value.UnknownKind || slices.Contains(kinds, kind) {
		return true
	}
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = kind.String()
	}
	c.reject(i, diag.InvalidCall, "%s needs %s here, not %s", c.e.Spelled, diag.Join(names, "or"), c.args[i])
	return false
}

// reject reports a mistake in argument i. The call then gives an unknown, whatever the function returns.
func (c *call) reject(i int, code *diag.Code, format string, args ...any) value.Value {
	c.failed = true
	return c.fail(code, c.e.Args[i], format, args...)
}

// pending reports whether the function cannot be computed, as an argument is wrong or not known yet.
func (c *call) pending() bool {
	return c.failed || slices.ContainsFunc(c.args, func(v value.Value) bool { return !v.IsKnown() })
}

func unknownBool() value.Value { return value.Unknown(value.BoolKind) }

// StandardFunctions lists the functions that need no declaration.
func StandardFunctions() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(functions)), func(name string) bool { return functions[name].community || name == dialect.HasCapability })
}
