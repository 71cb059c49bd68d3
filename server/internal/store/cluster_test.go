package store

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"libretto/server/internal/secrets"
	"libretto/server/internal/wire"
	"libretto/server/pgtest"
)

func appear(t *testing.T, s *Store, name string, lifetime time.Duration) *Presence {
	p, err := s.Appear(t.Context(), name, lifetime, slog.New(slog.DiscardHandler))
	must(t, err)
	t.Cleanup(p.Close)
	return p
}

// openLinked opens a store by way of a link that can be broken.
func openLinked(t *testing.T, dir string) (*Store, *pgtest.Link) {
	pgtest.OnlyPostgres(t)
	link := pgtest.NewLink(t, pgtest.Database(t, dir))
	s, err := Open(t.Context(), Config{Dir: dir, Database: link.URL})
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s, link
}

func startRun(ctx context.Context, t *testing.T, s *Store, start Start) Run {
	_, err := s.Owner(ctx)
	must(t, err)
	start.Order = Order{Team: MainTeam, Name: "shop", Kind: wire.RunApply, Draft: s.NewDraft(), Sealed: []byte{}, CheckEvery: 90 * day}
	run, err := s.StartRun(ctx, start)
	must(t, err)
	return run
}

func logged(text string) JournalEntry {
	return JournalEntry{Events: []wire.RunEvent{{Log: &wire.StepLog{Text: text}}}}
}

func wantLog(t *testing.T, s *Store, run Run, want ...string) {
	t.Helper()
	events, err := s.Events(t.Context(), run.ID, 0, 100)
	must(t, err)
	if !slices.EqualFunc(events, want, func(e wire.RunEvent, text string) bool { return e.Log.Text == text }) {
		t.Errorf("the run has %d events, not %q", len(events), want)
	}
}

func TestAServerThatComesBackLateCannotWrite(t *testing.T) {
	dir, ctx := t.TempDir(), t.Context()
	late, link := openLinked(t, dir)
	lease, err := appear(t, late, "late", time.Hour).Lease(ctx, MainTeam, "shop")
	must(t, err)
	run := startRun(lease.Fence(ctx), t, late, Start{})
	must(t, late.Journal(lease.Fence(ctx), run, logged("first")))

	other := openAt(t, dir)
	rival := appear(t, other, "other", time.Hour)
	if taken, err := rival.Lease(ctx, MainTeam, "shop"); taken != nil || err != nil {
		t.Fatalf("a lease was given twice: %v", err)
	}
	mend := link.Cut()
	must(t, other.conn(other.writer).exec(ctx, `UPDATE servers SET expires = 0 WHERE name = 'late'`))
	rival.regained = time.Time{} // it has long been there
	taken, err := rival.Lease(ctx, MainTeam, "shop")
	must(t, err)
	must(t, other.Journal(taken.Fence(ctx), run, logged("second")))
	mend()

	stale := lease.Fence(ctx)
	for what, err := range map[string]error{
		"journal": late.Journal(stale, run, logged("late")), "inventory": late.Withdraw(stale, "node"),
		"workspace": late.SaveWorkspace(stale, run.Deployment, WorkspaceChange{Holder: "late"}),
	} {
		if !errors.Is(err, ErrCutOff) {
			t.Errorf("its write to the %s gave %v", what, err)
		}
	}
	must(t, lease.Close())
	must(t, other.Journal(taken.Fence(ctx), run, logged("third")))
	wantLog(t, other, run, "first", "second", "third")
}

func TestAServerThatIsCutOffStopsByItself(t *testing.T) {
	s, link := openLinked(t, t.TempDir())
	lease, err := appear(t, s, "a", time.Second).Lease(t.Context(), MainTeam, "shop")
	must(t, err)
	defer link.Cut()()
	stopped := make(chan struct{})
	lease.OnDoubt(func() { close(stopped) })
	if <-stopped; !errors.Is(lease.Check(), ErrCutOff) {
		t.Errorf("the check gave %v", lease.Check())
	}
}

