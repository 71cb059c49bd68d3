package engine

import (
	"context"
	"errors"
	"fmt"
	"time"

	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// lockPatience outlasts a process that takes a lock only to see whether it is free.
const lockPatience = 250 * time.Millisecond

// A runLock is the right to run a deployment: the lock of a file beside SQLite, or a lease in PostgreSQL.
type runLock interface {
	// Fence gives a context in which the store refuses to write once the right has been lost.
	Fence(context.Context) context.Context
	// Check returns an error once no step may act any more, and OnDoubt calls a function then.
	Check() error
	OnDoubt(func()) (stop func() bool)
	// Close must be called only once.
	Close() error
}

// lock takes a deployment's lock, or gives nil if another has it.
func (e *Engine) lock(ctx context.Context, team, name string, patience time.Duration) (runLock, error) {
	try := e.lockFile
	if e.Store.Shared() {
		try = e.lease
	}
	for deadline, delay := time.Now().Add(patience), 10*time.Millisecond; ; delay = min(2*delay, lockPatience/4) {
		if lock, err := try(ctx, team, name); lock != nil || err != nil || !time.Now().Before(deadline) {
			return lock, err
		}
		if err := pause(ctx, delay); err != nil {
			return nil, err
		}
	}
}

// ErrBusy follows the name of a deployment.
const ErrBusy = store.ConflictError("is busy with another run; try again when that has ended")

func errBusy(name string) error { return fmt.Errorf("deployment %q %w", name, ErrBusy) }

// claim takes a deployment's lock, or says that it is busy.
func (e *Engine) claim(ctx context.Context, team, name string) (runLock, error) {
	lock, err := e.lock(ctx, team, name, lockPatience)
	if lock == nil && err == nil {
		err = errBusy(name)
	}
	if err != nil || !e.Store.Shared() {
		return lock, err
	}
	// A run that waits for a server has no lease, but it has not been abandoned.
	var last store.Run
	d, err := e.Store.DeploymentNamed(ctx, team, name)
	if err == nil {
		last, err = e.Store.Run(ctx, d.Run)
	}
	if last.Status == wire.RunRunning && last.Unattended {
		err = errBusy(name)
	}
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, errors.Join(err, lock.Close())
	}
	return lock, nil
}

func (e *Engine) checkFree(ctx context.Context, team, name string) error {
	lock, err := e.claim(ctx, team, name)
	if err != nil {
		return err
	}
	return lock.Close()
}
