package engine

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"libretto/core/plan"
	"libretto/core/value"
	"libretto/plugins/abi"
	"libretto/server/internal/fetch"
	"libretto/server/internal/sandbox"
)

const lacksFunction = "uses a function that Libretto cannot run; install the plugin that has it, or give it a .wasm file as its implementation"

// vetDesign looks at every operation, so that nothing is created that could not be deleted.
func (e *Engine) vetDesign(d *design) error {
	for _, a := range d.Addresses() {
		d.Restore(a, nil, true) // what is unknown even so, nothing will ever supply
	}
	for _, a := range d.Addresses() {
		spec := d.Describe(a)
		if name := firstUnknown(spec.Properties.Value); name != "" {
			return refuse("property %q of %s %s", name, a, lacksFunction)
		}
		for _, op := range slices.Sorted(maps.Keys(spec.Calls)) {
			handler, err := e.vetCall(spec.Calls[op])
			if err != nil {
				return cannotRun(op, a, err)
			}
			if handler.Execs() {
				d.scriptFolders[path.Dir(spec.Calls[op].Primary.Location)] = true
			}
		}
	}
	// Describing the others has their artifacts kept. They are vetted when something calls them.
	for _, call := range d.OtherCalls() {
		if handler, err := e.handler(call); err == nil && handler.Execs() {
			d.scriptFolders[path.Dir(call.Primary.Location)] = true
		}
	}
	steps, err := d.TeardownSteps()
	for _, step := range steps {
		if _, err := e.vetCall(step.Call); err != nil {
			return cannotRun(step.Operation, step.Address, err)
		}
	}
	return asRefusal(err)
}

func firstUnknown(values value.Value) string {
	for name, v := range values.Entries() {
		if !v.IsKnown() {
			return name
		}
	}
	return ""
}

// shipped stands for a .wasm artifact, which is its own plugin, until its code is read.
var shipped = &sandbox.Plugin{}

func (e *Engine) handler(call *plan.Call) (*sandbox.Plugin, error) {
	if slices.ContainsFunc(call.Primary.Extensions, func(extension string) bool { return strings.TrimPrefix(extension, ".") == "wasm" }) {
		return shipped, nil
	}
	if plugin := e.Sandbox.Handler(call.Primary.Types, call.Primary.Extensions); plugin != nil {
		return plugin, nil
	}
	return nil, fmt.Errorf("no plugin handles %s, by its artifact type or by its extension", call.Primary)
}

// vetCall gives the plugin that can carry out a call whose inputs are as known as they will be.
func (e *Engine) vetCall(call *plan.Call) (*sandbox.Plugin, error) {
	for _, artifact := range append([]plan.Artifact{call.Primary}, call.Dependencies...) {
		if isDownload(artifact.Location) && !fetch.IsURL(artifact.Location) {
			return nil, fmt.Errorf("%s cannot be downloaded, as it is not an http or https URL", artifact)
		}
	}
	plugin, err := e.handler(call)
	if err != nil {
		return nil, err
	}
	if name := firstUnknown(call.Inputs.Value); name != "" {
		return nil, fmt.Errorf("its input %q %s", name, lacksFunction)
	}
	for name := range call.Inputs.Keys() {
		if err := abi.CheckVariable(name); err != nil && plugin.InputsAreVariables {
			return nil, fmt.Errorf("its input %w", err)
		}
	}
	return plugin, nil
}

// vetSteps refuses a plan of which some step is sure not to run, and gives the grants that it uses.
func (e *Engine) vetSteps(p *Proposal) ([]string, error) {
	grants := []string{}
	for _, step := range p.plan.Operations() {
		used, err := e.permit(p.access, step.Call)
		if err == nil && !step.Operation.Removes() {
			err = step.Call.Problem
		}
		if err != nil {
			return nil, cannotRun(step.Operation, step.Address, err)
		}
		grants = append(grants, used...)
	}
	slices.Sort(grants)
	return slices.Compact(grants), e.vetFiles(p.plan)
}

// permit names the grants that a call uses, or says which it lacks. Its plugin is compiled meanwhile.
func (e *Engine) permit(a *access, call *plan.Call) ([]string, error) {
	if call.IsEmpty() {
		return nil, nil
	}
	plugin, err := e.handler(call)
	if err != nil {
		return nil, err
	}
	grants, err := a.uses(plugin, call)
	if err != nil {
		return nil, err
	}
	if plugin != shipped {
		e.Sandbox.Warm(plugin)
	}
	downloads, err := e.downloads(a, call)
	return append(grants, downloads...), err
}
