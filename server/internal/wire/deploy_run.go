package wire

import "time"

// RunStatus is the state of a run.
type RunStatus string

// The states of a run.
const (
	RunRunning   RunStatus = "running"
	RunSucceeded RunStatus = "succeeded"
	RunFailed    RunStatus = "failed"
	RunCancelled RunStatus = "cancelled"
)

// RunKind says what a run is for.
type RunKind string

// The kinds of run.
const (
	RunApply        RunKind = "apply"
	RunDestroy      RunKind = "destroy"
	RunWorkflow     RunKind = "workflow"
	RunNotification RunKind = "notification"
	RunCheck        RunKind = "check"
	RunForget       RunKind = "forget"
)

// Converges reports whether such a run leads to a design, or to none.
func (k RunKind) Converges() bool { return k == RunApply || k == RunDestroy }

// DeploymentRun is a run with its steps.
type DeploymentRun struct {
	RunSummary
	Steps []RunStep `json:"steps"`
}

// RunList is a page of a deployment's history, the latest first.
type RunList struct {
	Items []RunSummary `json:"items"`
	// Next, if set, is the "after" parameter that gives the following page.
	Next string `json:"next,omitempty"`
}

// RunSummary is a run as the history shows it.
type RunSummary struct {
	ID string `json:"id"`
	// Number counts a deployment's runs from 1.
	Number int64   `json:"number"`
	Kind   RunKind `json:"kind"`
	// Title says what it changed, or names its workflow, notification or node.
	Title string `json:"title,omitempty"`
	// Author is who asked for it. It is empty for a policy or a schedule.
	Author string `json:"author,omitempty"`
	// Destroy is set from the first attempt to delete the deployment until it is applied again.
	Destroy    bool       `json:"destroy"`
	Status     RunStatus  `json:"status"`
	Error      string     `json:"error,omitempty"`
	StartedAt  time.Time  `json:"startedAt"`
	FinishedAt *time.Time `json:"finishedAt,omitempty"`
}

// StepStatus is the state of a step.
type StepStatus string

// The states of a step. It is blocked if a step that it waits for failed, and
// skipped if the values that it waited for turned out not to change.
const (
	StepPending StepStatus = "pending"
	StepRunning StepStatus = "running"
	StepDone    StepStatus = "done"
	StepFailed  StepStatus = "failed"
	StepBlocked StepStatus = "blocked"
	StepSkipped StepStatus = "skipped"
)

// RunStep is one operation on a node or on one of its relationships.
type RunStep struct {
	// ID is unique within a plan or a run.
	ID        string `json:"id"`
	Node      string `json:"node"`
	Operation string `json:"operation"`
	// Activity says where in a workflow or trigger it is called, if it is.
	Activity string `json:"activity,omitempty"`
	// Requirement and Target are set for an operation of a relationship.
	Requirement string     `json:"requirement,omitempty"`
	Target      string     `json:"target,omitempty"`
	Status      StepStatus `json:"status"`
	Error       string     `json:"error,omitempty"`
	StartedAt   *time.Time `json:"startedAt,omitempty"`
	FinishedAt  *time.Time `json:"finishedAt,omitempty"`
}

// RunEvent is one message of a run's event stream. Exactly one of Step, Log and End is set.
type RunEvent struct {
	// Seq rises within a run, and is the event's id in the stream.
	Seq  int64     `json:"seq"`
	Time time.Time `json:"time"`
	// Step replaces the step of the same id.
	Step *RunStep `json:"step,omitempty"`
	Log  *StepLog `json:"log,omitempty"`
	// End is the last event.
	End *RunEnd `json:"end,omitempty"`
}

// StepLog is a line that a step logged. Secrets are masked.
type StepLog struct {
	Step string `json:"step"`
	Text string `json:"text"`
}

// RunEnd says how a run ended.
type RunEnd struct {
	Status RunStatus `json:"status"`
	Error  string    `json:"error,omitempty"`
}
