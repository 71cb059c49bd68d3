package tosca

import (
	"slices"

	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/value"
)

// workflows gives those of a whole service. A part has none, as they speak of the whole.
func (w *writer) workflows() value.Value {
	all := value.Map()
	for _, flow := range w.flows() {
		at, checked := export.Named("workflow", flow.Name), w.Graph.Frame().Workflow(flow.Name.Text)
		if len(flow.Preconditions) > 0 && slices.ContainsFunc(flow.Preconditions, func(s *model.Step) bool { return s.Target.Given() }) {
			w.Fail(at, "its preconditions have targets, which TOSCA 2.0 lacks")
		}
		if flow.Implementation != nil || len(flow.Outputs) > 0 {
			w.Fail(at, "it has an implementation or outputs; to leave it out, give it the metadata export: { tosca: {} }")
		}
		inputs, steps := value.Map(), []value.Entry{}
		for _, p := range checked.Inputs.Items() {
			definition := w.types.property(p)
			if !p.Schema.Secret() {
				definition = definition.With("default", w.expr(p.Given()))
			}
			inputs = inputs.With(p.Name, definition)
		}
		var preconditions []*model.Expr
		for _, precondition := range flow.Preconditions {
			preconditions = append(preconditions, precondition.Filter...)
		}
		for _, step := range flow.Steps {
			steps = append(steps, value.Entry{Key: step.Name.Text, Value: export.Map("target", step.Target.Text, "target_relationship", text(step.Requirement.Text),
				"filter", export.Some(w.exprs(step.Filter, flow.Inputs)), "activities", w.activities(step.Activities, flow.Inputs),
				"on_success", names(step.OnSuccess), "on_failure", names(step.OnFailure))})
		}
		precondition := w.exprs(preconditions, flow.Inputs).At(0)
		all = all.With(flow.Name.Text, export.Map("description", text(flow.Description), "metadata", metadata(&flow.Header),
			"inputs", export.Some(inputs), "precondition", precondition, "steps", export.Some(value.Map(steps...))))
	}
	return export.Some(all)
}

func (w *writer) flows() []*model.Workflow {
	if len(w.Only) > 0 {
		return nil
	}
	return w.Workflows()
}

// withFamilies adds a group for each template with a count that a workflow has as a target.
func (w *writer) withFamilies(groups value.Value) value.Value {
	for _, flow := range w.flows() {
		for _, step := range flow.Steps {
			if t := w.Graph.Design.Service.Nodes.Get(step.Target.Text); t != nil && t.Count != nil {
				family := w.types.addOwn(model.GroupKind, "Copies", "The nodes that one template with a count has made.")
				groups = groups.With(t.Name, export.Map("type", family, "members", export.Some(w.ids(w.Graph.Frame().Targets(t.Name)))))
			}
		}
	}
	return groups
}

func (w *writer) triggers(policy *graph.Collective) value.Value {
	all := value.Map()
	for _, trigger := range export.Triggers(policy) {
		all = all.With(trigger.Name.Text, export.Map("event", trigger.Event.Text, "condition", w.expr(trigger.Condition), "action", w.activities(trigger.Action, nil)))
	}
	return export.Some(all)
}

func (w *writer) activities(activities []*model.Activity, parameters []*model.Property) value.Value {
	items := make([]value.Value, len(activities))
	for i, activity := range activities {
		subject, inputs := value.String(activity.Subject.Text), value.Map()
		for _, input := range activity.Inputs {
			if secret := w.SecretIn(activity, input); !secret.IsAbsent() {
				inputs = inputs.With(input.Name.Text, w.value(export.Named("input", input.Name), secret))
			} else {
				inputs = inputs.With(input.Name.Text, w.expr(input.Value, parameters...))
			}
		}
		if activity.Kind == model.CallOperation && inputs.Len() > 0 {
			subject = export.Map("operation", subject, "inputs", inputs)
		} else if inputs.Len() > 0 {
			subject = export.Map("workflow", subject, "inputs", inputs)
		}
		items[i] = export.Map(activity.Kind, subject)
	}
	return value.List(items...)
}

func (w *writer) exprs(all []*model.Expr, parameters []*model.Property) value.Value {
	items := make([]value.Value, len(all))
	for i, e := range all {
		items[i] = w.expr(e, parameters...)
	}
	return value.List(items...)
}

func names(all []model.Name) value.Value {
	words := make([]string, len(all))
	for i, name := range all {
		words[i] = name.Text
	}
	return export.Some(list(words...))
}
