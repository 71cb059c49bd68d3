package heat

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"libretto/core/studio"
	"libretto/e2e/harness"
)

func shopArchive(t *testing.T) string {
	archive := filepath.Join(t.TempDir(), "shop.tar.gz")
	must(t, exec.CommandContext(t.Context(), "tar", "-czf", archive, "-C", "testdata", "shop").Run())
	return archive
}

func TestTheStackIsOnTheCanvas(t *testing.T) {
	server := harness.Serve(t)
	tab := harness.Open(t, server.SignIn)
	tab.Find("button", "New project")
	tab.Pick("input[type=file]", shopArchive(t))
	tab.Find(".canvas[data-framed=true]", "")
	tab.Find(".problems[aria-busy=false]", "No problems")
	tab.Find(`[aria-label="uses of db is db_port"]`, "")
	tab.Find(`[aria-label="depends_on of web is subnet"]`, "")
	same(t, "the number of nodes", len(tab.Texts("[data-card]")), 10)
	tab.Screenshot("canvas")

	// The dialog gives it back, with its files.
	tab.Click("header button", "Export")
	tab.Click("dialog label", "OpenStack Heat")
	tab.Screenshot("export")
	data := read(t, tab.Download("dialog button", "Download"))
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	must(t, err)
	var names []string
	for _, f := range archive.File {
		names = append(names, f.Name)
	}
	same(t, "the export", names, []string{"stack.yaml", "files/database.sh", "files/web.sh", "lib/web.yaml"})

	lone, err := filepath.Abs("testdata/shop/stack.yaml")
	must(t, err)
	tab = harness.Open(t, server.SignIn)
	tab.Find("button", "New project")
	tab.Pick("input[type=file]", lone)
	tab.Click(`[data-card="db"]`, "")
	tab.Find(".problems[aria-busy=false]", "warning")
	tab.Screenshot("lone")
}

func TestTheStaticSiteImportsToo(t *testing.T) {
	t.Parallel()
	unpack := func(name string, data []byte) (studio.Unpacked, error) {
		return new(studio.Service).Unpack(studio.Unpacking{Files: []studio.ArchiveFile{{Path: name, Data: data}}})
	}
	for _, path := range []string{shopArchive(t), "testdata/shop/stack.yaml"} {
		project, err := unpack(filepath.Base(path), read(t, path))
		must(t, err)
		if last := project.Files[len(project.Files)-1]; last.Path != project.Entry || !strings.Contains(string(last.Data), "type: OS.Nova.Server") {
			shown, _ := json.Marshal(project) // it is plain data
			t.Errorf("%s gives %s", path, shown)
		}
	}
	doubtful, err := unpack("odd.yaml", []byte("heat_template_version: rocky\nresources:\n  a: { type: OS::Heat::RandomString, properties: { lenght: 8 } }\n"))
	must(t, err)
	if design := string(doubtful.Files[0].Data); !strings.Contains(design, `# - odd.yaml:3: the profile's OS::Heat::RandomString has no property "lenght"`) {
		t.Errorf("the warning is not in:\n%s", design)
	}
	if _, err := unpack("bad.yaml", []byte("heat_template_version: rocky\nresources:\n  a: {}\n")); err == nil || !strings.Contains(err.Error(), `bad.yaml:3: resource "a" needs a type`) {
		t.Errorf("the error is %v", err)
	}
}
