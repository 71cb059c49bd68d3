package store

import (
	"bytes"
	"context"
	"errors"
	"time"
)

// Retention says how long each kind of history is kept. Zero is for ever.
type Retention struct {
	// Checks are the runs that looked for drift and succeeded.
	Checks time.Duration
	// Logs are the events of runs, whose steps and results stay.
	Logs time.Duration
	// Runs covers deleted deployments too.
	Runs             time.Duration
	Revisions, Audit time.Duration
}

// Pruned counts what Prune has removed.
type Pruned struct{ Runs, Logs, Deployments, Revisions, Audit int }

// Any reports whether anything was removed.
func (p Pruned) Any() bool { return p != Pruned{} }

// pruneBatch bounds the rows of one transaction, as all writers wait for it.
const pruneBatch = 200

// cutoff gives the time before which something is too old.
func cutoff(kept time.Duration) int64 {
	if kept == 0 {
		return 0
	}
	return now() - kept.Milliseconds()
}

// Prune removes the history that is too old and that nothing needs. Sweep then frees its files.
func (s *Store) Prune(ctx context.Context, keep Retention) (p Pruned, err error) {
	var faults [5]error
	p.Deployments, faults[0] = s.pruneDeployments(ctx, cutoff(keep.Runs))
	p.Runs, faults[1] = s.pruneRuns(ctx, cutoff(keep.Runs), cutoff(keep.Checks))
	if keep.Logs > 0 {
		p.Logs, faults[2] = s.pruneLogs(ctx, cutoff(keep.Logs))
	}
	if keep.Revisions > 0 {
		p.Revisions, faults[3] = s.deleteInBatches(ctx, `DELETE FROM revisions WHERE (project_id, number) IN (SELECT r.project_id, r.number
			FROM revisions r JOIN revisions later ON later.project_id = r.project_id AND later.number = r.number + 1
			WHERE later.created < $1 ORDER BY r.project_id, r.number LIMIT $2) RETURNING project_id`, cutoff(keep.Revisions))
	}
	if keep.Audit > 0 {
		p.Audit, faults[4] = s.deleteInBatches(ctx, `DELETE FROM audit WHERE (made, id) IN (SELECT made, id FROM audit WHERE made < $1 LIMIT $2) RETURNING id`, cutoff(keep.Audit)*1000)
	}
	return p, errors.Join(faults[:]...)
}

func (s *Store) deleteInBatches(ctx context.Context, statement string, before int64) (count int, err error) {
	for more := true; more && err == nil; {
		var gone []string
		err = s.write(ctx, func(tx conn) (err error) {
			gone, err = collect(ctx, tx, oneColumn, statement, before, pruneBatch)
			return err
		})
		count, more = count+len(gone), len(gone) == pruneBatch
	}
	return count, err
}

// eachOld gives each id that a query finds to remove, in a transaction of its own, and adds up what that counts.
func (s *Store) eachOld(ctx context.Context, remove func(tx conn, id string) (int, error), query string, args ...any) (count int, err error) {
	ids, err := collect(ctx, s.read, oneColumn, query, args...)
	for i := 0; i < len(ids) && err == nil; i++ {
		for removed := pruneBatch; removed == pruneBatch && err == nil; count += removed {
			err = s.write(ctx, func(tx conn) (err error) {
				removed, err = remove(tx, ids[i])
				return err
			})
		}
	}
	return count, err
}

func (s *Store) pruneDeployments(ctx context.Context, before int64) (int, error) {
	return s.eachOld(ctx, func(tx conn, id string) (int, error) {
		if err := tx.exec(ctx, `DELETE FROM runs WHERE deployment_id = $1`, id); err != nil {
			return 0, err
		}
		return 1, tx.exec(ctx, `DELETE FROM deployments WHERE id = $1`, id)
	}, `SELECT id FROM deployments WHERE status = 'deleted' AND updated < $1`, before)
}

// pruneLogs leaves the log of each deployment's latest run, and of the others the event that ends them.
func (s *Store) pruneLogs(ctx context.Context, before int64) (int, error) {
	return s.eachOld(ctx, func(tx conn, id string) (int, error) {
		return 1, tx.exec(ctx, `DELETE FROM run_events WHERE run_id = $1 AND seq < (SELECT MAX(seq) FROM run_events WHERE run_id = $1)`, id)
	}, `SELECT r.id FROM runs r JOIN deployments d ON d.id = r.deployment_id WHERE r.finished < $1 AND (r.id <> d.run_id OR d.status = 'deleted')
		AND (SELECT MIN(seq) FROM run_events WHERE run_id = r.id) < (SELECT MAX(seq) FROM run_events WHERE run_id = r.id)`, before)
}

// oldRuns finds them in deployments where nothing is running. It spares the latest run, and the latest apply that succeeded.
const oldRuns = ` FROM runs r JOIN deployments d ON d.id = r.deployment_id
	WHERE d.status IN ('ready', 'failed', 'deleted') AND r.id <> d.run_id
	AND (r.finished < $1 OR r.finished < $2 AND r.kind = 'check' AND r.status = 'succeeded')
	AND (r.kind <> 'apply' OR r.status <> 'succeeded' OR EXISTS (
		SELECT 1 FROM runs l WHERE l.deployment_id = d.id AND l.number > r.number AND l.kind = 'apply' AND l.status = 'succeeded'))`

// pruneRuns also spares the runs that a deployment's records name: a node is deleted by the template that made it.
func (s *Store) pruneRuns(ctx context.Context, before, checksBefore int64) (int, error) {
	return s.eachOld(ctx, func(tx conn, deployment string) (removed int, err error) {
		state, err := s.plainState(ctx, tx, deployment)
		if err != nil {
			return 0, err
		}
		ids, err := collect(ctx, tx, oneColumn, `SELECT r.id`+oldRuns+` AND d.id = $3`, before, checksBefore, deployment)
		for i := 0; i < len(ids) && removed < pruneBatch && err == nil; i++ {
			if !bytes.Contains(state, []byte(ids[i])) {
				removed, err = removed+1, tx.exec(ctx, `DELETE FROM runs WHERE id = $1`, ids[i])
			}
		}
		return removed, err
	}, `SELECT DISTINCT d.id`+oldRuns, before, checksBefore)
}

// plainState gives the JSON of all of a deployment's records.
func (s *Store) plainState(ctx context.Context, tx conn, deployment string) ([]byte, error) {
	records, err := collect(ctx, tx, oneBlob, `SELECT sealed FROM deployment_records WHERE deployment_id = $1`, deployment)
	for i := 0; i < len(records) && err == nil; i++ {
		records[i], err = s.box.UnsealBytes(records[i])
	}
	return bytes.Join(records, nil), err
}
