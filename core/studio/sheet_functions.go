package studio

import (
	"iter"
	"slices"

	"libretto/core/assist"
	"libretto/core/dialect"
	"libretto/core/edit"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

// A parameter chooses the control for an argument. Whether the argument fits is for the checker to say.
type parameter struct {
	name   string
	schema *types.Schema // nil for any value
}

var condition = parameter{"condition", types.Primitive("boolean")}

// schemaFor gives the rows of a list to a list that stands where any value may.
func (p parameter) schemaFor(written *syntax.Node) *types.Schema {
	if written.Is(syntax.Seq) && p.schema.ValueKind() != value.ListKind {
		return types.ListOf(p.schema)
	}
	return p.schema
}

// A signature says what a function takes, and where it is worth offering.
type signature struct {
	parameters []parameter
	more       bool         // the last parameter may be repeated
	gives      []value.Kind // nil if it may give anything
}

func (s signature) at(position int) parameter {
	if position >= len(s.parameters) && (!s.more || s.parameters == nil) {
		return parameter{name: "value"}
	}
	return s.parameters[min(position, len(s.parameters)-1)]
}

func (s signature) fits(wanted *types.Schema) bool {
	return s.gives == nil || wanted.ValueKind() == value.UnknownKind || slices.Contains(s.gives, wanted.ValueKind())
}

// signatureOf describes a function that is to give a value of a schema.
func signatureOf(function string, wanted *types.Schema) signature {
	text := func(name string) parameter { return parameter{name, types.Primitive("string")} }
	anything, list := parameter{name: "value"}, parameter{"list", types.ListOf(nil)}
	factor, number, piece := parameter{name: "number"}, parameter{name: "number"}, text("part")
	switch wanted.ValueKind() {
	case value.IntKind:
		number.schema = types.Primitive("integer")
	case value.FloatKind:
		number.schema = types.Primitive("float")
	case value.ScalarKind:
		number.schema = wanted
	case value.ListKind:
		list.schema = types.ListOf(wanted.Entry())
		piece = list
	}
	truth, word := []value.Kind{value.BoolKind}, []value.Kind{value.StringKind}
	count, amount := []value.Kind{value.IntKind, value.FloatKind}, []value.Kind{value.IntKind, value.FloatKind, value.ScalarKind}
	fixed := func(gives []value.Kind, takes ...parameter) signature { return signature{takes, false, gives} }
	open := func(gives []value.Kind, takes ...parameter) signature { return signature{takes, true, gives} }
	switch function {
	case "and", "or":
		return open(truth, condition, condition)
	case "not":
		return fixed(truth, condition)
	case "xor":
		return fixed(truth, condition, condition)
	case "equal", "greater_than", "greater_or_equal", "less_than", "less_or_equal", "has_prefix", "has_suffix", "contains", "has_entry", "has_key":
		return fixed(truth, anything, anything)
	case "valid_values", "has_all_entries", "has_any_entry", "has_all_keys", "has_any_key":
		return fixed(truth, anything, list)
	case "matches":
		return fixed(truth, text("text"), text("pattern"))
	case "length":
		return fixed(count, anything)
	case "concat":
		return open([]value.Kind{value.StringKind, value.ListKind}, piece, piece)
	case "join":
		return fixed(word, parameter{"list", types.ListOf(types.Primitive("string"))}, text("delimiter"))
	case "token":
		return fixed(word, text("text"), text("separators"), parameter{"index", types.Primitive("integer")})
	case "union", "intersection":
		return open([]value.Kind{value.ListKind}, list, list)
	case "sum":
		return open(amount, number, number)
	case "product":
		return open(amount, number, factor)
	case "difference":
		return fixed(amount, number, number)
	case "quotient", "remainder":
		return fixed(amount, factor, factor)
	case "round", "floor", "ceil":
		return fixed(count, factor)
	case "get_artifact":
		return open(word, text("template"), text("artifact"))
	case "get_operation_output":
		return fixed(nil, text("template"), text("interface"), text("operation"), text("output"))
	case "get_nodes_of_type":
		return fixed([]value.Kind{value.ListKind}, text("type"))
	case "available_allocation":
		return open(amount, text("template"), text("step of the path"))
	}
	return signature{more: true}
}

// functionNames lists what the file can call, but for what is offered as something to read.
func (d *document) functionNames() []string {
	names := slices.Collect(dialect.LegacyFunctions())
	if d.dialect.Dollars {
		names = slices.AppendSeq(slices.DeleteFunc(eval.StandardFunctions(), eval.IsOnlyLegacy), d.design.Program.Names(d.unit, model.FunctionKind))
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { _, reads := readingWord(name); return reads })
}

// functions yields a call of each function that can give the value. What is written becomes the first argument or,
// if the function is being exchanged, keeps its arguments.
func (p *part) functions(exchange bool) iter.Seq[Source] {
	return func(yield func(Source) bool) {
		wanted := p.leaf.bound.Schema
		for _, name := range p.functionNames() {
			takes, arguments := signatureOf(name, wanted), edit.List()
			if !takes.fits(wanted) {
				continue
			}
			if exchange && p.call() != nil {
				arguments.Items = argumentsOf(p.written)
			} else if first := takes.at(0); p.written != nil && supplies(wanted, first.schema) && (p.leaf.condition == nil || first == condition) {
				arguments.Items = []syntax.Node{*p.written}
			}
			_, meaning := assist.Explain(name)
			call := edit.Call(p.dialect, name, arguments)
			if !yield(Source{Label: name, Kind: "function", Description: meaning, Value: Draft{Text: edit.Inline(&call), YAML: true}}) {
				return
			}
		}
	}
}
