package studio

import (
	"encoding/json"
	"fmt"
)

// Answer calls the method of that name with a request in JSON. It gives {"reply": …} or {"error": "…"}.
func Answer(api API, method string, request []byte) []byte {
	reply, err := dispatch(api, method, request)
	if err == nil {
		var encoded []byte
		if encoded, err = json.Marshal(map[string]any{"reply": reply}); err == nil {
			return encoded
		}
	}
	encoded, _ := json.Marshal(map[string]string{"error": err.Error()}) // strings always encode
	return encoded
}

func dispatch(api API, method string, request []byte) (reply any, err error) {
	// A fault in one check must not end the worker, and with it the checking of the next keystroke.
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("a fault in Libretto stopped this check: %v", fault)
		}
	}()
	for _, table := range []methods{{"Update": handle(api.Update)}, canvasMethods(api), inspectorMethods(api), textMethods(api), archiveMethods(api)} {
		if answer := table[method]; answer != nil {
			return answer(request)
		}
	}
	return nil, fmt.Errorf("there is no method %q", method)
}

// methods holds a part of the API by name. Reflection would find the same, but keeps the linker from
// dropping unused methods from the WebAssembly module.
type methods map[string]func(request []byte) (any, error)

func handle[Request, Reply any](method func(Request) (Reply, error)) func([]byte) (any, error) {
	return func(data []byte) (any, error) {
		var request Request
		if err := json.Unmarshal(data, &request); err != nil {
			return nil, err
		}
		return method(request)
	}
}
