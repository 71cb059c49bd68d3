package store

import (
	"context"
	"errors"
	"time"

	"libretto/server/internal/blob"
)

const (
	// outagePatience is how long a run holds on to what it has done while the database is away.
	outagePatience = 5 * time.Minute
	outagePoll     = 250 * time.Millisecond
)

type patienceKey struct{}

// Patient gives a context in which reads, and the writes of a run, wait for a database that cannot
// be reached. They give up when ctx ends, even if they were given a context that outlasts it.
func Patient(ctx context.Context) context.Context {
	return context.WithValue(ctx, patienceKey{}, ctx.Done())
}

// Persist calls try, and in a Patient context repeats it during an outage of the database or the storage.
// So try must be safe to repeat.
func Persist(ctx context.Context, try func() error) error {
	done, isPatient := ctx.Value(patienceKey{}).(<-chan struct{})
	for deadline := time.Now().Add(outagePatience); ; {
		err := try()
		isOutage := errors.Is(err, ErrUnavailable) || errors.Is(err, blob.ErrUnavailable)
		if !isPatient || !isOutage || ctx.Err() != nil || time.Now().After(deadline) {
			return err
		}
		select {
		case <-time.After(outagePoll):
		case <-done:
			return err
		}
	}
}

// rewrite is write for work that is safe to repeat.
func (s *Store) rewrite(ctx context.Context, work func(tx conn) error) error {
	return Persist(ctx, func() error { return s.write(ctx, work) })
}
