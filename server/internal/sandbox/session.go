package sandbox

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"strings"

	"libretto/plugins/abi"
)

// A session is the host's side of the conversation with one instance. It is the instance's
// standard output, and answers each call before the write that ends its line returns.
type session struct {
	ctx    context.Context
	abort  context.CancelCauseFunc
	plugin *Plugin
	job    Job

	line    []byte
	replies bytes.Buffer
	result  *abi.Result
	// processLog is what is left of the log that the instance's processes share.
	processLog int

	resources map[string]string
	clients   map[string]*http.Client // by host
	scratch   *scratch
	remote    *remote
	// stateLock is held while a program has its state file.
	stateLock *os.File
}

// newSession gives a session that must be closed, even after an error.
func newSession(ctx context.Context, abort context.CancelCauseFunc, p *Plugin, job Job) (*session, error) {
	s := &session{ctx: ctx, abort: abort, plugin: p, job: job, processLog: maxProcessLog,
		resources: map[string]string{}, clients: map[string]*http.Client{}}
	maps.Copy(s.resources, job.Request.Kept)
	if p.Execs() && !s.isFunction() {
		if err := s.prepare(); err != nil {
			return s, err
		}
	}
	request := s.job.Request
	request.ABI, request.Kept = abi.Version, maps.Clone(s.resources)
	maps.DeleteFunc(request.Kept, func(name, _ string) bool { return isKeptFile(name) })
	encoder := json.NewEncoder(&s.replies)
	encoder.SetEscapeHTML(false) // a handler may pass an input's JSON on as it is
	return s, encoder.Encode(request)
}

func (s *session) isFunction() bool { return s.job.Request.Function != "" }

func (s *session) Write(data []byte) (int, error) {
	for part := range bytes.Lines(data) {
		if err := s.take(part); err != nil {
			s.abort(fmt.Errorf("plugin %q was stopped, as %w", s.plugin.Name, err))
			return 0, err
		}
	}
	return len(data), nil
}

// take adds to the current line, and acts on it once it is whole. An error is a breach of the ABI.
func (s *session) take(part []byte) error {
	switch {
	case s.ctx.Err() != nil:
		return s.ctx.Err()
	case s.result != nil:
		return errors.New("it wrote on after its result")
	case len(s.line)+len(part) > abi.MaxMessage:
		return fmt.Errorf("it sent a message of more than %d MiB", abi.MaxMessage>>20)
	}
	s.line = append(s.line, part...)
	if !bytes.HasSuffix(part, []byte("\n")) {
		return nil
	}
	message, unknown := decodeMessage(s.line)
	s.line = s.line[:0]
	switch {
	case message == nil:
		return errors.New("it wrote a line that is not a message to its standard output; its log is standard error")
	case message.Result != nil && unknown != nil:
		return unknown
	case message.Result != nil:
		s.result = message.Result
		return nil
	}
	if s.job.Permit != nil {
		if err := s.job.Permit(); err != nil {
			return err
		}
	}
	s.replies.Reset() // what was not read is dropped, so that replies cannot pile up
	reply, err := abi.Reply{}, unknown
	if err == nil {
		reply, err = s.answer(*message)
	}
	if err != nil {
		reply = abi.Reply{Error: err.Error(), Missing: errors.Is(err, fs.ErrNotExist)}
	}
	return json.NewEncoder(&s.replies).Encode(reply)
}

// decodeMessage gives nil for a line that is none. It gives an error with a message that cannot be carried out
// in full, such as one with a misspelt field, or with the field of a later release.
func decodeMessage(line []byte) (message *abi.Message, unknown error) {
	var calls map[string]json.RawMessage
	if json.Unmarshal(line, &calls) != nil {
		return nil, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&message); err != nil {
		return message, fmt.Errorf("this Libretto does not know that message: %s", strings.TrimPrefix(err.Error(), "json: "))
	} else if len(calls) > 1 {
		return message, errors.New("a message can have only one call or result")
	}
	return message, nil
}

func (s *session) answer(call abi.Message) (reply abi.Reply, err error) {
	workspace := s.job.Workspace
	switch {
	case s.isFunction():
		err = errors.New("a function can make no call")
	case call.Read != nil && call.Read.Scratch:
		reply.Data, err = readAll(s.openScratch, call.Read.Path)
	case call.Write != nil && call.Write.Scratch:
		err = s.writeScratch(call.Write.Path, call.Write.Data)
	case call.Read != nil && call.Read.Artifact != "":
		reply.Data, err = readAll(s.job.OpenArtifact, call.Read.Artifact)
	case call.Read != nil:
		reply.Data, err = readAll(workspace.Open, call.Read.Path)
	case call.Write != nil:
		call.Write.Private = call.Write.Private || s.job.Secret
		err = workspace.write(s.job.Owner, *call.Write)
	case call.Remove != nil:
		err = workspace.remove(s.job.Owner, call.Remove.Path)
	case call.Keep != nil:
		if err = s.checkKeep(*call.Keep); err == nil {
			err = s.keep(call.Keep.Name, call.Keep.Value)
		}
	case call.Track != nil:
		err = s.track(*call.Track)
	case call.HTTP != nil && s.plugin.Asks(abi.GrantHTTP):
		return s.http(*call.HTTP)
	case call.HTTP != nil:
		err = fmt.Errorf("plugin %q may not send requests: its manifest does not ask for %q", s.plugin.Name, abi.GrantHTTP)
	case call.Exec != nil && s.plugin.Execs():
		return s.exec(*call.Exec)
	case call.Exec != nil:
		err = fmt.Errorf("plugin %q may not start processes: its manifest does not ask for %q", s.plugin.Name, abi.GrantExec)
	default:
		err = errors.New("this Libretto does not know that call")
	}
	return reply, err
}

func readAll[File io.ReadCloser](open func(string) (File, error), name string) ([]byte, error) {
	file, err := open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, abi.MaxMessage+1))
	if len(data) > abi.MaxMessage {
		return nil, fmt.Errorf("%s is larger than the %d MiB that a plugin may read", name, abi.MaxMessage>>20)
	}
	return data, err
}
