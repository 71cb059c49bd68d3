package lsp

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
)

// maxMessage leaves room for the largest TOSCA file, written as a JSON string.
const maxMessage = 256 << 20

// The codes of JSON-RPC and of the protocol.
const (
	parseError     = -32700
	invalidRequest = -32600
	methodNotFound = -32601
	invalidParams  = -32602
	internalError  = -32603
	notInitialized = -32002
	requestFailed  = -32803
)

// A message is a request, or without an ID a notification, or without a Method an answer.
type message struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
}

type rpcError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (e *rpcError) Error() string { return e.Message }

type object = map[string]any

// readFrame gives the content of the next message, or io.EOF between two messages.
func readFrame(in *bufio.Reader) ([]byte, error) {
	header, err := textproto.NewReader(in).ReadMIMEHeader()
	if errors.Is(err, io.EOF) && len(header) == 0 {
		return nil, io.EOF
	}
	length, bad := strconv.Atoi(header.Get("Content-Length"))
	if err != nil || bad != nil || length < 0 || length > maxMessage {
		return nil, fmt.Errorf("a message must start with a Content-Length header of at most %d", maxMessage)
	}
	content, err := io.ReadAll(io.LimitReader(in, int64(length)))
	if err == nil && len(content) < length {
		err = errors.New("the input ended inside a message")
	}
	return content, err
}

// send writes a message. The first failure is kept, and ends the server.
func (s *server) send(fields object) {
	fields["jsonrpc"] = "2.0"
	content, err := json.Marshal(fields)
	if err == nil {
		_, err = fmt.Fprintf(s.out, "Content-Length: %d\r\n\r\n%s", len(content), content)
	}
	if s.failure == nil {
		s.failure = err
	}
}

func (s *server) notify(method string, params any) {
	s.send(object{"method": method, "params": params})
}

func (s *server) reply(id json.RawMessage, result any, err error) {
	if err == nil {
		s.send(object{"id": id, "result": result})
		return
	}
	coded, ok := errors.AsType[*rpcError](err)
	if !ok {
		coded = &rpcError{requestFailed, err.Error()}
	}
	s.send(object{"id": id, "error": coded})
}

type handler func(params json.RawMessage) (any, error)

func handle[Params any](method func(Params) (any, error)) handler {
	return func(data json.RawMessage) (any, error) {
		var params Params
		if data != nil {
			if err := json.Unmarshal(data, &params); err != nil {
				return nil, &rpcError{invalidParams, err.Error()}
			}
		}
		return method(params)
	}
}
