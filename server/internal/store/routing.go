package store

import "context"

// Route has a deployment's work go to a server, or to any.
func (s *Store) Route(ctx context.Context, deploymentID, server string) error {
	return s.write(ctx, func(tx conn) error {
		return tx.exec(ctx, `UPDATE deployments SET server = $2 WHERE id = $1`, deploymentID, server)
	})
}

// AmendRun replaces what a run has sealed.
func (s *Store) AmendRun(ctx context.Context, runID string, terms any) error {
	return s.write(ctx, func(tx conn) error {
		return tx.exec(ctx, `UPDATE runs SET sealed = $2 WHERE id = $1`, runID, sealed{s.box, terms})
	})
}

// Unroute lets any server look again at where the deployments that go to one belong.
func (s *Store) Unroute(ctx context.Context, server string) error {
	return s.write(ctx, func(tx conn) error {
		return tx.exec(ctx, `UPDATE deployments SET server = '' WHERE server = $1`, server)
	})
}

// AbsentServer names the server that a deployment's work goes to, if that is not present.
func (s *Store) AbsentServer(ctx context.Context, deploymentID string) (server string, err error) {
	err = s.read.row(ctx, `SELECT COALESCE(MAX(server), '') FROM deployments d WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM servers WHERE name = d.server)`,
		deploymentID).Scan(&server)
	return server, err
}
