// Package sdk is for writing Libretto plugins in Go. Build one with GOOS=wasip1 GOARCH=wasm.
package sdk

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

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

// Input decodes an input. If it has no value, into stays as it is.
func (s *Step) Input(name string, into any) error {
	if raw, given := s.Inputs[name]; given {
		return inputError(name, json.Unmarshal(raw, into))
	}
	return nil
}

// inputError leaves out the value, which may be secret.
func inputError(name string, err error) error {
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	found, _, _ := strings.Cut(mismatch.Value, " ")
	return fmt.Errorf("input %q has a JSON %s where this handler takes the type %s", strings.Trim(name+"."+mismatch.Field, "."), found, mismatch.Type)
}

// Decode decodes all the inputs into the fields of a struct, as from one JSON object.
func (s *Step) Decode(into any) error {
	text, err := json.Marshal(s.Inputs)
	if err == nil {
		err = json.Unmarshal(text, into)
	}
	return inputError("", err)
}

// Keep stores a text for the node's later steps to find in Kept, or forgets it if the value is empty.
// Record a thing before making it where possible, so that a step which is cut off loses nothing.
func (s *Step) Keep(name, value string) error {
	if s.Kept[name] == value {
		return nil
	}
	if _, err := s.Call(abi.Message{Keep: &abi.Keep{Name: name, Value: value}}); err != nil {
		return err
	}
	if s.Kept[name] = value; value == "" {
		delete(s.Kept, name)
	}
	return nil
}

// Own is Keep for an id that is no secret, which the node's status then shows.
func (s *Step) Own(name, id string) error {
	if err := s.Keep(name, id); err != nil {
		return err
	}
	return s.Track(abi.Track{Name: name, ID: id})
}

// Track only shows a thing in the node's status.
func (s *Step) Track(thing abi.Track) error {
	_, err := s.Call(abi.Message{Track: &thing})
	return err
}

// ReadArtifact gives the content of the primary artifact.
func (s *Step) ReadArtifact() ([]byte, error) {
	if s.Artifact == "" { // only in a trial
		return nil, errors.New("it reads its artifact, so give it one with --artifact")
	}
	reply, err := s.Call(abi.Message{Read: &abi.Read{Artifact: s.Artifact}})
	return reply.Data, err
}

// ReadRecipe decodes the primary artifact, a JSON object of defaults, into a struct, and then the inputs over that.
func (s *Step) ReadRecipe(into any) error {
	text, err := s.ReadArtifact()
	if err != nil {
		return err
	}
	if text = bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\uFEFF"))); len(text) > 0 {
		if err := json.Unmarshal(text, into); err != nil {
			return fmt.Errorf("%s is not a recipe in JSON: %w", s.Artifact, err)
		}
	}
	return s.Decode(into)
}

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
