package store

import (
	"context"
	"slices"

	"libretto/core/plan"
	"libretto/server/internal/wire"
)

// JournalEntry is some progress of a run.
type JournalEntry struct {
	// Records holds sealed records by instance, and Removed the instances that are gone.
	Records map[string][]byte
	Removed []string
	// Offers holds, by instance, what the inventory is to list of those records: nil for nothing.
	Offers map[string]*Offer
	Marks  []plan.Mark
	// Events get their sequence numbers here. One with a step stores that, and an end ends the run.
	Events []wire.RunEvent
	// Report, if set, replaces the run's.
	Report *Report
	// Then, if set, begins as the entry ends its run.
	Then *Start
}

// Journal stores an entry durably, all or nothing. It refuses a run that has ended.
func (s *Store) Journal(ctx context.Context, run Run, entry JournalEntry) error {
	// Progress concerns one deployment, whose row it locks. The end of a run concerns others too.
	write, id := s.writeApart, newID()
	if slices.ContainsFunc(entry.Events, func(e wire.RunEvent) bool { return e.End != nil }) {
		write = s.write
	}
	work := func(tx conn) error {
		if stored, err := isRepeat(ctx, tx, id); stored || err != nil {
			return err
		}
		current, err := tx.change(ctx, `UPDATE deployments SET serial = serial + 1, updated = $3
			WHERE id = $1 AND run_id = $2 AND status IN ('deploying', 'deleting', 'working')`, run.Deployment, run.ID, now())
		if err != nil {
			return err
		}
		if !current {
			return ConflictError("the run has been ended by another process")
		}
		if err := journalRecords(ctx, tx, run, entry); err != nil {
			return err
		}
		if entry.Report != nil {
			if err := tx.exec(ctx, `UPDATE runs SET report = $2 WHERE id = $1`, run.ID, document{entry.Report}); err != nil {
				return err
			}
		}
		if err := journalEvents(ctx, tx, run, entry.Events); err != nil || entry.Then == nil {
			return err
		}
		if err := tx.row(ctx, `SELECT serial FROM deployments WHERE id = $1`, run.Deployment).Scan(&entry.Then.Serial); err != nil {
			return err
		}
		return s.beginRun(ctx, tx, entry.Then, newID())
	}
	defer s.followers.tell(run.ID)
	return Persist(ctx, func() error { return write(ctx, work) })
}

func journalRecords(ctx context.Context, tx conn, run Run, entry JournalEntry) error {
	if err := putMarks(ctx, tx, run.Deployment, entry.Marks); err != nil {
		return err
	}
	if err := putOffers(ctx, tx, run.Deployment, entry.Offers); err != nil {
		return err
	}
	for _, instance := range entry.Removed {
		if err := dropOffer(ctx, tx, instance); err != nil {
			return err
		}
		if err := tx.exec(ctx, `DELETE FROM deployment_records WHERE deployment_id = $1 AND instance = $2`, run.Deployment, instance); err != nil {
			return err
		}
	}
	for instance, sealed := range entry.Records {
		if err := tx.exec(ctx, `INSERT INTO deployment_records (deployment_id, instance, sealed) VALUES ($1, $2, $3)
			ON CONFLICT (deployment_id, instance) DO UPDATE SET sealed = excluded.sealed`, run.Deployment, instance, sealed); err != nil {
			return err
		}
	}
	return nil
}

func journalEvents(ctx context.Context, tx conn, run Run, events []wire.RunEvent) error {
	var seq int64
	err := tx.row(ctx, `SELECT COALESCE(MAX(seq), 0) FROM run_events WHERE run_id = $1`, run.ID).Scan(&seq)
	for i := 0; err == nil && i < len(events); i++ {
		event := &events[i]
		seq++
		event.Seq = seq
		err = tx.exec(ctx, `INSERT INTO run_events (run_id, seq, event) VALUES ($1, $2, $3)`, run.ID, seq, document{event})
		switch {
		case err != nil:
		case event.Step != nil:
			err = putStep(ctx, tx, run.ID, seq, *event.Step)
		case event.End != nil:
			err = endRun(ctx, tx, run, *event.End)
		}
	}
	return err
}

func endRun(ctx context.Context, tx conn, run Run, end wire.RunEnd) (err error) {
	exec := func(query string, args ...any) {
		if err == nil {
			err = tx.exec(ctx, query, args...)
		}
	}
	converged, status := run.Kind.Converges() && end.Status == wire.RunSucceeded, wire.DeploymentFailed
	switch {
	case !run.Kind.Converges():
		status = run.Prior
	case converged && run.Destroy:
		status = wire.DeploymentDeleted
		exec(`UPDATE runs SET sealed = $2 WHERE deployment_id = $1`, run.Deployment, []byte{})
		exec(dropWorkspace, run.Deployment)
		exec(`DELETE FROM notifications WHERE deployment_id = $1`, run.Deployment)
	case converged:
		status = wire.DeploymentReady
	}
	exec(`UPDATE runs SET status = $2, error = $3, finished = $4 WHERE id = $1`, run.ID, end.Status, storable(end.Error), now())
	exec(`UPDATE deployments SET status = $2 WHERE id = $1`, run.Deployment, status)
	exec(`DELETE FROM workflow_marks WHERE deployment_id = $1 AND (NOT lasting OR $2)`, run.Deployment, converged)
	if run.Kind.Converges() || run.Kind == wire.RunCheck {
		exec(`UPDATE deployments SET next_check = check_every + $2 WHERE id = $1`, run.Deployment, now())
	}
	if err == nil && converged {
		err = giveBack(ctx, tx, run.Deployment)
	}
	return err
}
