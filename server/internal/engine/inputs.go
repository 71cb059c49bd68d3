package engine

import (
	"fmt"
	"maps"
	"slices"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/form"
	"libretto/core/plan"
	"libretto/core/value"
	"libretto/server/internal/wire"
)

// An Input is a complete value or, if that is absent, a text as it was typed. Null resets an input to its default.
type Input struct {
	Value value.Value
	Text  string
	// Loose is set if it is to be understood as in a form, where 2gb is 2 GB.
	Loose bool
}

// bind lays new inputs over those of the terms, updates the terms, and gives what Resolve is to be given.
func (t *terms) bind(service *check.Service, inputs map[string]Input, deployed bool) (map[string]value.Value, error) {
	given := map[string]value.Value{}
	for name, kept := range t.Given {
		if service.Inputs.Has(name) { // a new template may have dropped it
			given[name] = kept.Value
		}
	}
	problems := read(service, inputs, given)
	if len(problems) > 0 {
		return nil, refuseInputs(service, problems, given)
	}
	bound, problems := service.BindInputs(given)
	if len(problems) > 0 { // once more, so that no message quotes a secret that lacks the mark
		for _, input := range service.Inputs.Items() {
			if v, isGiven := given[input.Name]; isGiven {
				given[input.Name] = v.SecretIf(form.IsSecret(service, input))
			}
		}
		_, problems = service.BindInputs(given)
	} else if deployed {
		problems = t.locked(service, bound)
	}
	if len(problems) > 0 {
		return nil, refuseInputs(service, problems, given)
	}

	t.Given, t.Bound = map[string]plan.Kept{}, map[string]plan.Kept{}
	for name, v := range bound {
		t.Bound[name] = plan.Kept{Value: v.SecretIf(form.IsSecret(service, service.Inputs.Get(name)))}
		if _, isGiven := given[name]; isGiven {
			t.Given[name] = plan.Kept{Value: v}
		}
	}
	return given, nil
}

func read(service *check.Service, inputs map[string]Input, into map[string]value.Value) (problems []check.InputProblem) {
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		var err error
		if input := inputs[name]; input.Value.Kind() == value.NullKind && service.Inputs.Has(name) {
			delete(into, name)
		} else if into[name], err = input.read(service, name, into[name]); err != nil {
			problems = append(problems, inputProblem(name, diag.YAMLSyntax, err.Error()))
		}
	}
	return problems
}

// read gives the value that takes the place of the present one.
func (in Input) read(service *check.Service, name string, present value.Value) (v value.Value, err error) {
	if v = in.Value; v.IsAbsent() {
		if v, err = service.ReadInput(name, in.Text); err != nil {
			return v, fmt.Errorf("cannot be read: %w", err)
		}
	}
	input := service.Inputs.Get(name)
	if input != nil && in.Loose {
		v, err = form.Understand(service, input, v)
	}
	if input == nil || err != nil {
		return v, err
	}
	return form.Restore(input.Schema, v, present)
}

// locked finds the immutable inputs that would change.
func (t *terms) locked(service *check.Service, bound map[string]value.Value) (problems []check.InputProblem) {
	for _, input := range service.Inputs.Items() {
		if old, had := t.Bound[input.Name]; had && input.Flag("immutable") && !plan.Same(old.Value, bound[input.Name]) {
			text := fmt.Sprintf("is immutable, and was deployed as %s", old.SecretIf(bound[input.Name].HasSecret()))
			problems = append(problems, inputProblem(input.Name, diag.FixedValue, text))
		}
	}
	return problems
}

func inputProblem(name string, code *diag.Code, text string) check.InputProblem {
	return check.InputProblem{Input: name, Problem: eval.Problem{Code: code, Text: text}}
}

func refuseInputs(service *check.Service, problems []check.InputProblem, given map[string]value.Value) *RefusalError {
	refusal := refuse("the inputs are not acceptable")
	var diags diag.Collector
	for _, problem := range problems {
		service.Report(&diags, problem)
		objection := form.ObjectionTo(service, problem, given[problem.Input])
		refusal.Inputs = append(refusal.Inputs, wire.FieldError{Field: problem.Input, Message: objection.Message})
	}
	refusal.Diagnostics = diags.List()
	return refusal
}
