package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"libretto/server/internal/wire"
	"libretto/server/pgtest"
)

func TestTheWriteAheadLogShrinksAgain(t *testing.T) {
	pgtest.OnlySQLite(t)
	s := openAt(t, t.TempDir())
	s.writer.SetMaxIdleConns(0) // as after a cancelled request, the connection is a new one
	s.writer.SetMaxIdleConns(1)
	must(t, s.Ping(t.Context()))
	must(t, s.SaveEnvironment(t.Context(), "large", nil, make([]byte, 24<<20)))
	must(t, s.SaveEnvironment(t.Context(), "small", nil, []byte("small")))
	info, err := os.Stat(filepath.Join(s.dir, databaseFile+"-wal"))
	if must(t, err); info.Size() > 20<<20 {
		t.Errorf("it keeps %d bytes", info.Size())
	}
}

func TestWaitingTooLongForAnotherWriterIsAnOutage(t *testing.T) {
	dir, ctx := t.TempDir(), t.Context()
	slow, hasty := openAt(t, dir), openAt(t, dir)
	impatience := `PRAGMA busy_timeout = 1`
	if hasty.shared {
		impatience = `SET lock_timeout = 1`
	}
	must(t, hasty.conn(hasty.writer).exec(ctx, impatience))
	err := slow.write(ctx, func(conn) error { return hasty.SaveEnvironment(ctx, "late", nil, []byte("late")) })
	if !errors.Is(err, ErrUnavailable) {
		t.Errorf("got %v", err)
	}
}

func TestALongSearchFindsNothing(t *testing.T) {
	s := openAt(t, t.TempDir())
	must(t, s.Record(t.Context(), wire.AuditEntry{Summary: "something"}))
	if log, err := s.AuditLog(t.Context(), strings.Repeat("_", 30_000), Page{Limit: 1}); err != nil || len(log.Items) > 0 {
		t.Errorf("got %v, %v", log.Items, err)
	}
}

// After an outage every presence has expired, and the servers have yet to renew theirs.
func TestAProcessThatStartsAsAnOutageEndsDismissesNobody(t *testing.T) {
	pgtest.OnlyPostgres(t)
	s, ctx := openAt(t, t.TempDir()), t.Context()
	survivor := appear(t, s, "survivor", time.Hour)
	lease, err := survivor.Lease(ctx, MainTeam, "shop")
	must(t, err)
	must(t, s.conn(s.writer).exec(ctx, `UPDATE servers SET expires = 0`))

	newcomer := appear(t, s, "newcomer", time.Hour)
	must(t, newcomer.tidy(ctx))
	brief, cancel := context.WithTimeout(ctx, 200*time.Millisecond)
	defer cancel()
	if taken, _ := newcomer.Lease(brief, MainTeam, "shop"); taken != nil {
		t.Error("the lease was taken away")
	}
	must(t, errors.Join(survivor.renew(ctx), lease.Check()))
}

func TestACommandTakesTheLeaseOfOneThatWasKilled(t *testing.T) {
	pgtest.OnlyPostgres(t)
	s, ctx := openAt(t, t.TempDir()), t.Context()
	_, err := appear(t, s, "killed", time.Hour).Lease(ctx, MainTeam, "shop")
	must(t, errors.Join(err, s.conn(s.writer).exec(ctx, `UPDATE servers SET expires = 0`)))
	if taken, err := appear(t, s, "next", 2*time.Second).Lease(ctx, MainTeam, "shop"); taken == nil {
		t.Errorf("it got no lease: %v", err)
	}
}

func TestAFollowerIsToldOfProgress(t *testing.T) {
	s := openAt(t, t.TempDir())
	run := startRun(t.Context(), t, s, Start{})
	progress, stop := s.Follow(run.ID)
	must(t, errors.Join(s.Journal(t.Context(), run, logged("first")), s.Journal(t.Context(), run, logged("second"))))
	if stop(); len(progress) != 1 || len(s.followers.byRun) != 0 {
		t.Errorf("it was told %d times, and %d runs are still followed", len(progress), len(s.followers.byRun))
	}
}

func TestTheJobsOfAServerThatHasLeftAreDiscarded(t *testing.T) {
	pgtest.OnlyPostgres(t)
	s, ctx := openAt(t, t.TempDir()), t.Context()
	present := appear(t, s, "present", time.Hour)
	present.regained = time.Time{}
	startRun(ctx, t, s, Start{Handed: true})
	for _, server := range []string{present.id, "gone"} {
		must(t, s.conn(s.writer).exec(ctx, `UPDATE river_job SET state = 'running', attempted_by = ARRAY[$1]`, server))
		must(t, present.tidy(ctx))
		if runs, err := s.read.exists(ctx, `SELECT 1 FROM river_job WHERE state = 'running'`); err != nil || runs != (server == present.id) {
			t.Errorf("the job of %s runs: %t, %v", server, runs, err)
		}
	}
}

func TestBothDatabasesRefuseWhatIsNotText(t *testing.T) {
	s := openAt(t, t.TempDir())
	if err := s.SaveEnvironment(t.Context(), "a\x00b", nil, []byte{}); !errors.Is(err, errNotText) {
		t.Errorf("a NUL gave %v", err)
	}
	d := s.NewDraft()
	must(t, d.StartEmpty())
	d.Meta.CreatedBy = "caf\xe9"
	_, err := s.SaveTree(t.Context(), d)
	must(t, errors.Join(err, d.Add("caf\xe9", false, strings.NewReader(""))))
	if _, err := s.SaveTree(t.Context(), d); err == nil || !strings.Contains(err.Error(), `"caf\xe9" is not UTF-8`) {
		t.Errorf("a name in Latin-1 gave %v", err)
	}
}
