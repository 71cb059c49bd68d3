package store

import (
	"context"
	"database/sql"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"

	"libretto/server/internal/blob"
)

// maxJobs bounds the runs that a server has at once from each of its two queues: everyone's, and its own.
const maxJobs = 256

// A job has a server attend to a deployment. It is only the means of handing that over: the work is in the
// store's own tables and is done under a lease, so a job too many does nothing, and Requeue replaces a lost one.
type job struct {
	Deployment string `json:"deployment"`
	// Cause is for those who read River's table: "run ID", "notification", "cancellation" or "due".
	Cause string `json:"cause"`
}

func (job) Kind() string { return "attend" }

// queueOf names a server's own queue, or for none the common one. River allows few characters.
func queueOf(server string) string {
	if server == "" {
		return river.QueueDefault
	}
	return "server-" + blob.Digest([]byte(server))[:32]
}

// dispatch adds a job for a server, or for any, as part of a transaction. SQLite has no jobs.
func (s *Store) dispatch(ctx context.Context, tx conn, server string, j job) error {
	if !s.shared {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, queryPatience)
	defer cancel()
	_, err := s.jobs.InsertTx(ctx, tx.db.(*sql.Tx), j, &river.InsertOpts{Queue: queueOf(server), MaxAttempts: 1})
	return tx.explain(err)
}

// Requeue adds a job for each deployment whose work nobody is doing or is about to: the run of a server that
// has stopped, a notification that came while the deployment was busy, or a check that has fallen due.
func (s *Store) Requeue(ctx context.Context) error {
	return s.writeApart(ctx, func(tx conn) error {
		var isFirst bool
		if err := tx.row(ctx, tryToRequeue).Scan(&isFirst); err != nil || !isFirst {
			return err
		}
		type due struct{ id, server string }
		list, err := collect(ctx, tx, func(d *due) []any { return []any{&d.id, &d.server} }, `SELECT d.id, d.server FROM deployments d
			WHERE `+hasWork+` AND NOT EXISTS (SELECT 1 FROM leases l WHERE l.team_id = d.team_id AND l.name = d.name)`, now())
		if err != nil || len(list) == 0 {
			return err
		}
		queued, err := collect(ctx, tx, oneColumn, `SELECT queue || ' ' || (args ->> 'deployment') FROM river_job WHERE state = 'available'`)
		isQueued := map[string]bool{}
		for _, key := range queued {
			isQueued[key] = true
		}
		for _, d := range list {
			if err == nil && !isQueued[queueOf(d.server)+" "+d.id] {
				err = s.dispatch(ctx, tx, d.server, job{d.id, "due"})
			}
		}
		return err
	})
}

// Work has this process take jobs, until stop is called. That waits for attend to return.
func (p *Presence) Work(ctx context.Context, attend func(deploymentID string) error) (stop func(), err error) {
	ctx = context.WithoutCancel(ctx)
	listener, err := pgxpool.NewWithConfig(ctx, p.store.postgres)
	if err != nil {
		return nil, err
	}
	db, workers := p.store.pool(2), river.NewWorkers()
	release := func() { listener.Close(); _ = db.Close() }
	river.AddWorker(workers, river.WorkFunc(func(_ context.Context, j *river.Job[job]) error { return attend(j.Args.Deployment) }))
	config := jobConfig(p.log)
	config.ID, config.Workers = p.id, workers
	config.Queues = map[string]river.QueueConfig{queueOf(""): {MaxWorkers: maxJobs}, queueOf(p.name): {MaxWorkers: maxJobs}}
	client, err := river.NewClient(riverdatabasesql.NewWithPgxListener(db, listener), config)
	if err == nil {
		err = client.Start(ctx)
	}
	if err != nil {
		release()
		return nil, err
	}
	return func() {
		ctx, cancel := context.WithTimeout(ctx, stopPatience)
		defer cancel()
		if client.Stop(ctx) == nil { // or else the database is away, and River is still trying to reach it
			release()
		}
	}, nil
}

// stopPatience outlasts the steps that a stopping server lets finish.
const stopPatience = 20 * time.Second

func jobConfig(log *slog.Logger) *river.Config {
	return &river.Config{
		Logger: slog.New(warnings{log.Handler()}), JobTimeout: -1, FetchCooldown: 10 * time.Millisecond, FetchPollInterval: 500 * time.Millisecond,
		CompletedJobRetentionPeriod: time.Hour, DiscardedJobRetentionPeriod: 24 * time.Hour,
	}
}

// warnings leaves River's chatter out of a log.
type warnings struct{ slog.Handler }

func (w warnings) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && w.Handler.Enabled(ctx, level)
}
