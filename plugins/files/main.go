// Files is the plugin that fills in a template and writes it to the workspace.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"

	"libretto/plugins/abi"
	"libretto/plugins/sdk"
)

func main() { sdk.Run(handle) }

func handle(step *sdk.Step) (any, error) {
	if step.Operation == abi.Delete {
		return nil, step.RemoveFiles()
	}
	place, err := step.Place(step.InnerExtension())
	file := abi.Write{Path: place.Path()}
	if err := errors.Join(err, step.Input("private", &file.Private)); err != nil {
		return nil, err
	}
	source, err := step.ReadArtifact()
	if err != nil {
		return nil, err
	}
	inputs, err := decode(step.Inputs)
	if err != nil {
		return nil, err
	}
	if file.Data, err = render(step, string(source), place, inputs); err != nil {
		return nil, err
	}
	if step.Operation == abi.Check {
		return check(step, file)
	}
	if err := step.WriteFile(file); err != nil {
		return nil, err
	}
	// Only a change moves a file. A node may write one in each of its other operations.
	if step.Operation == abi.Modify {
		if err := step.RemoveFiles(file.Path); err != nil {
			return nil, err
		}
	}
	return map[string]any{"path": file.Path}, nil
}

func check(step *sdk.Step, wanted abi.Write) (any, error) {
	switch found, err := step.ReadFile(wanted.Path); {
	case errors.Is(err, fs.ErrNotExist):
		return sdk.Differs(wanted.Path + " is gone") // "missing" would replace all that lies in the node
	case err != nil || bytes.Equal(found, wanted.Data):
		return nil, err
	}
	return sdk.Differs(wanted.Path + " has been changed")
}

// decode keeps numbers as they are spelt, since a float would print 1000000 as 1e+06.
func decode(inputs map[string]json.RawMessage) (map[string]any, error) {
	decoded := map[string]any{}
	for name, raw := range inputs {
		decoder := json.NewDecoder(bytes.NewReader(raw))
		decoder.UseNumber()
		var input any
		if err := decoder.Decode(&input); err != nil {
			return nil, err
		}
		decoded[name] = input
	}
	return decoded, nil
}
