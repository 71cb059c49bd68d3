package engine

import (
	"context"
	"time"

	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// supersede ends a run that its process has left unfinished. The caller has the deployment's lock.
func (e *Engine) supersede(ctx context.Context, order *store.Order) error {
	if order.Deployment == "" {
		return nil
	}
	d, last, err := e.lastRun(ctx, order.Deployment)
	switch {
	case err != nil || last.Status != wire.RunRunning:
		return err
	case d.Serial != order.Serial:
		return store.ErrStalePlan
	}
	order.Serial++ // abandoning changes no record
	return e.abandon(ctx, last, interrupted)
}

var interrupted = wire.RunEnd{Status: wire.RunFailed, Error: "the process that ran it was ended; apply again to continue"}

// abandon ends a run that nothing is carrying out.
func (e *Engine) abandon(ctx context.Context, row store.Run, end wire.RunEnd) error {
	events, err := e.closingEvents(ctx, row, end)
	if err != nil {
		return err
	}
	return e.journal(ctx, row, store.JournalEntry{Events: events})
}

// closingEvents settles the steps that a run leaves open, and ends it.
func (e *Engine) closingEvents(ctx context.Context, row store.Run, end wire.RunEnd) ([]wire.RunEvent, error) {
	steps, err := e.Store.Steps(ctx, row.ID)
	var events []wire.RunEvent
	now := time.Now().UTC()
	for _, step := range steps {
		switch {
		case step.Status != wire.StepPending && step.Status != wire.StepRunning:
			continue
		case end.Status == wire.RunSucceeded: // a workflow has not come to it, or a resumed run has found it needless
			step.Status = wire.StepSkipped
		case step.Status == wire.StepRunning:
			step.Status, step.Error, step.FinishedAt = wire.StepFailed, "it was interrupted", &now
		default:
			step.Status = wire.StepBlocked
		}
		events = append(events, wire.RunEvent{Time: now, Step: &step})
	}
	return append(events, wire.RunEvent{Time: now, End: &end}), err
}

// reap ends the run of a command that has died, so that it does not seem to go on for ever.
func (e *Engine) reap(ctx context.Context, d store.Deployment) error {
	lock, err := e.lock(ctx, d.Team, d.Name, 0)
	if lock == nil {
		return err
	}
	defer lock.Close()
	_, last, err := e.lastRun(ctx, d.ID)
	if err != nil || last.Status != wire.RunRunning || last.Unattended {
		return err
	}
	return e.abandon(lock.Fence(ctx), last, interrupted)
}
