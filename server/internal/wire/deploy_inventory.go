package wire

import "encoding/json"

// InventoryItem is a node that deployments can borrow.
type InventoryItem struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Type string `json:"type"`
	// Deployment is the name of its owner, or empty for a registered resource.
	Deployment string `json:"deployment,omitempty"`
	// ForeignTeam is the name of its team, if that is another one. A design needs it for trusted_teams.
	ForeignTeam string `json:"foreignTeam,omitempty"`
	// Share is "none", "team" or "all".
	Share string `json:"share"`
	// Pool is set if it is lent to one borrower at a time.
	Pool bool `json:"pool"`
	// Borrowers names the deployments that use it. Only its own team is told.
	Borrowers []string `json:"borrowers"`
}

// InventoryList is a page of the inventory.
type InventoryList struct {
	Items []InventoryItem `json:"items"`
	// Next, if set, is the "after" parameter that gives the following page.
	Next string `json:"next,omitempty"`
}

// Registration describes a resource that exists already, and that Libretto only observes.
type Registration struct {
	Name string `json:"name"`
	// Team defaults to the caller's first.
	Team string `json:"team,omitempty"`
	ResourceValues
	Capabilities map[string]ResourceValues `json:"capabilities,omitempty"`
	// Secrets names the properties and attributes that are secret.
	Secrets []string `json:"secrets,omitempty"`
	// Share is "none", "team" (the default) or "all".
	Share string `json:"share,omitempty"`
	Pool  bool   `json:"pool,omitempty"`
}

// Sharing says how a registered resource is lent.
type Sharing struct {
	// Share is "none", "team" or "all".
	Share string `json:"share"`
	Pool  bool   `json:"pool"`
}

// ResourceValues describes a registered resource, or one of its capabilities.
type ResourceValues struct {
	// Types names its type, and then the ancestors of that.
	Types      []string                   `json:"types"`
	Properties map[string]json.RawMessage `json:"properties,omitempty"`
	Attributes map[string]json.RawMessage `json:"attributes,omitempty"`
}
