// Package abi defines what passes between Libretto and a plugin.
//
// A plugin is a WASI preview 1 command that runs once for each operation. It reads one line of JSON,
// a Request, from its standard input. It then writes lines of JSON, each a Message, to its standard
// output: any number of calls, to each of which the host answers with one line, a Reply, and last
// a result. What it writes to standard error is its log.
package abi

import "encoding/json"

// Version is the version of these messages. Fields and calls may be added without changing it, so a plugin
// passes over the fields that it does not know. Libretto refuses those that it does not know.
const Version = 1

// MaxMessage is the greatest length in bytes of a Message, and of a file that a Reply carries.
const MaxMessage = 16 << 20

// The operations of a node's lifecycle. A design may have others.
const (
	Create    = "create"
	Configure = "configure"
	Start     = "start"
	Modify    = "modify"
	// Check changes nothing. Its outputs are missing: true, or differences: a list of texts, or none.
	Check = "check"
	// Ready follows start and modify. If its output ready is false, with a reason, it is asked again.
	Ready  = "ready"
	Stop   = "stop"
	Delete = "delete"
)

// CredentialsInput lists the credentials that an operation wants. It gets each as an input of that name.
const CredentialsInput = "use_credentials"

// A Request asks for one operation, or for the value of a function.
type Request struct {
	ABI       int    `json:"abi"`
	Node      string `json:"node,omitempty"`
	Operation string `json:"operation,omitempty"`
	// Interface is set if the operation is not one of the lifecycle's, whose names it may share.
	Interface string `json:"interface,omitempty"`
	// Instance is the node's alone. It stays through renames and changes, and a replacement gets another.
	Instance string `json:"instance,omitempty"`
	// StepKey is the same on every attempt of one step, and differs between steps.
	StepKey string `json:"stepKey,omitempty"`
	// Artifact is the location of the operation's primary artifact.
	Artifact string `json:"artifact,omitempty"`
	// ArtifactFile is where that lies for a process. Only a plugin that starts processes is told.
	ArtifactFile string `json:"artifactFile,omitempty"`
	// Artifacts lists the operation's dependencies, and the node's artifacts that are not downloads.
	Artifacts []Artifact `json:"artifacts,omitempty"`
	// Legacy says that the operation is written in TOSCA 1.x, whose scripts have other conventions.
	Legacy bool `json:"legacy,omitempty"`
	// Inputs holds the inputs that have a value.
	Inputs map[string]json.RawMessage `json:"inputs,omitzero"`
	// Outputs names the outputs that the design uses.
	Outputs []string `json:"outputs,omitempty"`
	// Files lists the workspace files that the node has written and not removed.
	Files []string `json:"files,omitempty"`
	// Kept holds what the node's operations have stored with Keep.
	Kept map[string]string `json:"kept,omitempty"`

	// These are for a plugin that starts processes on Libretto's machine. Scratch, which takes GrantExec, is a private folder
	// that ends with the step. Folder is one that the plugin may make, and that lasts as long as the
	// node. Host is set if the node's host is another machine.
	Scratch string `json:"scratch,omitempty"`
	Folder  string `json:"folder,omitempty"`
	Host    *Host  `json:"host,omitempty"`

	// Function, if set, names the function to compute from Arguments. The other fields are then empty.
	Function  string            `json:"function,omitempty"`
	Arguments []json.RawMessage `json:"arguments,omitzero"`
}

// An Artifact is a file or folder that an operation can use.
type Artifact struct {
	Location string `json:"location"`
	// File is where that lies for a process. Only a plugin that starts processes is told.
	File string `json:"file,omitempty"`
}

// A Host says how OpenSSH reaches a node's host.
type Host struct {
	Address        string `json:"address"`
	Port           string `json:"port"`
	User           string `json:"user"`
	KeyFile        string `json:"keyFile"`
	KnownHostsFile string `json:"knownHostsFile"`
}

// A Result ends the operation.
type Result struct {
	// Error says why the operation failed, and is empty if it did not.
	Error string `json:"error,omitempty"`
	// Outputs, if there are any, is an object. It may also be a string that holds one as JSON or YAML, as a script prints it.
	Outputs json.RawMessage `json:"outputs,omitempty"`
	// Value is the value of a function.
	Value json.RawMessage `json:"value,omitempty"`
}
