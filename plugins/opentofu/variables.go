package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"libretto/plugins/abi"
	"libretto/plugins/sdk"
)

// splitInputs sets apart the credentials, which providers read from the environment. All other inputs are variables.
func splitInputs(step *sdk.Step) (variables, secrets map[string]json.RawMessage, err error) {
	var listed map[string]json.RawMessage
	var credentials []string
	if err := errors.Join(step.Input("variables", &listed), step.Input(abi.CredentialsInput, &credentials)); err != nil {
		return nil, nil, err
	}
	variables, secrets = maps.Clone(step.Inputs), map[string]json.RawMessage{}
	for _, name := range credentials {
		secrets[name] = variables[name]
	}
	for _, name := range append(credentials, "variables", abi.CredentialsInput) {
		delete(variables, name)
	}
	maps.Copy(variables, listed)
	return variables, secrets, nil
}

// checkDeclared refuses a misspelt variable. Tofu would only warn of it, and go on with the default of the one that was meant.
func (m *module) checkDeclared(variables map[string]json.RawMessage) error {
	if len(variables) == 0 {
		return nil
	}
	printed, err := m.tofu(true, "show", "-json", "-module=.", m.variables)
	var shown struct {
		Root struct{ Variables map[string]struct{} } `json:"root_module"`
	}
	if err := cmp.Or(err, json.Unmarshal(printed, &shown)); err != nil {
		return fmt.Errorf("the module's variables cannot be listed, which takes OpenTofu 1.11 or later: %w", err)
	}
	declared := slices.Sorted(maps.Keys(shown.Root.Variables))
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		if !slices.Contains(declared, name) {
			return fmt.Errorf("%s declares no variable %q; it has %s", m.step.Artifact, name, cmp.Or(strings.Join(declared, ", "), "none"))
		}
	}
	return nil
}
