package terraform

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"libretto/core/export"
	"libretto/core/export/operations"
	"libretto/core/value"
)

func sorted(all []string) []string { return slices.Compact(slices.Sorted(slices.Values(all))) }

func dependsOn(block *body, addresses []string) {
	if len(addresses) > 0 {
		block.set("depends_on", list(sorted(addresses)))
	}
}

func list(items []string) string {
	const fits = 80
	if line := strings.Join(items, ", "); len(line) <= fits {
		return "[" + line + "]"
	}
	return "[\n" + strings.Join(items, ",\n") + ",\n]"
}

func object(keys, items []string) string {
	if len(keys) == 0 {
		return "{}"
	}
	for i, key := range keys {
		if !isIdentifier(key) || slices.Contains([]string{"for", "null", "true", "false"}, key) {
			key = literal(value.String(key))
		}
		items[i] = key + " = " + items[i]
	}
	return "{\n" + strings.Join(items, "\n") + "\n}"
}

func literal(v value.Value) string {
	switch kind := v.Kind(); {
	case kind <= value.NullKind:
		return "null"
	case export.IsText(kind) && !strings.ContainsFunc(v.Text(), mayNeedEscape):
		return `"` + v.Text() + `"`
	case export.IsText(kind):
		return string(hclwrite.TokensForValue(cty.StringVal(v.Text())).Bytes())
	}
	return v.Text()
}

func mayNeedEscape(r rune) bool { return r < ' ' || r > '~' || strings.ContainsRune(`"\$%`, r) }

// isIdentifier spares most names the library's check, which starts a lexer.
func isIdentifier(name string) bool {
	return name != "" && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz_") == "" || hclsyntax.ValidIdentifier(name)
}

func (w *writer) isName(at export.Place, name string) bool {
	if !isIdentifier(name) {
		w.Fail(at, "%q is not a name in HCL", name)
	}
	return isIdentifier(name)
}

func (w *writer) arguments(at export.Place, block *body, arguments value.Value) {
	for name, v := range arguments.Entries() {
		if w.isName(at, name) {
			block.set(name, w.expression(at, v))
		}
	}
}

func (w *writer) expression(at export.Place, v value.Value) string {
	return w.Spell(at, &export.Notation{
		List: list, Map: object, Function: function, Operators: operators, Patterns: patterns,
		Source: func(v value.Value) string { return w.source(at, v) },
		Literal: func(v value.Value) string {
			if v.Kind() == value.FloatKind && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)) {
				w.Fail(at, "HCL has no number %s", v)
			}
			return literal(v)
		},
	}, v)
}

var (
	operators = map[string]string{
		"sum": "+", "difference": "-", "product": "*", "quotient": "/", "remainder": "%", "and": "&&", "or": "||", "xor": "!=", "equal": "==",
		"greater_than": ">", "greater_or_equal": ">=", "less_than": "<", "less_or_equal": "<=",
	}
	patterns = map[string]string{
		value.Part: "%s[%s]", "not": "(!%s)", "length": "length(%s)", "matches": "can(regex(%[2]s, %[1]s))", "valid_values": "contains(%[2]s, %[1]s)",
		"floor": "floor(%s)", "ceil": "ceil(%s)", "round": "ceil(%s - 0.5)", "to_string": "tostring(%s)", "to_uppercase": "upper(%s)", "to_lowercase": "lower(%s)",
		"decode_json": "jsondecode(%s)", "decode_yaml": "yamldecode(%s)", operations.First: "coalesce(%s, %s)",
	}
)

func (w *writer) source(at export.Place, v value.Value) string {
	switch from := export.SourceOf(v).(type) {
	case *export.Variable:
		return "var." + w.variables.Of(from.Name)
	case reference:
		parts := []string{from.address}
		for _, step := range from.path {
			if step.Kind() == value.StringKind && isIdentifier(step.Str()) {
				parts = append(parts, "."+step.Str())
			} else {
				parts = append(parts, "["+w.expression(at, step)+"]")
			}
		}
		return strings.Join(parts, "")
	case operations.Output:
		outputs := address(from.Step) + "-outputs.triggers_replace"
		isModule := from.Step.Request.Get("handler").Str() == operations.Tofu
		if isModule {
			if outputs = w.modules[from.Step.Node]; from.Name == "outputs" {
				return "{ for name, output in " + outputs + " : name => output if !issensitive(output) }"
			}
		} else {
			w.read[from.Step] = true
		}
		output := fmt.Sprintf("try(%s[%s], %s)", outputs, literal(value.String(from.Name)), w.expression(at, from.Otherwise))
		if from.Step.Secret && !v.HasSecret() && !isModule {
			return "nonsensitive(" + output + ")"
		}
		return output
	}
	return ""
}

func function(term *value.Term, result value.Kind, spell func(value.Value) string) string {
	args := value.List(term.Args...)
	spelt := func() (all []string) {
		for _, arg := range term.Args {
			all = append(all, spell(arg))
		}
		return all
	}
	call := func(name string, args ...string) string { return name + "(" + strings.Join(args, ", ") + ")" }
	switch isText := args.At(0).Expected() == value.StringKind; {
	case term.Func == "concat" && result == value.ListKind:
		return call("concat", spelt()...)
	case term.Func == "concat" && result == value.StringKind: // not a template, in which a text's last $ would join the next ${
		return call("join", `""`, list(spelt()))
	case term.Func == "join" && len(term.Args) == 1:
		return call("join", `""`, spell(args.At(0)))
	case term.Func == "join":
		return call("join", spell(args.At(1)), spell(args.At(0)))
	case term.Func == "union":
		return call("distinct", call("concat", spelt()...))
	case term.Func == "token" && utf8.RuneCountInString(args.At(1).Str()) == 1:
		return call("split", spell(args.At(1)), spell(args.At(0))) + "[" + spell(args.At(2)) + "]"
	case isText && (term.Func == "has_prefix" || term.Func == "has_suffix" || term.Func == "contains"):
		return call(map[string]string{"has_prefix": "startswith", "has_suffix": "endswith", "contains": "strcontains"}[term.Func], spelt()...)
	}
	return ""
}
