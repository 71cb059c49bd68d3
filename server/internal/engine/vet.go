package engine

import (
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"path"
	"slices"
	"strings"

	"libretto/core/load"
	"libretto/core/plan"
	"libretto/core/value"
	"libretto/plugins/abi"
	"libretto/server/internal/sandbox"
)

// vetDesign looks at every operation, so that nothing is created that could not be deleted.
func (e *Engine) vetDesign(d *design) error {
	for _, a := range d.Addresses() {
		d.Restore(a, nil, true) // what is unknown even so, nothing will ever supply
	}
	for _, a := range d.Addresses() {
		spec := d.Describe(a)
		if name := firstUnknown(spec.Properties.Value); name != "" {
			return refuse("property %q of %s uses a function that Libretto cannot run", name, a)
		}
		for _, op := range slices.Sorted(maps.Keys(spec.Calls)) {
			handler, err := e.vetCall(spec.Calls[op])
			if err != nil {
				return refuse("%q of %s cannot run: %v", op, a, err)
			}
			if handler.Execs() {
				d.scriptFolders[path.Dir(spec.Calls[op].Primary.Location)] = true
			}
		}
	}
	return nil
}

func firstUnknown(values value.Value) string {
	for name, v := range values.Entries() {
		if !v.IsKnown() {
			return name
		}
	}
	return ""
}

func (e *Engine) handler(call *plan.Call) (*sandbox.Plugin, error) {
	if plugin := e.Sandbox.Handler(call.Primary.Types, call.Primary.Extensions); plugin != nil {
		return plugin, nil
	}
	return nil, fmt.Errorf("no plugin handles %s, by its artifact type or by its extension", call.Primary)
}

// vetCall gives the plugin that can carry out a call whose inputs are as known as they will be.
func (e *Engine) vetCall(call *plan.Call) (*sandbox.Plugin, error) {
	for _, artifact := range append([]plan.Artifact{call.Primary}, call.Dependencies...) {
		if isDownload(artifact.Location) {
			return nil, errors.New("an artifact of it would have to be downloaded, which Libretto cannot yet do")
		}
	}
	plugin, err := e.handler(call)
	if err != nil {
		return nil, err
	}
	if name := firstUnknown(call.Inputs.Value); name != "" {
		return nil, fmt.Errorf("its input %q uses a function that Libretto cannot run", name)
	}
	for name := range call.Inputs.Keys() {
		if err := abi.CheckVariable(name); err != nil && plugin.InputsAreVariables {
			return nil, fmt.Errorf("its input %w", err)
		}
	}
	return plugin, nil
}

func isDownload(location string) bool {
	return load.HasScheme(location) && !strings.HasPrefix(location, "file:")
}

// vetSteps refuses a plan of which some step is sure not to run, and gives the grants that it uses.
func (e *Engine) vetSteps(p *plan.Plan) ([]string, error) {
	grants := []string{}
	for i := range p.Steps {
		step := &p.Steps[i]
		if step.Call == nil {
			continue
		}
		plugin, err := e.permit(step.Call)
		if err == nil && !step.Operation.Removes() {
			err = step.Call.Problem
		}
		if err != nil {
			return nil, refuse("%q of %s cannot run: %v", step.Operation, step.Address, err)
		}
		for _, need := range plugin.Needs {
			if !slices.Contains(grants, string(need)) {
				grants = append(grants, string(need))
			}
		}
	}
	return grants, nil
}

// permit gives the plugin of a call, unless that lacks a grant or is known to be for another machine.
func (e *Engine) permit(call *plan.Call) (*sandbox.Plugin, error) {
	plugin, err := e.handler(call)
	if err != nil {
		return nil, err
	}
	switch address := call.Address.Value; {
	case !plugin.Execs() || call.Machine == "" || !address.IsKnown():
	case address.IsAbsent():
		return nil, fmt.Errorf("its host %s has neither a public_address nor a private_address", call.Machine)
	case !isLoopback(address.Reveal().Str()):
		return nil, fmt.Errorf("its host %s is at %s, and Libretto cannot yet run scripts on another machine", call.Machine, address)
	}
	if lacking := plugin.Lacks(e.Grants); len(lacking) > 0 {
		return nil, fmt.Errorf("%s starts processes on the machine that Libretto runs on, which needs --allow %s", call.Primary, lacking[0])
	}
	return plugin, nil
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}
