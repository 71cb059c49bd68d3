package sandbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/sys"

	"libretto/plugins/abi"
)

// How long an operation may take unless its job says otherwise.
const (
	defaultTimeout     = time.Minute
	defaultExecTimeout = time.Hour
)

// A Job is one operation, with all that its plugin may reach.
type Job struct {
	Request abi.Request
	Grants  []abi.Grant
	Timeout time.Duration
	// OpenArtifact gives one of the operation's artifacts, and refuses any other location.
	OpenArtifact func(location string) (io.ReadCloser, error)
	// ArtifactRoot is the folder on this machine in which the design's files lie, for processes.
	ArtifactRoot string
	Workspace    *Workspace
	Owner        Owner
	// Log is given each line, by one goroutine at a time.
	Log func(line string)
}

// Run carries out a job in a fresh instance of a plugin, and gives the outputs of its result.
func (s *Sandbox) Run(ctx context.Context, p *Plugin, job Job) (outputs string, err error) {
	if lacking := p.Lacks(job.Grants); len(lacking) > 0 {
		return "", fmt.Errorf("plugin %q needs --allow %s", p.Name, lacking[0])
	}
	s.compile(p)
	select {
	case <-p.compiled:
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
	if p.err != nil {
		return "", p.err
	}

	timeout := cmp.Or(job.Timeout, defaultTimeout)
	if p.Execs() {
		timeout = cmp.Or(job.Timeout, defaultExecTimeout)
	}
	ctx, stopTimer := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("it was stopped after its time limit of %s", timeout))
	defer stopTimer()
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)

	session, err := newSession(ctx, abort, p, job)
	if err != nil {
		return "", err
	}
	log := &lineWriter{emit: job.Log, room: maxPluginLog, overflow: func() {
		abort(fmt.Errorf("plugin %q was stopped for logging more than %d KiB", p.Name, maxPluginLog>>10))
	}}
	err = s.instantiate(ctx, p, session, log)
	log.flush()

	var exit *sys.ExitError
	switch result := session.result; {
	case err == nil && result != nil && result.Error == "" && !log.full:
		return result.Outputs, nil
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case errors.As(err, &exit):
		return "", fmt.Errorf("plugin %q crashed with status %d, or needed more than its %d MiB of memory; see its log", p.Name, exit.ExitCode(), maxMemory>>20)
	case err != nil:
		return "", fmt.Errorf("plugin %q crashed: %w", p.Name, err)
	case result == nil:
		return "", fmt.Errorf("plugin %q ended without a result", p.Name)
	default:
		return "", errors.New(result.Error)
	}
}

// Execs reports whether the plugin starts processes.
func (p *Plugin) Execs() bool { return slices.Contains(p.Needs, abi.GrantExec) }

func (s *Sandbox) instantiate(ctx context.Context, p *Plugin, session *session, log io.Writer) error {
	config := wazero.NewModuleConfig().
		WithName(""). // so that several instances can run at once
		WithArgs(p.Name).
		WithStdin(&session.replies).
		WithStdout(session).
		WithStderr(log).
		WithRandSource(rand.Reader).
		WithSysWalltime().
		WithSysNanotime().
		WithNanosleep(func(nanoseconds int64) { // wazero's own sleep outlives the context
			select {
			case <-time.After(time.Duration(nanoseconds)):
			case <-ctx.Done():
			}
		})
	module, err := s.runtime.InstantiateModule(ctx, p.module, config)
	if module != nil {
		_ = module.Close(ctx) // it only releases memory
	}
	return err
}
