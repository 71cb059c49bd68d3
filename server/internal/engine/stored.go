package engine

import (
	"context"
	"encoding/json"
	"fmt"

	"libretto/core/plan"
	"libretto/core/value"
	"libretto/server/internal/sources"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

func (e *Engine) lastRun(ctx context.Context, deploymentID string) (store.Deployment, store.Run, error) {
	d, err := e.Store.Deployment(ctx, deploymentID)
	if err != nil {
		return d, store.Run{}, err
	}
	last, err := e.Store.Run(ctx, d.Run)
	return d, last, err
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

// storedDesign resolves the template of an order's tree with the inputs of some terms.
func (e *Engine) storedDesign(ctx context.Context, order store.Order, t terms, state plan.State) (*design, error) {
	src, err := e.openTree(ctx, order.Tree)
	if err != nil {
		return nil, err
	}
	offered, err := e.inventoryOf(context.WithoutCancel(ctx), order)
	if err != nil {
		return nil, err
	}
	return e.resolve(src, &t, nil, state, offered)
}

// designOf gives the design that one of a deployment's runs had.
func (e *Engine) designOf(ctx context.Context, order store.Order, runID string, state plan.State) (*design, error) {
	run, err := e.Store.Run(ctx, runID)
	if err != nil {
		return nil, err
	}
	var t terms
	if err := e.box.Unseal(run.Sealed, &t); err != nil {
		return nil, err
	}
	order.Tree = run.Tree
	return e.storedDesign(ctx, order, t, state)
}

// formerDesigns gives the function for plan.Options.Former.
func (e *Engine) formerDesigns(ctx context.Context, p *Proposal, state plan.State) func(string) (*plan.Design, error) {
	ctx, known := context.WithoutCancel(ctx), map[string]*design{}
	return func(runID string) (_ *plan.Design, err error) {
		if known[runID] == nil {
			var d *design
			if runID == "" {
				d, err = e.storedDesign(ctx, p.order, p.terms, state)
			} else {
				d, err = e.designOf(ctx, p.order, runID, state)
			}
			if err != nil {
				return nil, fmt.Errorf("the template that it was made from cannot be used: %w", err)
			}
			known[runID] = d
		}
		return known[runID].Design, nil
	}
}

// current gives a deployment's latest design, with what is deployed.
func (e *Engine) current(ctx context.Context, d store.Deployment) (*design, plan.State, error) {
	if d.Status == wire.DeploymentDeleted {
		return nil, nil, errDeleted
	}
	state, err := e.state(ctx, d.ID)
	if err == nil {
		err = e.loadPlugins(ctx)
	}
	if err != nil {
		return nil, nil, err
	}
	latest, err := e.designOf(ctx, store.Order{Team: d.Team, Deployment: d.ID}, d.Run, state)
	return latest, state, err
}

// Reveal gives an output with its secrets in the clear, or a log that is withheld.
func (e *Engine) Reveal(ctx context.Context, d store.Deployment, name string) (json.RawMessage, error) {
	latest, state, err := e.current(ctx, d)
	for a, record := range state {
		if name == withheldName(a) && record.Withheld != "" {
			return value.String(record.Withheld).AppendJSON(nil), nil
		}
	}
	if err != nil {
		return nil, err
	}
	latest.RestoreAll(state.Reinstated())
	outputs, _ := latest.graph.Outputs() // status says why one has no value
	switch output := outputs.Get(name); {
	case output.IsAbsent():
		return nil, fmt.Errorf("an output named %q was %w", name, store.ErrNotFound)
	case !output.IsKnown():
		return nil, refuse("output %q has no value yet", name)
	default:
		return output.Reveal().AppendJSON(nil), nil
	}
}

// revert gives a proposal the template and the inputs of an earlier run.
func (e *Engine) revert(ctx context.Context, p *Proposal, number int64) error {
	run, err := e.Store.RunNumbered(ctx, p.order.Deployment, number)
	if err != nil {
		return err
	}
	var earlier terms
	err = e.box.Unseal(run.Sealed, &earlier)
	p.order.Tree, p.order.Project, p.order.Revision, p.terms.Given = run.Tree, run.Project, run.Revision, earlier.Given
	p.terms.Title = fmt.Sprintf("back to run %d", number)
	return err
}
