package engine

import (
	"fmt"
	"maps"
	"slices"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/plan"
	"libretto/core/value"
	"libretto/server/internal/wire"
)

// An Input is a complete value or, if that is absent, a text as it was typed. Null resets an input to its default.
type Input struct {
	Value value.Value
	Text  string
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
		return nil, refuseInputs(service, problems)
	}
	bound, problems := service.BindInputs(given)
	if len(problems) == 0 && deployed {
		problems = t.locked(service, bound)
	}
	if len(problems) > 0 {
		return nil, refuseInputs(service, problems)
	}

	t.Given, t.Bound = map[string]plan.Kept{}, map[string]plan.Kept{}
	for name, v := range bound {
		t.Bound[name] = plan.Kept{Value: v}
		if _, isGiven := given[name]; isGiven {
			t.Given[name] = t.Bound[name]
		}
	}
	return given, nil
}

func read(service *check.Service, inputs map[string]Input, into map[string]value.Value) (problems []check.InputProblem) {
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		var err error
		switch input := inputs[name]; {
		case input.Value.Kind() == value.NullKind && service.Inputs.Has(name):
			delete(into, name)
		case !input.Value.IsAbsent():
			into[name] = input.Value
		default:
			into[name], err = service.ReadInput(name, input.Text)
		}
		if err != nil {
			problems = append(problems, inputProblem(name, diag.YAMLSyntax, "cannot be read: "+err.Error()))
		}
	}
	return problems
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

func refuseInputs(service *check.Service, problems []check.InputProblem) *RefusalError {
	refusal := refuse("the inputs are not acceptable")
	var diags diag.Collector
	for _, problem := range problems {
		service.Report(&diags, problem)
		refusal.Inputs = append(refusal.Inputs, wire.FieldError{Field: problem.Input, Message: problem.Text})
	}
	refusal.Diagnostics = diags.List()
	return refusal
}
