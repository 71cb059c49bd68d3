package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/plan"
	"libretto/core/value"
	"libretto/server/internal/wire"
)

// An Errand is work on a deployment that leads to no other design. One of its fields is set.
type Errand struct {
	Workflow     string             `json:"workflow,omitempty"`
	Notification *plan.Notification `json:"notification,omitempty"`
	Check        bool               `json:"check,omitempty"`
	Forget       string             `json:"forget,omitempty"`

	// Inputs are those of the workflow. Propose takes them from the Request.
	Inputs plan.Kept `json:"inputs"`
}

func (e *Errand) describe() (wire.RunKind, string) {
	switch {
	case e.Notification != nil:
		return wire.RunNotification, e.Notification.Name + " of " + e.Notification.Node
	case e.Check:
		return wire.RunCheck, ""
	case e.Forget != "":
		return wire.RunForget, e.Forget
	}
	return wire.RunWorkflow, e.Workflow
}

// planErrand plans the errand of a proposal's terms. Inputs are those of a workflow that has not been planned before.
func (e *Engine) planErrand(ctx context.Context, p *Proposal, inputs map[string]Input, state plan.State, options plan.Options) (err error) {
	errand := p.terms.Errand
	if errand.Forget != "" {
		p.plan, err = plan.Forget(state, errand.Forget)
		return asRefusal(err)
	} else if p.order.Destroy {
		return refuse("deployment %q is partly deleted; destroy it, or apply it again", p.order.Name)
	}
	if p.design, err = e.storedDesign(ctx, p.order, p.terms, state); err != nil {
		return err
	}
	switch {
	case errand.Notification != nil:
		if errand.Notification.At.IsZero() {
			errand.Notification.At = time.Now()
		}
		p.plan, err = plan.Notify(p.design.Design, state, options, *errand.Notification)
	case errand.Check:
		p.plan = plan.CheckDrift(p.design.Design, state, options)
	default:
		if errand.Inputs.IsAbsent() {
			if errand.Inputs.Value, err = workflowInputs(p.design.graph.Design.Service, errand.Workflow, inputs); err != nil {
				return err
			}
		}
		p.plan, err = plan.RunWorkflow(p.design.Design, state, options, errand.Workflow, errand.Inputs.Value)
	}
	return asRefusal(err)
}

func asRefusal(err error) error {
	if err == nil {
		return nil
	}
	return refuse("%v", err)
}

// workflowInputs reads and checks the inputs of a workflow as those of a service are, and gives them as a map.
func workflowInputs(service *check.Service, name string, inputs map[string]Input) (value.Value, error) {
	flow := service.Workflows.Get(name)
	switch near := diag.Nearest(name, service.Workflows.Names()); {
	case flow == nil && near != "":
		return value.Value{}, refuse("there is no workflow %q; did you mean %q?", name, near)
	case flow == nil:
		return value.Value{}, refuse("there is no workflow %q", name)
	}
	alone, given := *service, map[string]value.Value{}
	alone.Inputs = flow.Inputs
	problems := read(&alone, inputs, given)
	bound, more := alone.BindInputs(given)
	// A default may read the service, so it is left to the run.
	problems = append(problems, slices.DeleteFunc(more, func(p check.InputProblem) bool {
		_, isGiven := given[p.Input]
		return p.Code == diag.EvaluationFailed || !isGiven && flow.Inputs.Has(p.Input) && flow.Inputs.Get(p.Input).Given() != nil
	})...)
	if len(problems) > 0 {
		return value.Value{}, refuseInputs(&alone, problems, given)
	}
	values := value.Map()
	for name := range given {
		values = values.With(name, bound[name])
	}
	return values, nil
}

// react plans what the built-in policies ask for after a notification, or gives nil if they ask for nothing.
// A deployment whose last change failed is left to its owner.
func (r *run) react() (*Proposal, error) {
	p, now := r.proposal, time.Now()
	if p.terms.Errand == nil || p.terms.Errand.Notification == nil || r.row.Prior != wire.DeploymentReady {
		return nil, nil
	}
	reactions := p.design.React(p.terms.Errand.Notification.Node, p.terms.Bound, p.terms.Acts, now)
	if len(reactions) == 0 {
		return nil, nil
	}
	request := Request{Team: p.order.Team, Name: p.order.Name, Inputs: map[string]Input{}}
	for _, reaction := range reactions {
		if request.reason = cmp.Or(request.reason, reaction.Reason); reaction.Replace != "" {
			request.Replace = append(request.Replace, reaction.Replace)
		} else {
			request.Inputs[reaction.Input] = Input{Value: value.Int(reaction.Value)}
		}
	}
	next, err := r.Propose(r.lasting, request)
	if refusal, isRefusal := errors.AsType[*RefusalError](err); isRefusal && len(refusal.Inputs) > 0 {
		err = errors.New(refusal.Diagnostics[0].Message)
	} else if err == nil && len(next.protected()) > 0 {
		err = fmt.Errorf("a policy never destroys %s, which is protected", next.protected()[0])
	}
	if err != nil {
		return nil, fmt.Errorf("%s, but that is refused: %w", request.reason, err)
	}
	if next.terms.Acts == nil {
		next.terms.Acts = plan.Acts{}
	}
	for _, reaction := range reactions {
		next.terms.Acts.Note(reaction.Policy, now)
	}
	next.order.Sealed, err = r.box.Seal(next.terms)
	return next, err
}
