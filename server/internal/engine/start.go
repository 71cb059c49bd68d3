package engine

import (
	"context"
	"errors"
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// Apply carries out a proposal, and gives the id of the deployment, whose Status says how the run
// ended. Confirmed names the protected nodes that may be destroyed. Observe is told of each event
// once it is stored. Ending the context cancels the run.
func (e *Engine) Apply(ctx context.Context, p *Proposal, confirmed []string, observe func(wire.RunEvent)) (string, error) {
	if err := e.checkHere(p); err != nil {
		return "", err
	}
	row, lock, err := e.start(ctx, p, confirmed, byCommand)
	if err != nil {
		return "", err
	}
	defer lock.Close()
	return row.Deployment, e.carryOut(store.Patient(lock.Fence(ctx)), lock, p, row, observe)
}

// Launch starts to carry out a proposal in the background, and gives the deployment's id.
// On a shared store, that is left to whichever server takes the run's job.
func (e *Engine) Launch(ctx context.Context, p *Proposal, confirmed []string) (string, error) {
	by := byThisServer
	if e.Store.Shared() {
		by = byAnyServer
	}
	row, lock, err := e.start(ctx, p, confirmed, by)
	if err != nil {
		return "", err
	} else if by == byAnyServer {
		return row.Deployment, lock.Close()
	}
	e.detach(lock, row.Deployment, func() error { return e.carryOut(e.life, lock, p, row, nil) })
	return row.Deployment, nil
}

// A runner says who is to carry out a run.
type runner int

const (
	byCommand runner = iota
	byThisServer
	byAnyServer
)

// detach does work on a deployment in the background, and then frees its lock.
func (e *Engine) detach(lock runLock, deploymentID string, work func() error) {
	started := e.spawn(func() {
		defer lock.Close()
		_ = e.logInterruption(deploymentID, work())
	})
	if !started {
		_ = lock.Close() // the run is stored, so the next server takes it up
	}
}

// logInterruption logs and returns an error, unless that is only because the engine is closing.
func (e *Engine) logInterruption(deploymentID string, err error) error {
	if err == nil || e.life.Err() != nil {
		return nil
	}
	e.Log.Error("a run was interrupted, and will be resumed", "deployment", deploymentID, "error", err)
	return err
}

func (p *Proposal) protected() (nodes []string) {
	for _, change := range p.plan.Changes {
		if change.Protected {
			nodes = append(nodes, change.Node)
		}
	}
	return nodes
}

// CheckConfirmed refuses a plan that destroys a protected node which is not named.
func CheckConfirmed(protected, confirmed []string) error {
	lacking := slices.DeleteFunc(slices.Clone(protected), func(node string) bool { return slices.Contains(confirmed, node) })
	if len(lacking) == 0 {
		return nil
	}
	return refuse("this would destroy %s, which the template protects; to go ahead, add --confirm %s",
		diag.Join(lacking, "and"), strings.Join(lacking, " --confirm "))
}

// start takes a deployment's lock, and stores the run.
func (e *Engine) start(ctx context.Context, p *Proposal, confirmed []string, by runner) (row store.Run, lock runLock, err error) {
	if err := CheckConfirmed(p.protected(), confirmed); err != nil {
		return row, nil, err
	}
	p.terms.Confirmed = confirmed
	if lock, err = e.claim(ctx, p.order.Team, p.order.Name); err != nil {
		return row, nil, err
	}
	if row, err = e.record(lock.Fence(ctx), p, by); err != nil {
		_ = lock.Close() // err says more
	}
	return row, lock, err
}

// record stores the start of a run. The caller has the deployment's lock.
func (e *Engine) record(ctx context.Context, p *Proposal, by runner) (row store.Run, err error) {
	if p.order.Sealed, err = e.box.Seal(p.terms); err != nil {
		return row, err
	}
	if err := e.supersede(ctx, &p.order); err != nil {
		return row, err
	}
	start := p.start(by != byCommand)
	start.Handed = by == byAnyServer
	return e.Store.StartRun(ctx, start)
}

func (p *Proposal) start(unattended bool) store.Start {
	start := store.Start{Order: p.order, Steps: p.steps(), Report: p.report(), Unattended: unattended, Server: p.server()}
	start.Kind, start.Title = p.purpose()
	if start.Kind == wire.RunApply {
		start.Report.Graph = p.graph()
	}
	return start
}

// carryOut executes a run that is stored, and then the one that its policies have begun, if any.
func (e *Engine) carryOut(ctx context.Context, lock runLock, p *Proposal, row store.Run, observe func(wire.RunEvent)) error {
	next, err := e.execute(ctx, lock, p, row, observe)
	if invalid, isInvalid := errors.AsType[store.InvalidError](err); isInvalid { // resuming would only repeat the step
		return e.abandon(context.WithoutCancel(ctx), row, wire.RunEnd{Status: wire.RunFailed, Error: "its progress cannot be stored: " + invalid.Error()})
	}
	if err != nil || next == nil {
		return err
	}
	if _, row, err = e.lastRun(context.WithoutCancel(ctx), row.Deployment); err != nil {
		return err
	}
	return e.carryOut(ctx, lock, next, row, observe)
}
