// Package form turns the inputs of a service into a form for someone who knows no TOSCA. It describes the fields,
// reads what is typed, and says in plain words what is wrong with it. The browser, the server and the JSON Schema
// all go by it. The rules themselves are those of check.Service.BindInputs.
package form

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/edit"
	"libretto/core/plan"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

// Of describes the inputs that can be given.
func Of(service *check.Service) Form {
	form := Form{Description: strings.TrimSpace(cmp.Or(service.Decl.Description, service.Unit.File.Description)), Fields: []Field{}}
	places := map[string]int{"": 0} // a group stands where its first field does, after the fields that have none
	for _, input := range inOrder(service.Inputs.Items()) {
		if input.Fixed {
			continue
		}
		field := InputField(service, input)
		if _, seen := places[field.Group]; !seen {
			places[field.Group] = len(places)
		}
		form.Fields = append(form.Fields, field)
	}
	slices.SortStableFunc(form.Fields, func(a, b Field) int { return places[a.Group] - places[b.Group] })
	return form
}

// inOrder puts first those that have an order in their metadata.
func inOrder(properties []*types.Property) []*types.Property {
	order := func(p *types.Property) float64 {
		if n := value.FromPlain(p.Meta("order").Str()); n.IsNumber() { // 1.x has only strings
			return n.Float()
		}
		return math.Inf(1)
	}
	return slices.SortedStableFunc(slices.Values(properties), func(a, b *types.Property) int { return cmp.Compare(order(a), order(b)) })
}

// Asking gives a service whose inputs are those of one of its workflows or, for "", its own.
func Asking(service *check.Service, workflow string) (*check.Service, error) {
	if workflow == "" {
		return service, nil
	}
	flow := service.Workflows.Get(workflow)
	if flow == nil {
		return nil, fmt.Errorf("there is no workflow %q", workflow)
	}
	alone := *service
	alone.Inputs = flow.Inputs
	return &alone, nil
}

// Check reads answers as the server will, so that the two cannot disagree. It has at most one objection to each part of an input.
func Check(service *check.Service, answers Answers) Verdict {
	verdict := Verdict{Objections: []Objection{}, Texts: map[string]string{}, Understood: []Draft{}}
	object := func(objection Objection) {
		if !slices.ContainsFunc(verdict.Objections, func(o Objection) bool { return o.Field == objection.Field && slices.Equal(o.At, objection.At) }) {
			verdict.Objections = append(verdict.Objections, objection)
		}
	}
	if answers.Name != nil && !plan.ValidName(*answers.Name) {
		object(Objection{Message: plan.NameRule})
	}
	given, drafts := map[string]value.Value{}, map[string]Draft{}
	for _, name := range answers.Kept {
		if input := service.Inputs.Get(name); input != nil {
			given[name] = input.Schema.Unknown().Secret()
		}
	}
	for _, answer := range answers.Values {
		input := service.Inputs.Get(answer.Key)
		if input == nil {
			object(Objection{Field: answer.Key, Message: fmt.Sprintf("there is no input %q", answer.Key)})
			continue
		}
		answer, doubt := understand(service, input, answer)
		verdict.Understood, drafts[input.Name] = append(verdict.Understood, answer), answer
		text, v, err := read(service, input, answer)
		if doubt == nil && err != nil {
			doubt = &Objection{Field: input.Name, Message: err.Error()}
		}
		if doubt != nil {
			object(*doubt)
			given[input.Name] = input.Schema.Unknown() // so that no other input is blamed for it
		} else if !v.IsAbsent() {
			verdict.Texts[input.Name] = text
			given[input.Name] = redeem(input.Schema, v, func(part *types.Schema, _ string) value.Value { return part.Unknown().Secret() }).SecretIf(IsSecret(service, input))
		}
	}
	_, problems := service.BindInputs(given)
	for _, problem := range problems {
		object(objectionTo(service, problem, given[problem.Input], drafts[problem.Input]))
	}
	return verdict
}

// read gives an answer as --input takes it, and its value, which is absent if nothing is filled in.
func read(service *check.Service, input *types.Property, answer Draft) (text string, v value.Value, err error) {
	written, err := Writer{}.Write(input.Schema, answer)
	switch {
	case written == nil:
		return "", v, err
	case input.Schema.ValueKind() == value.StringKind && written.Kind == syntax.String:
		text = written.Text
	default:
		text = edit.Inline(written)
	}
	v, err = service.ReadInput(input.Name, text)
	return text, v, err
}
