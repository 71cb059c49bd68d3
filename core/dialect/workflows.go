package dialect

import (
	"slices"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/syntax"
)

func (d *decoder) workflow(f field) *model.Workflow {
	w := &model.Workflow{Header: f.header()}
	for keyname, f := range d.fields(&w.Header, workflowShape) {
		switch keyname {
		case "inputs":
			w.Inputs = d.parameters(f)
		case "outputs":
			w.Outputs = d.results(f)
		case "precondition":
			w.Preconditions = []*model.Step{{Header: f.header(), Filter: []*model.Expr{d.condition(f)}}}
		case "preconditions":
			w.Preconditions = lowerAll(d.items(f), func(f field) *model.Step { return d.step(f.item(), preconditionShape) })
		case "steps":
			w.Steps = lowerAll(d.named(f), func(f field) *model.Step { return d.step(f.header(), stepShape) })
		case "implementation":
			w.Implementation = d.implementation(f)
		}
	}
	if w.Steps != nil && w.Implementation != nil {
		d.diags.Add(diag.ConflictingKeynames, w.Implementation.Span, "workflow %q has either steps or an implementation, not both", w.Name.Text)
	}
	return w
}

func (d *decoder) step(header model.Header, s *shape) *model.Step {
	step := &model.Step{Header: header}
	for keyname, f := range d.fields(&step.Header, s) {
		switch keyname {
		case "target":
			step.Target = d.name(f)
		case "target_relationship":
			step.Requirement = d.name(f)
		case "filter", "condition":
			step.Filter = lowerAll(d.items(f), d.condition)
		case "operation_host":
			d.diags.Add(diag.NotChecked, f.key.Span, "the operation_host of a step has no effect; that of an implementation has")
		case "activities":
			step.Activities = d.activities(f)
		case "on_success":
			step.OnSuccess = d.stepNames(f)
		case "on_failure":
			step.OnFailure = d.stepNames(f)
		}
	}
	return step
}

// stepNames reads a list of steps or just one, as the standard's table and grammar differ.
func (d *decoder) stepNames(f field) []model.Name {
	if f.value.Kind == syntax.String {
		return []model.Name{d.name(f)}
	}
	return d.names(f)
}

func (d *decoder) activities(f field) []*model.Activity {
	var all []*model.Activity
	for item := range d.sequenced(f) {
		header := model.Header{Syntax: item.value}
		item.owner = &header
		if k := d.admit(item, activityShape, activityShape.find(item.key.Text)); k != nil {
			all = append(all, d.activity(k.name, item))
		}
	}
	return all
}

func (d *decoder) activity(kind string, f field) *model.Activity {
	a := &model.Activity{Kind: kind}
	if f.value.Kind != syntax.Map || kind == model.SetState {
		a.Subject = d.name(f)
		return a
	}
	s, header := workflowCallShape, f.header()
	if kind == model.CallOperation {
		s = callShape
	}
	for keyname, f := range d.fields(&header, s) {
		if keyname == "inputs" {
			a.Inputs = d.assignments(f)
		} else {
			a.Subject = d.name(f)
		}
	}
	return a
}

func (d *decoder) triggers(f field) []*model.Trigger {
	return lowerAll(d.named(f), func(f field) *model.Trigger {
		t := &model.Trigger{Header: f.header()}
		for keyname, f := range d.fields(&t.Header, triggerShape) {
			switch keyname {
			case "event":
				t.Event = d.event(f)
			case "condition":
				t.Condition = d.condition(f)
			case "action":
				t.Action = d.action(f)
			}
		}
		return t
	})
}

func (d *decoder) event(f field) model.Name {
	if inner := f.value.Get("type"); inner != nil && d.version&v1 != 0 {
		f = f.with(inner)
	}
	return d.name(f)
}

// action reads the activities of a trigger. Before 1.3 an action was an operation, of no defined form.
func (d *decoder) action(f field) []*model.Activity {
	isActivity := func(n node) bool { return n.Kind == syntax.Map }
	if d.version&from13 == 0 && (f.value.Kind != syntax.Seq || !slices.ContainsFunc(f.value.Items, isActivity)) {
		d.diags.Add(diag.NotChecked, f.key.Span, "this action is not a list of activities, so it cannot be run")
		return nil
	}
	return d.activities(f)
}
