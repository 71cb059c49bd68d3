package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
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
	cmd := exec.Command(call.Command[0], call.Command[1:]...)
	cmd.Env, cmd.Dir = env, filepath.Dir(s.job.Request.ArtifactFile)

	log := &lineWriter{emit: s.job.Log, room: s.processLog, full: s.processLog < 0, overflow: func() {
		s.job.Log("(The rest of this step's log is left out, as it is too long.)")
	}}
	captured := &capture{}
	if call.Capture {
		err = runInGroup(s.ctx, cmd, captured, log)
	} else {
		err = runInGroup(s.ctx, cmd, nil, log)
	}
	log.flush()
	s.processLog = log.room

	var exit *exec.ExitError
	switch {
	case errors.As(err, &exit):
		return abi.Reply{Status: exit.ExitCode()}, nil
	case err == nil && captured.overflowed:
		err = fmt.Errorf("it printed more than %d MiB of outputs", maxCaptured>>20)
	}
	return abi.Reply{Data: captured.data.Bytes()}, err
}

func (s *session) environment(given map[string]string) ([]string, error) {
	workspace, err := s.job.Workspace.dir()
	if err != nil {
		return nil, err
	}
	request := s.job.Request
	env := []string{
		"LIBRETTO_NODE=" + request.Node,
		"LIBRETTO_OPERATION=" + request.Operation,
		"LIBRETTO_STEP_KEY=" + request.StepKey,
		"LIBRETTO_WORKSPACE=" + workspace,
		"LIBRETTO_ARTIFACTS=" + s.job.ArtifactRoot,
		"LOG_FILE=/dev/stderr",
	}
	for _, name := range inherited {
		if text, found := os.LookupEnv(name); found {
			env = append(env, name+"="+text)
		}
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