func TestAnEntryWhoseAnswerIsLostIsStoredOnce(t *testing.T) {
	s, link := openLinked(t, t.TempDir())
	lease, err := appear(t, s, "a", time.Hour).Lease(t.Context(), MainTeam, "shop")
	must(t, err)
	ctx := lease.Fence(t.Context())
	run := startRun(ctx, t, s, Start{})
	link.LoseCommit()
	must(t, s.Journal(Patient(ctx), run, logged("once")))
	wantLog(t, s, run, "once")

	link.LoseCommit()
	if _, err := s.CreateTeam(t.Context(), "unsure"); !errors.Is(err, ErrUnavailable) {
		t.Errorf("a request gave %v", err)
	}
}

func TestAWriterThatHangsDoesNotHoldUpTheOthersForGood(t *testing.T) {
	t.Parallel() // it waits for the database's time limit
	pgtest.OnlyPostgres(t)
	dir, ctx := t.TempDir(), t.Context()
	hanging, other := openAt(t, dir), openAt(t, dir)
	err := hanging.write(ctx, func(tx conn) error {
		must(t, tx.exec(ctx, `INSERT INTO environments (name, sealed) VALUES ('late', '')`))
		return other.SaveEnvironment(ctx, "prompt", nil, []byte("prompt"))
	})
	if stored, _ := other.Environments(ctx); !errors.Is(err, ErrUnavailable) || fmt.Sprintf("%s", stored) != "[prompt]" {
		t.Errorf("%q are stored, and the late commit gave %v", stored, err)
	}
}

func TestAWriterThatHangsAmidAnAnswerDoesNotEither(t *testing.T) {
	t.Parallel()
	pgtest.OnlyPostgres(t)
	dir, ctx := t.TempDir(), t.Context()
	hanging, other := openAt(t, dir), openAt(t, dir)
	_ = hanging.write(ctx, func(tx conn) error { // the database ends it
		rows, err := tx.db.QueryContext(ctx, `SELECT repeat('x', 100000) FROM generate_series(1, 1000)`)
		must(t, err)
		defer rows.Close()
		must(t, other.SaveEnvironment(ctx, "prompt", nil, []byte("prompt")))
		return rows.Err()
	})
}

func TestAProcessThatHangsAsItStartsDoesNotKeepOthersFromStarting(t *testing.T) {
	t.Parallel()
	pgtest.OnlyPostgres(t)
	dir := t.TempDir()
	hanging := openAt(t, dir).pool(1)
	defer hanging.Close()
	_, err := hanging.ExecContext(t.Context(), startMigrating)
	must(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	other, err := Open(ctx, configAt(t, dir))
	must(t, err)
	must(t, other.Close())
}

func TestARunHasOneJobUntilThatIsLost(t *testing.T) {
	pgtest.OnlyPostgres(t)
	s, ctx := openAt(t, t.TempDir()), t.Context()
	wantJobs := func(want ...string) {
		t.Helper()
		got, err := collect(ctx, s.read, oneColumn, `SELECT queue || ' ' || (args ->> 'cause') FROM river_job WHERE state = 'available' ORDER BY id`)
		if must(t, err); !slices.Equal(got, want) {
			t.Errorf("the jobs are %q, not %q", got, want)
		}
	}
	run := startRun(ctx, t, s, Start{Unattended: true, Handed: true, Server: "a"})
	if _, err := s.StartRun(ctx, Start{Order: Order{Team: MainTeam, Name: "shop"}, Handed: true}); !errors.Is(err, ErrStalePlan) {
		t.Fatalf("a second run gave %v", err)
	}
	must(t, s.Requeue(ctx))
	wantJobs(queueOf("a") + " run " + run.ID)

	must(t, s.Unroute(ctx, "a"))
	must(t, errors.Join(s.conn(s.writer).exec(ctx, `DELETE FROM river_job`), s.Requeue(ctx), s.Requeue(ctx)))
	wantJobs("default due")
}

func TestTheFormatIsNotChangedUnderAServer(t *testing.T) {
	dir := t.TempDir()
	s := openAt(t, dir)
	if s.shared {
		appear(t, s, "old", time.Hour)
	}
	must(t, s.conn(s.writer).exec(t.Context(), `DELETE FROM goose_db_version WHERE version_id = (SELECT MAX(version_id) FROM goose_db_version)`))
	if _, err := Open(t.Context(), configAt(t, dir)); err == nil || !strings.Contains(err.Error(), "stop them all first") {
		t.Errorf("got %v", err)
	}
}

func TestAServerNeedsTheKeyAndTheStorageOfItsDatabase(t *testing.T) {
	pgtest.OnlyPostgres(t)
	first := t.TempDir()
	openAt(t, first)
	config := Config{Dir: t.TempDir(), Database: pgtest.Database(t, first)}
	wantRefusal := func(part string) {
		t.Helper()
		if _, err := Open(t.Context(), config); err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, without %q", err, part)
		}
	}
	wantRefusal("key")
	key, err := os.ReadFile(filepath.Join(first, secrets.KeyFile))
	must(t, errors.Join(err, os.WriteFile(filepath.Join(config.Dir, secrets.KeyFile), key, 0o600)))
	wantRefusal("--storage")
	config.Storage = filepath.Join(first, "blobs")
	second, err := Open(t.Context(), config)
	must(t, err)
	must(t, second.Close())
}

