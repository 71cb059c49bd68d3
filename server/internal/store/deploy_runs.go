package store

import (
	"context"

	"libretto/server/internal/wire"
)

// Start is what a run begins with.
type Start struct {
	Order
	Steps  []wire.RunStep
	Report Report
	// Unattended is set if a server is to resume it.
	Unattended bool
	// Server names the one that its deployment is pinned to, if any.
	Server string
	// Handed is set if the caller will not carry it out. It then gets a job.
	Handed bool
}

// StartRun creates or updates the deployment of an order and gives it a run, if its state is still
// the one that the order was made from.
func (s *Store) StartRun(ctx context.Context, start Start) (Run, error) {
	id := newID()
	if err := s.write(ctx, func(tx conn) error { return s.beginRun(ctx, tx, &start, id) }); err != nil {
		return Run{}, err
	}
	return s.Run(context.WithoutCancel(ctx), id)
}

func (s *Store) beginRun(ctx context.Context, tx conn, o *Start, id string) error {
	if err := o.spendPlan(ctx, tx); err != nil {
		return err
	}
	var prior string
	if err := tx.row(ctx, `SELECT COALESCE(MAX(status), '') FROM deployments WHERE id = $1`, o.Deployment).Scan(&prior); err != nil {
		return err
	}
	if err := o.claimDeployment(ctx, tx, id); err != nil {
		return err
	}
	reserve := func(ctx context.Context, tx conn) error { return s.reserve(ctx, tx, &o.Order) }
	for _, step := range []func(context.Context, conn) error{o.saveTree, reserve, o.schedule} {
		if err := step(ctx, tx); err != nil {
			return err
		}
	}
	err := tx.exec(ctx, `INSERT INTO runs (id, deployment_id, number, kind, title, author, prior, project_id, revision,
		tree_id, destroy, sealed, unattended, cancelled, status, error, report, started)
		VALUES ($1, $2, (SELECT COALESCE(MAX(number), 0) + 1 FROM runs WHERE deployment_id = $2), $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, FALSE, $13, '', $14, $15)`,
		id, o.Deployment, o.Kind, o.Title, o.Author, prior, o.Project, o.Revision,
		o.Tree, o.Destroy, o.Sealed, o.Unattended, wire.RunRunning, document{o.Report}, now())
	for place := 0; err == nil && place < len(o.Steps); place++ {
		err = putStep(ctx, tx, id, int64(place-len(o.Steps)), o.Steps[place])
	}
	if err == nil {
		err = tx.exec(ctx, `UPDATE deployments SET server = $2, ordered = EXISTS (SELECT 1 FROM service_versions WHERE tree_id = $3) WHERE id = $1`,
			o.Deployment, o.Server, o.Tree)
	}
	if err == nil && o.Handed {
		err = s.dispatch(ctx, tx, o.Server, job{o.Deployment, "run " + id})
	}
	return err
}

// schedule takes the order's notification from the queue, or sets how often drift is looked for.
func (o *Order) schedule(ctx context.Context, tx conn) error {
	if !o.Kind.Converges() {
		return tx.exec(ctx, `DELETE FROM notifications WHERE deployment_id = $1 AND seq = $2`, o.Deployment, o.Notification)
	}
	return tx.exec(ctx, `UPDATE deployments SET check_every = NULLIF(CAST($2 AS BIGINT), 0) WHERE id = $1`, o.Deployment, o.CheckEvery.Milliseconds())
}

func (o *Order) claimDeployment(ctx context.Context, tx conn, runID string) (err error) {
	status := wire.DeploymentWorking
	switch o.Kind {
	case wire.RunApply:
		status = wire.DeploymentDeploying
	case wire.RunDestroy:
		status = wire.DeploymentDeleting
	}
	var claimed bool
	if o.Deployment == "" {
		o.Deployment = newID()
		claimed, err = tx.change(ctx, `INSERT INTO deployments (id, team_id, name, status, project_id, revision, serial, run_id, created, updated)
			VALUES ($1, $2, $3, $4, (SELECT id FROM projects WHERE id = $5), $6, 1, $7, $8, $8) ON CONFLICT DO NOTHING`,
			o.Deployment, o.Team, o.Name, status, o.Project, o.Revision, runID, now())
	} else {
		claimed, err = tx.change(ctx, `UPDATE deployments SET status = $3, project_id = (SELECT id FROM projects WHERE id = $4), revision = $5,
			serial = serial + 1, run_id = $6, updated = $7 WHERE id = $1 AND serial = $2 AND status <> 'deleted'`,
			o.Deployment, o.Serial, status, o.Project, o.Revision, runID, now())
	}
	if err == nil && !claimed {
		return ErrStalePlan
	}
	return err
}

// putStep adds a step at a place in the order, or replaces it where it is.
func putStep(ctx context.Context, tx conn, runID string, place int64, step wire.RunStep) error {
	return tx.exec(ctx, `INSERT INTO run_steps (run_id, id, place, step) VALUES ($1, $2, $3, $4)
		ON CONFLICT (run_id, id) DO UPDATE SET step = excluded.step`, runID, step.ID, place, document{step})
}

// CancelRun asks whichever process has a run to stop it.
func (s *Store) CancelRun(ctx context.Context, id string) error {
	return s.write(ctx, func(tx conn) error {
		asked, err := collect(ctx, tx, oneColumn, `UPDATE runs SET cancelled = TRUE WHERE id = $1 AND finished IS NULL RETURNING deployment_id`, id)
		if err != nil {
			return err
		} else if len(asked) == 0 {
			return ConflictError("nothing is running, so there is nothing to cancel")
		}
		return s.dispatch(ctx, tx, "", job{asked[0], "cancellation"}) // the server that it waits for may be gone
	})
}
