package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"libretto/core/diag"
	"libretto/core/plan"
	"libretto/server/internal/sources"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// A Request says what a deployment is to become.
type Request struct {
	Team, Name string
	// Deployment, if set, is the id that the deployment of that name must have.
	Deployment string
	// Create refuses a name that is in use.
	Create  bool
	Destroy bool
	// IfFree refuses a deployment that has a run going on, for a caller who means to apply the plan.
	IfFree bool
	// Source holds the template. If it is nil, the deployment's stored copy is used.
	Source *sources.Source
	// Tree, in place of Source, is that of a published version. It stands alone, so it is used as it is.
	Tree string
	// Private names files on this machine that are not to be stored, even if they lie among the source's.
	Private  []string
	Project  string
	Revision int64
	Inputs   map[string]Input
	// Revert is the number of an earlier run, whose template and inputs take the place of the stored ones.
	Revert int64
	// Replace names nodes that are replaced even if they have not changed.
	Replace []string
	// Errand, if set, is done in place of a change.
	Errand *Errand
	// Author is the name of who asks.
	Author string

	reason string // of a policy
	// Environment names the one to deploy in. If it is empty, the deployment stays where it is.
	Environment string
}

// A Proposal is a plan with all that is needed to apply it, once. It must be closed.
type Proposal struct {
	// Warnings are the design's.
	Warnings diag.List

	order  store.Order
	terms  terms
	design *design // nil if the plan deletes everything
	plan   *plan.Plan
	access *access
	grants []string
	// resumed is set if it carries on a run, and before is the report of the deployment's last.
	resumed bool
	before  store.Report
}

// Close drops the copy of the source, unless it has been stored.
func (p *Proposal) Close() {
	if p.order.Draft != nil {
		p.order.Draft.Discard()
	}
}

// Propose plans a request. It stores nothing and runs nothing.
func (e *Engine) Propose(ctx context.Context, request Request) (*Proposal, error) {
	p := &Proposal{order: store.Order{Team: request.Team, Name: request.Name, Destroy: request.Destroy, Author: request.Author}}
	if request.IfFree {
		if err := e.checkFree(ctx, request.Team, request.Name); err != nil {
			return nil, err
		}
	}
	if err := e.startFromCurrent(ctx, p, request); err != nil {
		return nil, err
	}
	if err := e.checkJoining(ctx, p, request.Environment); err != nil {
		return nil, err
	}
	if err := p.terms.choose(request.Environment); err != nil {
		return nil, err
	}
	if request.Source != nil {
		p.order.Project, p.order.Revision = request.Project, request.Revision
	} else if request.Tree != "" {
		p.order.Tree, p.order.Project, p.order.Revision = request.Tree, "", 0
	}
	if err := e.pickReplaced(ctx, p, request); err != nil {
		return nil, err
	}
	if err := e.makePlan(ctx, p, request.Source, request.Inputs); err != nil {
		return nil, err
	}
	if request.Source != nil {
		p.order.Draft = e.Store.NewDraft()
		if err := p.design.keep(p.order.Draft, append([]string{e.Dir}, request.Private...)); err != nil {
			p.Close()
			return nil, refuse("the template cannot be copied: %v", err)
		}
	}
	return p, nil
}

// startFromCurrent fills in a proposal from the deployment that a request names, if there is one.
func (e *Engine) startFromCurrent(ctx context.Context, p *Proposal, request Request) error {
	if err := checkName(request.Name, "deployment"); err != nil {
		return err
	}
	if request.Destroy && (request.Source != nil || request.Tree != "" || len(request.Inputs) > 0 || request.Revert != 0) {
		return refuse("deleting a deployment takes neither a template nor inputs")
	} else if request.Revert != 0 && request.Source != nil {
		return refuse("going back to an earlier run takes no template")
	}
	current, err := e.Store.DeploymentNamed(ctx, request.Team, request.Name)
	switch {
	case errors.Is(err, store.ErrNotFound) && (request.Source != nil || request.Tree != "" && request.Create):
		return nil
	case err != nil:
		return err
	case request.Deployment != "" && request.Deployment != current.ID:
		return errDeleted
	case request.Create:
		return fmt.Errorf("a deployment named %q %w", request.Name, ErrNameInUse)
	}
	last, err := e.Store.Run(ctx, current.Run)
	if err != nil {
		return err
	}
	p.order, p.before = orderOf(current, last), last.Report
	p.order.Author = request.Author
	if request.Errand == nil {
		p.order.Destroy = request.Destroy
	}
	err = e.box.Unseal(last.Sealed, &p.terms)
	p.terms.once = once{Errand: request.Errand, Title: request.reason}
	if err == nil && request.Revert != 0 {
		err = e.revert(ctx, p, request.Revert)
	}
	return err
}

// ErrNameInUse follows the name of a deployment.
const ErrNameInUse = store.ConflictError("exists already")

const errDeleted = store.ConflictError("the deployment has been deleted already")

func checkName(name, what string) error {
	if !plan.ValidName(name) {
		return refuse("%q cannot name a %s: %s", name, what, plan.NameRule)
	}
	return nil
}

// pickReplaced notes the nodes to replace by their instances, so that a run which is resumed replaces none twice.
func (e *Engine) pickReplaced(ctx context.Context, p *Proposal, request Request) error {
	if len(request.Replace) == 0 {
		return nil
	}
	state, err := e.state(ctx, p.order.Deployment)
	if err != nil {
		return err
	}
	p.terms.Replace = map[string]string{}
	for _, id := range request.Replace {
		instance, err := state.Instance(id)
		if err != nil {
			return asRefusal(err)
		}
		p.terms.Replace[instance] = cmp.Or(request.reason, "that was asked for")
	}
	return nil
}

// orderOf gives the order that a run carries out, from the deployment's state as it now is.
func orderOf(d store.Deployment, run store.Run) store.Order {
	return store.Order{
		Team: d.Team, Name: d.Name, Deployment: d.ID, Serial: d.Serial, Project: d.Project, Revision: d.Revision,
		Tree: run.Tree, Destroy: run.Destroy, Sealed: run.Sealed,
	}
}

// Save stores a proposal for Reopen, and describes it.
func (e *Engine) Save(ctx context.Context, p *Proposal) (described wire.DeploymentPlan, err error) {
	p.terms.Shown = p.digest()
	if p.order.Sealed, err = e.box.Seal(p.terms); err == nil {
		err = e.Store.SavePlan(ctx, &p.order)
	}
	return p.Describe(), err
}

// Reopen gives the proposal of a stored order. It refuses a saved plan that is no longer the one that was shown.
func (e *Engine) Reopen(ctx context.Context, order store.Order) (*Proposal, error) {
	p := &Proposal{order: order, resumed: order.Plan == ""}
	if order.Deployment != "" {
		current, last, err := e.lastRun(ctx, order.Deployment)
		if err != nil {
			return nil, err
		}
		if current.Serial != order.Serial {
			return nil, store.ErrStalePlan
		}
		p.before = last.Report
	}
	if err := e.box.Unseal(order.Sealed, &p.terms); err != nil {
		return nil, err
	}
	err := e.makePlan(ctx, p, nil, nil)
	if err == nil && !p.resumed && p.digest() != p.terms.Shown {
		err = store.ErrTaken
	}
	return p, err
}
