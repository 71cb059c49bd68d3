package engine

import (
	"context"
	"errors"
	"time"

	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// superviseEvery is how often a server looks for work that nobody is doing.
const superviseEvery = 2 * time.Second

// Supervise has the engine, from now until it is closed, resume the runs that a server has left unfinished,
// act on notifications, and look for drift when that is due.
func (e *Engine) Supervise() error {
	if !e.Store.Shared() {
		e.every(superviseEvery, "unfinished runs could not be looked for", e.resumeAll)
		return nil
	}
	if err := e.takeJobs(); err != nil {
		return err
	}
	e.every(superviseEvery, "unfinished runs could not be looked for", e.Store.Requeue)
	e.every(time.Hour, "the folders of deleted deployments could not be removed", e.clearFolders)
	return nil
}

// every repeats an act in the background, and logs the first of a row of failures.
func (e *Engine) every(interval time.Duration, failure string, act func(context.Context) error) {
	e.spawn(func() {
		for failing := false; e.life.Err() == nil; _ = pause(e.life, interval) {
			err := act(e.life)
			if err != nil && !failing && e.life.Err() == nil {
				e.Log.Error(failure, "error", err)
			}
			failing = err != nil
		}
	})
}

func (e *Engine) resumeAll(ctx context.Context) error {
	unfinished, err := e.Store.Unattended(ctx)
	if err != nil {
		return err
	}
	for _, d := range unfinished {
		if err := e.attend(d); err != nil {
			return err
		}
	}
	return nil
}

// resume plans the rest of a run from the stored state, and carries that out as the same run.
func (e *Engine) resume(ctx context.Context, lock runLock, deploymentID string) error {
	d, last, err := e.lastRun(ctx, deploymentID)
	switch {
	case err != nil || last.Status != wire.RunRunning || !last.Unattended:
		return err
	case last.Cancelled:
		return e.abandon(ctx, last, cancelled)
	}
	p, err := e.Reopen(ctx, orderOf(d, last))
	if err == nil {
		err = e.checkHere(p)
	}
	if err == nil {
		err = CheckConfirmed(p.protected(), p.terms.Confirmed)
	}
	if err == nil {
		err = e.Store.Reserve(ctx, p.start(true).Order)
	}
	if conflict, isConflict := errors.AsType[store.ConflictError](err); isConflict {
		err = asRefusal(conflict)
	}
	if refusal, isRefusal := errors.AsType[*RefusalError](err); isRefusal {
		return e.abandon(ctx, last, wire.RunEnd{Status: wire.RunFailed, Error: "it was interrupted, and cannot be resumed: " + refusal.Message})
	}
	if err == nil {
		err = e.carryOut(ctx, lock, p, last, nil)
	}
	return err
}
