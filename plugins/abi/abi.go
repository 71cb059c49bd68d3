// Package abi defines what passes between Libretto and a plugin.
//
// A plugin is a WASI preview 1 command that runs once for each operation. It reads one line of JSON,
// a Request, from its standard input. It then writes lines of JSON, each a Message, to its standard
// output: any number of calls, to each of which the host answers with one line, a Reply, and last
// a result. What it writes to standard error is its log.
package abi

import "encoding/json"

// Version is the version of these messages. Fields and methods may be added without changing it.
const Version = 1

// MaxMessage is the greatest length in bytes of a Message, and of a file that a Reply carries.
const MaxMessage = 16 << 20

// The operations on which a handler changes and removes what it has made.
const (
	Modify = "modify"
	Delete = "delete"
)

// A Request asks for one operation.
type Request struct {
	ABI       int    `json:"abi"`
	Node      string `json:"node"`
	Operation string `json:"operation"`
	// StepKey is the same on every attempt of one step, and differs between steps.
	StepKey string `json:"stepKey"`
	// Artifact is the location of the operation's primary artifact.
	Artifact string `json:"artifact"`
	// ArtifactFile is where that lies on the host's machine. Only a plugin with GrantExec is told.
	ArtifactFile string `json:"artifactFile,omitempty"`
	// Legacy says that the operation is written in TOSCA 1.x, whose scripts have other conventions.
	Legacy bool `json:"legacy,omitempty"`
	// Inputs holds the inputs that have a value.
	Inputs map[string]json.RawMessage `json:"inputs"`
	// Outputs names the outputs that the design uses.
	Outputs []string `json:"outputs,omitempty"`
	// Files lists the workspace files that the node has written and not removed.
	Files []string `json:"files,omitempty"`
}

// A Message is a line from the plugin. Exactly one of its fields is set.
type Message struct {
	Read   *Read   `json:"read,omitempty"`
	Write  *Write  `json:"write,omitempty"`
	Remove *Remove `json:"remove,omitempty"`
	Exec   *Exec   `json:"exec,omitempty"`
	Result *Result `json:"result,omitempty"`
}

// Read asks for the content of either a workspace file or one of the operation's artifacts.
type Read struct {
	Path     string `json:"path,omitempty"`
	Artifact string `json:"artifact,omitempty"`
}

// Write replaces a workspace file in one step, and makes its folders. The file then belongs to
// the node, and no other may write or remove it.
type Write struct {
	Path string `json:"path"`
	Data []byte `json:"data"`
	// Private keeps the file from other users of the machine that it is unpacked on.
	Private bool `json:"private,omitempty"`
}

// Remove deletes one of the node's workspace files, and the folders that this leaves empty.
type Remove struct {
	Path string `json:"path"`
}

// Exec runs a program on the host's machine, in the folder of the primary artifact. It needs GrantExec.
type Exec struct {
	// Command is the program and its arguments. No shell reads it.
	Command []string `json:"command"`
	// Env is added to a clean environment. Its names must pass CheckVariable.
	Env map[string]string `json:"env,omitempty"`
	// Capture returns standard output in the Reply. Otherwise it is logged, as standard error always is.
	Capture bool `json:"capture,omitempty"`
}

// A Reply answers a call.
type Reply struct {
	Error string `json:"error,omitempty"`
	// Missing is set, with Error, if what was to be read is not there.
	Missing bool `json:"missing,omitempty"`
	// Data is a file's content, or a program's standard output.
	Data []byte `json:"data,omitempty"`
	// Status is a program's exit status, or -1 if a signal ended it.
	Status int `json:"status,omitempty"`
}

// A Result ends the operation.
type Result struct {
	// Error says why the operation failed, and is empty if it did not.
	Error string `json:"error,omitempty"`
	// Outputs is a map of the outputs, as JSON or YAML text. It may be empty.
	Outputs string `json:"outputs,omitempty"`
}
