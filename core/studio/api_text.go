package studio

// TextAPI is the part of the API that the text editor asks. It answers for any file, and for broken text too.
type TextAPI interface {
	// Complete lists what can be written at a place.
	Complete(Caret) (Completions, error)
	// Hover says what the word at a place means, and where it is declared.
	Hover(Caret) (Meaning, error)
	// References lists the places that name what is named at a place.
	References(Caret) (Usages, error)
	// Rename works out the changes that rename something in all files.
	Rename(Renaming) (Remedy, error)
	// MoveFile works out the changes after which a file can have another path.
	MoveFile(FileMove) (Remedy, error)
	// Services lists the project's files that have node templates.
	Services(None) (PathList, error)
	// Roster lists the node templates of an earlier text.
	Roster(FileText) (Roster, error)
	// Retyped warns of the deployed nodes whose names were changed by hand.
	Retyped(Retyping) (FileProblems, error)
	// Fixes lists the ways to mend the problems in a range.
	Fixes(FileRange) (Remedies, error)
	// FileProblems checks a file that the entry file does not lead to.
	FileProblems(FileRef) (FileProblems, error)
	// FileText gives the text of a download, or of a file of a built-in profile.
	FileText(FileRef) (FileText, error)
}

func textMethods(api TextAPI) methods {
	return methods{
		"Complete":     handle(api.Complete),
		"Hover":        handle(api.Hover),
		"References":   handle(api.References),
		"Rename":       handle(api.Rename),
		"MoveFile":     handle(api.MoveFile),
		"Services":     handle(api.Services),
		"Roster":       handle(api.Roster),
		"Retyped":      handle(api.Retyped),
		"Fixes":        handle(api.Fixes),
		"FileProblems": handle(api.FileProblems),
		"FileText":     handle(api.FileText),
	}
}

// FileRef names a file.
type FileRef struct {
	File string `json:"file"`
}

// Caret is a place in a file.
type Caret struct {
	File   string `json:"file"`
	Offset int    `json:"offset"`
}

// FileRange is a stretch of a file.
type FileRange struct {
	File string `json:"file"`
	Range
}

// Term describes a name or a keyname.
type Term struct {
	Name string `json:"name"`
	// Kind is in words, such as "node type".
	Kind        string   `json:"kind"`
	Detail      string   `json:"detail,omitempty"`
	Description string   `json:"description,omitempty"`
	Facts       []string `json:"facts,omitempty"`
}

// Completions are the words that may replace a range, the likeliest first.
type Completions struct {
	Range Range        `json:"range"`
	Items []Completion `json:"items"`
}

// Completion is one of them.
type Completion struct {
	Term
	Text string `json:"text"`
	// Urgent marks what must be given and is still missing.
	Urgent bool `json:"urgent,omitempty"`
}

// Meaning is what is known of a word. Term is left out if nothing is.
type Meaning struct {
	Term       *Term      `json:"term,omitempty"`
	Range      Range      `json:"range"`
	Definition *FileRange `json:"definition,omitempty"`
	// Fixed says why it cannot be renamed, if it cannot.
	Fixed string `json:"fixed,omitempty"`
}

// Usages are the places that name something.
type Usages struct {
	Name  string  `json:"name"`
	Items []Usage `json:"items"`
}

// Usage is one of them, with the text of its line on either side.
type Usage struct {
	FileRange
	Line   int    `json:"line"`
	Before string `json:"before"`
	Text   string `json:"text"`
	After  string `json:"after"`
}

// Renaming names what is to be renamed, either by At or by Kind and Name, and gives its new name.
type Renaming struct {
	At   *Caret `json:"at,omitempty"`
	Kind string `json:"kind,omitempty"`
	Name string `json:"name,omitempty"`
	To   string `json:"to"`
	// Deployed holds the ids of the nodes that run. A node template with such a node gets renamed_from.
	Deployed []string `json:"deployed,omitempty"`
	// Released holds earlier texts of the project, any of whose node templates may run somewhere.
	Released []string `json:"released,omitempty"`
}

// FileMove gives a file another path.
type FileMove struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Roster holds the node templates of a text, in order.
type Roster struct {
	Nodes []Listed `json:"nodes"`
}

// Listed is one of them.
type Listed struct {
	Name string `json:"name"`
	Type string `json:"type"`
}

// Retyping says what the present node templates are compared with.
type Retyping struct {
	// Deployed holds the ids of the nodes that run.
	Deployed []string `json:"deployed"`
	// Any node of Released may run somewhere. Those of Earlier only do if Deployed has them.
	Released []Roster `json:"released"`
	Earlier  []Roster `json:"earlier"`
}

// Remedies are the fixes for a range.
type Remedies struct {
	Items []Remedy `json:"items"`
}

// FileProblems are the problems that lie in one file.
type FileProblems struct {
	Problems []Problem `json:"problems"`
}

// FileText is the text of a file.
type FileText struct {
	Text string `json:"text"`
}
