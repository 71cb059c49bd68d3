package studio

import "libretto/core/form"

// Trial holds inputs to resolve the service with. A required one that is missing gets a made-up value.
type Trial struct {
	Answers
	// Within, if it is set, narrows the picture to what stands in for this node template.
	Within string `json:"within,omitempty"`
}

// Resolution is the graph that a Trial gives.
type Resolution struct {
	// Canvas is left out if the inputs or the design are too wrong to give a graph.
	Canvas *Canvas `json:"canvas,omitempty"`
	// Omitted counts the nodes that were too many to draw.
	Omitted    int              `json:"omitted"`
	Objections []form.Objection `json:"objections"`
	// MadeUp holds the values that stand for missing inputs.
	MadeUp []NamedText `json:"madeUp"`
	// Errors leaves out what Objections says.
	Errors  []Problem   `json:"errors"`
	Outputs []NamedText `json:"outputs"`
	// Substitute is the file that stands in for Trial.Within.
	Substitute string `json:"substitute,omitempty"`
}

// NamedText is a value as it is shown. Secrets are masked.
type NamedText struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// TrialNode names a node of the graph that some inputs give.
type TrialNode struct {
	Answers
	Node string `json:"node"`
}

// Explanation gives the values of a resolved node, and the reasons for its targets.
type Explanation struct {
	Properties []NamedText `json:"properties"`
	Matches    []Match     `json:"matches"`
}

// Match says how one requirement assignment was fulfilled.
type Match struct {
	Requirement string `json:"requirement"`
	// Reasons holds the chosen nodes, and then the nearest misses. Omitted counts the rest.
	Reasons []Reason `json:"reasons"`
	Omitted int      `json:"omitted"`
}

// Reason says why a node was chosen or passed over.
type Reason struct {
	Node   string `json:"node"`
	Chosen bool   `json:"chosen"`
	Text   string `json:"text"`
}

// Exploration is what a search of the inputs found.
type Exploration struct {
	Variants   int `json:"variants"`
	Topologies int `json:"topologies"`
	// Complete is set if every combination that can matter was tried.
	Complete bool      `json:"complete"`
	Failures []Variant `json:"failures"`
}

// Variant is a set of inputs with which the service breaks.
type Variant struct {
	Answers
	// Cause holds the inputs on which the failure depends.
	Cause   []NamedText `json:"cause"`
	Message string      `json:"message"`
}
