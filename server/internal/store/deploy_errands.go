package store

import (
	"context"
	"fmt"

	"libretto/core/plan"
)

// maxWaiting bounds the notifications that wait for one deployment.
const maxWaiting = 1000

// Notification is one that waits for its deployment to be free.
type Notification struct {
	Seq    int64
	Author string
	Sealed []byte
}

// Enqueue stores a notification.
func (s *Store) Enqueue(ctx context.Context, deploymentID string, n Notification) error {
	return s.write(ctx, func(tx conn) error {
		// One that came just too late would wait for ever, and keep the deployment from being pruned.
		if err := tx.refuseIf(ctx, ConflictError("the deployment has been deleted"), `SELECT 1 FROM deployments WHERE id = $1 AND status = 'deleted'`, deploymentID); err != nil {
			return err
		}
		var waiting int
		err := tx.row(ctx, `SELECT COUNT(*), COALESCE(MAX(seq), 0) + 1 FROM notifications WHERE deployment_id = $1`, deploymentID).Scan(&waiting, &n.Seq)
		if err != nil {
			return err
		} else if waiting >= maxWaiting {
			return ConflictError(fmt.Sprintf("%d notifications are waiting for this deployment, which is the limit", maxWaiting))
		}
		var server string
		err = tx.row(ctx, `INSERT INTO notifications (deployment_id, seq, author, sealed) VALUES ($1, $2, $3, $4)
			RETURNING (SELECT server FROM deployments WHERE id = $1)`, deploymentID, n.Seq, n.Author, n.Sealed).Scan(&server)
		if err != nil || waiting > 0 { // one job takes them all, in their order
			return err
		}
		return s.dispatch(ctx, tx, server, job{deploymentID, "notification"})
	})
}

// NextNotification returns the oldest that waits. It leaves the queue when a run starts whose order names it.
func (s *Store) NextNotification(ctx context.Context, deploymentID string) (n Notification, err error) {
	err = s.read.row(ctx, `SELECT seq, author, sealed FROM notifications WHERE deployment_id = $1 ORDER BY seq LIMIT 1`, deploymentID).
		Scan(&n.Seq, &n.Author, &n.Sealed)
	return n, notFound(err, "a notification")
}

// hasWork is true of a deployment d with a run that a server started and has not finished,
// a notification that waits, or a check for drift that is due at the time $1.
const hasWork = `d.status <> 'deleted' AND d.id IN (
	SELECT deployment_id FROM runs WHERE finished IS NULL AND unattended
	UNION SELECT deployment_id FROM notifications
	UNION SELECT id FROM deployments WHERE next_check <= $1 AND status = 'ready')`

// Unattended lists the deployments that a server has work on.
func (s *Store) Unattended(ctx context.Context) ([]Deployment, error) {
	return collect(ctx, s.read, deploymentColumns, selectDeployments+` WHERE `+hasWork, now())
}

// CheckIsDue reports whether it is time to look for drift in a deployment.
func (s *Store) CheckIsDue(ctx context.Context, deploymentID string) (due bool, err error) {
	err = s.read.row(ctx, `SELECT EXISTS (SELECT 1 FROM deployments WHERE id = $1 AND next_check <= $2 AND status = 'ready')`, deploymentID, now()).Scan(&due)
	return due, err
}

// Marks returns what a deployment's workflows have noted: what lasts and, if it is resumed, what its run has.
func (s *Store) Marks(ctx context.Context, deploymentID string, resumed bool) (map[string]plan.Mark, error) {
	rows, err := collect(ctx, s.read, func(m *plan.Mark) []any { return []any{&m.Key, &m.Yes, &m.Lasting} },
		`SELECT key, yes, lasting FROM workflow_marks WHERE deployment_id = $1 AND (lasting OR $2)`, deploymentID, resumed)
	marks := make(map[string]plan.Mark, len(rows))
	for _, m := range rows {
		marks[m.Key] = m
	}
	return marks, err
}

func putMarks(ctx context.Context, tx conn, deploymentID string, marks []plan.Mark) error {
	for _, m := range marks {
		if err := tx.exec(ctx, `INSERT INTO workflow_marks (deployment_id, key, yes, lasting) VALUES ($1, $2, $3, $4)
			ON CONFLICT (deployment_id, key) DO UPDATE SET yes = excluded.yes, lasting = excluded.lasting`, deploymentID, m.Key, m.Yes, m.Lasting); err != nil {
			return err
		}
	}
	return nil
}
