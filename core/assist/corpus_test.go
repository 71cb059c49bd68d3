//go:build corpus

package assist_test

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"libretto/core/assist"
	"libretto/core/csar"
	"libretto/core/load"
)

// Renaming and moving verify their own results, so a use that the index misses shows as a refusal.
func TestRenameInTheCorpus(t *testing.T) {
	files := load.Memory{}
	tree := os.DirFS(filepath.Clean(os.Getenv("LIBRETTO_CORPUS")))
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			if files[name] = nil; csar.IsDefinition(name) {
				files[name], err = fs.ReadFile(tree, name)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	tried, refused := 0, 0
	for _, file := range slices.Sorted(maps.Keys(files)) {
		if !strings.Contains(string(files[file]), "node_templates") {
			continue
		}
		w := &assist.Workspace{Source: builtinOnly{files}, Main: load.Options{Entry: file}, Files: func() []string { return []string{file} }}
		if w.Diagnostics(file).HasErrors() {
			continue
		}
		if _, err := w.Move(file, "else/where/"+path.Base(file)); err != nil {
			t.Error(err)
		}
		kinds := map[assist.Kind]int{}
		for _, symbol := range w.Outline(file) {
			if kinds[symbol.Kind]++; kinds[symbol.Kind] > 3 {
				continue
			}
			tried++
			if _, err := w.Rename(symbol, "another_name", func(string) bool { return true }); err != nil {
				refused++
				t.Logf("%s: %v", path.Base(file), err)
			}
		}
	}
	t.Logf("%d of %d renamings were refused", refused, tried)
	if tried == 0 || refused*50 > tried {
		t.Error("more than 2% were refused")
	}
}

// builtinOnly spares a search of the whole corpus for each profile.
type builtinOnly struct{ load.Memory }

func (builtinOnly) Profile(string) (string, error) { return "", fs.ErrNotExist }
