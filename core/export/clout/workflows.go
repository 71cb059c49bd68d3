package clout

import (
	"strconv"
	"strings"

	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/value"
)

func (w *writer) policy(policy *graph.Collective) {
	at := export.At(&policy.Entity)
	triggers := value.Map()
	for _, trigger := range export.Triggers(policy) {
		var action []value.Value
		for _, activity := range trigger.Action {
			action = append(action, w.activity(at, activity))
		}
		triggers = triggers.With(trigger.Name.Text, export.Map("event", trigger.Event.Text, "condition", w.expr(at, trigger.Condition), "action", value.List(action...)))
	}
	w.vertex("Policy", policy.ID, w.entity(&policy.Entity, policy.ID).With("triggers", export.Some(triggers)), w.toNodes("NodeTemplateTarget", policy.Members))
}

func (w *writer) workflow(flow *model.Workflow) {
	at, name := export.Named("workflow", flow.Name), flow.Name.Text
	if flow.Implementation != nil {
		w.Fail(at, "it has an implementation, and Clout's workflows have only steps")
	}
	conditions := func(all ...*model.Step) value.Value {
		var items []value.Value
		for _, step := range all {
			for _, filter := range step.Filter {
				items = append(items, w.expr(at, filter))
			}
		}
		return export.Some(value.List(items...))
	}
	var steps []value.Value
	for _, step := range flow.Steps {
		id, edges := name+" "+step.Name.Text, w.toNodes("NodeTemplateTarget", w.Graph.Frame().Targets(step.Target.Text))
		for i, activity := range step.Activities {
			own := id + " " + strconv.Itoa(i)
			w.vertex("WorkflowActivity", own, w.activity(at, activity), nil)
			edges = append(edges, w.edge("WorkflowActivity", export.Map("sequence", value.Int(int64(i))), "WorkflowActivity", own))
		}
		for _, next := range step.OnSuccess {
			edges = append(edges, w.edge("OnSuccess", value.Map(), "WorkflowStep", name+" "+next.Text))
		}
		for _, next := range step.OnFailure {
			edges = append(edges, w.edge("OnFailure", value.Map(), "WorkflowStep", name+" "+next.Text))
		}
		w.vertex("WorkflowStep", id, export.Map("name", step.Name.Text, "targetRelationship", export.Some(value.String(step.Requirement.Text)), "filter", conditions(step)), edges)
		steps = append(steps, w.edge("WorkflowStep", value.Map(), "WorkflowStep", id))
	}
	w.vertex("Workflow", name, export.Map("name", name, "description", flow.Description, "preconditions", conditions(flow.Preconditions...)), steps)
}

func (w *writer) activity(at export.Place, activity *model.Activity) value.Value {
	subject, inputs := activity.Subject.Text, value.Map()
	for _, input := range activity.Inputs {
		if secret := w.SecretIn(activity, input); !secret.IsAbsent() {
			inputs = inputs.With(input.Name.Text, w.value(at, secret))
		} else {
			inputs = inputs.With(input.Name.Text, w.expr(at, input.Value))
		}
	}
	switch activity.Kind {
	case model.SetState:
		return export.Map("setNodeState", subject)
	case model.CallOperation:
		dot := strings.LastIndexByte(subject, '.')
		return export.Map("callOperation", export.Map("interface", subject[:max(dot, 0)], "operation", subject[dot+1:], "inputs", export.Some(inputs)))
	}
	return export.Map(activity.Kind+"Workflow", subject, "inputs", export.Some(inputs))
}
