package store

import (
	"context"

	"libretto/server/internal/wire"
)

const selectInstances = `SELECT DISTINCT r.instance FROM deployment_records r JOIN deployments d ON d.id = r.deployment_id
	WHERE d.status <> 'deleted'`

// AllDeployedIDs lists the ids of the nodes of every deployment.
func (s *Store) AllDeployedIDs(ctx context.Context) ([]string, error) {
	return collect(ctx, s.read, oneColumn, selectInstances)
}

// DeployedNodes says what may have been deployed from a project.
func (s *Store) DeployedNodes(ctx context.Context, project wire.Project) (wire.DeployedNodes, error) {
	ids, err := collect(ctx, s.read, oneColumn,
		selectInstances+` AND (d.project_id = $1 OR d.project_id IS NULL AND d.team_id = $2)`, project.ID, project.Team)
	if err != nil {
		return wire.DeployedNodes{}, err
	}
	revisions, err := collect(ctx, s.read, func(number *int64) []any { return []any{number} },
		`SELECT DISTINCT revision FROM deployments WHERE project_id = $1 AND status IN ('deploying', 'failed')`, project.ID)
	return wire.DeployedNodes{IDs: append([]string{}, ids...), Revisions: append([]int64{}, revisions...)}, err
}
