package studio

import (
	"cmp"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/dialect"
	"libretto/core/edit"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/types"
)

func workflowLayout(p *part) {
	w := cmp.Or(p.service.Workflows.Get(p.name), &check.Workflow{Decl: &model.Workflow{}})
	record{of: dialect.Workflow, keys: []keyed{
		{"description", asText},
		{"inputs", definitions(types.InputSection, &w.Inputs, nil)},
		{"precondition", described("It is only run while this holds.", asCondition(nil))},
		{"preconditions", rarely(asItems("precondition", preconditionLayout, itemAdder{"Add precondition", []string{"target"}}))},
		{"steps", collection{noun: "step", asks: []string{"target"}, each: func(p *part) { stepLayout(p, w.Decl) }}.apply},
		{"outputs", collection{noun: "output", asks: []string{""}, each: asWorkflowOutput}.apply},
	}}.apply(p)
	var steps []string
	for _, step := range w.Decl.Steps {
		steps = append(steps, step.Name.Text)
	}
	p.note, p.summary = strings.TrimSpace(w.Decl.Description), strings.Join(steps, ", ")
}

// asWorkflowOutput lays out an output as the attribute that it is mapped to.
func asWorkflowOutput(p *part) {
	var offered []syntax.Node
	for _, node := range p.service.Nodes.Items() {
		for name := range node.Type.Attributes.Names() {
			offered = append(offered, edit.Words(node.Name, name))
		}
	}
	asOneOf(offered)(p)
}

func asTarget(p *part) {
	needed(asChoice(slices.AppendSeq(slices.Collect(p.service.Nodes.Names()), p.service.Groups.Names())))(p)
}

func preconditionLayout(p *part) {
	var targets []*check.Template
	if name := p.written.Get("target"); name != nil && p.service.Template(name.Text) != nil {
		targets = append(targets, p.service.Template(name.Text))
	}
	record{of: dialect.Precondition, keys: []keyed{{"target", asTarget}, {"condition", asCondition(targets)}}}.apply(p)
	p.main = "target"
}

func stepLayout(p *part, w *model.Workflow) {
	var others, requirements []string
	var targets []*check.Template
	for _, step := range w.Steps {
		if step.Name.Text != p.name {
			others = append(others, step.Name.Text)
		} else if target := p.service.Template(step.Target.Text); target != nil {
			targets, requirements = append(targets, target), slices.Collect(target.Type.Requirements.Names())
			p.summary = target.Name
		}
	}
	record{of: dialect.Step, keys: []keyed{
		{"target", asTarget},
		{"target_relationship", rarely(asChoice(requirements))},
		{"filter", rarely(asConditions(targets))},
		{"activities", activitySection(targets)},
		{"on_success", asList(asChoice(others))},
		{"on_failure", asList(asChoice(others))},
	}}.apply(p)
}

// activitySection lays out what a step or a trigger does to its targets.
func activitySection(targets []*check.Template) layout {
	kinds := []string{model.CallOperation, model.SetState, model.Inline, model.Delegate}
	return collection{noun: "activity", listed: true, repeats: true, names: kinds, asks: []string{""}, each: func(p *part) {
		var offered []string
		switch p.name {
		case model.CallOperation, "":
			offered = memberNames(targets, func(t *types.Type) *types.Table[*types.Operation] { return &t.Operations })
		case model.Inline:
			offered = slices.Collect(p.service.Workflows.Names())
		}
		of, subject := dialect.WorkflowCall, "workflow"
		switch p.name {
		case model.SetState, "":
			asSuggested(offered)(p)
			return
		case model.CallOperation:
			of, subject = dialect.OperationCall, "operation"
		}
		record{of: of, short: subject, keys: []keyed{
			{subject, needed(asSuggested(offered))},
			{"inputs", inputSection(nil, &types.Table[*types.Property]{}, true)},
		}}.apply(p)
	}}.apply
}

// memberNames lists the operations or notifications of some templates, each after its interface.
func memberNames(templates []*check.Template, of func(*types.Type) *types.Table[*types.Operation]) []string {
	var names []string
	for _, t := range check.WithMembers(templates) {
		for _, i := range t.Interfaces.Items() {
			for name := range of(i.Type).Names() {
				names = append(names, i.Name+"."+name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func triggerSection(targets []*check.Template) layout {
	event := func(p *part) {
		needed(asSuggested(memberNames(targets, func(t *types.Type) *types.Table[*types.Operation] { return &t.Notifications })))(p)
	}
	return collection{noun: "trigger", asks: []string{"event"}, each: func(p *part) {
		record{of: dialect.Trigger, keys: []keyed{{"description", asText}, {"event", event}, {"condition", asCondition(targets)}, {"action", activitySection(targets)}}}.apply(p)
		p.main = "event"
	}}.apply
}
