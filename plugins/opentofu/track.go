package main

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"libretto/plugins/abi"
)

// trackedKey names the record of the addresses that the node's status shows, one a line.
const trackedKey = "OpenTofu resources"

// A stateModule is a module in OpenTofu's JSON output format ("Values Representation").
type stateModule struct {
	Resources []struct {
		Address, Mode string
		Values        struct{ ID any }
		Sensitive     struct{ ID any } `json:"sensitive_values"`
	}
	Children []stateModule `json:"child_modules"`
}

// track has the node's status show the resources of the state, with data sources as observed.
func (m *module) track() error {
	if made, err := hasState(m.step); !made {
		return err
	}
	printed, err := m.tofu(true, "show", "-json", m.variables, m.step.Folder+"/"+stateFile)
	if err != nil {
		return err
	}
	var state struct {
		Values struct {
			Root stateModule `json:"root_module"`
		}
	}
	if err := json.Unmarshal(printed, &state); err != nil {
		return err
	}
	things := map[string]abi.Track{}
	state.Values.Root.list(things)
	names := slices.Sorted(maps.Keys(things))
	for name := range strings.Lines(m.step.Kept[trackedKey]) {
		if name = strings.TrimSuffix(name, "\n"); things[name].ID == "" {
			things[name] = abi.Track{Name: name}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(things)) {
		if err := m.step.Track(things[name]); err != nil {
			return err
		}
	}
	return m.step.Keep(trackedKey, strings.Join(names, "\n"))
}

func (s stateModule) list(into map[string]abi.Track) {
	for _, r := range s.Resources {
		id, _ := r.Values.ID.(string)
		if r.Sensitive.ID == true {
			id = ""
		}
		into[r.Address] = abi.Track{Name: r.Address, ID: cmp.Or(id, r.Address), Observed: r.Mode == "data"}
	}
	for _, child := range s.Children {
		child.list(into)
	}
}
