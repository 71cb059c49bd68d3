package wire

import (
	"encoding/json"
	"time"
)

// DeploymentStatus is the state of a deployment as a whole.
type DeploymentStatus string

// The states of a deployment.
const (
	DeploymentDeploying DeploymentStatus = "deploying"
	// DeploymentWorking is that of one which runs a workflow, a check or the like. It then has its former state again.
	DeploymentWorking  DeploymentStatus = "working"
	DeploymentReady    DeploymentStatus = "ready"
	DeploymentFailed   DeploymentStatus = "failed"
	DeploymentDeleting DeploymentStatus = "deleting"
	DeploymentDeleted  DeploymentStatus = "deleted"
)

// DeploymentSummary is a deployment as lists show it.
type DeploymentSummary struct {
	ID     string           `json:"id"`
	Name   string           `json:"name"`
	Team   string           `json:"team"`
	Status DeploymentStatus `json:"status"`
	// Project and Revision say what it was last applied from; the command line leaves them empty.
	Project   string    `json:"project,omitempty"`
	Revision  int64     `json:"revision,omitempty"`
	CreatedAt time.Time `json:"createdAt"`
	UpdatedAt time.Time `json:"updatedAt"`
}

// DeploymentList is a page of deployments, ordered by name.
type DeploymentList struct {
	Items []DeploymentSummary `json:"items"`
	// Next, if set, is the "after" parameter that gives the following page.
	Next string `json:"next,omitempty"`
}

// Deployment is the whole state of a deployment. Secrets are masked.
type Deployment struct {
	DeploymentSummary
	// Inputs holds the values that were given, without the secret ones, which SecretInputs names.
	Inputs       map[string]json.RawMessage `json:"inputs"`
	SecretInputs []string                   `json:"secretInputs"`
	// InputNotes describes every input, in the order of the template.
	InputNotes []InputNote `json:"inputNotes"`
	// Outputs holds the outputs that have a value so far.
	Outputs map[string]json.RawMessage `json:"outputs"`
	// OutputNotes describes every output, in the order of the template.
	OutputNotes []OutputNote `json:"outputNotes"`
	// Warnings says why outputs could not be computed.
	Warnings []string       `json:"warnings,omitempty"`
	Nodes    []DeployedNode `json:"nodes"`
	// Graph lists the nodes of its design, made or not, while a run is leading to that.
	Graph []PlannedNode `json:"graph"`
	// Workflows lists those of its template, but for "deploy" and "undeploy".
	Workflows []WorkflowNote `json:"workflows"`
	// Run is the current run, or else the last.
	Run DeploymentRun `json:"run"`
}

// OutputNote says what an output is.
type OutputNote struct {
	Name        string `json:"name"`
	Label       string `json:"label,omitempty"`
	Description string `json:"description,omitempty"`
	// Secret is set if some of its value is masked.
	Secret bool `json:"secret,omitempty"`
}

// DeployedNode is a node that exists, in whole or in part.
type DeployedNode struct {
	ID   string `json:"id"`
	Type string `json:"type"`
	// State is one of TOSCA's node states, such as "creating" or "started".
	State         string                     `json:"state"`
	Properties    map[string]json.RawMessage `json:"properties"`
	Attributes    map[string]json.RawMessage `json:"attributes"`
	Relationships []DeployedRelationship     `json:"relationships"`
	// Borrowed is set for a node that is another's: DEPLOYMENT:NODE, or :NAME for a registered resource.
	Borrowed string `json:"borrowed,omitempty"`
	// GivesWayTo is set while two of a node exist, on the one that is to be deleted. It is the id of the other.
	GivesWayTo string `json:"givesWayTo,omitempty"`
	// Resources lists what it stands for outside.
	Resources []NodeResource `json:"resources,omitempty"`
	// Drift says how the last check found the real thing to differ.
	Drift string `json:"drift,omitempty"`
}

// NodeResource is something outside that a node owns, or only observes.
type NodeResource struct {
	Name string `json:"name"`
	ID   string `json:"id,omitempty"`
	// Observed is set if the node never changes or deletes it.
	Observed bool `json:"observed,omitempty"`
}

// DeployedRelationship is a requirement and the node that fulfils it.
type DeployedRelationship struct {
	Requirement string `json:"requirement"`
	Target      string `json:"target"`
}

// WorkspaceFile is a file that the deployment made.
type WorkspaceFile struct {
	Path string `json:"path"`
	Size int64  `json:"size"`
}

// WorkspaceFileList lists a deployment's files, ordered by path.
type WorkspaceFileList struct {
	Items []WorkspaceFile `json:"items"`
	Next  string          `json:"next,omitempty"`
}
