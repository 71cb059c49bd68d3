//go:build corpus

package studio_test

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"strings"
	"testing"

	"libretto/core/source"
	"libretto/core/studio"
)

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
	var files, values, made, entangled int
	for seed, name := range names {
		text := source.NewFile(name, must[[]byte](t)(fs.ReadFile(corpus, name))).Text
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
			if d.write(text); d.canvas == nil {
				return // it is not valid YAML, so it takes no edits
			}
			values += d.lookAround()
			for range 10 {
				d.edit()
			}
			files, made, entangled = files+1, made+d.made, entangled+d.entangled
		})
	}
	t.Logf("%d files, %d values confirmed, %d edits made, %d refused as entangled", files, values, made, entangled)
	if made == 0 || entangled*50 > made {
		t.Error("too few edits were made")
	}
}
