// Package graph turns a checked design and its inputs into the representation graph (TOSCA 2.0
// §4.2): it expands counts, fulfils requirements, selects, substitutes, and evaluates every value.
//
// Each of those may depend on any other, so all are computed on demand and remembered, and a demand
// for something that is being computed is a cycle. The result depends only on the design and the Options.
package graph

import (
	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// The limits on one graph.
const (
	MaxNodes         = 1_000_000
	MaxRelationships = 2_000_000
	MaxNesting       = 32         // substitutions inside each other
	MaxComparisons   = 20_000_000 // candidates that requirements look at, in all
)

// Options are what a graph depends on, beside its design.
type Options struct {
	Inputs map[string]value.Value
	// Inventory supplies the nodes to select, and the targets of external requirements. If it is nil,
	// those are left open and listed in Deferred.
	Inventory Inventory
	// Keep holds the ids of the targets that a running deployment has chosen. They win while they fit.
	// A node that has its own id there was made, not selected.
	Keep map[Choice][]string
	// StandIn, if set, may replace each value that a function reads of an entity.
	StandIn func(e *Entity, member eval.Member, name string, v value.Value) value.Value
}

// A Choice names a requirement of a node. With no Requirement, it names the selection of the node itself.
type Choice struct{ Node, Requirement string }

// A Graph is a resolved service. It is not safe for concurrent use.
type Graph struct {
	Design *check.Design
	// Nodes is in the order of declaration, then of index. The nodes inside a substituted one follow it.
	Nodes    []*Node
	Groups   []*Collective
	Policies []*Collective
	Deferred []Deferral

	options        Options
	guidance       *guidance
	outline        bool // inputs are unknown, and one node stands for all those of its template
	root           *scope
	byID           map[string]*Node
	foreign        map[string]*Node // what the inventory has offered, by id
	selected       map[selection]bool
	located        map[artifactFile]artifactPlace
	unmet          []*match
	searchCutShort bool // the search for another assignment reached its bound
	diags          *diag.Collector
	calling        *Entity // whose operation is being evaluated
	evaluation

	nodes, relationships, comparisons int
	outputReads                       map[outputSource][]*model.Expr
	mappings                          map[*check.Service]*mappingIndex
}

// A Deferral is something that is left to the inventory at the time of deployment.
type Deferral struct {
	Node        string `json:"node"`
	Requirement string `json:"requirement,omitempty"` // if it is a target that is left open, not the node itself
	Type        string `json:"type,omitempty"`        // of the node that is wanted
	Capability  string `json:"capability,omitempty"`
	Count       int    `json:"count"`
	Optional    bool   `json:"optional,omitempty"`
	// Otherwise says what happens if the inventory has nothing, which is what the graph shows: a
	// directive, or "internal". If it is empty, the inventory must supply it.
	Otherwise string `json:"otherwise,omitempty"`
}

// An Entity is what nodes, relationships, capabilities, groups and policies have in common.
type Entity struct {
	ID   string
	Type *types.Type

	scope    *scope
	kind     model.Kind
	template *check.Template // nil for a capability, and for what the inventory supplies
	values   *check.Values
	cells    []cell // for the properties, then the attributes; made when first needed
	live     *liveState
	given    *givenValues // of what the inventory supplies

	// What it is, or for a capability what it belongs to.
	node         *Node
	relationship *Relationship
	capability   *Capability
}

// A Node is a node representation.
type Node struct {
	Entity
	Template      *check.Template // nil for the target of an external requirement
	Index         int             // among those of its template; -1 if that has no count
	Directive     string          // the one that took effect
	Parent        *Node           // the node that it helps to stand in for, or nil
	Relationships []*Relationship // by requirement as they were assigned, then by index
	External      *External       // what the inventory supplied for it, or nil

	copies       int // how many nodes it stands for in an outline; otherwise 1
	capabilities []*Capability
	matches      []match
	departures   map[string]*gathering // by requirement
	decision     progress
	borrowed     *Node                // External, as a node
	inner        *scope               // the service that stands in for it
	locating     map[string]*progress // for each artifact that $get_artifact has read
}

// A Capability is one of a node's capabilities.
type Capability struct {
	Entity
	Name string
	Node *Node

	incoming  []*Relationship
	choices   *trace // those behind incoming[:traced]
	traced    int
	allocated map[string]float64
	secret    bool // some amount of it is
}

// A Relationship is a fulfilled requirement.
type Relationship struct {
	Entity
	Requirement    string
	Index          int // among those of its requirement
	Source, Target *Node
	Capability     *Capability // of Target
	Ordered        bool        // the source waits for the target
	Assignment     *check.Assignment
	// Tentative is set in the graph of Validate if other inputs may give another target.
	Tentative bool

	match      *match
	allocation []amount
}

// A Collective is a group with its members, or a policy with its targets.
type Collective struct {
	Entity
	Template *check.Template
	Members  []*Node
}

// Node finds a node by its id, or gives nil.
func (g *Graph) Node(id string) *Node {
	if g.byID == nil {
		g.byID = make(map[string]*Node, len(g.Nodes))
		for _, n := range g.Nodes {
			g.byID[n.ID] = n
		}
	}
	return g.byID[id]
}

// Capabilities gives the node's capabilities, in the order of its type.
func (n *Node) Capabilities() []*Capability {
	for i := range n.Type.Capabilities.Len() {
		n.capabilityAt(i)
	}
	return n.capabilities
}

func (n *Node) capabilityAt(i int) *Capability {
	if n.capabilities == nil {
		n.capabilities = make([]*Capability, n.Type.Capabilities.Len())
	}
	if n.capabilities[i] == nil {
		definition := n.Type.Capabilities.Items()[i]
		c := &Capability{Name: definition.Name, Node: n}
		c.Entity = Entity{ID: n.ID + "." + c.Name, Type: definition.Type, scope: n.scope, kind: model.CapabilityKind, node: n, capability: c}
		if n.Template != nil {
			c.values = n.Template.Capabilities[i]
		}
		n.capabilities[i] = c
	}
	return n.capabilities[i]
}

// Capability finds a capability by name, or gives nil.
func (n *Node) Capability(name string) *Capability {
	if i := n.Type.Capabilities.Index(name); i >= 0 {
		return n.capabilityAt(i)
	}
	return nil
}

// Incoming gives the relationships that end at the capability.
func (c *Capability) Incoming() []*Relationship { return c.incoming }
