package store

import (
	"context"
	"slices"
	"sync"
)

// followers has, by run, the channels of those who wait for its progress.
type followers struct {
	mu    sync.Mutex
	byRun map[string][]chan struct{}
}

// Follow gives a channel that receives after this process has stored some progress of a run. Of other
// processes it tells nothing. The caller must call stop.
func (s *Store) Follow(runID string) (progress <-chan struct{}, stop func()) {
	f, own := &s.followers, make(chan struct{}, 1)
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.byRun == nil {
		f.byRun = map[string][]chan struct{}{}
	}
	f.byRun[runID] = append(f.byRun[runID], own)
	return own, func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		if f.byRun[runID] = slices.DeleteFunc(f.byRun[runID], func(c chan struct{}) bool { return c == own }); len(f.byRun[runID]) == 0 {
			delete(f.byRun, runID)
		}
	}
}

func (f *followers) tell(runID string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, follower := range f.byRun[runID] {
		select {
		case follower <- struct{}{}:
		default: // it has yet to look at the last
		}
	}
}

// RunState is the little of a run that is asked for again and again.
type RunState struct{ Ended, Cancelled bool }

// RunState reads one.
func (s *Store) RunState(ctx context.Context, id string) (state RunState, err error) {
	err = s.read.row(ctx, `SELECT finished IS NOT NULL, cancelled FROM runs WHERE id = $1`, id).Scan(&state.Ended, &state.Cancelled)
	return state, notFound(err, "the run")
}
