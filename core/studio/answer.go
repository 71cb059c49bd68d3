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
	switch method {
	case "Update":
		return call(api.Update, request)
	case "Palette":
		return call(api.Palette, request)
	case "Inspect":
		return call(api.Inspect, request)
	case "Targets":
		return call(api.Targets, request)
	case "Edit":
		return call(api.Edit, request)
	case "Form":
		return call(api.Form, request)
	case "CheckForm":
		return call(api.CheckForm, request)
	}
	return nil, fmt.Errorf("there is no method %q", method)
}

func call[Request, Reply any](method func(Request) (Reply, error), data []byte) (any, error) {
	var request Request
	if err := json.Unmarshal(data, &request); err != nil {
		return nil, err
	}
	return method(request)
}
