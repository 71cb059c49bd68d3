package wire

import "encoding/json"

// Plugin is a plugin that operations and functions can use.
type Plugin struct {
	Name          string   `json:"name"`
	Description   string   `json:"description"`
	ArtifactTypes []string `json:"artifactTypes,omitempty"`
	Extensions    []string `json:"extensions,omitempty"`
	Functions     []string `json:"functions,omitempty"`
	// Needs names what it asks of an environment: "exec", "host" or "http".
	Needs   []string `json:"needs,omitempty"`
	Builtin bool     `json:"builtin"`
}

// PluginList holds the built-in plugins and then the installed ones, each ordered by name.
type PluginList struct {
	Items []Plugin `json:"items"`
	Next  string   `json:"next,omitempty"`
}

// NewPlugin installs a plugin, or replaces the installed one of its name.
type NewPlugin struct {
	// Manifest is the text of plugin.json.
	Manifest string `json:"manifest"`
	// Code is plugin.wasm.
	Code []byte `json:"code"`
}

// FunctionCall asks for the value of an installed plugin's function. It is the request of the plugin ABI.
type FunctionCall struct {
	ABI       int               `json:"abi,omitempty"`
	Function  string            `json:"function"`
	Arguments []json.RawMessage `json:"arguments"`
}

// FunctionAnswer is the plugin's last line.
type FunctionAnswer struct {
	Result FunctionResult `json:"result"`
}

// FunctionResult has a function's value, or why there is none.
type FunctionResult struct {
	Value json.RawMessage `json:"value,omitempty"`
	Error string          `json:"error,omitempty"`
}
