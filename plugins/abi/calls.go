package abi

// A Message is a line from the plugin. Exactly one of its fields is set.
type Message struct {
	Read   *Read   `json:"read,omitempty"`
	Write  *Write  `json:"write,omitempty"`
	Remove *Remove `json:"remove,omitempty"`
	Keep   *Keep   `json:"keep,omitempty"`
	Track  *Track  `json:"track,omitempty"`
	Exec   *Exec   `json:"exec,omitempty"`
	HTTP   *HTTP   `json:"http,omitempty"`
	Result *Result `json:"result,omitempty"`
}

// Read asks for the content of either a workspace file or one of the operation's artifacts.
type Read struct {
	Path     string `json:"path,omitempty"`
	Artifact string `json:"artifact,omitempty"`
	// Scratch has the path start in Request.Scratch.
	Scratch bool `json:"scratch,omitempty"`
}

// Write replaces a workspace file in one step, and makes its folders. The file then belongs to
// the node, and no other may write or remove it.
type Write struct {
	Path string `json:"path"`
	Data []byte `json:"data"`
	// Private keeps the file from other users of the machine that it is unpacked on. So does a secret input.
	Private bool `json:"private,omitempty"`
	// Scratch has the path start in Request.Scratch.
	Scratch bool `json:"scratch,omitempty"`
}

// Remove deletes one of the node's workspace files, and the folders that this leaves empty.
type Remove struct {
	Path string `json:"path"`
}

// Keep stores a text for the node. It is stored, encrypted, before the call returns, and
// comes back in the Kept of every later request. Users see its name but never its value.
type Keep struct {
	Name string `json:"name"`
	// Value is empty to forget it.
	Value string `json:"value,omitempty"`
}

// Track records the id of a thing outside, for people to see in the node's status.
type Track struct {
	Name string `json:"name"`
	// ID is empty to drop the entry.
	ID string `json:"id,omitempty"`
	// Observed says that the node only looks at the thing, and will not delete it.
	Observed bool `json:"observed,omitempty"`
}

// Exec runs a program, in the folder of the primary artifact. It needs GrantExec, and runs on
// Libretto's machine. For a plugin that asks only for GrantHost, it runs on the node's host.
type Exec struct {
	// Command is the program and its arguments. No shell reads it.
	Command []string `json:"command"`
	// Env is added to a clean environment. Its names must pass CheckVariable.
	Env map[string]string `json:"env,omitempty"`
	// Dir, if set, is the folder to run in.
	Dir string `json:"dir,omitempty"`
	// Capture returns standard output in the Reply. Otherwise it is logged, as standard error always is.
	Capture bool `json:"capture,omitempty"`
	// State names a file in Request.Folder in which the program keeps its state. It is there only while the
	// program runs. However that ends, the file then moves into the node's encrypted record.
	State string `json:"state,omitempty"`
}

// KeptFile, followed by an Exec's State, is the name that keeps that file. A plugin can only forget it.
const KeptFile = "file "

// HTTP sends a request to a host that the environment lists. It needs GrantHTTP. No redirect is followed.
type HTTP struct {
	Method  string            `json:"method"`
	URL     string            `json:"url"`
	Headers map[string]string `json:"headers,omitempty"`
	Body    []byte            `json:"body,omitempty"`
}

// A Reply answers a call.
type Reply struct {
	Error string `json:"error,omitempty"`
	// Missing is set, with Error, if what was to be read is not there.
	Missing bool `json:"missing,omitempty"`
	// Data is a file's content, a program's standard output, or a response's body.
	Data []byte `json:"data,omitempty"`
	// Status is a response's status, or a program's exit status, which is -1 if a signal ended it.
	Status int `json:"status,omitempty"`
	// Headers holds a response's headers, by names such as Content-Type. The values of one that is repeated
	// are joined by ", ", or for Set-Cookie by a line feed.
	Headers map[string]string `json:"headers,omitempty"`
}
