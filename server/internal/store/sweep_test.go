package store

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"libretto/server/internal/blob"
	"libretto/server/internal/wire"
)

func TestSweepFreesOnlyWhatNothingRefersTo(t *testing.T) {
	dir := t.TempDir()
	s, ctx := openAt(t, dir), t.Context()
	project := emptyProject(t, s)
	owner, err := s.Owner(ctx)
	must(t, err)
	digests := map[string]string{}
	large := func(name string) *strings.Reader {
		content := name + strings.Repeat(" ", maxSmallSize)
		digests[name] = blob.Digest([]byte(content))
		return strings.NewReader(content)
	}
	exec := func(query string, args ...any) {
		must(t, s.write(ctx, func(tx conn) error { return tx.exec(ctx, query, args...) }))
	}
	upload := func(name string) {
		_, err := s.Upload(ctx, project.ID, large(name))
		must(t, err)
	}
	order := func(name string) *Order {
		d := s.NewDraft()
		t.Cleanup(d.Discard)
		must(t, d.Add("image", false, large(name)))
		return &Order{Team: project.Team, Name: name, Draft: d, Sealed: []byte{}}
	}

	upload("saved")
	upload("never saved")
	_, err = s.Save(ctx, owner.User.ID, project, wire.Save{Base: 1, Changes: []wire.FileChange{{Path: "image", Digest: digests["saved"]}}})
	must(t, err)
	exec(`UPDATE project_contents SET granted = 0`)
	upload("just uploaded")
	must(t, s.SavePlan(ctx, order("planned")))
	must(t, s.SavePlan(ctx, order("expired")))
	exec(`UPDATE plans SET created = 0 WHERE name = 'expired'`)
	for _, name := range []string{"deployed", "deleted"} {
		o := order(name)
		must(t, s.SavePlan(ctx, o))
		_, err := s.StartRun(ctx, Start{Order: *o})
		must(t, err)
	}
	exec(`UPDATE deployments SET status = 'deleted' WHERE name = 'deleted'`)
	large("left by a crash")
	must(t, os.WriteFile(filepath.Join(dir, "blobs", "sha256", digests["left by a crash"]), nil, 0o600))

	must(t, s.Sweep(ctx))
	for name, digest := range digests {
		_, err := os.Stat(filepath.Join(dir, "blobs", "sha256", digest))
		if isNeeded := name == "saved" || name == "just uploaded" || name == "planned" || name == "deployed"; isNeeded != (err == nil) {
			t.Errorf("the file that was %s: %v", name, err)
		}
	}
}
