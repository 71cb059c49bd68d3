package sandbox

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"libretto/plugins/abi"
)

const (
	maxCaptured = 4 << 20
	// maxVariable is Linux's limit on one "name=value", with its final NUL.
	maxVariable = 128 << 10
)

// inherited are the only variables of Libretto's own environment that a process gets.
var inherited = []string{"PATH", "HOME", "USER", "LOGNAME", "LANG", "LC_ALL", "TZ", "TMPDIR"}

func (s *session) exec(call abi.Exec) (abi.Reply, error) {
	if len(call.Command) == 0 {
		return abi.Reply{}, errors.New("the command is empty")
	}
	env, err := s.environment(call.Env)
	if err != nil {
		return abi.Reply{}, err
	}
	if call.State != "" {
		defer s.unlockState()
		if err := s.lend(call.State); err != nil {
			return abi.Reply{}, err
		}
	}
	log := &lineWriter{emit: s.job.Log, room: s.processLog, full: s.processLog < 0, overflow: func() {
		s.job.Log("(The rest of this step's log is left out, as it is too long.)")
	}}
	var captured capture
	var stdout io.Writer
	if call.Capture {
		stdout = &captured
	}
	run := s.runHere
	if s.remote != nil {
		run = s.remote.run
	}
	status, err := run(s.ctx, call.Command, env, cmp.Or(call.Dir, filepath.Dir(s.job.Request.ArtifactFile)), stdout, log)
	if call.State != "" {
		err = errors.Join(err, s.takeBack(call.State))
	}
	log.flush()
	s.processLog = log.room
	if err == nil && captured.overflowed {
		err = fmt.Errorf("it printed more than %d MiB of outputs", maxCaptured>>20)
	}
	return abi.Reply{Status: status, Data: captured.data.Bytes()}, err
}

// runHere gives a command's exit status. With no stdout, all output goes to log.
func (s *session) runHere(ctx context.Context, command, env []string, dir string, stdout, log io.Writer) (int, error) {
	workspace, err := s.job.Workspace.dir()
	if err != nil {
		return 0, err
	}
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Env = dir, slices.Concat(env, []string{"LIBRETTO_WORKSPACE=" + workspace, "LIBRETTO_FOLDER=" + s.job.Request.Folder})
	for _, name := range inherited {
		if text, found := os.LookupEnv(name); found {
			cmd.Env = append(cmd.Env, name+"="+text)
		}
	}
	err = s.runInGroup(ctx, cmd, stdout, log)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode(), nil
	}
	return 0, err
}

func (s *session) environment(given map[string]string) ([]string, error) {
	request := s.job.Request
	env := []string{
		"LIBRETTO_NODE=" + request.Node,
		"LIBRETTO_OPERATION=" + request.Operation,
		"LIBRETTO_STEP_KEY=" + request.StepKey,
		"LIBRETTO_ARTIFACTS=" + s.job.ArtifactRoot,
		"LIBRETTO_OWN_ARTIFACTS=" + ownArtifacts(request),
		"LOG_FILE=/dev/stderr",
	}
	for name, text := range given {
		if err := abi.CheckVariable(name); err != nil {
			return nil, err
		}
		variable := name + "=" + text
		if strings.ContainsRune(text, 0) || len(variable) >= maxVariable {
			return nil, fmt.Errorf("%q cannot be an environment variable, which must be under %d KiB and hold no NUL character", name, maxVariable>>10)
		}
		env = append(env, variable)
	}
	return env, nil
}

// ownArtifacts lists, as JSON, the step's further artifacts that lie among the design's own files.
func ownArtifacts(request abi.Request) string {
	paths := []string{}
	for _, artifact := range request.Artifacts {
		if filepath.IsLocal(artifact.Location) && !strings.Contains(artifact.Location, ":") && !strings.Contains(artifact.Location, "!/") {
			paths = append(paths, artifact.Location)
		}
	}
	text, _ := json.Marshal(paths) // strings always encode
	return string(text)
}

// A capture keeps what is written to it, up to maxCaptured.
type capture struct {
	data       bytes.Buffer
	overflowed bool
}

func (c *capture) Write(data []byte) (int, error) {
	if c.overflowed = c.overflowed || c.data.Len()+len(data) > maxCaptured; !c.overflowed {
		c.data.Write(data)
	}
	return len(data), nil
}
