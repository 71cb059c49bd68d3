package wire

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"libretto/core/diag"
)

// PlanRequest asks what it would take to create, change or delete a deployment.
type PlanRequest struct {
	// Name is the deployment's name. If the team has no deployment of that name, the plan creates one.
	Name string `json:"name"`
	// Team defaults to the project's, or else the caller's first.
	Team string `json:"team,omitempty"`
	// Create refuses the plan if the name is in use, so that an order never changes another deployment.
	Create bool `json:"create,omitempty"`
	// Project is the id of the project to deploy. Left out, the deployment's stored template is used.
	Project string `json:"project,omitempty"`
	// Revision is the project's revision. Left out, it is the latest.
	Revision int64 `json:"revision,omitempty"`
	// Inputs holds values as JSON. An input that is left out keeps its value, and null resets it.
	Inputs map[string]json.RawMessage `json:"inputs,omitempty"`
	// InputTexts holds values as typed: a string input's exactly, any other as YAML of its type.
	InputTexts map[string]string `json:"inputTexts,omitempty"`
	// Environment names the one to deploy in. A deployment stays in its own.
	Environment string `json:"environment,omitempty"`
	// Revert is the number of an earlier run, to whose template and inputs the deployment goes back.
	Revert int64 `json:"revert,omitempty"`
	// Replace names nodes that are replaced even if they have not changed.
	Replace []string `json:"replace,omitempty"`
	// IfFree refuses the plan with 409 while the deployment has a run going on.
	IfFree bool `json:"ifFree,omitempty"`
	// Destroy plans the deletion of the whole deployment.
	Destroy bool `json:"destroy,omitempty"`
	// Errand, if set, is planned in place of a change.
	Errand *Errand `json:"errand,omitempty"`
	// Preview stores nothing, so the plan has no id and cannot be applied.
	Preview bool `json:"preview,omitempty"`
}

// DeploymentPlan says what applying will do. It can be applied once, and only
// while the deployment is as it was when the plan was made.
type DeploymentPlan struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Deployment is the id of the deployment, or empty if the plan creates it.
	Deployment string `json:"deployment,omitempty"`
	Destroy    bool   `json:"destroy"`
	// Changes lists the nodes that are touched; the others are counted in Unchanged.
	Changes   []NodeChange `json:"changes"`
	Unchanged int          `json:"unchanged"`
	// Relationships lists those that come, go or change.
	Relationships []RelationshipChange `json:"relationships"`
	// Graph lists every node of the design.
	Graph []PlannedNode `json:"graph"`
	// Borrows names the nodes of the inventory that the design uses.
	Borrows []string `json:"borrows"`
	// Steps lists the operations in an order in which they could run.
	Steps       []RunStep `json:"steps"`
	Environment string    `json:"environment,omitempty"`
	// Grants names what the handlers use beyond the sandbox, such as "exec" or "ssh deploy@10.0.0.5:22".
	Grants []string `json:"grants"`
	// Confirm lists the protected nodes that must be named in the ApplyRequest.
	Confirm   []string  `json:"confirm"`
	CreatedAt time.Time `json:"createdAt"`
	// Diagnostics are the design's warnings, and DiagnosticsText is they as a terminal shows them.
	Diagnostics     []diag.Report `json:"diagnostics,omitempty"`
	DiagnosticsText string        `json:"diagnosticsText,omitempty"`
}

// ChangeAction is what a plan does to a node.
type ChangeAction string

// The actions of a plan.
const (
	ActionCreate  ChangeAction = "create"
	ActionModify  ChangeAction = "modify"
	ActionReplace ChangeAction = "replace"
	ActionDelete  ChangeAction = "delete"
	ActionRename  ChangeAction = "rename"
)

// Totals counts changes in words, such as "2 to create, 1 to delete".
func Totals(changes []NodeChange) string {
	counts := map[ChangeAction]int{}
	for _, change := range changes {
		counts[change.Action]++
	}
	var totals []string
	for _, action := range []ChangeAction{ActionCreate, ActionModify, ActionReplace, ActionDelete, ActionRename} {
		if counts[action] > 0 {
			totals = append(totals, fmt.Sprintf("%d to %s", counts[action], action))
		}
	}
	return strings.Join(totals, ", ")
}

// NodeChange is what a plan does to one node, and why.
type NodeChange struct {
	Node   string       `json:"node"`
	Type   string       `json:"type"`
	Action ChangeAction `json:"action"`
	// Label is what a template user knows the node as.
	Label string `json:"label"`
	// From is the node's former id, if it is renamed.
	From   string `json:"from,omitempty"`
	Reason string `json:"reason,omitempty"`
	// Idle is set if no operation is run for it, so that only the record changes.
	Idle   bool          `json:"idle,omitempty"`
	Values []ValueChange `json:"values"`
}

// RelationshipChange is what a plan does to one relationship.
type RelationshipChange struct {
	Node string `json:"node"`
	DeployedRelationship
	Action ChangeAction `json:"action"`
}

// PlannedNode is a node of a plan's design.
type PlannedNode struct {
	ID            string                 `json:"id"`
	Type          string                 `json:"type"`
	Relationships []DeployedRelationship `json:"relationships"`
}

// ValueChange is one property or operation input before and after. Secrets are masked.
type ValueChange struct {
	Name string          `json:"name"`
	Old  json.RawMessage `json:"old,omitempty"`
	New  json.RawMessage `json:"new,omitempty"`
	// Unknown is set if the new value is known only after apply.
	Unknown bool `json:"unknown,omitempty"`
}

// ApplyRequest starts the run of a plan.
type ApplyRequest struct {
	// Confirm names the protected nodes that may be replaced or deleted.
	Confirm []string `json:"confirm,omitempty"`
}
