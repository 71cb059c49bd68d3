package engine

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"libretto/core/form"
	"libretto/core/plan"
	"libretto/core/types"
	"libretto/core/value"
	"libretto/server/internal/blob"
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
	busy := map[string]bool{}
	for _, step := range described.Steps {
		id := plan.Original(step.Node)
		for end := len(id); end > 0; end = strings.LastIndexByte(id[:end], '/') { // a substituted node is busy with those inside it
			busy[id[:end]] = true
		}
	}
	namer := p.partNamer()
	for _, c := range p.plan.Changes {
		change := wire.NodeChange{Node: c.Node, Type: c.Type, Label: namer.Name(c.Node, c.Type, c.Label), Action: wire.ChangeAction(c.Action), From: c.From, Reason: c.Reason, Idle: !busy[c.Node], Values: []wire.ValueChange{}}
		for _, d := range c.Differences {
			change.Values = append(change.Values, wire.ValueChange{Name: d.Name, Old: masked(d.Old), New: masked(d.New), Unknown: !d.New.IsKnown()})
		}
		if described.Changes = append(described.Changes, change); c.Protected {
			described.Confirm = append(described.Confirm, c.Node)
		}
	}
	described.Relationships, described.Graph, described.Borrows = []wire.RelationshipChange{}, p.graph(), []string{}
	for _, link := range p.plan.Links {
		to := wire.DeployedRelationship{Requirement: link.Requirement, Target: link.Target}
		described.Relationships = append(described.Relationships, wire.RelationshipChange{Node: link.Node, DeployedRelationship: to, Action: wire.ChangeAction(link.Action)})
	}
	for _, loan := range p.order.Loans {
		described.Borrows = append(described.Borrows, loan.Label)
	}
	return described
}

func (p *Proposal) partNamer() form.PartNamer {
	namer := form.NewPartNamer(nil)
	if p.design != nil {
		namer = form.NewPartNamer(p.design.graph.Design.Service.Nodes.Items())
		for _, n := range p.design.graph.Nodes {
			if n.Template != nil {
				namer.Add(n.ID, n.Type.Name, n.Template.Decl.Meta("label").Str())
			}
		}
	}
	for _, c := range p.plan.Changes {
		namer.Add(c.Node, c.Type, c.Label)
	}
	return namer
}

func (p *Proposal) graph() []wire.PlannedNode {
	nodes := []wire.PlannedNode{}
	if p.design == nil {
		return nodes
	}
	for _, n := range p.design.graph.Nodes {
		planned := wire.PlannedNode{ID: n.ID, Type: n.Type.Name, Relationships: []wire.DeployedRelationship{}}
		for _, r := range n.Relationships {
			planned.Relationships = append(planned.Relationships, wire.DeployedRelationship{Requirement: r.Requirement, Target: r.Target.ID})
		}
		nodes = append(nodes, planned)
	}
	return nodes
}

// digest differs between plans that someone would see to differ.
func (p *Proposal) digest() string {
	described := p.Describe()
	text, _ := json.Marshal([]any{described.Changes, described.Relationships, p.order.Loans}) // it was JSON already
	return blob.Digest(text)
}

// purpose says what the run is for, as the history shows it.
func (p *Proposal) purpose() (wire.RunKind, string) {
	switch {
	case p.terms.Errand != nil:
		return p.terms.Errand.describe()
	case p.order.Destroy:
		return wire.RunDestroy, ""
	}
	return wire.RunApply, cmp.Or(p.terms.Title, wire.Totals(p.Describe().Changes))
}

func (p *Proposal) steps() []wire.RunStep {
	steps := []wire.RunStep{}
	for _, step := range p.plan.Operations() {
		steps = append(steps, describeStep(step))
	}
	return steps
}

func describeStep(step *plan.Step) wire.RunStep {
	return wire.RunStep{
		ID: step.ID(), Node: step.Node, Operation: string(step.Operation), Activity: step.Activity,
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
	if p.terms.Errand != nil {
		return p.before
	}
	report := store.Report{
		Inputs: map[string]json.RawMessage{}, SecretInputs: []string{}, InputNotes: []wire.InputNote{},
		Outputs: map[string]json.RawMessage{}, OutputNotes: []wire.OutputNote{}, Workflows: []wire.WorkflowNote{}, Graph: []wire.PlannedNode{},
	}
	for _, name := range slices.Sorted(maps.Keys(p.terms.Given)) {
		if input := p.terms.Given[name].Value; input.HasSecret() || p.feedsSecret(name) {
			report.SecretInputs = append(report.SecretInputs, name)
		} else {
			report.Inputs[name] = masked(input)
		}
	}
	if p.design != nil {
		for _, output := range p.design.graph.Design.Service.Outputs.Items() {
			note := wire.OutputNote{Name: output.Name, Label: cmp.Or(output.Meta("label").Str(), form.LabelOf(output.Name)), Description: strings.TrimSpace(output.Description)}
			report.OutputNotes = append(report.OutputNotes, note)
		}
		for _, flow := range p.design.graph.Design.Service.Workflows.Items() {
			note := wire.WorkflowNote{Name: flow.Name, Description: strings.TrimSpace(flow.Decl.Description), Inputs: describeInputs(&flow.Inputs)}
			if !plan.LeadsLifecycle(flow.Name) {
				report.Workflows = append(report.Workflows, note)
			}
		}
		report.InputNotes = describeInputs(&p.design.graph.Design.Service.Inputs)
		for i, note := range report.InputNotes {
			report.InputNotes[i].Secret = note.Secret || p.feedsSecret(note.Name)
		}
	}
	return report
}

// feedsSecret reports whether a secret is computed from an input, which may itself lack the mark.
func (p *Proposal) feedsSecret(input string) bool {
	if p.design == nil {
		return slices.Contains(p.before.SecretInputs, input)
	}
	return p.design.graph.Design.FeedsSecret("get_input", input)
}

func describeInputs(inputs *types.Table[*types.Property]) []wire.InputNote {
	notes := []wire.InputNote{}
	for _, p := range inputs.Items() {
		notes = append(notes, wire.InputNote{
			Name: p.Name, Description: strings.TrimSpace(p.Description), Required: p.Required && p.Given() == nil, Secret: p.Schema.Secret(),
		})
	}
	return notes
}

// addOutputs evaluates the outputs after a run. If that was not complete, some are bound to fail.
func (p *Proposal) addOutputs(report *store.Report, complete bool) {
	if p.design == nil {
		return
	}
	outputs, problems := p.design.graph.Outputs()
	report.Outputs, report.Warnings = maskedMap(outputs), nil
	for i, note := range report.OutputNotes {
		report.OutputNotes[i].Secret = outputs.Get(note.Name).HasSecret()
	}
	maps.DeleteFunc(report.Outputs, func(name string, _ json.RawMessage) bool { return !outputs.Get(name).IsKnown() })
	for _, problem := range problems {
		if complete {
			report.Warnings = append(report.Warnings, problem.Message)
		}
	}
}
