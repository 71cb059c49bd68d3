package engine

import (
	"context"
	"errors"
	"slices"

	"libretto/core/diag"
	"libretto/core/plan"
	"libretto/server/internal/sources"
)

// makePlan plans a proposal's order, from a source or else from the order's tree.
func (e *Engine) makePlan(ctx context.Context, p *Proposal, src *sources.Source, inputs map[string]Input) error {
	if err := e.grant(ctx, p); err != nil {
		return err
	}
	state, err := e.state(ctx, p.order.Deployment)
	if err != nil {
		return err
	}
	options := plan.Options{Replace: p.terms.Replace, Former: e.formerDesigns(ctx, p, state)}
	if options.Marks, err = e.Store.Marks(ctx, p.order.Deployment, p.resumed); err != nil {
		return err
	}
	switch {
	case p.terms.Errand != nil:
		err = e.planErrand(ctx, p, inputs, state, options)
	case p.order.Destroy:
		p.plan, err = plan.Make(nil, state, options)
		err = asRefusal(err)
	default:
		err = e.planDesign(ctx, p, src, inputs, state, options)
	}
	if err != nil {
		return err
	}
	for _, record := range p.plan.Removed {
		p.order.Removes = append(p.order.Removes, record.Instance)
	}
	p.order.Supplies = p.plan.Supplies
	if err := e.Store.CheckLent(ctx, p.order); err != nil {
		return err
	}
	if p.grants, err = e.vetSteps(p); err != nil {
		return err
	}
	e.pin(p)
	return e.vetTeardown(p)
}

// vetTeardown refuses to make a node whose stop or delete could not be downloaded.
func (e *Engine) vetTeardown(p *Proposal) error {
	if p.design == nil {
		return nil
	}
	for _, change := range p.plan.Changes {
		if change.Action == plan.ActionDelete {
			continue
		}
		spec := p.design.Describe(plan.Address{Node: change.Node})
		for _, op := range []plan.Operation{plan.Stop, plan.Delete} {
			if call := spec.Calls[op]; call != nil {
				if _, err := e.downloads(p.access, call); err != nil {
					return cannotRun(op, change.Node, err)
				}
			}
		}
	}
	return nil
}

// planDesign plans the way to a template. A requirement keeps its target, and if nodes turn out to
// be renamed, it takes a second resolving to know which that is.
func (e *Engine) planDesign(ctx context.Context, p *Proposal, src *sources.Source, inputs map[string]Input, state plan.State, options plan.Options) error {
	order := p.order
	if src != nil {
		order.Tree = "" // that of the former design
	}
	offered, err := e.inventoryOf(ctx, order)
	if err == nil && src == nil {
		src, err = e.openTree(ctx, p.order.Tree)
	}
	if err == nil {
		err = checkSignature(p.access.Environment, src)
	}
	if err != nil {
		return err
	}
	chosen := state
	for range 2 {
		if p.design, err = e.resolve(src, &p.terms, inputs, chosen, offered); err != nil {
			return err
		}
		p.order.Loans, p.order.CheckEvery = offered.loans(p.design.Design), p.design.CheckInterval()
		p.plan, err = plan.Make(p.design.Design, state, options)
		if _, isCycle := errors.AsType[*plan.CycleError](err); isCycle {
			return p.design.refusal(err.Error(), diag.OrderingCycle)
		} else if err != nil {
			return asRefusal(err)
		}
		p.Warnings, chosen = p.design.diagnostics, p.plan.State()
		if !slices.ContainsFunc(p.plan.Changes, func(c plan.Change) bool { return c.From != "" }) {
			break
		}
	}
	return nil
}
