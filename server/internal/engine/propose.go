package engine

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"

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
	// Source holds the template. If it is nil, the deployment's stored copy is used.
	Source *sources.Source
	// Private names files on this machine that are not to be stored, even if they lie among the source's.
	Private  []string
	Project  string
	Revision int64
	Inputs   map[string]Input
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
}

// terms is the sealed part of an order.
type terms struct {
	// Given holds the inputs that someone has given, and Bound all, with their defaults.
	Given       map[string]plan.Kept `json:"given"`
	Bound       map[string]plan.Kept `json:"bound"`
	Environment string               `json:"environment,omitempty"`
	// Confirmed names the protected nodes that may be destroyed.
	Confirmed []string `json:"confirmed,omitempty"`
}

// Close drops the copy of the source, unless it has been stored.
func (p *Proposal) Close() {
	if p.order.Draft != nil {
		p.order.Draft.Discard()
	}
}

// Propose plans a request. It stores nothing and runs nothing.
func (e *Engine) Propose(ctx context.Context, request Request) (*Proposal, error) {
	p := &Proposal{order: store.Order{Team: request.Team, Name: request.Name, Destroy: request.Destroy}}
	if err := e.startFromCurrent(ctx, p, request); err != nil {
		return nil, err
	}
	if err := p.terms.choose(request.Environment); err != nil {
		return nil, err
	}
	if request.Source != nil {
		p.order.Project, p.order.Revision = request.Project, request.Revision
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
	if !regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$`).MatchString(request.Name) {
		return refuse("%q cannot name a deployment: use at most 64 letters, digits, dots, dashes and underscores, starting with a letter or digit", request.Name)
	}
	if request.Destroy && (request.Source != nil || len(request.Inputs) > 0) {
		return refuse("deleting a deployment takes neither a template nor inputs")
	}
	current, err := e.Store.DeploymentNamed(ctx, request.Team, request.Name)
	switch {
	case errors.Is(err, store.ErrNotFound) && request.Source != nil:
		return nil
	case err != nil:
		return err
	case request.Deployment != "" && request.Deployment != current.ID:
		return store.ConflictError("the deployment has been deleted already")
	case request.Create:
		return store.ConflictError(fmt.Sprintf("there is a deployment named %q already", request.Name))
	}
	last, err := e.Store.Run(ctx, current.Run)
	if err != nil {
		return err
	}
	p.order = orderOf(current, last)
	p.order.Destroy = request.Destroy
	err = e.box.Unseal(last.Sealed, &p.terms)
	p.terms.Confirmed = nil
	return err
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
	if p.order.Sealed, err = e.box.Seal(p.terms); err == nil {
		err = e.Store.SavePlan(ctx, &p.order)
	}
	return p.Describe(), err
}

// Reopen gives the proposal of a stored order. Planning is pure, so it is the one that was shown.
func (e *Engine) Reopen(ctx context.Context, order store.Order) (*Proposal, error) {
	if order.Deployment != "" {
		current, err := e.Store.Deployment(ctx, order.Deployment)
		if err != nil {
			return nil, err
		}
		if current.Serial != order.Serial {
			return nil, store.ErrStalePlan
		}
	}
	p := &Proposal{order: order}
	if err := e.box.Unseal(order.Sealed, &p.terms); err != nil {
		return nil, err
	}
	return p, e.makePlan(ctx, p, nil, nil)
}

// makePlan plans a proposal's order, from a source or else from the order's tree.
func (e *Engine) makePlan(ctx context.Context, p *Proposal, src *sources.Source, inputs map[string]Input) error {
	if err := e.grant(ctx, p); err != nil {
		return err
	}
	state, err := e.state(ctx, p.order.Deployment)
	if err != nil {
		return err
	}
	if src == nil && !p.order.Destroy {
		if src, err = e.openTree(ctx, p.order.Tree); err != nil {
			return err
		}
	}
	if p.order.Destroy {
		p.plan, err = plan.Make(nil, state)
	} else if err = checkSignature(p.access.Environment, src); err == nil {
		err = e.planDesign(p, src, inputs, state)
	}
	if err == nil {
		p.grants, err = e.vetSteps(p)
	}
	return err
}

// planDesign plans the way to a template. A requirement keeps its target, and if nodes turn out to
// be renamed, it takes a second resolving to know which that is.
func (e *Engine) planDesign(p *Proposal, src *sources.Source, inputs map[string]Input, state plan.State) (err error) {
	chosen := state
	for range 2 {
		if p.design, err = e.resolve(src, &p.terms, inputs, chosen); err != nil {
			return err
		}
		if p.plan, err = plan.Make(p.design, state); err != nil {
			return p.design.refusal(err.Error(), diag.OrderingCycle)
		}
		p.Warnings, chosen = p.design.diagnostics, p.plan.State()
		if !slices.ContainsFunc(p.plan.Changes, func(c plan.Change) bool { return c.From != "" }) {
			break
		}
	}
	return nil
}

// state reads what is deployed.
func (e *Engine) state(ctx context.Context, deploymentID string) (plan.State, error) {
	rows, err := e.Store.Records(ctx, deploymentID)
	if err != nil {
		return nil, err
	}
	state := make(plan.State, len(rows))
	for _, sealed := range rows {
		record := &plan.Record{}
		if err := e.box.Unseal(sealed, record); err != nil {
			return nil, err
		}
		state[record.Address] = record
	}
	return state, nil
}

// openTree opens a stored copy, which outlives the request that asks for it and needs no closing.
func (e *Engine) openTree(ctx context.Context, id string) (*sources.Source, error) {
	tree, err := e.Store.Tree(ctx, id)
	if err != nil {
		return nil, err
	}
	return sources.Stored(context.WithoutCancel(ctx), e.Store, tree, sources.Options{})
}
