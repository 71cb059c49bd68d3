package sandbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/sys"

	"libretto/plugins/abi"
)

// How long an operation may take unless its job says otherwise.
const (
	defaultTimeout     = time.Minute
	defaultHTTPTimeout = 15 * time.Minute
	defaultExecTimeout = time.Hour
)

// A Job is one operation, with all that its plugin may reach.
type Job struct {
	Request abi.Request
	Timeout time.Duration
	// Secret says that an input is, so that each file which the plugin writes is private.
	Secret bool

	// Exec allows processes on this machine.
	Exec bool
	HTTP Endpoints
	// Machine is the node's host, if that is reached by SSH.
	Machine *Machine

	// OpenArtifact gives one of the operation's artifacts, and refuses any other location.
	OpenArtifact func(location string) (io.ReadCloser, error)
	// Tree is the folder on this machine that holds every artifact, for processes. The design's own
	// files start at ArtifactRoot, inside it.
	Tree, ArtifactRoot string
	Workspace          *Workspace
	Owner              Owner
	// Permit, if set, is asked before each call of the plugin, and can stop it.
	Permit func() error
	// Log is given each line, by one goroutine at a time.
	Log func(line string)
}

func (p *Plugin) timeout() time.Duration {
	switch {
	case p.Execs():
		return defaultExecTimeout
	case p.Asks(abi.GrantHTTP):
		return defaultHTTPTimeout
	}
	return defaultTimeout
}

// Run carries out a job in a fresh instance of a plugin, and gives its outputs as JSON or YAML.
func (s *Sandbox) Run(ctx context.Context, p *Plugin, job Job) (outputs string, err error) {
	if p.ExecsHere(job.Machine != nil) && !job.Exec {
		return "", fmt.Errorf("plugin %q needs --allow %s", p.Name, abi.GrantExec)
	}
	result, err := s.run(ctx, p, job)
	if len(result.Outputs) > 0 && json.Unmarshal(result.Outputs, &outputs) != nil { // it is neither a string nor null
		outputs = string(result.Outputs)
	}
	return outputs, err
}

func (s *Sandbox) run(ctx context.Context, p *Plugin, job Job) (none abi.Result, err error) {
	m := s.acquire(p)
	defer s.release(m)
	if err := m.wait(ctx); err != nil {
		return none, err
	}

	timeout := cmp.Or(job.Timeout, p.timeout())
	ctx, stopTimer := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("it was stopped after its time limit of %s", timeout))
	defer stopTimer()
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)

	session, err := newSession(ctx, abort, p, job)
	defer session.close()
	if err != nil {
		return none, err
	}
	log := &lineWriter{emit: job.Log, room: maxPluginLog, overflow: func() {
		abort(fmt.Errorf("plugin %q was stopped for logging more than %d KiB", p.Name, maxPluginLog>>10))
	}}
	memory, err := reserveMemory()
	if err != nil {
		return none, err
	}
	defer memory.unmap()
	instance, err := m.runtime.InstantiateModule(experimental.WithMemoryAllocator(ctx, memory), m.compiled, session.config(log))
	if instance != nil {
		_ = instance.Close(ctx) // it only releases memory
	}
	log.flush()
	if err == nil && len(session.line) > 0 {
		_, _ = session.Write([]byte("\n")) // the last line need not be ended; a fault in it cancels the context
	}

	var exit *sys.ExitError
	switch result := session.result; {
	case err == nil && result != nil && result.Error == "" && !log.full:
		return *result, nil
	case ctx.Err() != nil:
		return none, context.Cause(ctx)
	case result != nil && result.Error != "": // it may well go on to exit with a status
		return none, errors.New(result.Error)
	case errors.As(err, &exit):
		return none, fmt.Errorf("plugin %q crashed with status %d, or needed more than its %d MiB of memory; see its log%s", p.Name, exit.ExitCode(), maxMemory>>20, whereLogged(job))
	case err != nil:
		return none, fmt.Errorf("plugin %q crashed: %w", p.Name, err)
	default:
		return none, fmt.Errorf("plugin %q ended without a result", p.Name)
	}
}

func whereLogged(job Job) string {
	if job.Request.Function != "" {
		return `, which "libretto plugin run --function" shows`
	}
	return ""
}

func (s *session) config(log io.Writer) wazero.ModuleConfig {
	config := wazero.NewModuleConfig().
		WithName(""). // so that several instances can run at once
		WithArgs(s.plugin.Name).
		WithStdin(&s.replies).
		WithStdout(s).
		WithStderr(log)
	if s.isFunction() {
		return config // wazero's own clock and randomness are the same on every run
	}
	return config.
		WithRandSource(rand.Reader).
		WithSysWalltime().
		WithSysNanotime().
		WithNanosleep(func(nanoseconds int64) { // wazero's own sleep outlives the context
			select {
			case <-time.After(time.Duration(nanoseconds)):
			case <-s.ctx.Done():
			}
		})
}
