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
}

// An Engine is safe for concurrent use, and several processes may have one on the same data directory.
type Engine struct {
	Config
	box *secrets.Box

	// life ends with errShutdown, and with it the runs in the background.
	life       context.Context
	end        context.CancelCauseFunc
	mu         sync.Mutex // keeps Close from missing a run that is being started
	background sync.WaitGroup
}

var errShutdown = errors.New("the server is stopping")

// A RefusalError says why a design cannot be deployed as it stands. Nothing has been stored or run.
type RefusalError struct {
	Message     string
	Diagnostics diag.List
	// Inputs repeats the diagnostics that concern one input, in words for a form.
	Inputs []wire.FieldError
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
}

// spawn does work in the background, unless the engine is closing.
func (e *Engine) spawn(work func()) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.life.Err() != nil {
		return false
	}
	e.background.Go(work)
	return true
}

// folder gives the place of a deployment's workspace and unpacked artifacts.
func (e *Engine) folder(deploymentID string) string {
	return filepath.Join(e.Dir, "deployments", deploymentID)
}

// WorkspaceDir gives the folder of a deployment's own files.
func (e *Engine) WorkspaceDir(deploymentID string) string {
	return filepath.Join(e.folder(deploymentID), "workspace")
}

// Workspace opens a deployment's workspace. The error is fs.ErrNotExist once that has been deleted.
func (e *Engine) Workspace(deploymentID string) (*sandbox.Workspace, error) {
	return sandbox.OpenWorkspace(e.WorkspaceDir(deploymentID))
}
