package layers_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// webFolders are those of web/src. Each imports only from those before it. The files at the top come last.
var webFolders = strings.Fields(`generated styles api ui project core site accounts fields
	environments inventory order projects studio deployments catalog`)

var relativeImport = regexp.MustCompile(`(?:from |import |import\()'(\.[^']*)'`)

func TestTheWebAppsImportsRunOneWay(t *testing.T) {
	rank := func(file string) int {
		folder, _, isInside := strings.Cut(file, "/")
		if !isInside && !slices.Contains(webFolders, folder) {
			return len(webFolders)
		}
		return slices.Index(webFolders, folder)
	}
	src, imports := os.DirFS("../../web/src"), 0
	err := fs.WalkDir(src, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		} else if rank(file) < 0 {
			t.Errorf("add the folder of web/src/%s to webFolders", file)
		}
		text, err := fs.ReadFile(src, file)
		for _, match := range relativeImport.FindAllSubmatch(text, -1) {
			imports++
			if imported := path.Join(path.Dir(file), string(match[1])); rank(imported) > rank(file) {
				t.Errorf("web/src/%s imports %s, which comes after it", file, imported)
			}
		}
		return err
	})
	if err != nil || imports == 0 {
		t.Fatalf("%d imports were found: %v", imports, err)
	}
}
