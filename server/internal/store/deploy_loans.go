package store

import (
	"context"
	"fmt"

	"libretto/core/diag"
	"libretto/core/plan"
)

// Loan is a deployment's use of a member of the inventory.
type Loan struct {
	Member string
	// Label is the id by which the borrower knows it, whatever its owner renames it to.
	Label string
	plan.Loan
}

// ErrTaken refuses a plan that borrows what another deployment has just taken.
const ErrTaken = ConflictError("what this plan borrows has changed since it was made, or has been taken; plan again")

func (s *Store) loanColumns(l *Loan) []any {
	return []any{&l.Member, &l.Label, sealed{s.box, &l.Takes}}
}

// Loans returns those that a deployment has.
func (s *Store) Loans(ctx context.Context, deploymentID string) ([]Loan, error) {
	return collect(ctx, s.read, s.loanColumns, `SELECT member, label, takes FROM loans WHERE borrower = $1`, deploymentID)
}

// Taken adds up what all but one deployment have allocated of a member.
func (s *Store) Taken(ctx context.Context, member, except string) (plan.Amounts, error) {
	sum, _, err := s.taken(ctx, s.read, member, except)
	return sum, err
}

func (s *Store) taken(ctx context.Context, c conn, member, except string) (sum plan.Amounts, borrowers int, err error) {
	loans, err := collect(ctx, c, s.loanColumns, `SELECT member, label, takes FROM loans WHERE member = $1 AND borrower <> $2`, member, except)
	sum = plan.Amounts{}
	for _, loan := range loans {
		for place, amount := range loan.Takes.All() {
			sum.Add(place.Capability, place.Property, amount)
		}
	}
	return sum, len(loans), err
}

// Reserve does for a run that is resumed what StartRun did for its first plan.
func (s *Store) Reserve(ctx context.Context, o Order) error {
	return s.rewrite(ctx, func(tx conn) error { return s.reserve(ctx, tx, &o) })
}

