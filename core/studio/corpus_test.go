//go:build corpus

package studio_test

import (
	"encoding/json"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"libretto/core/source"
	"libretto/core/studio"
)

// A record is what web/src/studio/state/replay.test.ts reads.
type record struct {
	Path  string `json:"path"`
	Bytes []byte `json:"bytes"`
	Steps []step `json:"steps"`
}

// replay has the browser's own code open each file, make its edits, undo them and make them again.
func replay(t *testing.T, records []record) {
	file := filepath.Join(t.TempDir(), "records.json")
	if err := os.WriteFile(file, must[[]byte](t)(json.Marshal(records)), 0o600); err != nil {
		t.Fatal(err)
	}
	vitest := exec.Command("npm", "--prefix", "../../web", "test", "--", "replay")
	vitest.Env = append(os.Environ(), "LIBRETTO_RECORDS="+file, "NO_COLOR=1")
	if out, err := vitest.CombinedOutput(); err != nil || !strings.Contains(string(out), "1 passed") {
		t.Errorf("%v: %s", err, out)
	}
}

// Each TOSCA file under LIBRETTO_CORPUS is looked through and edited at random, in a project that has the files it asks for.
func TestPromisesHoldOverTheCorpus(t *testing.T) {
	corpus := os.DirFS(os.Getenv("LIBRETTO_CORPUS"))
	folders := map[string][]studio.FileContent{} // the files of each suite or repository, without their content
	var names []string
	folderOf := func(name string) string { return strings.Join(strings.SplitN(name+"/", "/", 3)[:2], "/") }
	err := fs.WalkDir(corpus, ".", func(name string, entry fs.DirEntry, err error) error {
		if ext := path.Ext(name); err == nil && !entry.IsDir() && (ext == ".yaml" || ext == ".yml") {
			names, folders[folderOf(name)] = append(names, name), append(folders[folderOf(name)], studio.FileContent{Path: name})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	var records []record
	var files, values, made, entangled int
	for seed, name := range names {
		data := must[[]byte](t)(fs.ReadFile(corpus, name))
		text := source.NewFile(name, data).Text
		if !strings.Contains(text, "tosca_definitions_version") {
			continue
		}
		t.Run(name, func(t *testing.T) {
			d := &designer{Service: studio.New(), t: t, path: name, pick: rand.New(rand.NewPCG(1, uint64(seed))).IntN}
			for given := folders[folderOf(name)]; len(given) > 0; {
				wanted := must[studio.Snapshot](t)(d.Update(studio.Update{Entry: name, Files: given})).Wanted
				given = nil
				for _, want := range wanted {
					if data, err := fs.ReadFile(corpus, want); err == nil {
						given = append(given, studio.FileContent{Path: want, Data: data})
					}
				}
			}
			if d.write(text); d.canvas == nil { // it is not valid YAML, so it can only be typed in
				records = append(records, record{name, data, []step{{[]studio.Change{{File: name, Text: "#"}}, "#" + text}}})
				return
			}
			values += d.lookAround()
			for range 10 {
				d.edit()
			}
			records = append(records, record{name, data, append([]step{}, d.steps...)})
			files, made, entangled = files+1, made+d.made, entangled+d.entangled
		})
	}
	replay(t, records)
	t.Logf("%d files undone; %d files, %d values confirmed, %d edits made, %d refused as entangled", len(records), files, values, made, entangled)
	if made == 0 || entangled*50 > made {
		t.Error("too few edits were made")
	}
}
