//go:build js && wasm

package main

import (
	"encoding/json"
	"errors"
	"syscall/js"
)

// maxRemembered bounds the compiled plugins and their answers together.
const maxRemembered = 1024

// plugins computes custom functions through the worker's own librettoCompile and librettoCompute.
// Each keystroke evaluates them anew, so code and answers are remembered, by the code's first byte.
type plugins struct {
	modules map[*byte]js.Value
	answers map[question]string
}

type question struct {
	code    *byte // nil for an installed plugin
	request string
}

func (p *plugins) run(name string, code []byte, arguments []json.RawMessage) (json.RawMessage, error) {
	request, err := json.Marshal(map[string]any{"abi": 1, "function": name, "arguments": arguments})
	if err != nil {
		return nil, err
	}
	line := p.ask(code, string(request))
	if line == "" {
		return nil, nil
	}
	var answer struct {
		Result struct {
			Value json.RawMessage
			Error string
		}
	}
	if json.Unmarshal([]byte(line), &answer) != nil || answer.Result.Value == nil && answer.Result.Error == "" {
		return nil, errors.New("its plugin ended without a result")
	} else if answer.Result.Error != "" {
		return nil, errors.New(answer.Result.Error)
	}
	return answer.Result.Value, nil
}

// ask waits for a plugin's result. It gives "" if there is none to be had now.
func (p *plugins) ask(code []byte, request string) string {
	if p.modules == nil || len(p.modules)+len(p.answers) > maxRemembered {
		p.modules, p.answers = map[*byte]js.Value{nil: js.Undefined()}, map[question]string{}
	}
	q := question{request: request}
	if len(code) > 0 {
		q.code = &code[0]
	}
	if _, compiled := p.modules[q.code]; !compiled {
		bytes := js.Global().Get("Uint8Array").New(len(code))
		js.CopyBytesToJS(bytes, code)
		p.modules[q.code] = js.Global().Call("librettoCompile", bytes)
	}
	if p.answers[q] == "" {
		answered := make(chan string, 1)
		reply := js.FuncOf(func(_ js.Value, args []js.Value) any {
			answered <- args[0].String()
			return nil
		})
		defer reply.Release()
		js.Global().Call("librettoCompute", p.modules[q.code], request, reply)
		p.answers[q] = <-answered
	}
	return p.answers[q]
}
