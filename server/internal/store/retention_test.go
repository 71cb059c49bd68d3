package store

import (
	"errors"
	"slices"
	"testing"
	"time"

	"libretto/server/internal/wire"
)

// pastRun stores a run that has ended. If it makes a node, that node's record names it.
func pastRun(t *testing.T, s *Store, name string, kind wire.RunKind, status wire.RunStatus, makes bool) Run {
	order := Order{Team: MainTeam, Name: name, Kind: kind, Destroy: kind == wire.RunDestroy, Draft: s.NewDraft(), Sealed: []byte{}}
	_ = s.read.row(t.Context(), `SELECT id, serial FROM deployments WHERE name = $1`, name).Scan(&order.Deployment, &order.Serial) // none at first
	must(t, order.Draft.StartEmpty())
	run, err := s.StartRun(t.Context(), Start{Order: order})
	must(t, err)
	entry := JournalEntry{Events: []wire.RunEvent{{}, {End: &wire.RunEnd{Status: status}}}}
	if makes {
		entry.Records = map[string][]byte{"node": s.box.SealBytes([]byte(`{"origin":{"design":"` + run.ID + `"}}`))}
	}
	must(t, s.Journal(t.Context(), run, entry))
	return run
}

func TestPruningSparesWhatIsRecentOrNeeded(t *testing.T) {
	s, ctx := openAt(t, t.TempDir()), t.Context()
	project := emptyProject(t, s)
	first := pastRun(t, s, "d", wire.RunApply, wire.RunSucceeded, true)
	pastRun(t, s, "d", wire.RunApply, wire.RunSucceeded, false)
	pastRun(t, s, "d", wire.RunCheck, wire.RunSucceeded, false)
	pastRun(t, s, "d", wire.RunCheck, wire.RunFailed, false)
	pastRun(t, s, "d", wire.RunApply, wire.RunSucceeded, false)
	last := pastRun(t, s, "d", wire.RunCheck, wire.RunSucceeded, false)
	pastRun(t, s, "gone", wire.RunApply, wire.RunSucceeded, false)
	gone := pastRun(t, s, "gone", wire.RunDestroy, wire.RunSucceeded, false)
	for range pruneBatch + 1 {
		must(t, s.Record(ctx, wire.AuditEntry{}))
	}
	owner, _ := s.Owner(ctx)
	_, err := s.Save(ctx, owner.User.ID, project, wire.Save{Base: 1, Changes: []wire.FileChange{{Path: "n", Text: new("")}}})
	must(t, err)

	prune := func(keep Retention, want Pruned, runs ...int64) {
		t.Helper()
		got, err := s.Prune(ctx, keep)
		numbers, _ := collect(ctx, s.read, func(n *int64) []any { return []any{n} }, `SELECT number FROM runs WHERE deployment_id = $1 ORDER BY number`, first.Deployment)
		if must(t, errors.Join(err, s.Sweep(ctx))); got != want || !slices.Equal(numbers, runs) {
			t.Fatalf("%+v removed %+v, and left the runs %v", keep, got, numbers)
		}
	}
	const brief = time.Millisecond
	time.Sleep(3 * brief)
	prune(Retention{}, Pruned{}, 1, 2, 3, 4, 5, 6)
	prune(Retention{day, day, day, day, day}, Pruned{}, 1, 2, 3, 4, 5, 6)
	prune(Retention{Checks: brief}, Pruned{Runs: 1}, 1, 2, 4, 5, 6)
	prune(Retention{Logs: brief}, Pruned{Logs: 6}, 1, 2, 4, 5, 6)
	prune(Retention{brief, brief, brief, brief, brief}, Pruned{Runs: 2, Deployments: 1, Revisions: 1, Audit: pruneBatch + 1}, 1, 5, 6)

	old, _ := s.Events(ctx, first.ID, 0, 10)
	if latest, _ := s.Events(ctx, last.ID, 0, 10); len(latest) != 2 || len(old) != 1 || old[0].End == nil {
		t.Errorf("the events are %+v and %+v", old, latest)
	}
	if _, err := s.Deployment(ctx, gone.Deployment); !errors.Is(err, ErrNotFound) {
		t.Errorf("the deleted deployment: %v", err)
	}
	_, err = s.ProjectTree(ctx, project.ID, 2)
	must(t, err)
}

func TestNoNotificationWaitsForADeletedDeployment(t *testing.T) {
	s := openAt(t, t.TempDir())
	run := startRun(t.Context(), t, s, Start{})
	run.Destroy = true
	must(t, s.Journal(t.Context(), run, JournalEntry{Events: []wire.RunEvent{{End: &wire.RunEnd{Status: wire.RunSucceeded}}}}))
	if err := s.Enqueue(t.Context(), run.Deployment, Notification{Sealed: []byte{}}); !errors.As(err, new(ConflictError)) {
		t.Errorf("got %v", err)
	}
}
