package engine

import (
	"context"
	"slices"

	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// DeployedNodes lists the nodes of the deployments that matter.
func (e *Engine) DeployedNodes(ctx context.Context, matters func(store.Deployment) bool) (wire.DeployedNodes, error) {
	found := wire.DeployedNodes{IDs: []string{}, Revisions: []int64{}}
	all, err := e.Store.RunningDeployments(ctx)
	if err != nil {
		return found, err
	}
	for _, d := range all {
		if !matters(d) {
			continue
		}
		state, err := e.state(ctx, d.ID)
		if err != nil {
			return found, err
		}
		for address := range state {
			found.IDs = append(found.IDs, address.Node)
		}
		if d.Project != "" {
			found.Revisions = append(found.Revisions, d.Revision)
		}
	}
	slices.Sort(found.IDs)
	slices.Sort(found.Revisions)
	return wire.DeployedNodes{IDs: slices.Compact(found.IDs), Revisions: slices.Compact(found.Revisions)}, nil
}
