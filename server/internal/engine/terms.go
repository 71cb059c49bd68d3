package engine

import "libretto/core/plan"

// terms is the sealed part of an order, which is stored with its plan and with its run.
type terms struct {
	// Given holds the inputs that someone has given, and Bound all, with their defaults.
	Given       map[string]plan.Kept `json:"given"`
	Bound       map[string]plan.Kept `json:"bound"`
	Environment string               `json:"environment,omitempty"`
	// Server is the one that it is pinned to, unless its environment names one.
	Server string `json:"server,omitempty"`
	// Local is set if it has started processes beside SQLite, where a server has no name.
	Local bool      `json:"local,omitempty"`
	Acts  plan.Acts `json:"acts,omitempty"`
	once
}

// once is the part of the terms that the next order does not take over.
type once struct {
	// Confirmed names the protected nodes that may be destroyed.
	Confirmed []string `json:"confirmed,omitempty"`
	// Replace is for plan.Options.
	Replace map[string]string `json:"replace,omitempty"`
	Errand  *Errand           `json:"errand,omitempty"`
	Title   string            `json:"title,omitempty"`
	// Shown is a digest of what a saved plan said. It may come out otherwise if the inventory changes.
	Shown string `json:"shown,omitempty"`
}
