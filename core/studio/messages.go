package studio

import "libretto/core/diag"

// API is everything that an editor can ask of a Service. The browser's types are generated from it.
//
// Offsets in messages count UTF-16 units from the start of a file's text, which has no byte order mark and
// keeps the line ends that it was saved with.
type API interface {
	CanvasAPI
	InspectorAPI
	TextAPI
	ArchiveAPI
	// Update changes the project's files and checks the result.
	Update(Update) (Snapshot, error)
}

// None is the request of a method that needs nothing.
type None struct{}

// Update brings the files that changed since the last one.
type Update struct {
	Entry   string        `json:"entry"`
	Others  []string      `json:"others,omitempty"`
	Files   []FileContent `json:"files,omitempty"`
	Removed []string      `json:"removed,omitempty"`
	// Brief asks for a Canvas without the cards and links that it begins and ends with as the last one did.
	Brief bool `json:"brief,omitempty"`
}

// Kept counts what a message leaves out at the start and at the end, because the message before it had the same.
type Kept struct {
	Head int `json:"head"`
	Tail int `json:"tail"`
}

// FileContent is a file of the project or, if its path is a URL, a download. It has at most one of Text, Data
// and Error. With none, the file exists, and a Snapshot asks for its content if that is needed.
type FileContent struct {
	Path string  `json:"path"`
	Text *string `json:"text,omitempty"`
	// Kept counts the bytes of the file's last text, in UTF-8, that stand before and after Text.
	Kept Kept `json:"kept,omitzero"`
	// Data is content in any encoding.
	Data []byte `json:"data,omitzero"`
	// Origin is the URL from which a download came in the end, if it was redirected.
	Origin string `json:"origin,omitempty"`
	// Error says why the content could not be had.
	Error string `json:"error,omitempty"`
}

// Snapshot is what is known of the project after an Update.
type Snapshot struct {
	Problems []Problem `json:"problems"`
	// Canvas is left out while the entry file is not well-formed YAML.
	Canvas *Canvas `json:"canvas,omitempty"`
	// KeptCards and KeptLinks are what a brief Canvas leaves out.
	KeptCards Kept `json:"keptCards"`
	KeptLinks Kept `json:"keptLinks"`
	// Extents says where the entry file declares each card, left out or not. Each keystroke moves them, and not the cards.
	Extents []Range `json:"extents,omitzero"`
	// Wanted lists the imported paths and URLs whose content the next Update should bring.
	Wanted []string `json:"wanted"`
}

// Range is a stretch of a file's text.
type Range struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// Change replaces a range of a file.
type Change struct {
	File string `json:"file"`
	Range
	Text string `json:"text"`
}

// Problem is a diagnostic as the command line reports it, with its place in the editor and on the canvas.
type Problem struct {
	Report diag.Report `json:"report"`
	Range  Range       `json:"range"`
	// Node is the node template in which it lies, if any.
	Node   string  `json:"node,omitempty"`
	Remedy *Remedy `json:"remedy,omitempty"`
}

// Remedy is a fix that can be applied with one click.
type Remedy struct {
	Title   string   `json:"title"`
	Changes []Change `json:"changes"`
}

// RequirementRef names a requirement of a node template.
type RequirementRef struct {
	Node        string `json:"node"`
	Requirement string `json:"requirement"`
}