func TestAnErrorShowsNoPassword(t *testing.T) {
	pgtest.OnlyPostgres(t)
	dir := t.TempDir()
	_, address, _ := strings.Cut(pgtest.Database(t, dir), "@")
	for _, database := range []string{"postgres://test:sesame@" + address, "postgres://test:sesame%@" + address, "mysql://test:sesame@" + address} {
		if _, err := Open(t.Context(), Config{Dir: dir, Database: database}); err == nil || strings.Contains(err.Error(), "sesame") {
			t.Errorf("got %v", err)
		}
	}
}

// Each store stands for a process. The limit holds only if each write sees all those before it.
func TestWritersOfSeveralProcessesTakeTurns(t *testing.T) {
	dir := t.TempDir()
	errs := make([]error, 4*maxAttempts)
	stores := []*Store{openAt(t, dir), openAt(t, dir), openAt(t, dir), openAt(t, dir)}
	var group sync.WaitGroup
	for i := range errs {
		group.Go(func() { errs[i] = stores[i%len(stores)].CountAttempt(t.Context(), "name", "address") })
	}
	group.Wait()
	if refused := slices.DeleteFunc(errs, func(err error) bool { return !errors.Is(err, ErrTooManyAttempts) }); len(refused) != 3*maxAttempts {
		t.Errorf("%d attempts were refused", len(refused))
	}
}

func TestTextIsInTheOrderOfItsBytes(t *testing.T) {
	s, names := openAt(t, t.TempDir()), []string{"B", "a b", "a-c", "a_a", "ab", "é"}
	for _, name := range slices.Backward(names) {
		must(t, s.SaveEnvironment(t.Context(), name, nil, []byte(name)))
	}
	got, err := s.Environments(t.Context())
	if must(t, err); fmt.Sprintf("%s", got) != fmt.Sprint(names) {
		t.Errorf("got %s", got)
	}
}

func TestARunEndsWhateverItsErrorHolds(t *testing.T) {
	s := openAt(t, t.TempDir())
	run := startRun(t.Context(), t, s, Start{})
	must(t, s.Journal(t.Context(), run, JournalEntry{Events: []wire.RunEvent{{End: &wire.RunEnd{Status: wire.RunFailed, Error: "a\x00b\xffc"}}}}))
	if run, err := s.Run(t.Context(), run.ID); err != nil || run.Error != "abc" {
		t.Errorf("got %q, %v", run.Error, err)
	}
}
