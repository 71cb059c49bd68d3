// Starter is a plugin that keeps a greeting in a file, and that has a function.
package main

import (
	"encoding/json"
	"errors"
	"io/fs"
	"strings"

	"libretto/plugins/abi"
	"libretto/plugins/sdk"
)

func main() {
	sdk.Plugin{Handler: greet, Functions: map[string]sdk.Function{"shout": shout}}.Run()
}

// greet carries out a node's operations. One that is cut off is run again, so each must be safe to repeat.
func greet(step *sdk.Step) (any, error) {
	if step.Interface != "" { // its operations may be named like the lifecycle's
		return nil, errors.New("this plugin has no interface " + step.Interface)
	}
	who := "world"
	place, err := step.Place(".txt")
	if err := errors.Join(err, step.Input("who", &who)); err != nil {
		return nil, err
	}
	file := abi.Write{Path: place.Path(), Data: []byte("Hello, " + who + "\n")}
	switch step.Operation {
	case abi.Create, abi.Modify:
		return map[string]any{"path": file.Path}, step.WriteFile(file)
	case abi.Check:
		return check(step, file)
	case abi.Delete:
		return nil, step.RemoveFiles()
	}
	return nil, errors.New("this plugin has no operation " + step.Operation)
}

// check tells "libretto drift" whether the file is still as it should be. It changes nothing.
func check(step *sdk.Step, wanted abi.Write) (any, error) {
	found, err := step.ReadFile(wanted.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return sdk.Missing()
	case err == nil && string(found) != string(wanted.Data):
		return sdk.Differs(wanted.Path + " has been changed")
	}
	return nil, err
}

func shout(arguments []json.RawMessage) (any, error) {
	var text string
	if len(arguments) != 1 || json.Unmarshal(arguments[0], &text) != nil {
		return nil, errors.New("it takes one string")
	}
	return strings.ToUpper(text) + "!", nil
}
