package wire

import "time"

// Project is a revisioned file tree that a team owns.
type Project struct {
	ID   string `json:"id"`
	Team string `json:"team"`
	Name string `json:"name"`
	// Revision is the number of the newest revision. The first is 1.
	Revision  int64     `json:"revision"`
	CreatedAt time.Time `json:"createdAt"`
	UpdatedAt time.Time `json:"updatedAt"`
}

// ProjectList is one page of projects, the most recently changed first.
type ProjectList struct {
	Items []Project `json:"items"`
	// Next is the "after" parameter of the following page, if there is one.
	Next string `json:"next,omitempty"`
}

// NewProject asks for an empty project, or for a copy of an example.
type NewProject struct {
	Name    string `json:"name"`
	Example string `json:"example,omitempty"`
	// Team defaults to the caller's first team.
	Team string `json:"team,omitempty"`
}

// GitImport asks for a project with the files of one commit.
type GitImport struct {
	// URL is an http or https address. A user and a token in it are used once, and not kept.
	URL string `json:"url"`
	// Ref is a branch, a tag or a full commit id; by default the default branch.
	Ref string `json:"ref,omitempty"`
	// Path is the folder that becomes the project's root; by default the repository's.
	Path string `json:"path,omitempty"`
	// Name defaults to that of the folder or the repository.
	Name string `json:"name,omitempty"`
	// Team defaults to the caller's first team.
	Team string `json:"team,omitempty"`
}

// RenameProject gives a project another name.
type RenameProject struct {
	Name string `json:"name"`
}

// Tree is a project's files at one revision. TOSCA.meta is not among them:
// Entry and Others stand for it, and a download generates it.
type Tree struct {
	Revision int64 `json:"revision"`
	// Entry is the path of the main TOSCA file.
	Entry string `json:"entry"`
	// Others are the paths of the substitution templates (Other-Definitions).
	Others []string `json:"others"`
	Files  []File   `json:"files"`
	// Meta holds the rest of TOSCA.meta, with which the browser packs a CSAR while the server is down. It is opaque.
	Meta string `json:"meta"`
}

// File is one file of a tree.
type File struct {
	Path string `json:"path"`
	Size int64  `json:"size"`
	// Digest is the SHA-256 of the content, in hexadecimal.
	Digest     string `json:"digest"`
	Executable bool   `json:"executable"`
	// Text is the exact content of a UTF-8 file that is a definition or is small.
	// Other files, UTF-16 definitions among them, are fetched one by one.
	Text *string `json:"text,omitempty"`
}

// Save makes a new revision. It is refused with status 409 and the code
// "stale-revision" unless Base is the project's newest revision.
type Save struct {
	Base    int64        `json:"base"`
	Message string       `json:"message,omitempty"`
	Changes []FileChange `json:"changes"`
	// Entry and Others keep their values if they are left out.
	Entry  string    `json:"entry,omitempty"`
	Others *[]string `json:"others,omitempty"`
}

// FileChange writes or deletes one file. It has exactly one of Text, Digest and Delete.
type FileChange struct {
	Path string  `json:"path"`
	Text *string `json:"text,omitempty"`
	// Digest names an upload to this project, or a file of any of its revisions.
	Digest string `json:"digest,omitempty"`
	Delete bool   `json:"delete,omitempty"`
	// Executable keeps its value if it is left out.
	Executable *bool `json:"executable,omitempty"`
}

// Revision is one saved state of a project.
type Revision struct {
	Number    int64     `json:"number"`
	Author    string    `json:"author"`
	Message   string    `json:"message"`
	CreatedAt time.Time `json:"createdAt"`
}

// RevisionList is one page of a project's history, the newest first.
type RevisionList struct {
	Items []Revision `json:"items"`
	// Next is the "after" parameter of the following page, if there is one.
	Next string `json:"next,omitempty"`
}

// Upload is stored content that a later save can name by its digest.
type Upload struct {
	Digest string `json:"digest"`
	Size   int64  `json:"size"`
}

// Example is a built-in design from which a project can start.
type Example struct {
	// Name is what NewProject.Example takes.
	Name        string `json:"name"`
	Title       string `json:"title"`
	Description string `json:"description"`
}

// ExampleList holds all the examples.
type ExampleList struct {
	Items []Example `json:"items"`
}
