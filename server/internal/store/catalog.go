package store

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"libretto/core/catalog"
	"libretto/server/internal/wire"
)

const (
	selectServices = `SELECT s.id, s.name, v.description, s.team_id, t.name, s.audience, s.withdrawn, v.orderable, s.latest, s.updated
		FROM services s JOIN teams t ON t.id = s.team_id JOIN service_versions v ON v.service_id = s.id AND v.number = s.latest`
	// seenByUser and usableByTeam take the user or the team as $1. A team sees what it has withdrawn.
	seenByUser   = `(s.audience = 'everyone' AND NOT s.withdrawn OR EXISTS (SELECT 1 FROM members m WHERE m.team_id = s.team_id AND m.user_id = $1))`
	usableByTeam = `(NOT s.withdrawn AND (s.audience = 'everyone' OR s.team_id = $1))`

	maxSearchWords = 10
)

func serviceColumns(s *wire.ServiceSummary) []any {
	return []any{&s.ID, &s.Name, &s.Description, &s.Team, &s.TeamName, &s.Audience, &s.Withdrawn, &s.Orderable, &s.Latest, instant{&s.UpdatedAt}}
}

func service(ctx context.Context, c conn, condition string, args ...any) (found wire.ServiceSummary, err error) {
	err = c.row(ctx, selectServices+` WHERE `+condition, args...).Scan(serviceColumns(&found)...)
	return found, notFound(err, "the service")
}

// Service returns a published service that a user may see.
func (s *Store) Service(ctx context.Context, userID, id string) (wire.ServiceSummary, error) {
	return service(ctx, s.read, seenByUser+` AND s.id = $2`, userID, id)
}

// ServiceFor returns a service that a team can order or import.
func (s *Store) ServiceFor(ctx context.Context, teamID, id string) (wire.ServiceSummary, error) {
	return service(ctx, s.read, usableByTeam+` AND s.id = $2`, teamID, id)
}

// ServiceOfProject returns the service that a project was published as.
func (s *Store) ServiceOfProject(ctx context.Context, projectID string) (wire.ServiceSummary, error) {
	return service(ctx, s.read, `s.project_id = $1`, projectID)
}

// Services lists by name those that a user may see and that have every word of a search. Unless all are asked
// for, it leaves out those that cannot be ordered.
func (s *Store) Services(ctx context.Context, userID, search string, all bool, page Page) (list wire.ServiceList, err error) {
	id, name, found := strings.Cut(page.After, ":")
	if page.After != "" && !found {
		return list, errBadCursor(page)
	}
	words := strings.Fields(strings.ToLower(search))
	if len(words) > maxSearchWords || strings.ContainsRune(search, 0) {
		return list, invalid("a search must be text of at most %d words", maxSearchWords)
	}
	var query strings.Builder
	query.WriteString(selectServices + ` WHERE ` + seenByUser + ` AND ($2 OR v.orderable AND NOT s.withdrawn) AND (LOWER(s.name), s.id) > (LOWER($3), $4)`)
	args := []any{userID, all, name, id, page.Limit + 1}
	for _, word := range words {
		args = append(args, "%"+strings.NewReplacer("!", "!!", "%", "!%", "_", "!_").Replace(word)+"%")
		fmt.Fprintf(&query, ` AND s.search LIKE $%d ESCAPE '!'`, len(args))
	}
	rows, err := collect(ctx, s.read, serviceColumns, query.String()+` ORDER BY LOWER(s.name), s.id LIMIT $5`, args...)
	list.Items, list.Next = trim(rows, page, func(s wire.ServiceSummary) string { return s.ID + ":" + s.Name })
	return list, err
}

// Version is a version's row.
type Version struct {
	wire.ServiceVersion
	Tree, Description string
	Offer             catalog.Offer
	Parts             []catalog.Part
	// Nodes names its node templates.
	Nodes []string
}

