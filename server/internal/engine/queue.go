package engine

import (
	"context"
	"errors"
	"time"

	"libretto/core/plan"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// Notify checks and stores a notification. It is acted on in the background, after those before it, once the deployment is free.
func (e *Engine) Notify(ctx context.Context, d store.Deployment, author string, n plan.Notification) error {
	design, state, err := e.current(ctx, d)
	if err != nil {
		return err
	}
	if err := design.CheckNotification(state, n); err != nil {
		return asRefusal(err)
	}
	n.At = time.Now()
	sealed, err := e.box.Seal(n)
	if err != nil {
		return err
	}
	if err := e.Store.Enqueue(ctx, d.ID, store.Notification{Author: author, Sealed: sealed}); err != nil || e.Store.Shared() {
		return err
	}
	return e.attend(d)
}

// attend takes up, in the background, all the work that waits on a deployment, unless another has its lock.
func (e *Engine) attend(d store.Deployment) error {
	lock, err := e.lock(e.life, d.Team, d.Name, 0)
	if lock != nil {
		e.detach(lock, d.ID, func() error { return e.catchUp(lock, d) })
	}
	return err
}

// catchUp does all the work that waits on a deployment, whose lock the caller has.
func (e *Engine) catchUp(lock runLock, d store.Deployment) error {
	ctx := store.Patient(lock.Fence(e.life))
	err := e.resume(ctx, lock, d.ID)
	for more := true; more && err == nil; {
		more, err = e.runWaiting(ctx, lock, d)
	}
	return err
}

// runWaiting runs the oldest notification, or else a check that is due, and reports whether there was
// either. The caller has the deployment's lock.
func (e *Engine) runWaiting(ctx context.Context, lock runLock, d store.Deployment) (bool, error) {
	request := Request{Team: d.Team, Name: d.Name, Deployment: d.ID, Errand: &Errand{}}
	waiting, err := e.Store.NextNotification(ctx, d.ID)
	if errors.Is(err, store.ErrNotFound) {
		if request.Errand.Check, err = e.Store.CheckIsDue(ctx, d.ID); !request.Errand.Check {
			return false, err
		}
	} else if request.Author = waiting.Author; err == nil {
		err = e.box.Unseal(waiting.Sealed, &request.Errand.Notification)
	}
	if err != nil {
		return false, err
	}

	p, err := e.Propose(ctx, request)
	refusal, refused := errors.AsType[*RefusalError](err)
	if refused { // nobody is waiting for the answer, so it goes into the history
		p = &Proposal{plan: &plan.Plan{}}
		err = e.startFromCurrent(ctx, p, request)
	} else if err == nil {
		err = e.checkHere(p)
	}
	if err != nil {
		return false, err
	}
	p.order.Notification = waiting.Seq
	row, err := e.record(ctx, p, byThisServer)
	switch {
	case err != nil:
		return false, err
	case refused:
		return true, e.abandon(ctx, row, wire.RunEnd{Status: wire.RunFailed, Error: refusal.Message})
	}
	return true, e.carryOut(ctx, lock, p, row, nil)
}
