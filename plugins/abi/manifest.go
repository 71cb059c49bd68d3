package abi

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
)

// A Grant is something that a plugin can use only if whoever runs Libretto allows it.
type Grant string

// What a manifest can ask for.
const (
	// GrantExec lets a plugin start processes, which have the rights of Libretto itself.
	GrantExec Grant = "exec"
	// GrantHost lets it run programs on its node's host. That takes SSH to a listed host or, for
	// Libretto's own machine, GrantExec.
	GrantHost Grant = "host"
	// GrantHTTP lets it send requests to the listed hosts.
	GrantHTTP Grant = "http"
)

// A Manifest, the file plugin.json beside plugin.wasm, says what a plugin handles and needs.
type Manifest struct {
	ABI         int    `json:"abi"`
	Name        string `json:"name"`
	Description string `json:"description"`
	// ArtifactTypes names the artifact types that it handles, and with them those derived from them.
	ArtifactTypes []string `json:"artifactTypes,omitempty"`
	// Extensions, without their dot, choose the plugin where no artifact type chooses one.
	Extensions []string `json:"extensions,omitempty"`
	// Functions names the custom functions that it computes.
	Functions []string `json:"functions,omitempty"`
	Needs     []Grant  `json:"needs,omitempty"`
	// InputsAreVariables has a plan refused if the name of an input does not pass CheckVariable.
	InputsAreVariables bool `json:"inputsAreVariables,omitempty"`
	// Interrupt gives its programs SIGINT and time to save their state, before a cancellation or Libretto's death kills them.
	Interrupt bool `json:"interrupt,omitempty"`
	// URLInput names the input that holds the address which it calls, so that a plan can check and show that.
	URLInput string `json:"urlInput,omitempty"`
}

// Asks reports whether the manifest needs a grant.
func (m Manifest) Asks(grant Grant) bool { return slices.Contains(m.Needs, grant) }

// Check says what is wrong with the manifest, if anything is.
func (m Manifest) Check() error {
	switch {
	case m.ABI != Version:
		return fmt.Errorf("it is for version %d of the plugin ABI, but this Libretto has version %d", m.ABI, Version)
	case !regexp.MustCompile(`^[a-z][a-z0-9-]{0,39}$`).MatchString(m.Name):
		return fmt.Errorf("%q cannot name a plugin: use at most 40 small letters, digits and dashes, starting with a letter", m.Name)
	case len(m.ArtifactTypes)+len(m.Extensions)+len(m.Functions) == 0:
		return errors.New("it lists no artifactTypes, extensions or functions, so nothing would use it")
	}
	for _, extension := range m.Extensions {
		if !regexp.MustCompile(`^[a-z0-9_+-]+$`).MatchString(extension) || extension == "wasm" {
			return fmt.Errorf("%q cannot be one of its extensions: each is in small letters, with no dot, and is not wasm", extension)
		}
	}
	for _, name := range slices.Concat(m.ArtifactTypes, m.Functions) {
		if !regexp.MustCompile(`^[^$\s]\S*$`).MatchString(name) {
			return fmt.Errorf("%q cannot be one of its artifactTypes or functions: each is a name as a design declares it, with no $", name)
		}
	}
	if slices.Contains(m.ArtifactTypes, "Root") || slices.Contains(m.ArtifactTypes, "tosca.artifacts.Root") {
		return errors.New("it cannot handle the artifact type Root, which would take every artifact from the other plugins")
	}
	if m.URLInput != "" && !m.Asks(GrantHTTP) {
		return errors.New(`it has a urlInput, so it needs "http"`)
	}
	for _, need := range m.Needs {
		if need != GrantExec && need != GrantHost && need != GrantHTTP {
			return fmt.Errorf("it needs %q, which is none of exec, host and http", need)
		}
	}
	return nil
}
