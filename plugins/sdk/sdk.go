// Package sdk is for writing Libretto plugins in Go. Build one with GOOS=wasip1 GOARCH=wasm.
package sdk

import (
	"bufio"
	"cmp"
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

// A Handler carries out a step. Its outputs are nil, a map or struct, or a string that holds a map as JSON or YAML.
type Handler func(*Step) (outputs any, err error)

// A Function computes a custom function of TOSCA. It must give the same value for the same arguments.
type Function func(arguments []json.RawMessage) (any, error)

// A Plugin is what a program does. It may have operations, functions or both.
type Plugin struct {
	Handler   Handler
	Functions map[string]Function
}

// Run is the whole of the main function of a plugin that has only operations.
func Run(handle Handler) { Plugin{Handler: handle}.Run() }

// Run is the whole of a plugin's main function.
func (p Plugin) Run() {
	step := &Step{Request: abi.Request{Kept: map[string]string{}}, replies: bufio.NewReader(os.Stdin)}
	result, err := p.answer(step)
	if err != nil {
		result = abi.Result{Error: cmp.Or(err.Error(), "it has failed")} // an empty one would mean success
	}
	if err := send(abi.Message{Result: &result}); err != nil {
		step.Logf("%v", err)
		os.Exit(1)
	}
}

func (p Plugin) answer(step *Step) (result abi.Result, err error) {
	if err := step.receive(&step.Request); err != nil {
		return result, err
	}
	switch function := p.Functions[step.Function]; {
	case function != nil:
		var value any
		if value, err = function(step.Arguments); err == nil {
			result.Value, err = json.Marshal(value)
		}
	case step.Function != "":
		err = fmt.Errorf("this plugin has no function %q", step.Function)
	case p.Handler == nil:
		err = errors.New("this plugin has no operations")
	default:
		var outputs any
		if outputs, err = p.Handler(step); err == nil {
			result.Outputs, err = json.Marshal(outputs)
		}
	}
	return result, err
}

// Logf adds a line to the step's log.
func (*Step) Logf(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }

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
