package engine

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"libretto/core/plan"
	"libretto/core/value"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// Describe gives the plan as people and programs see it, with its secrets masked.
func (p *Proposal) Describe() wire.DeploymentPlan {
	described := wire.DeploymentPlan{
		ID: p.order.Plan, Name: p.order.Name, Deployment: p.order.Deployment, Destroy: p.order.Destroy,
		Changes: []wire.NodeChange{}, Unchanged: p.plan.Unchanged, Steps: p.steps(), Grants: p.grants,
		Environment: p.terms.Environment,
		Confirm:     []string{}, CreatedAt: time.Now().UTC(),
	}
	for _, c := range p.plan.Changes {
		change := wire.NodeChange{Node: c.Node, Type: c.Type, Action: wire.ChangeAction(c.Action), From: c.From, Reason: c.Reason, Values: []wire.ValueChange{}}
		for _, d := range c.Differences {
			change.Values = append(change.Values, wire.ValueChange{Name: d.Name, Old: masked(d.Old), New: masked(d.New), Unknown: !d.New.IsKnown()})
		}
		if described.Changes = append(described.Changes, change); c.Protected {
			described.Confirm = append(described.Confirm, c.Node)
		}
	}
	return described
}

func (p *Proposal) steps() []wire.RunStep {
	steps := []wire.RunStep{}
	for i := range p.plan.Steps {
		if step := &p.plan.Steps[i]; step.Call != nil {
			steps = append(steps, describeStep(step))
		}
	}
	return steps
}

func describeStep(step *plan.Step) wire.RunStep {
	return wire.RunStep{
		ID: step.ID(), Node: step.Node, Operation: string(step.Operation),
		Requirement: step.Requirement, Target: step.Target, Status: wire.StepPending,
	}
}

// masked gives a value as JSON, or nil if there is none.
func masked(v value.Value) json.RawMessage {
	if v.IsAbsent() {
		return nil
	}
	return v.AppendJSON(nil)
}

func maskedMap(values value.Value) map[string]json.RawMessage {
	shown := map[string]json.RawMessage{}
	for name, v := range values.Entries() {
		if v.Kind() != value.NullKind {
			shown[name] = masked(v)
		}
	}
	return shown
}

// report describes the inputs, and the outputs without their values.
func (p *Proposal) report() store.Report {
	report := store.Report{
		Inputs: map[string]json.RawMessage{}, SecretInputs: []string{},
		Outputs: map[string]json.RawMessage{}, OutputNotes: []wire.OutputNote{},
	}
	for _, name := range slices.Sorted(maps.Keys(p.terms.Given)) {
		if input := p.terms.Given[name].Value; input.HasSecret() {
			report.SecretInputs = append(report.SecretInputs, name)
		} else {
			report.Inputs[name] = masked(input)
		}
	}
	if p.design != nil {
		for _, output := range p.design.graph.Design.Service.Outputs.Items() {
			note := wire.OutputNote{Name: output.Name, Label: output.Meta("label").Str(), Description: strings.TrimSpace(output.Description)}
			report.OutputNotes = append(report.OutputNotes, note)
		}
	}
	return report
}

// addOutputs evaluates the outputs after a run. If that was not complete, some are bound to fail.
func (p *Proposal) addOutputs(report *store.Report, complete bool) {
	if p.design == nil {
		return
	}
	outputs, problems := p.design.graph.Outputs()
	report.Outputs = maskedMap(outputs)
	maps.DeleteFunc(report.Outputs, func(name string, _ json.RawMessage) bool { return !outputs.Get(name).IsKnown() })
	for _, problem := range problems {
		if complete {
			report.Warnings = append(report.Warnings, problem.Message)
		}
	}
}

// Status gives all that is known of a deployment, with its secrets masked.
func (e *Engine) Status(ctx context.Context, deploymentID string) (wire.Deployment, error) {
	d, last, err := e.liveRun(ctx, deploymentID)
	if err != nil {
		return wire.Deployment{}, err
	}
	status := wire.Deployment{
		DeploymentSummary: d.DeploymentSummary, Inputs: last.Report.Inputs, SecretInputs: last.Report.SecretInputs,
		Outputs: last.Report.Outputs, OutputNotes: last.Report.OutputNotes, Warnings: last.Report.Warnings, Nodes: []wire.DeployedNode{},
		Run: wire.DeploymentRun{ID: last.ID, Destroy: last.Destroy, Status: last.Status, Error: last.Error, StartedAt: last.Started},
	}
	if !last.Finished.IsZero() {
		status.Run.FinishedAt = &last.Finished
	}
	if status.Run.Steps, err = e.Store.Steps(ctx, last.ID); err != nil {
		return status, err
	}
	state, err := e.state(ctx, d.ID)
	for _, record := range state.Sorted() {
		if record.IsNode() {
			status.Nodes = append(status.Nodes, describeNode(record))
		}
	}
	return status, err
}

// liveRun is lastRun, but for a run whose command has died, which it ends first.
func (e *Engine) liveRun(ctx context.Context, deploymentID string) (store.Deployment, store.Run, error) {
	d, last, err := e.lastRun(ctx, deploymentID)
	inFlight := d.Status == wire.DeploymentDeploying || d.Status == wire.DeploymentDeleting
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
	}
	for _, link := range record.Spec.Links {
		n.Relationships = append(n.Relationships, wire.DeployedRelationship{Requirement: link.Requirement, Target: link.Target})
	}
	return n
}
