package wire

import "encoding/json"

// WorkflowNote describes a workflow that a deployment can run.
type WorkflowNote struct {
	Name        string      `json:"name"`
	Description string      `json:"description,omitempty"`
	Inputs      []InputNote `json:"inputs"`
}

// InputNote describes an input of a service or of a workflow.
type InputNote struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Required    bool   `json:"required"`
	Secret      bool   `json:"secret"`
}

// WorkflowRequest starts a workflow. Its inputs are given as those of a PlanRequest are.
type WorkflowRequest struct {
	Workflow   string                     `json:"workflow"`
	Inputs     map[string]json.RawMessage `json:"inputs,omitempty"`
	InputTexts map[string]string          `json:"inputTexts,omitempty"`
}

// NotificationRequest is news from outside about a node.
type NotificationRequest struct {
	Node string `json:"node"`
	// Notification is INTERFACE.NOTIFICATION.
	Notification string `json:"notification"`
	// Values holds its outputs.
	Values map[string]json.RawMessage `json:"values,omitempty"`
}

// ForgetRequest takes a node off the record without deleting it.
type ForgetRequest struct {
	Node string `json:"node"`
}

// RevealedOutput is an output with its secrets in the clear.
type RevealedOutput struct {
	Value json.RawMessage `json:"value"`
}
