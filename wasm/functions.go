//go:build js && wasm

package main

import (
	"encoding/json"
	"errors"
	"syscall/js"
)

// maxRemembered bounds the compiled plugins and their answers together.
const maxRemembered = 1024

// plugins runs custom functions through the worker's own librettoCompile and librettoRun.
// Each keystroke evaluates them anew, so code and answers are remembered, by the code's first byte.
type plugins struct {
	modules map[*byte]js.Value
	answers map[question]string
}

type question struct {
	code    *byte
	request string
}

func (p *plugins) run(name string, code []byte, arguments []json.RawMessage) (json.RawMessage, error) {
	if len(code) == 0 {
		return nil, nil // only the server has the installed plugins
	}
	request, err := json.Marshal(map[string]any{"abi": 1, "function": name, "arguments": arguments})
	if err != nil {
		return nil, err
	}
	var answer struct {
		Result struct {
			Value json.RawMessage
			Error string
		}
	}
	if json.Unmarshal([]byte(p.ask(code, string(request))), &answer) != nil || answer.Result.Value == nil && answer.Result.Error == "" {
		return nil, errors.New("its plugin ended without a result")
	} else if answer.Result.Error != "" {
		return nil, errors.New(answer.Result.Error)
	}
	return answer.Result.Value, nil
}

func (p *plugins) ask(code []byte, request string) string {
	if p.modules == nil || len(p.modules)+len(p.answers) > maxRemembered {
		p.modules, p.answers = map[*byte]js.Value{}, map[question]string{}
	}
	q := question{&code[0], request}
	if _, compiled := p.modules[q.code]; !compiled {
		bytes := js.Global().Get("Uint8Array").New(len(code))
		js.CopyBytesToJS(bytes, code)
		p.modules[q.code] = js.Global().Call("librettoCompile", bytes)
	}
	if _, known := p.answers[q]; !known {
		p.answers[q] = js.Global().Call("librettoRun", p.modules[q.code], request).String()
	}
	return p.answers[q]
}
