package wire

import (
	"strings"
	"time"
)

// User is an account.
type User struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Email    string `json:"email,omitempty"`
	Role     Role   `json:"role"`
	Disabled bool   `json:"disabled"`
	// HasPassword and Linked are the ways in which they can sign in: Linked is through the provider.
	HasPassword bool `json:"hasPassword"`
	Linked      bool `json:"linked"`
	// SignedInAt is when they last did.
	SignedInAt time.Time `json:"signedInAt,omitzero"`
}

// RestsOnProvider reports whether only the identity provider lets the user in.
func (u User) RestsOnProvider() bool { return u.Linked && !u.HasPassword }

// UserDetails is a user with their teams.
type UserDetails struct {
	User
	Teams []Team `json:"teams"`
}

// UserList is a page of users, in the order of their names.
type UserList struct {
	Items []UserDetails `json:"items"`
	Next  string        `json:"next,omitempty"`
}

// NewUser adds a user.
type NewUser struct {
	Name string `json:"name"`
	// Email invites its holder to sign in through the provider, if the user has no password.
	Email    string `json:"email,omitempty"`
	Role     Role   `json:"role"`
	Password string `json:"password,omitempty"`
	// Teams are ids.
	Teams []string `json:"teams,omitempty"`
}

// UserChange changes what it names, and leaves the rest.
type UserChange struct {
	Name  *string `json:"name,omitempty"`
	Email *string `json:"email,omitempty"`
	Role  *Role   `json:"role,omitempty"`
	// Teams are ids, and replace those that the user had.
	Teams *[]string `json:"teams,omitempty"`
	// Disabling a user, or setting their Password, ends their sessions and revokes their API tokens.
	// A password that someone else has set must be changed at the next sign-in.
	Disabled *bool   `json:"disabled,omitempty"`
	Password *string `json:"password,omitempty"`
	// Unlink parts the user from who they are at the provider, and ends the sessions that began there.
	Unlink bool `json:"unlink,omitempty"`
}

// Team owns projects, deployments and inventory.
type Team struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// IsCalled reports whether a text is the team's id, or its name in any letter case.
func (t Team) IsCalled(text string) bool { return t.ID == text || strings.EqualFold(t.Name, text) }

// TeamDetails is a team with how much it has.
type TeamDetails struct {
	Team
	Members     int `json:"members"`
	Projects    int `json:"projects"`
	Deployments int `json:"deployments"`
}

// TeamList is a page of teams, in the order of their names.
type TeamList struct {
	Items []TeamDetails `json:"items"`
	Next  string        `json:"next,omitempty"`
}

// TeamName names a new team, or renames one.
type TeamName struct {
	Name string `json:"name"`
}

// AuditEntry is something that was done, or tried.
type AuditEntry struct {
	ID   string    `json:"id"`
	Time time.Time `json:"time"`
	// User is the name that they had then. It is empty for a stranger.
	User string `json:"user"`
	// Token is the name of the API token that they used, if any.
	Token   string `json:"token,omitempty"`
	Address string `json:"address"`
	// Action and Summary are the operation's id and summary.
	Action  string `json:"action"`
	Summary string `json:"summary"`
	Path    string `json:"path"`
	Subject string `json:"subject"`
	// Status is that of the reply.
	Status int `json:"status"`
}

// AuditEntryList is a page of entries, the newest first.
type AuditEntryList struct {
	Items []AuditEntry `json:"items"`
	Next  string       `json:"next,omitempty"`
}
