// Rest is the plugin that manages one resource of a REST API that speaks JSON.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"libretto/plugins/abi"
	"libretto/plugins/sdk"
)

// owned names the record of the resource's address. Nothing else is ever changed or deleted.
const owned = "REST resource"

// A resource's settings come from the artifact, and then from the inputs of the same names.
type resource struct {
	step *sdk.Step

	URL          string            `json:"url"`
	Name         string            `json:"name"`
	Body         json.RawMessage   `json:"body"`
	Headers      map[string]string `json:"headers"`
	IDField      string            `json:"id_field"`
	UpdateMethod string            `json:"update_method"`
	Ignore       []string          `json:"ignore"`
}

func main() { sdk.Run(handle) }

func handle(step *sdk.Step) (any, error) {
	r := &resource{step: step, IDField: "id", UpdateMethod: "PUT", Body: []byte("{}")}
	err := step.ReadRecipe(r)
	if err != nil {
		return nil, err
	}
	address := step.Kept[owned]
	switch step.Operation {
	case abi.Stop, abi.Ready:
		return nil, nil
	case abi.Delete:
		return nil, r.delete(address)
	case abi.Check:
		return r.check(address)
	}
	if address, err = r.put(address); err != nil {
		return nil, err
	}
	state, found, err := r.read(address)
	if err != nil {
		return nil, err
	} else if !found {
		return nil, errors.New("the resource was accepted, but cannot be read back")
	}
	return map[string]any{"id": idOf(address), "location": address, "response": json.RawMessage(state)}, nil
}

func (r *resource) check(address string) (any, error) {
	state, found, err := r.read(address)
	if err != nil {
		return nil, err
	} else if !found {
		return sdk.Missing()
	}
	var wanted, actual any
	if err := errors.Join(json.Unmarshal(r.Body, &wanted), json.Unmarshal(state, &actual)); err != nil {
		return nil, err
	}
	var differences []string
	for _, path := range sdk.Compare(wanted, actual) {
		if !slices.Contains(r.Ignore, path) {
			differences = append(differences, fmt.Sprintf("the field %q has been changed", path))
		}
	}
	return sdk.Differs(differences...)
}
