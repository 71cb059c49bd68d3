package store

import (
	"context"

	"libretto/server/internal/wire"
)

// selectOrigins yields the runs r of published versions, with their deployments d.
const selectOrigins = `SELECT d.id, s.id, s.name, v.number,
	CASE WHEN NOT s.withdrawn AND (s.audience = 'everyone' OR s.team_id = d.team_id) AND l.orderable AND s.latest > v.number THEN s.latest ELSE 0 END
	FROM deployments d JOIN runs r ON r.deployment_id = d.id JOIN service_versions v ON v.tree_id = r.tree_id
	JOIN services s ON s.id = v.service_id JOIN service_versions l ON l.service_id = s.id AND l.number = s.latest`

type originRow struct {
	deployment string
	wire.Origin
}

func originColumns(o *originRow) []any {
	return []any{&o.deployment, &o.Service, &o.Name, &o.Version, &o.Newer}
}

// OriginOf says which version a run runs. It is nil for one that is not from the catalog.
func (s *Store) OriginOf(ctx context.Context, runID string) (*wire.Origin, error) {
	rows, err := collect(ctx, s.read, originColumns, selectOrigins+` WHERE r.id = $1`, runID)
	if len(rows) == 0 {
		return nil, err
	}
	return &rows[0].Origin, err
}

// Orders is Deployments with the versions that they run.
func (s *Store) Orders(ctx context.Context, userID string, page Page) (wire.OrderList, error) {
	deployments, err := s.Deployments(ctx, userID, "", page)
	list := wire.OrderList{Items: []wire.Order{}, Next: deployments.Next}
	if len(deployments.Items) == 0 {
		return list, err
	}
	first, last := deployments.Items[0], deployments.Items[len(deployments.Items)-1]
	rows, err := collect(ctx, s.read, originColumns, selectOrigins+openToUser+`
		AND d.status <> 'deleted' AND r.id = d.run_id AND d.name BETWEEN $2 AND $3`, userID, first.Name, last.Name)
	origins := map[string]*wire.Origin{}
	for _, row := range rows {
		origins[row.deployment] = &row.Origin
	}
	for _, d := range deployments.Items {
		list.Items = append(list.Items, wire.Order{DeploymentSummary: d, Origin: origins[d.ID]})
	}
	return list, err
}
