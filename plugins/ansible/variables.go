package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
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
		if hasLiveKey(input) {
			return nil, fmt.Errorf("input %q has a key that Ansible would evaluate: one with {{, {%% or {#, or that starts with __ansible_ or #jinja2", name)
		}
		variables[name] = literal(input)
	}
	return json.Marshal(variables)
}

// liveKey matches the keys that Ansible gives a meaning. Unlike a value, a key loses its mark on the way
// through a filter such as dict2items, and is then read as a template.
var liveKey = regexp.MustCompile(`\{[{%#]|^__ansible_|^#jinja2`)

func hasLiveKey(v any) bool {
	switch v := v.(type) {
	case []any:
		return slices.ContainsFunc(v, hasLiveKey)
	case map[string]any:
		for key, inner := range v {
			if liveKey.MatchString(key) || hasLiveKey(inner) {
				return true
			}
		}
	}
	return false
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