// reserve takes what an order borrows, and withdraws what it removes. What the deployment no longer
// wants stays its own until it has reached its design.
func (s *Store) reserve(ctx context.Context, tx conn, o *Order) error {
	if o.Kind.Converges() {
		if err := tx.exec(ctx, `UPDATE inventory SET withdrawn = FALSE WHERE deployment_id = $1 AND withdrawn`, o.Deployment); err != nil {
			return err
		}
		if err := tx.exec(ctx, `UPDATE loans SET wanted = NULL WHERE borrower = $1`, o.Deployment); err != nil {
			return err
		}
	}
	for _, instance := range o.Removes {
		if err := withdraw(ctx, tx, instance); err != nil {
			return err
		}
	}
	for _, supply := range o.Supplies {
		if err := s.putSupply(ctx, tx, supply); err != nil {
			return err
		}
	}
	for _, loan := range o.Loans {
		if err := s.borrow(ctx, tx, o, loan); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) borrow(ctx context.Context, tx conn, o *Order, loan Loan) error {
	held, err := collect(ctx, tx, s.loanColumns, `SELECT member, label, takes FROM loans WHERE member = $1 AND borrower = $2`, loan.Member, o.Deployment)
	if err != nil {
		return err
	}
	others, borrowers, err := s.taken(ctx, tx, loan.Member, o.Deployment)
	if err != nil {
		return err
	}
	var free bool
	var room plan.Amounts // the owner may have lowered it since the loan was planned
	err = tx.row(ctx, `SELECT EXISTS (SELECT 1 FROM inventory WHERE id = $1 AND NOT withdrawn AND NOT (pool AND $2)
		AND (share = 'all' OR share = 'team' AND team_id = $3)), (SELECT room FROM inventory WHERE id = $1)`,
		loan.Member, borrowers > 0, o.Team).Scan(&free, sealed{s.box, &room})
	if err != nil {
		return err
	}
	if _, exceeds := loan.Takes.Exceeds(room, others); !free && len(held) == 0 || !loan.Fits(others) || exceeds && room != nil {
		return ErrTaken
	}
	takes := loan.Takes
	if len(held) > 0 {
		takes = takes.Max(held[0].Takes)
	}
	return tx.exec(ctx, `INSERT INTO loans (member, borrower, label, takes, wanted) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (member, borrower) DO UPDATE SET takes = excluded.takes, wanted = excluded.wanted`,
		loan.Member, o.Deployment, loan.Label, sealed{s.box, takes}, sealed{s.box, loan.Takes})
}

// giveBack frees what a deployment that has reached its design no longer uses.
func giveBack(ctx context.Context, tx conn, deploymentID string) error {
	if err := tx.exec(ctx, `DELETE FROM loans WHERE borrower = $1 AND wanted IS NULL`, deploymentID); err != nil {
		return err
	}
	return tx.exec(ctx, `UPDATE loans SET takes = wanted WHERE borrower = $1`, deploymentID)
}

// borrowers names the deployments that use a member. Those of another team than its owner's go by that team's name alone.
func borrowers(ctx context.Context, c conn, member string) ([]string, error) {
	return collect(ctx, c, oneColumn, `SELECT CASE WHEN d.team_id = i.team_id THEN d.name ELSE '(of team ' || t.name || ')' END
		FROM loans l JOIN inventory i ON i.id = l.member JOIN deployments d ON d.id = l.borrower JOIN teams t ON t.id = d.team_id
		WHERE l.member = $1 ORDER BY d.name`, member)
}

func checkUnlent(ctx context.Context, c conn, member string) error {
	names, err := borrowers(ctx, c, member)
	if err != nil || len(names) == 0 {
		return err
	}
	var name string
	if err := c.row(ctx, `SELECT name FROM inventory WHERE id = $1`, member).Scan(&name); err != nil {
		return err
	}
	return ConflictError(fmt.Sprintf("%s cannot be deleted or replaced while it is in use by the deployment %s", name, diag.Join(names, "and")))
}

// Supply sets what a node has to lend, once a run has come to know that. It cannot be less than what is lent.
func (s *Store) Supply(ctx context.Context, supply plan.Supply) error {
	return s.rewrite(ctx, func(tx conn) error { return s.putSupply(ctx, tx, supply) })
}

func (s *Store) putSupply(ctx context.Context, tx conn, supply plan.Supply) error {
	if err := s.checkSupply(ctx, tx, supply); err != nil {
		return err
	}
	return tx.exec(ctx, `UPDATE inventory SET room = $2, pool = $3 WHERE id = $1`, supply.Instance, sealed{s.box, supply.Room}, supply.Pool)
}

func errCrowded(member string, borrowers []string) error {
	return ConflictError(fmt.Sprintf("%s cannot join a pool while it is in use by the deployments %s", member, diag.Join(borrowers, "and")))
}

// checkSupply refuses a supply that is less than what has been lent of it.
func (s *Store) checkSupply(ctx context.Context, c conn, supply plan.Supply) error {
	names, err := borrowers(ctx, c, supply.Instance)
	if err != nil || len(names) == 0 {
		return err
	} else if supply.Pool && len(names) > 1 {
		return errCrowded(supply.Node, names)
	}
	lent, _, err := s.taken(ctx, c, supply.Instance, "")
	if place, exceeds := lent.Exceeds(supply.Room, nil); err == nil && exceeds {
		return ConflictError(fmt.Sprintf("the capability %q of %s would have less %s left than it has lent to the deployment %s",
			place.Capability, supply.Node, place.Property, diag.Join(names, "and")))
	}
	return err
}

// CheckLent refuses an order that takes away what other deployments have borrowed.
func (s *Store) CheckLent(ctx context.Context, o Order) error {
	lent, err := collect(ctx, s.read, oneColumn, `SELECT l.member FROM loans l JOIN inventory i ON i.id = l.member WHERE i.deployment_id = $1 LIMIT 1`, o.Deployment)
	if err != nil || len(lent) == 0 {
		return err
	}
	for _, instance := range o.Removes {
		if err := checkUnlent(ctx, s.read, instance); err != nil {
			return err
		}
	}
	for _, supply := range o.Supplies {
		if err := s.checkSupply(ctx, s.read, supply); err != nil {
			return err
		}
	}
	return nil
}

// Withdraw keeps a node that is about to go from being borrowed, unless it is in use.
func (s *Store) Withdraw(ctx context.Context, instance string) error {
	return s.rewrite(ctx, func(tx conn) error { return withdraw(ctx, tx, instance) })
}

func withdraw(ctx context.Context, tx conn, member string) error {
	if err := checkUnlent(ctx, tx, member); err != nil {
		return err
	}
	return tx.exec(ctx, `UPDATE inventory SET withdrawn = TRUE WHERE id = $1`, member)
}
