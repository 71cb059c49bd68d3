package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// allowed are the only variables of Ansible's own that an input may set. Most others choose which
// program runs or which machine is reached.
var allowed = []string{"ansible_become", "ansible_become_user", "ansible_become_password", "ansible_become_pass"}

func extraVariables(inputs map[string]json.RawMessage) ([]byte, error) {
	variables := map[string]any{}
	for name, raw := range inputs {
		if strings.HasPrefix(strings.TrimLeft(name, "_"), "ansible_") && !slices.Contains(allowed, name) {
			return nil, fmt.Errorf("input %q is a setting of Ansible's, which could change what runs or where; choose another name", name)
		}
		decoder := json.NewDecoder(bytes.NewReader(raw))
		decoder.UseNumber()
		var input any
		if err := decoder.Decode(&input); err != nil {
			return nil, err
		}
		variables[name] = literal(input)
	}
	return json.Marshal(variables)
}

// literal marks each string as one that Ansible never reads as a template.
func literal(v any) any {
	switch v := v.(type) {
	case string:
		return map[string]string{"__ansible_unsafe": v}
	case []any:
		for i := range v {
			v[i] = literal(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = literal(v[key])
		}
	}
	return v
}
