// Package engine plans and runs deployments. A step's intent is stored before the step starts and
// its result after it ends, so a run that is cut off at any moment can be continued.
package engine

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"sync"

	"libretto/core/diag"
	"libretto/plugins/abi"
	"libretto/server/internal/fetch"
	"libretto/server/internal/sandbox"
	"libretto/server/internal/secrets"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// DefaultParallel is how many steps of one run go on at once, unless Config says otherwise.
const DefaultParallel = 16

// Config is what an engine is made of.
type Config struct {
	Store   *store.Store
	Sandbox *sandbox.Sandbox
	// Dir is the data directory.
	Dir string
	// Grants and Fetcher are for every deployment, beside what its environment allows.
	Grants   []abi.Grant
	Fetcher  fetch.Fetcher
	Parallel int
	// Log gets the faults of runs in the background.
	Log *slog.Logger
	// Monitor, if set, is told of each event that this process stores.
	Monitor func(store.Run, wire.RunEvent)
	// ServerName is what environments call this process, on a shared store.
	ServerName string
}

// An Engine is safe for concurrent use, and several processes may have one on the same store.
type Engine struct {
	Config
	box *secrets.Box

	// life ends with errShutdown, and with it the runs in the background.
	life       context.Context
	end        context.CancelCauseFunc
	mu         sync.Mutex // keeps Close from missing a run that is being started
	background sync.WaitGroup

	appearing sync.Mutex
	presence  *store.Presence

	sheets sheets
}

var errShutdown = errors.New("the server is stopping")

// A RefusalError says why a design cannot be deployed as it stands. Nothing has been stored or run.
type RefusalError struct {
	Message     string
	Diagnostics diag.List
	// Inputs repeats the diagnostics that concern one input, in words for a form.
	Inputs []wire.FieldError
	// NotGranted is set if another environment might allow it.
	NotGranted bool
}

func (r *RefusalError) Error() string { return r.Message }

func refuse(format string, args ...any) *RefusalError {
	return &RefusalError{Message: fmt.Sprintf(format, args...)}
}

// New makes an engine, which must be closed before its store and sandbox are.
func New(ctx context.Context, config Config) (*Engine, error) {
	var err error
	if config.Dir, err = filepath.Abs(config.Dir); err != nil {
		return nil, err
	}
	if config.Parallel <= 0 {
		config.Parallel = DefaultParallel
	}
	e := &Engine{Config: config, box: config.Store.Box()}
	e.life, e.end = context.WithCancelCause(context.WithoutCancel(ctx))
	return e, nil
}

// Close interrupts the runs in the background, and leaves them for the next server to resume.
func (e *Engine) Close() {
	e.mu.Lock()
	e.end(errShutdown)
	e.mu.Unlock()
	e.background.Wait()
	e.appearing.Lock()
	defer e.appearing.Unlock()
	if e.presence != nil {
		e.presence.Close()
	}
}

// enter counts some work in the background, unless the engine is closing.
func (e *Engine) enter() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.life.Err() != nil {
		return false
	}
	e.background.Add(1)
	return true
}

// spawn does work in the background, unless the engine is closing.
func (e *Engine) spawn(work func()) bool {
	entered := e.enter()
	if entered {
		go func() {
			defer e.background.Done()
			work()
		}()
	}
	return entered
}
