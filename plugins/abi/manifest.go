package abi

// A Grant is something that a plugin can use only if whoever runs Libretto allows it.
type Grant string

// GrantExec lets a plugin start processes, which have the rights of Libretto itself.
const GrantExec Grant = "exec"

// A Manifest, the file plugin.json beside plugin.wasm, says what a plugin handles and needs.
type Manifest struct {
	ABI         int    `json:"abi"`
	Name        string `json:"name"`
	Description string `json:"description"`
	// ArtifactTypes names the artifact types that it handles, and with them those derived from them.
	ArtifactTypes []string `json:"artifactTypes"`
	// Extensions, without their dot, choose the plugin where no artifact type chooses one.
	Extensions []string `json:"extensions"`
	Needs      []Grant  `json:"needs,omitempty"`
	// InputsAreVariables has a plan refused if the name of an input does not pass CheckVariable.
	InputsAreVariables bool `json:"inputsAreVariables,omitempty"`
}
