package store

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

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
	_, err = s.stage(ctx, large("left by a crash"))
	must(t, err)
	blobs, err := s.blobs.List(ctx, s.folder)
	must(t, err)
	for _, b := range blobs {
		must(t, os.Chtimes(filepath.Join(dir, "blobs", b.Name), time.Time{}, time.Now().Add(-abandonedAfter)))
	}
	_, err = s.stage(ctx, large("on its way"))
	must(t, err)

	must(t, s.Sweep(ctx))
	blobs, err = s.blobs.List(ctx, s.folder)
	must(t, err)
	var kept []string
	for _, b := range blobs {
		content, err := s.openBlob(ctx, b.Name)
		must(t, err)
		text, err := io.ReadAll(content)
		must(t, errors.Join(err, content.Close()))
		kept = append(kept, strings.TrimSpace(string(text)))
	}
	if slices.Sort(kept); !slices.Equal(kept, []string{"deployed", "just uploaded", "on its way", "planned", "saved"}) {
		t.Errorf("it kept the files that were %q", kept)
	}
}
