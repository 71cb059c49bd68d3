package form

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/source"
	"libretto/core/types"
	"libretto/core/value"
)

// ObjectionTo words a problem that BindInputs has found with a value, as the form would.
func ObjectionTo(service *check.Service, problem check.InputProblem, v value.Value) Objection {
	return objectionTo(service, problem, v, Draft{})
}

// A part is the part of an input that a problem is about.
type part struct {
	definition *types.Property // the innermost on the way to it
	schema     *types.Schema
	value      value.Value
	secret     bool
	place      []string // in words
	at         []string // as in an Objection
}

func objectionTo(service *check.Service, problem check.InputProblem, v value.Value, draft Draft) Objection {
	objection := Objection{Field: problem.Input, Message: problem.Text, Missing: problem.Code == diag.MissingValue}
	input := service.Inputs.Get(problem.Input)
	if input == nil {
		return objection
	}
	p := partOfInput(input, v, draft, problem.Problem)
	text := problem.Text
	before, _, isPattern := strings.Cut(text, "must match the pattern ")
	others := inputsRead(service, input, problem.Rule)
	switch rule := p.definition.Meta("rule").Str(); {
	case objection.Missing && p.schema.Fields() != nil:
		for _, field := range p.schema.Fields().Items() {
			if field.Decl.Name.Span == problem.Rule {
				p.place, p.at, text = append(p.place, labelOfProperty(field)), append(p.at, field.Name), "needs a value"
			}
		}
	case problem.Code != diag.ValidationFailed:
	case rule != "":
		text = rule
	case isPattern:
		text = before + p.patternObjection()
	case strings.HasPrefix(text, "does not meet its") && others != nil:
		text = "does not go with " + labels(others)
	case strings.HasPrefix(text, "does not meet its"), strings.HasPrefix(text, "cannot be held to its"):
		text = "this value is not allowed"
	case others != nil:
		text, _, _ = strings.Cut(text, ", but is ")
		if named := " " + others[0].Name + " ("; strings.Contains(text, named) {
			text = strings.Replace(text, named, " "+labels(others[:1])+" (", 1)
		} else {
			text += ", because of " + labels(others)
		}
	}
	return p.object(objection, text)
}

// object completes an objection to the part.
func (p *part) object(objection Objection, text string) Objection {
	if objection.Message = text; len(p.place) > 0 {
		objection.Message, objection.At, objection.Brief = strings.Join(p.place, ", ")+": "+text, p.at, text
	}
	return objection
}

func labelOfProperty(p *types.Property) string { return cmp.Or(p.Meta("label").Str(), LabelOf(p.Name)) }

func partOfInput(input *types.Property, v value.Value, draft Draft, problem eval.Problem) part {
	p := part{definition: input, schema: input.Schema, value: v, secret: input.Schema.Secret() || v.IsSecret()}
	for i, step := range problem.Path {
		row := rowOf(draft, step)
		if row >= 0 {
			draft = draft.Items[row]
		} else {
			draft, row = Draft{}, int(step.Int())
		}
		key := step.Reveal().Str()
		if step.Kind() == value.IntKind {
			key, p.value = "", p.value.At(int(step.Int()))
		} else {
			p.value = p.value.Get(key)
		}
		around := p.schema
		if p.enter(key, row); problem.AtKey && i == len(problem.Path)-1 {
			p.schema, p.value = around.Key(), step
		}
	}
	return p
}

// rowOf finds the item of a draft that a step into its value leads to, or gives -1. Empty rows are not in the value.
func rowOf(draft Draft, step value.Value) int {
	filled := int64(-1)
	return slices.IndexFunc(draft.Items, func(item Draft) bool {
		if step.Kind() != value.IntKind {
			return item.Key == step.Str()
		} else if !item.empty() {
			filled++
		}
		return filled == step.Int()
	})
}

// enter goes on to an entry or a property, and names it as the form shows it.
func (p *part) enter(key string, row int) {
	name, step := fmt.Sprintf("entry %d", row+1), strconv.Itoa(row)
	if fields := p.schema.Fields(); fields != nil && fields.Has(key) {
		p.definition = fields.Get(key)
		name, step = labelOfProperty(p.definition), key
	} else if key != "" && !p.secret && !p.schema.Key().Secret() {
		name = "“" + key + "”"
	}
	p.schema, p.place, p.at = PartSchema(p.schema, key), append(p.place, name), append(p.at, step)
	p.secret = p.secret || p.schema.Secret()
}

// partAt gives the leaf of a draft that some items lead to.
func partAt(input *types.Property, draft Draft, at []int) *part {
	p := part{schema: input.Schema, secret: input.Schema.Secret()}
	for _, row := range at {
		draft = draft.Items[row]
		p.enter(draft.Key, row)
	}
	return &p
}

// inputsRead gives the other inputs that one of an input's rules compares it with.
func inputsRead(service *check.Service, input *types.Property, rule source.Span) (others []*types.Property) {
	for _, clause := range input.Schema.Rules() {
		for call := range clause.Calls() {
			if call.Func != "get_input" || len(call.Args) == 0 || !rule.Contains(call.Span()) {
				continue
			}
			if other := service.Inputs.Get(call.Args[0].Word()); other != nil && other != input && !slices.Contains(others, other) {
				others = append(others, other)
			}
		}
	}
	return others
}

func labels(inputs []*types.Property) string {
	quoted := make([]string, len(inputs))
	for i, input := range inputs {
		quoted[i] = "“" + labelOfProperty(input) + "”"
	}
	return diag.Join(quoted, "and")
}

// patternObjection says why the part fails a pattern, without showing the pattern.
func (p *part) patternObjection() string {
	for _, pattern := range eval.LimitsOf(p.schema).Patterns {
		if worded, ok := wordPattern(pattern); ok && !p.value.IsAbsent() && !regexp.MustCompile(pattern).MatchString(p.value.Str()) {
			return worded.objection(p.value.Str(), p.secret || p.value.IsSecret())
		}
	}
	return wrongForm
}
