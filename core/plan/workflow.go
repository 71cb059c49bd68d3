package plan

import (
	"cmp"
	"fmt"
	"slices"

	"libretto/core/check"
	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/value"
)

// The workflows that go before the lifecycle, and what a step can delegate.
const (
	deploy   = "deploy"
	undeploy = "undeploy"
)

// LeadsLifecycle reports whether a workflow of the main service is run by plans.
func LeadsLifecycle(name string) bool { return name == deploy || name == undeploy }

// maxActivities bounds what the workflows of a plan expand to.
const maxActivities = 100_000

// A purpose says how a workflow stands to the lifecycle.
type purpose int

const (
	operating purpose = iota // it acts on nodes that exist
	building                 // its calls of the lifecycle count, and are not repeated
	removing                 // likewise, for what the plan removes
)

// A compiler turns workflows into scripts, and lists in the plan the operations that they may run.
type compiler struct {
	plan    *Plan
	design  *Design
	origin  string // the name of a former design, or "" for the plan's own
	purpose purpose
	// removes reports whether the plan removes something.
	removes func(Address) bool

	// holder is the node whose record serves a workflow's implementation that tears down.
	holder Address

	open     []*performer
	expanded int
	err      error
}

func (c *compiler) refuse(format string, args ...any) script {
	c.err = cmp.Or(c.err, fmt.Errorf(format, args...))
	return nothing
}

// workflow compiles a workflow of a frame's service. Path says where it is called.
func (c *compiler) workflow(path string, caller *graph.Frame, name string, inputs func() value.Value) script {
	flow := caller.Workflow(name)
	switch {
	case c.err != nil:
		return nothing
	case flow == nil:
		return c.refuse("there is no workflow %q", name)
	case slices.ContainsFunc(c.open, func(p *performer) bool { return p.flow == flow }):
		return c.refuse("workflow %q calls itself", name)
	}
	path += name
	frame := caller.Enter(flow, inputs)
	own := newPerformer(frame, flow)
	c.open = append(c.open, own)
	defer func() { c.open = c.open[:len(c.open)-1] }()

	admit := func(w *Walk, then func(error)) {
		holds, err := w.decide(path, func() (bool, error) { return c.design.preconditionHolds(frame, flow) })
		if err == nil && !holds {
			err = unmet(name)
		}
		if err != nil {
			w.report(&Step{Address: node(name), Operation: "precondition", Activity: path}, Failed, err)
		}
		then(err)
	}
	if flow.Decl.Implementation != nil {
		return inTurn(admit, c.implemented(path, frame, own))
	}
	scripts := map[string]script{}
	for _, step := range flow.Decl.Steps {
		scripts[step.Name.Text] = c.step(path+"/"+step.Name.Text, frame, step)
	}
	c.checkOutputs(own)
	return inTurn(admit, branching(flow.Decl.Steps, scripts))
}

func unmet(workflow string) error {
	return fmt.Errorf("the precondition of workflow %q does not hold", workflow)
}

func (d *Design) preconditionHolds(frame *graph.Frame, flow *check.Workflow) (bool, error) {
	for _, precondition := range flow.Decl.Preconditions {
		selves := []*graph.Entity{nil}
		if precondition.Target.Text != "" {
			selves = nil
			for _, n := range frame.Targets(precondition.Target.Text) {
				for _, target := range d.targetsOf(n, precondition.Requirement.Text) {
					selves = append(selves, target.entity)
				}
			}
		}
		for _, self := range selves {
			if holds, problems := frame.Holds(self, precondition.Filter...); !holds || len(problems) > 0 {
				return false, errorOf(problems)
			}
		}
	}
	return true, nil
}

// targetsOf gives a node or, with a requirement, its relationships of that name, with or without a lifecycle.
func (d *Design) targetsOf(n *graph.Node, requirement string) (targets []*subject) {
	if requirement == "" {
		return []*subject{d.byEntity[&n.Entity]}
	}
	for _, r := range n.Relationships {
		if r.Requirement == requirement {
			targets = append(targets, d.linkOf(r))
		}
	}
	return targets
}

func (d *Design) linkOf(r *graph.Relationship) *subject {
	a := Address{Node: r.Source.ID, Requirement: r.Requirement, Target: r.Target.ID, Twin: r.Index}
	return cmp.Or(d.byEntity[&r.Entity], &subject{Address: a, entity: &r.Entity, node: r.Source, link: r})
}

// step runs each activity on all its targets at once. A target that fails the filter is passed over.
func (c *compiler) step(path string, frame *graph.Frame, step *model.Step) script {
	var targets []*subject
	for _, n := range frame.Targets(step.Target.Text) {
		targets = append(targets, c.design.targetsOf(n, step.Requirement.Text)...)
	}
	passed := map[*subject]bool{}
	filter := func(w *Walk, then func(error)) {
		for _, target := range targets {
			var err error
			passed[target], err = w.decide(path+" "+target.String(), func() (bool, error) {
				holds, problems := frame.Holds(target.entity, step.Filter...)
				return holds, errorOf(problems)
			})
			if err != nil {
				w.report(&Step{Address: target.Address, Operation: "filter", Activity: path}, Failed, err)
				then(err)
				return
			}
		}
		then(nil)
	}
	return inTurn(filter, c.activities(path, frame, step.Target.Text, targets, step.Activities, func(s *subject) bool { return passed[s] }))
}

// activities runs some in turn, each on those of the targets that take part. If those are
// the members of a group which itself implements an operation, it is the group's that is called.
func (c *compiler) activities(path string, frame *graph.Frame, group string, targets []*subject, list []*model.Activity, takesPart func(*subject) bool) script {
	var scripts []script
	anyTakesPart := func() bool { return len(targets) == 0 || slices.ContainsFunc(targets, takesPart) }
	for i, activity := range list {
		if c.expanded += len(targets) + 1; c.expanded > maxActivities {
			return c.refuse("the workflows have more than the limit of %d activities", maxActivities)
		}
		path, name := fmt.Sprintf("%s#%d", path, i+1), activity.Subject.Text
		delegatesWorkflow := activity.Kind == model.Delegate && name != deploy && name != undeploy && frame.Workflow(name) != nil
		if activity.Kind == model.Inline || delegatesWorkflow { // once, however many targets there are
			var self *graph.Entity
			if len(targets) > 0 {
				self = targets[0].entity
			}
			inlined := c.workflow(path+"/", frame, name, func() value.Value { return frame.Assigned(self, activity.Inputs) })
			scripts = append(scripts, when(anyTakesPart, inlined))
			continue
		}
		if whole := c.design.groupWith(frame, group, name); whole != nil && activity.Kind == model.CallOperation {
			scripts = append(scripts, when(anyTakesPart, c.activity(path, frame, whole, activity)))
			continue
		}
		var each []script
		for _, target := range targets {
			each = append(each, when(func() bool { return takesPart(target) }, c.activity(path, frame, target, activity)))
		}
		scripts = append(scripts, together(each...))
	}
	return inTurn(scripts...)
}
