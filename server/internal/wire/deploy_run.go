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

// DeploymentRun is one application of a plan.
type DeploymentRun struct {
	ID         string     `json:"id"`
	Destroy    bool       `json:"destroy"`
	Status     RunStatus  `json:"status"`
	Error      string     `json:"error,omitempty"`
	Steps      []RunStep  `json:"steps"`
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
