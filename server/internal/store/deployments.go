package store

import (
	"context"
	"fmt"
	"strings"

	"libretto/server/internal/wire"
)

// Deployment is a deployment's row.
type Deployment struct {
	wire.DeploymentSummary
	Serial int64
	// Run is the id of the current run, or else the last.
	Run string
}

const selectDeployments = `SELECT d.id, d.name, d.status, COALESCE(d.project_id, ''), d.revision, d.created, d.updated,
	d.team_id, d.serial, d.run_id FROM deployments d`

// openToUser joins deployments to the user $1 if they may see them: those of their teams, and for the role user only what was ordered.
const openToUser = ` JOIN members m ON m.team_id = d.team_id JOIN users u ON u.id = m.user_id WHERE u.id = $1 AND (d.ordered OR u.role <> 'user')`

func deploymentColumns(d *Deployment) []any {
	return []any{&d.ID, &d.Name, &d.Status, &d.Project, &d.Revision, instant{&d.CreatedAt}, instant{&d.UpdatedAt}, &d.Team, &d.Serial, &d.Run}
}

func (s *Store) deployment(ctx context.Context, what, rest string, args ...any) (Deployment, error) {
	var d Deployment
	err := s.read.row(ctx, selectDeployments+rest, args...).Scan(deploymentColumns(&d)...)
	return d, notFound(err, what)
}

// Deployment returns a deployment, deleted or not. Who may see it is for the caller to check.
func (s *Store) Deployment(ctx context.Context, id string) (Deployment, error) {
	return s.deployment(ctx, "the deployment", ` WHERE d.id = $1`, id)
}

// DeploymentOf returns a deployment that a user may see.
func (s *Store) DeploymentOf(ctx context.Context, userID, id string) (Deployment, error) {
	return s.deployment(ctx, "the deployment", openToUser+` AND d.id = $2`, userID, id)
}

// DeploymentNamed returns the one of a team's deployments that has a name and is not deleted.
func (s *Store) DeploymentNamed(ctx context.Context, teamID, name string) (Deployment, error) {
	return s.deployment(ctx, fmt.Sprintf("a deployment named %q", name),
		` WHERE d.team_id = $1 AND d.name = $2 AND d.status <> 'deleted'`, teamID, name)
}

// DeploymentEverNamed returns the latest of a team's deployments that have had a name, deleted or not.
func (s *Store) DeploymentEverNamed(ctx context.Context, teamID, name string) (Deployment, error) {
	return s.deployment(ctx, fmt.Sprintf("a deployment named %q", name),
		` WHERE d.team_id = $1 AND d.name = $2 ORDER BY d.created DESC LIMIT 1`, teamID, name)
}

// Deployments lists by name those that a user may see and that are not deleted: all, or those of one project.
func (s *Store) Deployments(ctx context.Context, userID, projectID string, page Page) (wire.DeploymentList, error) {
	name, team, found := strings.Cut(page.After, ":")
	if page.After != "" && !found {
		return wire.DeploymentList{}, errBadCursor(page)
	}
	rows, err := collect(ctx, s.read, deploymentColumns, selectDeployments+openToUser+`
		AND d.status <> 'deleted' AND ($2 = '' OR d.project_id = $2) AND (d.name, d.team_id) > ($3, $4)
		ORDER BY d.name, d.team_id LIMIT $5`, userID, projectID, name, team, page.Limit+1)
	rows, next := trim(rows, page, func(d Deployment) string { return d.Name + ":" + d.Team })
	list := wire.DeploymentList{Items: make([]wire.DeploymentSummary, len(rows)), Next: next}
	for i, d := range rows {
		list.Items[i] = d.DeploymentSummary
	}
	return list, err
}

// Records returns the sealed records of a deployment's nodes and relationships.
func (s *Store) Records(ctx context.Context, deploymentID string) ([][]byte, error) {
	return collect(ctx, s.read, oneBlob,
		`SELECT sealed FROM deployment_records WHERE deployment_id = $1`, deploymentID)
}

// RunningDeployments lists every deployment that is not deleted, whoever owns it.
func (s *Store) RunningDeployments(ctx context.Context) ([]Deployment, error) {
	return collect(ctx, s.read, deploymentColumns, selectDeployments+` WHERE d.status <> 'deleted'`)
}
