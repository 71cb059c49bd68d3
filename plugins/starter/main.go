// Starter is a plugin that greets, and that has a function.
package main

import (
	"encoding/json"
	"errors"
	"strings"

	"libretto/plugins/abi"
	"libretto/plugins/sdk"
)

func main() {
	sdk.Plugin{Handler: greet, Functions: map[string]sdk.Function{"shout": shout}}.Run()
}

// greet carries out every operation. One that is cut off is run again, so each must be safe to repeat.
func greet(step *sdk.Step) (any, error) {
	if step.Operation == abi.Delete {
		return nil, step.RemoveFiles()
	}
	name := "world"
	place, err := step.Place(".txt")
	if err := errors.Join(err, step.Input("who", &name)); err != nil {
		return nil, err
	}
	if err := step.WriteFile(abi.Write{Path: place.Path(), Data: []byte("Hello, " + name + "\n")}); err != nil {
		return nil, err
	}
	return map[string]any{"path": place.Path()}, nil
}

func shout(arguments []json.RawMessage) (any, error) {
	var text string
	if len(arguments) != 1 || json.Unmarshal(arguments[0], &text) != nil {
		return nil, errors.New("it takes one string")
	}
	return strings.ToUpper(text) + "!", nil
}
