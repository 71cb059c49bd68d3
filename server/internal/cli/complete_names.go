package cli

import (
	"os"
	"slices"

	"libretto/core/check"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// ask gets names from the server, or from the data directory, which it does not create.
func (c commandLine) ask(names func(deployer) []string) (found []string) {
	if server, _ := c.serverAddress(); server != "" || c.hasStore() {
		_ = c.withDeployer(c.ctx, func(d deployer) error {
			found = names(d)
			return nil
		})
	}
	return found
}

// askDeployment gets names from the deployment that the line names.
func (c commandLine) askDeployment(names func(wire.Deployment) []string) []string {
	name, err := c.command.Flags().GetString("deployment")
	if err != nil && len(c.args) > 0 {
		name = c.args[0]
	}
	return c.ask(func(d deployer) []string {
		id, err := d.find(c.ctx, name, false)
		if err != nil {
			return nil
		}
		status, _ := d.Status(c.ctx, id)
		return names(status)
	})
}

func (c commandLine) deploymentNames() []string {
	return c.ask(func(d deployer) []string { return d.deploymentNames(c.ctx) })
}

func (c commandLine) nodeIDs() []string {
	return c.askDeployment(func(d wire.Deployment) []string {
		return namesOf(d.Nodes, func(n wire.DeployedNode) string { return n.ID })
	})
}

func (c commandLine) outputNames() []string {
	return c.askDeployment(func(d wire.Deployment) []string {
		return namesOf(d.OutputNotes, func(o wire.OutputNote) string { return o.Name })
	})
}

func (c commandLine) workflowNames() []string {
	return c.askDeployment(func(d wire.Deployment) []string {
		return namesOf(d.Workflows, func(w wire.WorkflowNote) string { return w.Name })
	})
}

func (c commandLine) environmentNames() []string {
	return c.ask(func(d deployer) []string {
		all, _ := d.Environments(c.ctx)
		return namesOf(all, func(e wire.Environment) string { return e.Name })
	})
}

func (c commandLine) pluginNames() []string {
	return c.ask(func(d deployer) []string {
		all, _ := d.Plugins(c.ctx)
		installed := slices.DeleteFunc(all, func(p wire.Plugin) bool { return p.Builtin })
		return namesOf(installed, func(p wire.Plugin) string { return p.Name })
	})
}

func (c commandLine) resourceNames() []string {
	return c.ask(func(d deployer) []string {
		list, _ := d.inventory(c.ctx, store.Page{Limit: listPage})
		registered := slices.DeleteFunc(list.Items, func(item wire.InventoryItem) bool { return item.Deployment != "" || item.ForeignTeam != "" })
		return namesOf(registered, func(item wire.InventoryItem) string { return item.Name })
	})
}

// inputNames gives "NAME=" for each input of the line's workflow, SOURCE or deployment.
func (c commandLine) inputNames() []string {
	ofNotes := func(notes []wire.InputNote) []string {
		return namesOf(notes, func(input wire.InputNote) string { return input.Name })
	}
	var names []string
	switch command := nameOf(c.command); {
	case len(c.args) == 0 || command == "plugin run":
	case command == "run":
		names = c.askDeployment(func(d wire.Deployment) []string {
			if i := slices.IndexFunc(d.Workflows, func(w wire.WorkflowNote) bool { return w.Name == c.args[len(c.args)-1] }); i >= 0 {
				return ofNotes(d.Workflows[i].Inputs)
			}
			return nil
		})
	case (command == "plan" || command == "apply") && len(c.args) == 1:
		names = c.askDeployment(func(d wire.Deployment) []string { return ofNotes(d.InputNotes) })
	default:
		names = c.sourceInputs(c.args[len(c.args)-1])
	}
	return namesOf(names, func(name string) string { return name + "=" })
}

// sourceInputs reads only what is on this machine.
func (c commandLine) sourceInputs(name string) []string {
	if _, err := os.Stat(name); err != nil || name == "-" {
		return nil
	}
	profiles, _ := c.command.Flags().GetStringArray("profiles")
	src, err := c.openSource(c.ctx, name, sourceFlags{profiles: profiles, offline: true})
	if err != nil {
		return nil
	}
	defer src.Close()
	return slices.Collect(check.Check(src.Load(), check.Options{}).Service.Inputs.Names())
}
