package engine

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"libretto/core/plan"
	"libretto/server/internal/sandbox"
	"libretto/server/internal/secrets"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

const (
	// cancelPoll is how often a run looks for a cancellation, which any process may have stored.
	cancelPoll = 250 * time.Millisecond
	// maxBatch bounds the messages that are stored in one transaction.
	maxBatch = 1024
)

var (
	errCancelled = errors.New("the run was cancelled")
	cancelled    = wire.RunEnd{Status: wire.RunCancelled, Error: errCancelled.Error()}
)

// A run carries out a plan. One goroutine owns all of it. Each step has another, which sends to
// the inbox whatever it wants done, and whatever has gathered there is stored in one transaction.
type run struct {
	*Engine
	lock     runLock
	row      store.Run
	proposal *Proposal
	walk     *plan.Walk
	observe  func(wire.RunEvent)
	// lasting is for the store, which must still be written to when the run is cancelled.
	lasting context.Context

	workspace *sandbox.Workspace
	mirror    *mirror                 // nil on SQLite
	owners    map[string]*plan.Record // of the workspace's files
	bundles   map[string]*bundle      // by the id of a run, and by that of its tree

	// stop ends the steps. Once draining is set, none is begun.
	stop     context.CancelCauseFunc
	draining atomic.Bool

	inbox chan func()
	// active counts the steps that are going on. Those that only watch for readiness are counted in
	// watchers too, and share the places in probes.
	active, watchers int
	probes           chan struct{}

	masker   secrets.Masker
	started  map[string]time.Time
	failures []string
	events   []wire.RunEvent
	// waiting holds the channels that are told when the next transaction has ended.
	waiting []chan<- error
}

// execute carries out a proposal as a run that is stored. After an error, the run is left unfinished.
// If its end has begun another run, it gives the proposal of that.
func (e *Engine) execute(ctx context.Context, lock runLock, p *Proposal, row store.Run, observe func(wire.RunEvent)) (*Proposal, error) {
	r := &run{
		Engine: e, lock: lock, row: row, proposal: p, observe: observe, lasting: context.WithoutCancel(ctx),
		owners: map[string]*plan.Record{}, bundles: map[string]*bundle{}, probes: make(chan struct{}, e.Parallel),
		inbox: make(chan func(), maxBatch), started: map[string]time.Time{},
	}
	var err error
	if r.workspace, r.mirror, err = e.takeWorkspace(r.lasting, row.Deployment, p.server() != ""); err != nil {
		return nil, err
	}
	defer r.workspace.Close()

	for _, input := range p.terms.Bound {
		r.masker.Add(input.Value)
	}
	if errand := p.terms.Errand; errand != nil {
		r.masker.Add(errand.Inputs.Value)
	}
	r.walk = p.plan.Walk(r, row.ID)
	for _, record := range r.walk.State() {
		r.learnSecrets(record)
		for _, path := range record.Files {
			r.owners[path] = record
		}
	}

	steps, stop := context.WithCancelCause(r.lasting)
	defer stop(nil)
	r.stop = stop
	defer lock.OnDoubt(func() { stop(store.ErrCutOff) })()
	defer context.AfterFunc(ctx, func() {
		if !errors.Is(context.Cause(ctx), errShutdown) {
			stop(errCancelled)
			return
		}
		if e.Store.Shared() {
			r.draining.Store(true)
			_ = pause(steps, drainPatience) // the loop ends it sooner
		}
		stop(errShutdown)
	})()
	if err := r.loop(steps); err != nil {
		return nil, err
	}
	return r.finish(context.Cause(steps))
}

// loop runs steps until none is left that can run. Once the journal has failed, it only waits for those that do.
func (r *run) loop(ctx context.Context) (fault error) {
	poll := time.NewTicker(cancelPoll)
	defer poll.Stop()
	for {
		draining := r.draining.Load()
		if draining && r.active == r.watchers {
			r.stop(errShutdown)
		}
		var tasks []*plan.Task
		for ctx.Err() == nil && !draining && r.active-r.watchers+len(tasks) < r.Parallel {
			task := r.walk.Next()
			if task == nil {
				break
			}
			tasks = append(tasks, task)
		}
		if fault == nil {
			fault = r.commit(store.JournalEntry{})
		}
		for _, stored := range r.waiting {
			stored <- fault
		}
		if r.waiting = nil; fault != nil {
			r.stop(fault)
		} else {
			for _, task := range tasks {
				r.launch(ctx, task)
			}
		}
		if r.active == 0 {
			return fault
		} else if fault == nil && slices.ContainsFunc(tasks, isWatcher) {
			continue // they have left their places free
		}

		select {
		case act := <-r.inbox:
			act()
			for range len(r.inbox) {
				(<-r.inbox)()
			}
		case <-poll.C:
			if state, err := r.Store.RunState(r.lasting, r.row.ID); err == nil && state.Cancelled {
				r.stop(errCancelled)
			}
		}
	}
}

// isInterruption reports whether an error says nothing of a step or a run, which is therefore left to be resumed.
func isInterruption(err error) bool {
	return slices.ContainsFunc([]error{errShutdown, store.ErrCutOff, store.ErrUnavailable}, func(cause error) bool { return errors.Is(err, cause) })
}

// finish stores how the run has ended. Cause says why its steps were stopped, if they were.
func (r *run) finish(cause error) (next *Proposal, err error) {
	complete := r.walk.Close()
	end := wire.RunEnd{Status: wire.RunSucceeded}
	switch {
	case isInterruption(cause):
		return nil, cause
	case complete && r.row.Kind == wire.RunDestroy:
		if err := os.RemoveAll(r.folder(r.row.Deployment)); err != nil {
			end = wire.RunEnd{Status: wire.RunFailed, Error: fmt.Sprintf("its workspace cannot be removed: %v", err)}
		}
	case complete:
		if err := r.commit(store.JournalEntry{}); err != nil {
			return nil, err
		}
		if next, err = r.react(); isInterruption(err) {
			return nil, err
		} else if err != nil {
			next, end = nil, wire.RunEnd{Status: wire.RunFailed, Error: err.Error()}
		}
	case cause != nil:
		end = cancelled
	default:
		end = wire.RunEnd{Status: wire.RunFailed, Error: r.failures[0]}
		if more := len(r.failures) - 1; more > 0 {
			end.Error += fmt.Sprintf(" (and %d more)", more)
		}
	}
	end.Error = r.masker.Mask(end.Error)
	if r.events, err = r.closingEvents(r.lasting, r.row, end); err != nil {
		return nil, err
	}
	report := r.proposal.report()
	r.proposal.addOutputs(&report, complete)
	entry := store.JournalEntry{Report: &report}
	if next != nil {
		next.before = report
		entry.Then = new(next.start(r.row.Unattended))
	}
	return next, r.commit(entry)
}

// NewInstance implements plan.Host.
func (r *run) NewInstance() string { return strings.ToLower(rand.Text()) }

// Allow implements plan.Host. The address of a host may have become known only now.
func (r *run) Allow(call *plan.Call) error {
	_, err := r.permit(r.proposal.access, call)
	return err
}

// AllowDelete implements plan.Host.
func (r *run) AllowDelete(record *plan.Record) error {
	if record.Spec.Protected {
		return errors.New("it is protected, so only a plan that is confirmed can delete it")
	}
	return r.Store.Withdraw(r.lasting, record.Instance)
}

// AllowSupply implements plan.Host.
func (r *run) AllowSupply(supply plan.Supply) error { return r.Store.Supply(r.lasting, supply) }
