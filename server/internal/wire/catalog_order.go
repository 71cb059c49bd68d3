package wire

import (
	"encoding/json"

	"libretto/core/form"
)

// InputForm is a form with all that is needed to show it and to check it.
type InputForm struct {
	form.Form
	// Values holds what it starts with. It has no secrets.
	Values []form.Draft `json:"values"`
	// Kept names the inputs that have a secret value, which stays unless another is given.
	Kept []string `json:"kept"`
	// Locked names the inputs that can no longer change.
	Locked []string `json:"locked"`
	// Asked names those that the deployment did not have, or whose values this design refuses.
	Asked []string `json:"asked"`
	// Mistakes counts the errors of the design. With any, it cannot be deployed.
	Mistakes    int         `json:"mistakes"`
	Definitions Definitions `json:"definitions"`
}

// Definitions are the files of a design, as the core in a browser takes them.
type Definitions struct {
	Entry  string       `json:"entry"`
	Others []string     `json:"others,omitempty"`
	Files  []Definition `json:"files"`
}

// Definition is one file, by its location.
type Definition struct {
	Path string `json:"path"`
	Data []byte `json:"data"`
	// Origin is where a download came from in the end.
	Origin string `json:"origin,omitempty"`
}

// Origin is the published version that a deployment runs.
type Origin struct {
	Service string `json:"service"`
	Name    string `json:"name"`
	Version int64  `json:"version"`
	// Newer is the latest version, if that is another and the deployment's team can order it.
	Newer int64 `json:"newer,omitempty"`
}

// Order is a deployment as a template user's list shows it.
type Order struct {
	DeploymentSummary
	// Origin is left out if it is not from the catalog.
	Origin *Origin `json:"origin,omitempty"`
}

// OrderList is a page of deployments, ordered by name.
type OrderList struct {
	Items []Order `json:"items"`
	// Next, if set, is the "after" parameter that gives the following page.
	Next string `json:"next,omitempty"`
}

// Overview is what a template user sees of a deployment, beside its state.
type Overview struct {
	Origin *Origin `json:"origin,omitempty"`
	// Environment names the one that it is in, if any.
	Environment string         `json:"environment,omitempty"`
	Settings    []SettingValue `json:"settings"`
	// Actions are the workflows that the designer exposes.
	Actions []Action `json:"actions"`
}

// SettingValue is an input of a deployment, in words.
type SettingValue struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// Text is empty for a secret.
	Text   string `json:"text"`
	Secret bool   `json:"secret,omitempty"`
	Locked bool   `json:"locked,omitempty"`
}

// Action is a workflow as a button.
type Action struct {
	Workflow    string `json:"workflow"`
	Label       string `json:"label"`
	Description string `json:"description,omitempty"`
}

// HappeningList is a page of a deployment's history in words, the latest first.
type HappeningList struct {
	Items []Happening `json:"items"`
	// Next, if set, is the "after" parameter that gives the following page.
	Next string `json:"next,omitempty"`
}

// Happening is a run with what it changed.
type Happening struct {
	RunSummary
	// Version is set if the run moved the deployment to a published version, and Former if it had one before.
	Version int64 `json:"version,omitempty"`
	Former  int64 `json:"former,omitempty"`
	// Again is set if the deployment had failed before it.
	Again   bool          `json:"again,omitempty"`
	Changes []InputChange `json:"changes"`
}

// InputChange is an input before and after, in words. Of a secret, only that it changed is told.
type InputChange struct {
	Name   string `json:"name"`
	From   string `json:"from"`
	To     string `json:"to"`
	Secret bool   `json:"secret,omitempty"`
}

// OrderRequest asks what it would take to set up a published service.
type OrderRequest struct {
	// Name is that of the new deployment.
	Name string `json:"name"`
	// Team defaults to the service's if the caller is a member, or else to the caller's first.
	Team string `json:"team,omitempty"`
	// Version is the latest if it is left out.
	Version     int64  `json:"version,omitempty"`
	Environment string `json:"environment,omitempty"`
	GivenInputs
}

// GivenInputs holds inputs as a PlanRequest does.
type GivenInputs struct {
	// Inputs holds values as JSON. An input that is left out keeps its value, and null resets it.
	Inputs map[string]json.RawMessage `json:"inputs,omitempty"`
	// InputTexts holds values as they are typed into the form, such as "2gb".
	InputTexts map[string]string `json:"inputTexts,omitempty"`
}

// ChangeRequest asks what it would take to change or delete a deployment. An empty one continues or repairs it.
type ChangeRequest struct {
	// Version is the one of its service to move to. Its values stay, even where the defaults differ.
	Version int64 `json:"version,omitempty"`
	// Environment puts a deployment that is in none into one.
	Environment string `json:"environment,omitempty"`
	GivenInputs
	Destroy bool `json:"destroy,omitempty"`
}
