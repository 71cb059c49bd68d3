package store

import (
	"context"
	"time"

	"libretto/core/plan"
	"libretto/server/internal/wire"
)

// planLifetime is how long a plan can be applied.
const planLifetime = 24 * time.Hour

// Order says what a deployment is to become, and from what state.
type Order struct {
	Team, Name string
	// Deployment and Serial name the state. Deployment is empty if there is none yet.
	Deployment string
	Serial     int64
	Project    string
	Revision   int64
	// Tree holds the template and its artifacts. A Draft takes its place until it is stored.
	Tree    string
	Draft   *Draft
	Destroy bool
	// Sealed holds the inputs.
	Sealed []byte
	// Plan is the id under which the order has been saved, if it has.
	Plan string

	// The rest follows from planning, and is not saved with a plan.
	Kind          wire.RunKind
	Title, Author string
	Loans         []Loan
	// Removes has the instances of the nodes that it deletes or replaces.
	Removes []string
	// Supplies says what its nodes that stay will have to lend.
	Supplies   []plan.Supply
	CheckEvery time.Duration
	// Notification is the number of the one that it takes from the queue, if any.
	Notification int64
}

func (o *Order) saveTree(ctx context.Context, tx conn) (err error) {
	if o.Draft != nil {
		o.Tree, err = o.Draft.save(ctx, tx)
	}
	return err
}

// SavePlan keeps an order for a later StartRun, and sets its Plan.
func (s *Store) SavePlan(ctx context.Context, o *Order) error {
	return s.write(ctx, func(tx conn) error {
		if err := tx.exec(ctx, `DELETE FROM plans WHERE created < $1`, now()-planLifetime.Milliseconds()); err != nil {
			return err
		}
		if err := o.saveTree(ctx, tx); err != nil {
			return err
		}
		o.Plan = newID()
		return tx.exec(ctx, `INSERT INTO plans (id, team_id, name, deployment_id, serial, project_id, revision, tree_id, destroy, sealed, applied, created)
			VALUES ($1, $2, $3, $4, $5, (SELECT id FROM projects WHERE id = $6), $7, $8, $9, $10, FALSE, $11)`,
			o.Plan, o.Team, o.Name, o.Deployment, o.Serial, o.Project, o.Revision, o.Tree, o.Destroy, o.Sealed, now())
	})
}

// Plan returns a saved order of one of a user's teams, if it can still be applied. The role user gets only those of a published version.
func (s *Store) Plan(ctx context.Context, userID, id string) (Order, error) {
	o, applied := Order{Plan: id}, false
	err := s.read.row(ctx, `SELECT p.team_id, p.name, p.deployment_id, p.serial, COALESCE(p.project_id, ''), p.revision, p.tree_id, p.destroy, p.sealed, p.applied
		FROM plans p JOIN members m ON m.team_id = p.team_id JOIN users u ON u.id = m.user_id WHERE u.id = $1 AND p.id = $2 AND p.created >= $3
		AND (u.role <> 'user' OR EXISTS (SELECT 1 FROM service_versions WHERE tree_id = p.tree_id))`,
		userID, id, now()-planLifetime.Milliseconds()).
		Scan(&o.Team, &o.Name, &o.Deployment, &o.Serial, &o.Project, &o.Revision, &o.Tree, &o.Destroy, &o.Sealed, &applied)
	if applied {
		return o, errApplied
	}
	return o, notFound(err, "the plan")
}

// ConflictError is a request that the state of a deployment does not allow.
type ConflictError string

func (e ConflictError) Error() string { return string(e) }

// ErrStalePlan refuses a plan that was made from another state.
const ErrStalePlan = ConflictError("the deployment has changed since this plan was made; plan again")

const errApplied = ConflictError("this plan has been applied already; plan again")

// spendPlan marks the order's plan as applied, and drops the inputs from it.
func (o *Order) spendPlan(ctx context.Context, tx conn) error {
	if o.Plan == "" {
		return nil
	}
	spent, err := tx.change(ctx, `UPDATE plans SET applied = TRUE, sealed = $2 WHERE id = $1 AND NOT applied`, o.Plan, []byte{})
	if err == nil && !spent {
		return errApplied
	}
	return err
}
