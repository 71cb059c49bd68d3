package sdk

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"libretto/plugins/abi"
)

// Exec runs a program, and gives its standard output if that is captured, even with an error. Any exit status but 0 is one.
func (s *Step) Exec(exec abi.Exec) ([]byte, error) {
	reply, err := s.Call(abi.Message{Exec: &exec})
	switch {
	case err != nil:
		return nil, err
	case reply.Status < 0:
		return reply.Data, errors.New("a signal ended it")
	case reply.Status > 0:
		return reply.Data, fmt.Errorf("it exited with status %d", reply.Status)
	}
	return reply.Data, nil
}

// Variables gives inputs as environment variables: strings as they are, null not at all, and the rest as JSON.
func Variables(inputs map[string]json.RawMessage) map[string]string {
	env := map[string]string{}
	for name, raw := range inputs {
		var text *string
		if json.Unmarshal(raw, &text) != nil {
			env[name] = string(raw)
		} else if text != nil {
			env[name] = *text
		}
	}
	return env
}

// RunScript has an interpreter run the primary artifact, by TOSCA's conventions for scripts. If that
// exports its outputs, as in 1.x, the exporter is run with "-c", the script and the outputs' names.
// It must print a NUL, then each as NAME=VALUE and a NUL. If it does that again, the last time counts.
func (s *Step) RunScript(interpreter []string, exporter string) (any, error) {
	exec := abi.Exec{Env: Variables(s.Inputs), Capture: len(s.Outputs) > 0}
	exported := s.Legacy && exec.Capture
	exec.Command = append(exec.Command, interpreter...)
	if exported {
		exec.Command = append(append(exec.Command, "-c", exporter, s.ArtifactFile), s.Outputs...)
	} else {
		exec.Command = append(exec.Command, s.ArtifactFile)
	}
	printed, err := s.Exec(exec)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s failed: %w", s.Artifact, err)
	case !exported:
		return string(printed), nil
	case len(printed) == 0:
		return nil, fmt.Errorf("%s ended in a way that loses its outputs, such as builtin exec or os._exit", s.Artifact)
	}
	outputs := map[string]any{}
	for entry := range strings.SplitSeq(strings.TrimSuffix(string(printed), "\x00"), "\x00") {
		if name, text, found := strings.Cut(entry, "="); found {
			outputs[name] = text
		} else {
			clear(outputs)
		}
	}
	return outputs, nil
}

// WriteScratch writes a file that lasts until the step ends, and gives its path for a process.
func (s *Step) WriteScratch(name string, data []byte) (string, error) {
	_, err := s.Call(abi.Message{Write: &abi.Write{Path: name, Data: data, Scratch: true}})
	return s.Scratch + "/" + name, err
}