// Version returns one of a service. Who may see it is for the caller to check.
func (s *Store) Version(ctx context.Context, serviceID string, number int64) (v Version, err error) {
	err = s.read.row(ctx, `SELECT number, notes, author, orderable, created, tree_id, description, offer, parts, nodes
		FROM service_versions WHERE service_id = $1 AND number = $2`, serviceID, number).
		Scan(append(versionColumns(&v.ServiceVersion), &v.Tree, &v.Description, document{&v.Offer}, document{&v.Parts}, document{&v.Nodes})...)
	return v, notFound(err, fmt.Sprintf("version %d", number))
}

func versionColumns(v *wire.ServiceVersion) []any {
	return []any{&v.Number, &v.Notes, &v.Author, &v.Orderable, instant{&v.CreatedAt}}
}

// Versions lists those of a service, the latest first.
func (s *Store) Versions(ctx context.Context, serviceID string, page Page) (list wire.ServiceVersionList, err error) {
	before := int64(math.MaxInt64)
	if page.After != "" {
		if before, err = strconv.ParseInt(page.After, 10, 64); err != nil {
			return list, errBadCursor(page)
		}
	}
	rows, err := collect(ctx, s.read, versionColumns, `SELECT number, notes, author, orderable, created FROM service_versions
		WHERE service_id = $1 AND number < $2 ORDER BY number DESC LIMIT $3`, serviceID, before, page.Limit+1)
	list.Items, list.Next = trim(rows, page, func(v wire.ServiceVersion) string { return strconv.FormatInt(v.Number, 10) })
	return list, err
}

// ForeignPublisher gives the id of the team that has published a tree. It is empty if that is the given team, or none.
func (s *Store) ForeignPublisher(ctx context.Context, teamID, treeID string) (publisher string, err error) {
	err = s.read.row(ctx, `SELECT COALESCE(MAX(s.team_id), '') FROM service_versions v JOIN services s ON s.id = v.service_id
		WHERE v.tree_id = $2 AND s.team_id <> $1`, teamID, treeID).Scan(&publisher)
	return publisher, err
}

// Offers is the index of the catalog for a team's designs. The team's own services come first and then the older
// ones, so that no later publication takes a name or a place from an earlier one. Every version offers its profiles,
// whose names hold their own versions; only the latest offers substitutions.
func (s *Store) Offers(ctx context.Context, teamID string) ([]catalog.Entry, error) {
	entries, err := collect(ctx, s.read, func(e *latestEntry) []any {
		return []any{&e.Service, &e.Version, &e.Foreign, document{&e.Offer}, &e.latest}
	},
		`SELECT s.id, v.number, CASE WHEN s.team_id = $1 THEN '' ELSE t.name END, v.offer, s.latest
		FROM services s JOIN teams t ON t.id = s.team_id JOIN service_versions v ON v.service_id = s.id
		WHERE `+usableByTeam+` AND v.offer <> '{}' ORDER BY CASE WHEN s.team_id = $1 THEN 0 ELSE 1 END, s.created, s.id, v.number DESC`, teamID)
	index, taken := []catalog.Entry{}, map[string]bool{}
	for _, e := range entries {
		for name := range e.Profiles {
			if taken[name] {
				delete(e.Profiles, name)
			}
			taken[name] = true
		}
		if e.Version != e.latest {
			e.Substitutions = nil
		}
		if len(e.Profiles)+len(e.Substitutions) > 0 {
			index = append(index, e.Entry)
		}
	}
	return index, err
}

type latestEntry struct {
	catalog.Entry
	latest int64
}

// PublishedNodes names the node templates of all the versions that were published from a project, and its revision that was published last.
func (s *Store) PublishedNodes(ctx context.Context, projectID string) (nodes wire.DeployedNodes, err error) {
	nodes.Revisions, err = collect(ctx, s.read, func(n *int64) []any { return []any{n} }, `SELECT revision FROM services WHERE project_id = $1`, projectID)
	if err != nil {
		return nodes, err
	}
	lists, err := collect(ctx, s.read, func(list *[]string) []any { return []any{document{list}} },
		`SELECT DISTINCT v.nodes FROM service_versions v JOIN services s ON s.id = v.service_id WHERE s.project_id = $1`, projectID)
	for _, list := range lists {
		nodes.IDs = append(nodes.IDs, list...)
	}
	return nodes, err
}
