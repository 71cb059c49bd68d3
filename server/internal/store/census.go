package store

import (
	"context"
	"time"

	"libretto/server/internal/wire"
)

// A Census counts the work of all teams.
type Census struct {
	Deployments map[wire.DeploymentStatus]int64
	// Runs counts those that are unfinished, and OldestRun is the age of the first of them.
	Runs, Notifications int64
	OldestRun           time.Duration
}

// Census takes one.
func (s *Store) Census(ctx context.Context) (Census, error) {
	type group struct {
		status wire.DeploymentStatus
		count  int64
	}
	c := Census{Deployments: map[wire.DeploymentStatus]int64{
		wire.DeploymentDeploying: 0, wire.DeploymentReady: 0, wire.DeploymentWorking: 0, wire.DeploymentFailed: 0, wire.DeploymentDeleting: 0,
	}}
	groups, err := collect(ctx, s.read, func(g *group) []any { return []any{&g.status, &g.count} },
		`SELECT status, COUNT(*) FROM deployments WHERE status <> 'deleted' GROUP BY status`)
	if err != nil {
		return c, err
	}
	for _, g := range groups {
		c.Deployments[g.status] = g.count
	}
	var oldest time.Time
	err = s.read.row(ctx, `SELECT COUNT(*), MIN(started), (SELECT COUNT(*) FROM notifications) FROM runs WHERE finished IS NULL`).
		Scan(&c.Runs, instant{&oldest}, &c.Notifications)
	if c.Runs > 0 {
		c.OldestRun = time.Since(oldest)
	}
	return c, err
}
