// Package sdk is for writing Libretto plugins in Go. Build one with GOOS=wasip1 GOARCH=wasm.
package sdk

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"libretto/plugins/abi"
)

// A Step is the operation that the plugin was started for, and its way to the host.
type Step struct {
	abi.Request
	replies *bufio.Reader
}

// A Handler carries out a step, and returns its outputs as a map in JSON or YAML. See Outputs.
type Handler func(*Step) (outputs string, err error)

// Run is the whole of a plugin's main function.
func Run(handle Handler) {
	step := &Step{replies: bufio.NewReader(os.Stdin)}
	var result abi.Result
	err := step.receive(&step.Request)
	if err == nil {
		result.Outputs, err = handle(step)
	}
	if err != nil {
		result = abi.Result{Error: err.Error()}
	}
	if err := send(abi.Message{Result: &result}); err != nil {
		step.Logf("%v", err)
		os.Exit(1)
	}
}

// Outputs gives what a Handler returns for a map of outputs.
func Outputs(values map[string]any) (string, error) {
	text, err := json.Marshal(values)
	return string(text), err
}

// Logf adds a line to the step's log.
func (*Step) Logf(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }

// Input decodes an input. If it has no value, into stays as it is.
func (s *Step) Input(name string, into any) error {
	raw, given := s.Inputs[name]
	if given && json.Unmarshal(raw, into) != nil {
		return fmt.Errorf("input %q is not of the type that this handler takes", name)
	}
	return nil
}

// ReadArtifact gives the content of the primary artifact.
func (s *Step) ReadArtifact() ([]byte, error) {
	reply, err := s.Call(abi.Message{Read: &abi.Read{Artifact: s.Artifact}})
	return reply.Data, err
}

// Exec runs a program, and gives its standard output if that is captured. Any exit status but 0 is an error.
func (s *Step) Exec(exec abi.Exec) ([]byte, error) {
	reply, err := s.Call(abi.Message{Exec: &exec})
	switch {
	case err != nil:
		return nil, err
	case reply.Status < 0:
		return nil, errors.New("a signal ended it")
	case reply.Status > 0:
		return nil, fmt.Errorf("it exited with status %d", reply.Status)
	}
	return reply.Data, nil
}

// Call sends any call to the host. The error is fs.ErrNotExist for something that is not there.
func (s *Step) Call(call abi.Message) (abi.Reply, error) {
	var reply abi.Reply
	if err := send(call); err != nil {
		return reply, err
	}
	switch err := s.receive(&reply); {
	case err != nil:
		return reply, err
	case reply.Missing:
		return reply, fmt.Errorf("%s: %w", reply.Error, fs.ErrNotExist)
	case reply.Error != "":
		return reply, errors.New(reply.Error)
	}
	return reply, nil
}

func send(message abi.Message) error { return json.NewEncoder(os.Stdout).Encode(message) }

func (s *Step) receive(into any) error {
	line, err := s.replies.ReadBytes('\n')
	if err != nil {
		return err
	}
	return json.Unmarshal(line, into)
}
