package engine

import (
	"context"

	"libretto/core/plan"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// Status gives all that is known of a deployment, with its secrets masked.
func (e *Engine) Status(ctx context.Context, deploymentID string) (wire.Deployment, error) {
	d, last, err := e.liveRun(ctx, deploymentID)
	if err != nil {
		return wire.Deployment{}, err
	}
	status := wire.Deployment{
		DeploymentSummary: d.DeploymentSummary, Inputs: last.Report.Inputs, SecretInputs: last.Report.SecretInputs,
		Outputs: last.Report.Outputs, OutputNotes: last.Report.OutputNotes, Warnings: last.Report.Warnings, Nodes: []wire.DeployedNode{},
		Graph: last.Report.Graph, InputNotes: last.Report.InputNotes, Workflows: last.Report.Workflows, Run: wire.DeploymentRun{RunSummary: last.RunSummary},
	}
	if status.Run.Steps, err = e.Store.Steps(ctx, last.ID); err != nil {
		return status, err
	}
	if e.Store.Shared() && last.Status == wire.RunRunning {
		if server, err := e.Store.AbsentServer(ctx, d.ID); err != nil {
			return status, err
		} else if server != "" {
			status.Warnings = append(status.Warnings, "the run waits for the server "+server+", which is not running")
		}
	}
	state, err := e.state(ctx, d.ID)
	state = state.Reinstated()
	for i, step := range status.Run.Steps {
		// A node whose replacement was never begun goes by its own id.
		if step.Status == wire.StepBlocked && state[plan.Address{Node: step.Node}] == nil {
			status.Run.Steps[i].Node = plan.Original(step.Node)
		}
	}
	for _, record := range state.Sorted() {
		if record.IsNode() && (!record.IsWorkflow() || len(record.External()) > 0) {
			status.Nodes = append(status.Nodes, describeNode(record))
		}
	}
	return status, err
}

// liveRun is lastRun, but for a run whose command has died, which it ends first.
func (e *Engine) liveRun(ctx context.Context, deploymentID string) (store.Deployment, store.Run, error) {
	d, last, err := e.lastRun(ctx, deploymentID)
	inFlight := d.Status == wire.DeploymentDeploying || d.Status == wire.DeploymentDeleting || d.Status == wire.DeploymentWorking
	if err != nil || !inFlight {
		return d, last, err
	}
	if !last.Unattended {
		if err := e.reap(ctx, d); err != nil {
			return d, last, err
		}
	} else if last.Status == wire.RunRunning {
		return d, last, nil
	}
	return e.lastRun(ctx, deploymentID) // the run may also have ended between the two readings
}

func describeNode(record *plan.Record) wire.DeployedNode {
	n := wire.DeployedNode{
		ID: record.Node, Type: record.Spec.Type, State: record.NodeState(), Relationships: []wire.DeployedRelationship{},
		Properties: maskedMap(record.Spec.Properties.Value), Attributes: maskedMap(record.Spec.Attributes.Value),
		Borrowed: record.Spec.Borrowed,
	}
	for _, resource := range record.External() {
		n.Resources = append(n.Resources, wire.NodeResource(resource))
	}
	if id := plan.Original(record.Node); id != record.Node {
		n.GivesWayTo = id
	}
	if record.Drift != nil {
		n.Drift = record.Drift.Text
	}
	for _, link := range record.Spec.Links {
		n.Relationships = append(n.Relationships, wire.DeployedRelationship{Requirement: link.Requirement, Target: link.Target})
	}
	return n
}
