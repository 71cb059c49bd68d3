package check

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/types"
	"libretto/core/value"
)

// ReadInput reads what a user typed for an input: for a string exactly that, and otherwise YAML.
// The value is not checked yet, and nor is the name: BindInputs does that.
func (s *Service) ReadInput(name, text string) (value.Value, error) {
	p := s.Inputs.Get(name)
	if p == nil || p.Schema.ValueKind() == value.StringKind {
		return value.String(text), nil
	}
	v, err := value.Parse(text)
	switch kind := p.Schema.ValueKind(); {
	case err != nil && kind == value.UnknownKind:
		return value.String(text), nil
	case err != nil && p.Schema.Secret():
		return v, errors.New("it is not valid YAML")
	case v.IsNumber() && value.BytesKind <= kind && kind <= value.ScalarKind:
		return value.String(v.Str()), nil
	}
	return v, err
}

// An InputProblem is something wrong with the value of one input.
type InputProblem struct {
	Input string
	eval.Problem
}

// Message words the problem in full. Its Text alone suits a place beside the field.
func (p InputProblem) Message() string {
	return eval.Subject{What: "input", Name: p.Input}.Describe(p.Problem) + " " + p.Text
}

// Report makes a diagnostic of a problem, on the definition of its input.
func (s *Service) Report(diags *diag.Collector, p InputProblem) *diag.Diagnostic {
	var span source.Span
	if input := s.Inputs.Get(p.Input); input != nil {
		span = input.Decl.Name.Span
	}
	return diags.Add(p.Code, span, "%s", p.Message()).See(p.Rule, "the rule is here")
}

// BindInputs gives every input its value: the given one, held to its type and validation clauses,
// or its default. An optional input without either is absent; one with a problem is unknown.
func (s *Service) BindInputs(given map[string]value.Value) (map[string]value.Value, []InputProblem) {
	b := &binder{outlineScope: outlineScope{Service: s}, given: given, values: map[string]value.Value{}}
	b.env = &eval.Env{Machine: s.Design.Machine, Diags: &diag.Collector{}, Scope: b}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !s.Inputs.Has(name) {
			text := "is not defined by the service"
			if near := diag.Nearest(name, s.Inputs.Names()); near != "" {
				text += fmt.Sprintf("; did you mean %q?", near)
			}
			b.add(name, eval.Problem{Code: diag.UnknownName, Text: text})
		}
	}
	for name := range s.Inputs.Names() {
		b.Input(name)
	}
	var refused []*types.Property
	for _, p := range s.Inputs.Items() { // a clause may compare with any other input
		if problems, _ := b.env.Verify(b.values[p.Name], p.Schema); problems != nil {
			b.add(p.Name, problems...)
			refused = append(refused, p)
		}
	}
	for _, p := range refused {
		b.values[p.Name] = p.Schema.Unknown()
	}
	return b.values, b.problems
}

// A binder is the scope in which the defaults and validation clauses of inputs are evaluated.
type binder struct {
	outlineScope
	env           *eval.Env
	given, values map[string]value.Value
	problems      []InputProblem
	open          []string // the inputs whose defaults are being evaluated
}

func (b *binder) add(name string, problems ...eval.Problem) {
	for _, p := range problems {
		if p.Fatal() {
			b.problems = append(b.problems, InputProblem{name, p})
		}
	}
}

func (b *binder) Input(name string) (value.Value, bool) {
	p := b.Inputs.Get(name)
	if v, done := b.values[name]; done || p == nil {
		return v, done
	}
	if i := slices.Index(b.open, name); i >= 0 {
		b.add(name, eval.Problem{Code: diag.ValueCycle, Text: "has a default that depends on itself, through " + diag.Join(b.open[i:], "and")})
		return p.Schema.Unknown(), true
	}
	b.open = append(b.open, name)
	b.values[name] = b.bind(p)
	b.open = b.open[:len(b.open)-1]
	return b.values[name], true
}

func (b *binder) bind(p *types.Property) value.Value {
	v, mode := b.given[p.Name], eval.Given
	if v.Kind() == value.NullKind && p.Schema.ValueKind() != value.NullKind {
		v = value.Value{}
	}
	if e := p.Given(); v.IsAbsent() && e != nil && !b.Design.Failed(e) {
		before := b.env.Diags.Errors()
		if v, mode = b.env.Eval(e), b.env.ModeOf(e); b.env.Diags.Errors() > before {
			cause := b.env.Diags.List()[0]
			b.add(p.Name, eval.Problem{Code: diag.EvaluationFailed, Rule: e.Span(), Text: "has a default that cannot be computed: " + cause.Message})
			if cause.Code == diag.LimitExceeded {
				b.problems[len(b.problems)-1].Code = cause.Code
			}
		}
	} else if v.IsAbsent() && e != nil {
		return p.Schema.Unknown()
	}
	v, problems := b.env.Convert(v, p.Schema, mode)
	b.add(p.Name, problems...)
	switch fixed := b.Design.Default(p); {
	case v.IsAbsent() && p.Required && p.Given() == nil:
		b.add(p.Name, eval.Problem{Code: diag.MissingValue, Text: "needs a value"})
		return p.Schema.Unknown()
	case p.Fixed && v.IsKnown() && fixed.Value.IsKnown() && !value.Equal(v, fixed.Value):
		b.add(p.Name, eval.Problem{Code: diag.FixedValue, Rule: p.Value.Span(), Text: "is fixed by its definition, and cannot be given"})
	}
	return v
}

// inputCycles reports the inputs whose defaults are computed from each other. Giving one of them breaks the circle.
func (c *checker) inputCycles(s *Service) {
	reads := map[string][]model.Name{}
	for _, p := range s.Inputs.Items() {
		for call := range p.Given().Calls() {
			if call.Func == "get_input" && len(call.Args) > 0 {
				reads[p.Name] = append(reads[p.Name], model.Name{Text: call.Args[0].Word(), Span: call.Args[0].Span()})
			}
		}
	}
	if len(reads) > 0 {
		c.acyclic(diag.LooseDefinition, slices.Collect(s.Inputs.Names()), reads, "inputs have defaults that read each other")
	}
}
