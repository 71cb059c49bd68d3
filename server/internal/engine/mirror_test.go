package engine

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"libretto/server/internal/store"
	"libretto/server/internal/wire"
	"libretto/server/pgtest"
)

// readWorkspace gives the mode and the content of each file, as an engine serves them.
func readWorkspace(t *rapid.T, e *Engine, id string) map[string]string {
	workspace, err := e.Workspace(t.Context(), id)
	if err != nil {
		t.Fatal(err)
	}
	defer workspace.Close()
	files, err := workspace.Files()
	found := map[string]string{}
	for _, f := range files {
		content, _, openErr := workspace.Open(f.Path)
		if openErr != nil {
			t.Fatal(openErr)
		}
		data, readErr := io.ReadAll(content)
		found[f.Path], err = fmt.Sprint(f.Mode, string(data)), errors.Join(err, readErr, content.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestEveryServerHasTheWorkspaceThatTheLastStepLeft(t *testing.T) {
	pgtest.OnlyPostgres(t)
	_ = errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "10"))
	ctx, dir := t.Context(), t.TempDir()
	st, err := store.Open(ctx, store.Config{Dir: dir, Database: pgtest.Database(t, dir)})
	if err != nil {
		t.Fatal(err)
	}
	defer st.Close()
	servers := []*Engine{{Config: Config{Store: st, Dir: t.TempDir(), Log: slog.Default()}}, {Config: Config{Store: st, Dir: t.TempDir(), Log: slog.Default()}}}
	clock := int64(0)

	rapid.Check(t, func(t *rapid.T) {
		must := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		_, err := st.Owner(ctx)
		clock++
		order := store.Order{Team: store.MainTeam, Name: fmt.Sprint("d", clock), Kind: wire.RunApply, Draft: st.NewDraft(), Sealed: []byte{}}
		row, startErr := st.StartRun(ctx, store.Start{Order: order})
		must(errors.Join(err, startErr))
		want := map[string]string{}
		for range 8 {
			e := servers[rapid.IntRange(0, 1).Draw(t, "server")]
			workspace, m, err := e.takeWorkspace(ctx, row.Deployment, rapid.Bool().Draw(t, "pinned"))
			must(err)
			step := touched{any: rapid.Bool().Draw(t, "process")}
			for _, path := range rapid.SliceOfN(rapid.SampledFrom([]string{"a", "B", "a b/é", "a b/c/d"}), 0, 3).Draw(t, "paths") {
				if !step.any {
					step.paths = append(step.paths, path)
				}
				name := filepath.Join(e.WorkspaceDir(row.Deployment), path)
				must(errors.Join(os.RemoveAll(name), os.MkdirAll(filepath.Dir(name), 0o700)))
				if delete(want, path); rapid.Bool().Draw(t, "written") {
					clock++
					text := strings.Repeat(fmt.Sprint(clock%10), rapid.SampledFrom([]int{0, 1, 1, 1<<20 + 1}).Draw(t, "size"))
					mode := rapid.SampledFrom([]fs.FileMode{0o600, 0o755}).Draw(t, "mode")
					must(errors.Join(os.WriteFile(name, []byte(text), mode), os.Chmod(name, mode), os.Chtimes(name, time.Time{}, time.Unix(clock, 0))))
					want[path] = fmt.Sprint(mode, text)
				}
			}
			must(errors.Join(m.save(ctx, step, func(line string) { t.Error(line) }), workspace.Close(), st.Sweep(ctx)))
			for i, e := range servers {
				if got := readWorkspace(t, e, row.Deployment); !maps.Equal(got, want) {
					t.Fatalf("server %d has %.40q, not %.40q", i, got, want)
				}
			}
		}
	})
}
