package store

import "context"

// RunningDeployments lists every deployment that is not deleted, whoever owns it.
func (s *Store) RunningDeployments(ctx context.Context) ([]Deployment, error) {
	return collect(ctx, s.read, deploymentColumns, selectDeployments+` WHERE d.status <> 'deleted'`)
}
