package wire

import (
	"time"

	"libretto/core/catalog"
	"libretto/core/diag"
)

// Audience says who sees a published service.
type Audience string

// The audiences.
const (
	AudienceTeam     Audience = "team"
	AudienceEveryone Audience = "everyone"
)

// ServiceSummary is a published service as lists show it, with what its latest version says.
type ServiceSummary struct {
	ID          string   `json:"id"`
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Team        string   `json:"team"`
	TeamName    string   `json:"teamName"`
	Audience    Audience `json:"audience"`
	// Withdrawn is set if it can no longer be ordered or imported. What was made from it runs on.
	Withdrawn bool `json:"withdrawn"`
	// Orderable is false of one that only holds profiles or substitutions for other designs.
	Orderable bool      `json:"orderable"`
	Latest    int64     `json:"latest"`
	UpdatedAt time.Time `json:"updatedAt"`
}

// ServiceList is a page of the catalog, ordered by name.
type ServiceList struct {
	Items []ServiceSummary `json:"items"`
	// Next, if set, is the "after" parameter that gives the following page.
	Next string `json:"next,omitempty"`
}

// Service is a published service with the outline of its latest version.
type Service struct {
	ServiceSummary
	Parts []catalog.Part `json:"parts"`
	// Profiles names those that can be imported from it, and Substitutes the node types that it can stand in for.
	Profiles    []string `json:"profiles"`
	Substitutes []string `json:"substitutes"`
}

// ServiceVersion is one publication. It never changes.
type ServiceVersion struct {
	Number    int64     `json:"number"`
	Notes     string    `json:"notes"`
	Author    string    `json:"author"`
	Orderable bool      `json:"orderable"`
	CreatedAt time.Time `json:"createdAt"`
}

// ServiceVersionList is a page of a service's versions, the latest first.
type ServiceVersionList struct {
	Items []ServiceVersion `json:"items"`
	// Next, if set, is the "after" parameter that gives the following page.
	Next string `json:"next,omitempty"`
}

// PublishRequest makes a revision of a project the next version of its service.
type PublishRequest struct {
	// Revision is the latest if it is left out.
	Revision int64 `json:"revision,omitempty"`
	// Name is the service's. Left out, it stays as it is, or at first is the project's.
	Name  string `json:"name,omitempty"`
	Notes string `json:"notes,omitempty"`
	// Audience, left out, stays as it is, or at first is the project's team.
	Audience Audience `json:"audience,omitempty"`
}

// Published is the result of publishing.
type Published struct {
	Service  ServiceSummary `json:"service"`
	Warnings []diag.Report  `json:"warnings"`
	// LeftOut lists the private files, such as .env, that the version does not have.
	LeftOut []string `json:"leftOut,omitempty"`
}

// Publication says what has been published from a project.
type Publication struct {
	// Service is left out if nothing has.
	Service *ServiceSummary `json:"service,omitempty"`
}

// ServiceChange changes who can use a service. What is left out stays.
type ServiceChange struct {
	Audience  Audience `json:"audience,omitempty"`
	Withdrawn *bool    `json:"withdrawn,omitempty"`
}

// ArchiveRequest asks for the CSAR of a version with a file of inputs. Secrets are left out of it.
type ArchiveRequest struct {
	// Version is the latest if it is left out.
	Version    int64             `json:"version,omitempty"`
	InputTexts map[string]string `json:"inputTexts"`
}
