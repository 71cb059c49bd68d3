package studio

// Intent is a gesture on the canvas or in the inspector. Exactly one field is set.
type Intent struct {
	Add     *AddNode  `json:"add,omitempty"`
	Connect *Connect  `json:"connect,omitempty"`
	Remove  *Remove   `json:"remove,omitempty"`
	Revise  *Revision `json:"revise,omitempty"`
}

// AddNode adds a node template, named after its type.
type AddNode struct {
	Type string `json:"type"`
}

// Connect makes a node the target of a requirement.
type Connect struct {
	RequirementRef
	Target string `json:"target"`
}

// Remove deletes node templates, with the requirement assignments that name them, and single assignments.
type Remove struct {
	Nodes []string `json:"nodes"`
	// Links holds ids of Links.
	Links []string `json:"links"`
}

// Outcome is the result of an Intent.
type Outcome struct {
	Changes []Change `json:"changes"`
	// Added is the name of the node template that the changes add, if any.
	Added string `json:"added,omitempty"`
	// Notice tells of what else the changes do, or leave to be done.
	Notice string `json:"notice,omitempty"`
}
