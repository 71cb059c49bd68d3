package ansible

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"libretto/core/export"
	"libretto/core/export/operations"
	"libretto/core/value"
)

// A templater writes the templates of a task. Text that Jinja could misread becomes a variable of the task.
type templater struct {
	*writer
	at       export.Place
	notation export.Notation
	texts    value.Value // a map
}

func (w *writer) templater(at export.Place) *templater {
	t := &templater{writer: w, at: at}
	t.notation = export.Notation{
		Literal: t.literal, Source: t.source, Function: t.function,
		List: func(items []string) string { return "[" + strings.Join(items, ", ") + "]" },
		Map: func(keys, items []string) string {
			for i, key := range keys {
				items[i] = t.literal(value.String(key)) + ": " + items[i]
			}
			return "{ " + strings.Join(items, ", ") + " }"
		},
		Operators: operators, Patterns: patterns,
	}
	return t
}

var (
	operators = map[string]string{
		"sum": "+", "difference": "-", "product": "*", "quotient": "/", "and": "and", "or": "or", "xor": "!=", "equal": "==",
		"greater_than": ">", "greater_or_equal": ">=", "less_than": "<", "less_or_equal": "<=", "valid_values": "in",
	}
	patterns = map[string]string{
		value.Part: "%s[%s]", "not": "(not %s)", "length": "(%s | length)", "matches": "(%s is search(%s))",
		"floor": "(%s | round(0, 'floor') | int)", "ceil": "(%s | round(0, 'ceil') | int)", "round": "((%s - 0.5) | round(0, 'ceil') | int)",
		"to_uppercase": "(%s | upper)", "to_lowercase": "(%s | lower)", "decode_json": "(%s | from_json)", "decode_yaml": "(%s | from_yaml)",
		operations.First: "((%s) | default(%s, true))",
	}
)

// text keeps Ansible from reading a string as a template.
func text(s string, isKey bool) *yaml.Node {
	n := export.Text(s)
	if !isKey && (strings.Contains(s, "{{") || strings.Contains(s, "{%") || strings.Contains(s, "{#") || strings.Contains(s, "#jinja2:")) {
		n.Tag, n.Style = "!unsafe", yaml.DoubleQuotedStyle
	}
	return n
}

func (t *templater) task(name string, task value.Value) *yaml.Node {
	speller := export.Speller{Text: text, Later: func(v value.Value) *yaml.Node { return export.Text("{{ " + t.whole(v) + " }}") }}
	named := export.Map("name", name)
	for key, part := range task.Entries() {
		named = named.With(key, part)
	}
	n := speller.Node(named.With("vars", value.Value{}))
	variables := speller.Node(task.Get("vars"))
	if variables.Kind != yaml.MappingNode {
		variables = speller.Node(value.Map())
	}
	if variables.Content = append(variables.Content, speller.Node(t.texts).Content...); len(variables.Content) > 0 {
		n.Content = append(n.Content, export.Text("vars"), variables)
	}
	return n
}

const toJSON = "json"

// asJSON has each computed part of a request arrive as JSON, which the action decodes.
func asJSON(v value.Value) value.Value {
	switch {
	case v.Kind() == value.UnknownKind || v.Len() == 1 && !v.Get("$json").IsAbsent():
		return export.Map("$json", value.Unknown(nil).From(toJSON, v))
	case v.Len() > 0:
		return export.Each(v, func(_ string, item value.Value) value.Value { return asJSON(item) })
	}
	return v
}

func (t *templater) expression(v value.Value) string { return t.Spell(t.at, &t.notation, v) }

// whole is expression for a value that is not an operand, and so may be missing.
func (t *templater) whole(v value.Value) string {
	if _, isOutput := export.SourceOf(v).(operations.Output); isOutput {
		return "(" + t.expression(v) + " | default(none))"
	}
	return t.expression(v)
}

var harmless = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[-\w ./:@,=+*?$^|()\[\]"]*$`) })

func (t *templater) literal(v value.Value) string {
	switch kind := v.Kind(); {
	case kind <= value.NullKind:
		return "none"
	case !export.IsText(kind):
		return v.Text()
	case harmless().MatchString(v.Text()):
		return "'" + v.Text() + "'"
	}
	name := fmt.Sprint("tosca_text_", t.texts.Len()+1)
	for other, known := range t.texts.Entries() {
		if known.Str() == v.Text() {
			name = other
		}
	}
	t.texts = t.texts.With(name, value.String(v.Text()))
	return name
}

func (t *templater) source(v value.Value) string {
	switch from := export.SourceOf(v).(type) {
	case raw:
		return "(" + string(from) + ")"
	case *export.Variable:
		return "ansible_facts.inputs['" + t.inputs.Of(from.Name) + "']"
	case operations.Output:
		output := "ansible_facts.step_" + from.Step.Key + "[" + t.literal(value.String(from.Name)) + "]"
		if !from.Otherwise.IsAbsent() {
			return "(" + output + " | default(" + t.expression(from.Otherwise) + "))"
		}
		return output
	}
	return ""
}

func (t *templater) function(term *value.Term, result value.Kind, spell func(value.Value) string) string {
	args := value.List(term.Args...)
	asText := func(v value.Value) string {
		switch kind := v.Expected(); {
		case v.IsKnown():
			return spell(value.String(v.Text()))
		case export.IsText(kind) || kind == value.IntKind || kind == value.UnknownKind:
			return spell(v)
		}
		return "(" + spell(v) + " | to_json)"
	}
	joined := func(values []value.Value, each func(value.Value) string, between string) string {
		parts := make([]string, len(values))
		for i, v := range values {
			parts[i] = each(v)
		}
		return strings.Join(parts, between)
	}
	switch isText := args.At(0).Expected() == value.StringKind; {
	case term.Func == toJSON:
		return t.whole(args.At(0)) + " | to_json"
	case term.Func == "concat" && result == value.ListKind:
		return "(" + joined(term.Args, spell, " + ") + ")"
	case (term.Func == "concat" || term.Func == "to_string") && result == value.StringKind && len(term.Args) == 1:
		return "(" + asText(args.At(0)) + " | string)"
	case term.Func == "concat" && result == value.StringKind:
		return "(" + joined(term.Args, asText, " ~ ") + ")"
	case term.Func == "join" && args.At(0).Kind() == value.ListKind:
		return "([" + joined(args.At(0).Items(), asText, ", ") + "] | join(" + joined(term.Args[1:], spell, "") + "))"
	case term.Func == "join":
		return "(" + spell(args.At(0)) + " | join(" + joined(term.Args[1:], spell, "") + "))"
	case term.Func == "token" && utf8.RuneCountInString(args.At(1).Str()) == 1:
		return fmt.Sprintf("%s.split(%s)[%s]", spell(args.At(0)), spell(args.At(1)), spell(args.At(2)))
	case term.Func == "has_prefix" && isText:
		return fmt.Sprintf("%s.startswith(%s)", spell(args.At(0)), spell(args.At(1)))
	case term.Func == "has_suffix" && isText:
		return fmt.Sprintf("%s.endswith(%s)", spell(args.At(0)), spell(args.At(1)))
	case term.Func == "contains" && isText:
		return fmt.Sprintf("(%s in %s)", spell(args.At(1)), spell(args.At(0)))
	}
	return ""
}
