// Package plan compares a design with what is deployed, and says which operations lead from one to
// the other and in what order. Creating, changing, continuing and deleting are all this one
// comparison. The package does no I/O: a Walk hands out operations, and its caller runs them.
package plan

import (
	"fmt"

	"libretto/core/value"
)

// An Address names a node or, if it has a Requirement, one of the node's relationships.
type Address struct {
	Node        string `json:"node"`
	Requirement string `json:"requirement,omitempty"`
	Target      string `json:"target,omitempty"`
	// Twin tells apart relationships that agree in all the rest.
	Twin int `json:"twin,omitempty"`
}

// IsNode reports whether the address is not that of a relationship.
func (a Address) IsNode() bool { return a.Requirement == "" }

func (a Address) String() string {
	switch {
	case a.IsNode():
		return a.Node
	case a.Twin > 0:
		return fmt.Sprintf("%s.%s>%s#%d", a.Node, a.Requirement, a.Target, a.Twin+1)
	}
	return a.Node + "." + a.Requirement + ">" + a.Target
}

func node(id string) Address { return Address{Node: id} }

// An Attribute is a value that an operation has supplied. Only a Design can read its Key.
type Attribute struct {
	Key   string `json:"key"`
	Value Kept   `json:"value"`
}

// A Delivery is an attribute with its owner, which is one of the design's addresses.
type Delivery struct {
	To Address
	Attribute
}

// A Spec is a node or relationship with everything evaluated. It is enough to compare it with a
// later design and to delete it, so neither depends on an old template still being accepted.
type Spec struct {
	Type string `json:"type"`
	// Label is what the designer calls a node for its users.
	Label string `json:"label,omitempty"`
	// Passive is set if the node only carries information: it is "noop", or substituted.
	Passive   bool `json:"passive,omitempty"`
	Protected bool `json:"protected,omitempty"`
	// Workflow is set if it is no node, but holds what a workflow's implementation has made.
	Workflow bool `json:"workflow,omitempty"`
	// Properties, Attributes and Extras are maps. Extras has what else counts as a change: the
	// properties of capabilities, and the attributes that the template assigns.
	Properties Kept                `json:"properties"`
	Attributes Kept                `json:"attributes"`
	Extras     Kept                `json:"extras"`
	Artifacts  []Artifact          `json:"artifacts,omitempty"`
	Calls      map[Operation]*Call `json:"calls,omitempty"`
	Links      []Link              `json:"links,omitempty"`
	// Waits names the nodes that are started before this one is created, and deleted after it.
	Waits []string `json:"waits,omitempty"`
	// Reads names the other nodes whose attributes its operations use.
	Reads []string `json:"reads,omitempty"`
	// Flows names the workflows to which a substituted node's operations are mapped. Undeploy is set
	// if the main service has a workflow of that name.
	Flows    map[Operation]string `json:"flows,omitempty"`
	Undeploy bool                 `json:"undeploy,omitempty"`
	// Borrowed is the inventory's id of a node that is another's. Any other node has an Offer.
	Borrowed string `json:"borrowed,omitempty"`
	Offer    *Offer `json:"offer,omitempty"`

	// These matter only while the spec is the wanted one.
	Immutable []string `json:"-"` // properties whose change replaces the node
	Parent    string   `json:"-"` // the substituted node that it lies in
	Former    []string `json:"-"` // ids, within Parent, under which it may be deployed
	Family    string   `json:"-"` // shared by the nodes that one count makes
	// CreateFirst asks that a replacement be ready before the node that it replaces is deleted.
	CreateFirst bool `json:"-"`
}

// A Link is a node's relationship, whether or not that has operations.
type Link struct {
	Requirement string `json:"requirement"`
	Target      string `json:"target"`
	Hosts       bool   `json:"hosts,omitempty"`
}

// A Call is an operation that is implemented.
type Call struct {
	// Retries is how often it is repeated after a failure.
	Retries      int        `json:"retries,omitempty"`
	Primary      Artifact   `json:"primary"`
	Dependencies []Artifact `json:"dependencies,omitempty"`
	Inputs       Kept       `json:"inputs"` // a map
	Outputs      []string   `json:"outputs,omitempty"`
	// SecretOutputs is set if an output becomes a sensitive attribute.
	SecretOutputs bool  `json:"secretOutputs,omitempty"`
	Timeout       int64 `json:"timeout,omitempty"` // seconds
	Legacy        bool  `json:"legacy,omitempty"`  // it is written in TOSCA 1.x
	// Machine is the node on whose Address a script is to run, if there is one.
	Machine string `json:"machine,omitempty"`
	Address Kept   `json:"address"`

	// Problem says why some inputs are missing. That stops any operation but one that tears down.
	Problem error `json:"-"`
	// Reads names the other nodes whose attributes the inputs use.
	Reads []string `json:"-"`
}

// IsEmpty reports whether the call stands for a delete that is not implemented, in which only what the
// host holds for the node is released.
func (c *Call) IsEmpty() bool { return c.Primary.Location == "" }

// An Artifact is a file or folder.
type Artifact struct {
	Location string `json:"location"`
	Secret   bool   `json:"secret,omitempty"` // the location is, as a URL with a token in it may be
	// Digest changes when the content does.
	Digest     string   `json:"digest"`
	Types      []string `json:"types,omitempty"` // its type and that type's ancestors
	Extensions []string `json:"extensions,omitempty"`
	// Checksum and Algorithm are as the template gives them, for a download.
	Checksum   string      `json:"checksum,omitempty"`
	Algorithm  string      `json:"algorithm,omitempty"`
	Credential *Credential `json:"credential,omitempty"`
}

// A Credential is that of a TOSCA 1.x repository.
type Credential struct {
	User      string `json:"user,omitempty"`
	Token     string `json:"token"`
	TokenType string `json:"tokenType,omitempty"`
}

// String names the artifact in a message.
func (a Artifact) String() string { return value.String(a.Location).SecretIf(a.Secret).Text() }

func (s *Spec) links() []Link {
	if s == nil {
		return nil
	}
	return s.Links
}

// hosts names the nodes inside which the node lies.
func (s *Spec) hosts() []string {
	var hosts []string
	for _, link := range s.Links {
		if link.Hosts {
			hosts = append(hosts, link.Target)
		}
	}
	return hosts
}
