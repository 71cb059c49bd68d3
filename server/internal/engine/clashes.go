package engine

import (
	"path"

	"libretto/core/plan"
	"libretto/core/value"
)

// vetFiles refuses a plan in which a new node is sure to write a workspace file that is another's.
func (e *Engine) vetFiles(p *plan.Plan) error {
	owners := lastingFiles(p)
	for _, step := range p.Steps {
		file := e.createdFile(step)
		if file == "" {
			continue
		}
		if other, taken := owners[file]; taken && other != step.Address {
			return refuse("%s and %s would both write %s; give one of the two another file name or folder", other, step.Address, file)
		}
		owners[file] = step.Address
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

// createdFile gives the path that a create by the files handler names, if that is known and may be shown.
func (e *Engine) createdFile(step plan.Step) string {
	if step.Call == nil || step.Operation != plan.Create {
		return ""
	}
	if plugin, err := e.handler(step.Call); err != nil || plugin.Name != "files" {
		return ""
	}
	name, folder := step.Call.Inputs.Get("name"), step.Call.Inputs.Get("folder")
	plain := func(v value.Value) bool { return v.Kind() == value.StringKind && v.IsKnown() && !v.IsSecret() }
	switch {
	case plain(name) && plain(folder):
		return path.Join(folder.Str(), name.Str())
	case plain(name) && folder.IsAbsent():
		return name.Str()
	}
	return ""
}
