package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/syntax"
	"libretto/core/value"
)

const inputsHelp = `A value for a string input is taken exactly as typed; any other is read as YAML of the
input's type. A later --inputs file overrides an earlier one, and --input overrides them all.`

// inputFlags are the INPUTS of a command.
type inputFlags struct {
	pairs, files []string
}

func (f *inputFlags) register(command *cobra.Command) {
	command.Flags().StringArrayVar(&f.pairs, "input", nil, "give an input as `KEY=VALUE` (repeatable)")
	command.Flags().StringArrayVar(&f.files, "inputs", nil, "read inputs from a YAML or JSON `FILE` (repeatable)")
	command.PreRunE = func(*cobra.Command, []string) error {
		for i, pair := range f.pairs {
			if name, _, found := strings.Cut(pair, "="); !found || name == "" {
				return usagef("--input number %d is not KEY=VALUE", i+1) // it may be a secret, so it is not shown
			}
		}
		return nil
	}
}

// givenInput is a value as typed, whose meaning depends on the input's type, or one that is complete.
type givenInput struct {
	text  string
	value value.Value // absent if text counts
}

// given returns the inputs by name, before any service is known.
func (f *inputFlags) given() (map[string]givenInput, error) {
	inputs := map[string]givenInput{}
	for _, name := range f.files {
		root, err := readValues(name)
		if err != nil {
			return nil, fmt.Errorf("--inputs: %w", err)
		}
		for key, n := range root.Entries() {
			// YAML would make the number 1.1 of a string input's 1.10.
			if n.Is(syntax.Bool) || n.Is(syntax.Int) || n.Is(syntax.Float) {
				inputs[key.Text] = givenInput{text: n.Text}
			} else {
				inputs[key.Text] = givenInput{value: value.FromSyntax(n)}
			}
		}
	}
	for _, pair := range f.pairs {
		name, text, _ := strings.Cut(pair, "=")
		inputs[name] = givenInput{text: text}
	}
	return inputs, nil
}

// read returns the values that were given for a service's inputs, and diagnostics
// for those that are not YAML. Binding them checks their names and types.
func (f *inputFlags) read(service *check.Service) (map[string]value.Value, diag.List, error) {
	inputs, err := f.given()
	if err != nil {
		return nil, nil, err
	}
	values := make(map[string]value.Value, len(inputs))
	var diags diag.Collector
	for name, input := range inputs {
		if values[name] = input.value; !input.value.IsAbsent() {
			continue
		}
		if values[name], err = service.ReadInput(name, input.text); err != nil {
			problem := eval.Problem{Code: diag.YAMLSyntax, Text: "cannot be read: " + err.Error()}
			service.Report(&diags, check.InputProblem{Input: name, Problem: problem})
		}
	}
	return values, diags.List(), nil
}
