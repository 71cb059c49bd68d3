package store

import (
	"context"
	"encoding/json"
	"time"

	"libretto/server/internal/wire"
)

// Run is a run without its steps and events.
type Run struct {
	ID, Deployment, Tree           string
	Destroy, Unattended, Cancelled bool
	Sealed                         []byte
	Status                         wire.RunStatus
	Error                          string
	Report                         Report
	Started, Finished              time.Time
}

// Report is what a deployment shows of its inputs and outputs. See wire.Deployment.
type Report struct {
	Inputs       map[string]json.RawMessage `json:"inputs"`
	SecretInputs []string                   `json:"secretInputs"`
	Outputs      map[string]json.RawMessage `json:"outputs"`
	OutputNotes  []wire.OutputNote          `json:"outputNotes"`
	Warnings     []string                   `json:"warnings"`
}

// StartRun creates or updates the deployment of an order and gives it a run, if its state is still
// the one that the order was made from.
func (s *Store) StartRun(ctx context.Context, o Order, steps []wire.RunStep, report Report, unattended bool) (Run, error) {
	id := newID()
	err := s.write(ctx, func(tx conn) error {
		if err := o.spendPlan(ctx, tx); err != nil {
			return err
		}
		if err := o.claimDeployment(ctx, tx, id); err != nil {
			return err
		}
		if err := o.saveTree(ctx, tx); err != nil {
			return err
		}
		err := tx.exec(ctx, `INSERT INTO runs (id, deployment_id, tree_id, destroy, sealed, unattended, cancelled, status, error, report, started)
			VALUES ($1, $2, $3, $4, $5, $6, FALSE, $7, '', $8, $9)`,
			id, o.Deployment, o.Tree, o.Destroy, o.Sealed, unattended, wire.RunRunning, document{report}, now())
		for place := 0; err == nil && place < len(steps); place++ {
			err = putStep(ctx, tx, id, int64(place-len(steps)), steps[place])
		}
		return err
	})
	if err != nil {
		return Run{}, err
	}
	return s.Run(context.WithoutCancel(ctx), id)
}

func (o *Order) claimDeployment(ctx context.Context, tx conn, runID string) (err error) {
	status := wire.DeploymentDeploying
	if o.Destroy {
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

// Run returns a run.
func (s *Store) Run(ctx context.Context, id string) (Run, error) {
	r := Run{ID: id}
	err := s.read.row(ctx, `SELECT deployment_id, tree_id, destroy, unattended, cancelled, sealed, status, error, report, started, finished
		FROM runs WHERE id = $1`, id).Scan(&r.Deployment, &r.Tree, &r.Destroy, &r.Unattended, &r.Cancelled, &r.Sealed,
		&r.Status, &r.Error, document{&r.Report}, instant{&r.Started}, instant{&r.Finished})
	return r, notFound(err, "the run")
}

// Steps returns a run's steps in the order of its plan.
func (s *Store) Steps(ctx context.Context, runID string) ([]wire.RunStep, error) {
	return collect(ctx, s.read, func(step *wire.RunStep) []any { return []any{document{step}} },
		`SELECT step FROM run_steps WHERE run_id = $1 ORDER BY place`, runID)
}

// Events returns the first of a run's events that follow a sequence number.
func (s *Store) Events(ctx context.Context, runID string, after int64, limit int) ([]wire.RunEvent, error) {
	return collect(ctx, s.read, func(event *wire.RunEvent) []any { return []any{document{event}} },
		`SELECT event FROM run_events WHERE run_id = $1 AND seq > $2 ORDER BY seq LIMIT $3`, runID, after, limit)
}

// CancelRun asks whichever process has a run to stop it.
func (s *Store) CancelRun(ctx context.Context, id string) error {
	return s.write(ctx, func(tx conn) error {
		asked, err := tx.change(ctx, `UPDATE runs SET cancelled = TRUE WHERE id = $1 AND finished IS NULL`, id)
		if err == nil && !asked {
			return ConflictError("nothing is running, so there is nothing to cancel")
		}
		return err
	})
}
