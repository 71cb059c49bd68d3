package wire

// Errand is work on a deployment that leaves its design as it is. One of Workflow, Notification, Check and Forget is set.
type Errand struct {
	// Workflow is run with the inputs of the PlanRequest.
	Workflow     string               `json:"workflow,omitempty"`
	Notification *NotificationRequest `json:"notification,omitempty"`
	// Check looks for drift.
	Check bool `json:"check,omitempty"`
	// Forget takes a node off the record. It is for administrators.
	Forget string `json:"forget,omitempty"`
}

// The parts of the form in which a template is uploaded, in their order.
const (
	PartRequest    = "request"    // a PlanRequest or an UploadedPublication
	PartFile       = "file"       // any number, each with its path in the template as its filename
	PartExecutable = "executable" // the same, for files that have the run bit
	PartLayout     = "layout"     // a TemplateLayout
)

// TemplateLayout says what the files of an uploaded template are. It has Entry or Meta.
type TemplateLayout struct {
	// Entry is the path of the main TOSCA file.
	Entry string `json:"entry,omitempty"`
	// Meta is the whole metadata, as a Tree has it.
	Meta string `json:"meta,omitempty"`
	// Beside names other definitions at the root of an archive that has no TOSCA.meta.
	Beside []string `json:"beside,omitempty"`
}

// UploadedPublication publishes an uploaded template as the next version of the service with a name.
type UploadedPublication struct {
	Name     string   `json:"name"`
	Notes    string   `json:"notes,omitempty"`
	Audience Audience `json:"audience,omitempty"`
	// Team defaults to the caller's first.
	Team string `json:"team,omitempty"`
}

// RunEventList is a page of what a run has done so far.
type RunEventList struct {
	Items []RunEvent `json:"items"`
	// Next is absent after the last event so far. The seq of any event serves as the "after" parameter too.
	Next string `json:"next,omitempty"`
}
