package engine

import (
	"encoding/json"

	"libretto/core/plan"
	"libretto/plugins/abi"
	"libretto/plugins/sdk"
)

// vetFiles refuses a plan in which a node is sure to write a workspace file that is another's.
func (e *Engine) vetFiles(p *plan.Plan) error {
	owners := lastingFiles(p)
	for _, step := range p.Steps {
		for _, file := range e.writtenFiles(step) {
			if other, taken := owners[file]; taken && other != step.Address {
				return refuse("%s and %s would both write %s; give one of the two another file name or folder", other, step.Address, file)
			}
			owners[file] = step.Address
		}
	}
	return nil
}

// lastingFiles gives the owners of the files of the nodes that a plan leaves alone.
func lastingFiles(p *plan.Plan) map[string]plan.Address {
	touched := map[plan.Address]bool{}
	for _, step := range p.Steps {
		touched[step.Address] = touched[step.Address] || step.Call != nil
	}
	for _, record := range p.Removed {
		touched[record.Address] = true
	}
	owners := map[string]plan.Address{}
	for address, record := range p.State() {
		for _, file := range record.Files {
			if !touched[address] {
				owners[file] = address
			}
		}
	}
	return owners
}

// writtenFiles gives the paths that a step of a built-in handler is sure to write, if those are known and may be shown.
func (e *Engine) writtenFiles(step plan.Step) []string {
	operation := step.Operation.Name()
	if step.Call == nil || step.Operation.Removes() || operation == abi.Check {
		return nil
	}
	plugin, err := e.handler(step.Call)
	if err != nil || plugin.Name != "files" && plugin.Name != "certificate" {
		return nil
	}
	request := sdk.Step{Request: abi.Request{Node: plan.Original(step.Node), Artifact: step.Call.Primary.Location, Inputs: map[string]json.RawMessage{}}}
	for _, name := range []string{"name", "folder"} {
		if input := step.Call.Inputs.Get(name); !input.IsKnown() || input.IsSecret() {
			return nil
		} else if !input.IsAbsent() {
			request.Inputs[name] = input.AppendJSON(nil)
		}
	}
	if plugin.Name == "files" {
		if place, err := request.Place(request.InnerExtension()); err == nil {
			return []string{place.Path()}
		}
	} else if place, err := request.Place(""); err == nil {
		return []string{place.Path() + ".crt", place.Path() + ".key"}
	}
	return nil
}
