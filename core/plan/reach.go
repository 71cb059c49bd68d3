package plan

import (
	"slices"

	"libretto/core/check"
	"libretto/core/graph"
)

// OtherCalls describes the operations outside the lifecycle, if there is a workflow or trigger that may call them.
func (d *Design) OtherCalls() (calls []*Call) {
	calls = d.workflowCalls(d.graph.Frame())
	hasWorkflows := func(n *graph.Node) bool { return n.Template != nil && n.Template.Service.Workflows.Len() > 0 }
	hasTriggers := func(policy *graph.Collective) bool { return len(triggersOf(policy)) > 0 }
	if !slices.ContainsFunc(d.graph.Nodes, hasWorkflows) && !slices.ContainsFunc(d.graph.Policies, hasTriggers) {
		return calls
	}
	for _, a := range d.addresses {
		n := d.subjects[a].node
		if a.IsNode() && n.Substitute() != nil {
			calls = append(calls, d.workflowCalls(n.InnerFrame())...)
		}
		if !a.IsNode() || n.Directive != check.Create {
			continue
		}
		subjects := []*subject{d.subjects[a]}
		for _, r := range n.Relationships {
			subjects = append(subjects, d.linkOf(r))
		}
		for _, s := range subjects {
			for _, i := range s.entity.Interfaces() {
				for _, op := range i.Type.Operations.Items() {
					if isImplemented(op) && roleOf(s.Address, i, op.Name) == "" {
						calls = append(calls, d.call(s, Operation(i.Name+"."+op.Name), operationName{i.Name, op.Name}))
					}
				}
			}
		}
	}
	return calls
}

// TeardownSteps lists what the workflows that tear down may run, or says why they could not.
func (d *Design) TeardownSteps() ([]*Step, error) {
	c := &compiler{plan: &Plan{}, design: d, purpose: removing}
	if frame := d.graph.Frame(); frame.Workflow(undeploy) != nil {
		c.workflow("", frame, undeploy, noInputs)
	}
	for _, n := range d.graph.Nodes {
		flows := flowsOf(n)
		for _, op := range nodeLifecycle.remove {
			if flows[op] != "" {
				c.mapped(node(n.ID), op, flows[op])
			}
		}
	}
	return c.plan.activities, c.err
}
