package api

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"libretto/core/check"
	"libretto/core/load"
	"libretto/server/internal/wire"
)

const serviceText = "\ufefftosca_definitions_version: tosca_2_0\r\n# kept as it is\r\n"

var largeText = strings.Repeat("0123456789", 200_000)

// newProject creates an empty project and returns its path in the API.
func (c client) newProject(name string) string {
	return "/api/v1/projects/" + want[wire.Project](c.do("POST", "/api/v1/projects", wire.NewProject{Name: name}), http.StatusCreated).ID
}

func (c client) save(project string, base int64, changes ...wire.FileChange) answer {
	return c.do("POST", project+"/revisions", wire.Save{Base: base, Changes: changes})
}

func (c client) tree(project string) wire.Tree {
	return want[wire.Tree](c.do("GET", project+"/tree", nil), http.StatusOK)
}

func write(path, text string) wire.FileChange { return wire.FileChange{Path: path, Text: &text} }

// tarGzip packs pairs of a name and a content.
func tarGzip(t *testing.T, pairs ...string) []byte {
	var out bytes.Buffer
	compressor := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressor)
	for pair := range slices.Chunk(pairs, 2) {
		must(t, archive.WriteHeader(&tar.Header{Name: pair[0], Size: int64(len(pair[1])), Mode: 0o755}))
		_, err := io.WriteString(archive, pair[1])
		must(t, err)
	}
	must(t, errors.Join(archive.Close(), compressor.Close()))
	return out.Bytes()
}

func TestSavesMakeAHistory(t *testing.T) {
	c := newClient(t)
	project := c.newProject("shop")
	first := c.tree(project)
	c.save(project, 1, write("service.yaml", serviceText), wire.FileChange{Path: "run.sh", Text: new(""), Executable: new(true)}).expect(http.StatusCreated)
	c.save(project, 2, write("run.sh", "true")).expect(http.StatusCreated)
	if same := want[wire.Revision](c.save(project, 3, write("run.sh", "true")), http.StatusCreated); same.Number != 3 {
		t.Errorf("a save of no change gave %+v", same)
	}
	c.save(project, 2, write("service.yaml", "late")).refused(http.StatusConflict, "stale-revision")

	tree := c.tree(project)
	if run, service := tree.Files[0], tree.Files[1]; tree.Revision != 3 || !run.Executable || *run.Text != "true" || *service.Text != serviceText {
		t.Errorf("the tree is %+v", tree)
	}
	if old := c.do("GET", project+"/file?path=service.yaml&revision=1", nil).expect(http.StatusOK); string(old.body) != *first.Files[0].Text {
		t.Errorf("revision 1 has become %q", old.body)
	}
	c.do("GET", project+"/tree?revision=4", nil).refused(http.StatusNotFound, "revision 4")

	page := want[wire.RevisionList](c.do("GET", project+"/revisions?limit=2", nil), http.StatusOK)
	last := want[wire.RevisionList](c.do("GET", project+"/revisions?limit=2&after="+page.Next, nil), http.StatusOK)
	if len(page.Items) != 2 || page.Items[0].Number != 3 || len(last.Items) != 1 || last.Items[0].Author != "admin" || last.Next != "" {
		t.Errorf("the history is %+v, then %+v", page, last)
	}
}

func TestRefusedSavesChangeNothing(t *testing.T) {
	c := newClient(t)
	project := c.newProject("shop")
	before := c.tree(project)
	for text, change := range map[string]wire.FileChange{
		"leaves its root":   write("a/../../b", ""),
		"absolute":          write("/b", ""),
		"empty part":        write("", ""),
		"reserved":          write("TOSCA.meta", ""),
		"a file and a fold": write("service.yaml/b", ""),
		"twice":             write("good", ""),
		"exactly one":       {Path: "b"},
		"not been uploaded": {Path: "b", Digest: "../../libretto.db"},
		"Entry-Definitions": {Path: "service.yaml", Delete: true},
	} {
		c.save(project, 1, write("good", largeText), change).refused(http.StatusBadRequest, text)
	}
	if after := c.tree(project); !reflect.DeepEqual(after, before) {
		t.Errorf("the tree has become %+v", after)
	}
	c.expectNoBlobs()
}

func (c client) expectNoBlobs() {
	if blobs, err := filepath.Glob(filepath.Join(c.data, "blobs", "*", "*")); err != nil || len(blobs) > 0 {
		c.t.Errorf("left behind: %v, %v", blobs, err)
	}
}

func TestUploads(t *testing.T) {
	c := newClient(t)
	project := c.newProject("shop")
	upload := want[wire.Upload](c.do("POST", project+"/uploads", []byte(largeText)), http.StatusCreated)
	profile := want[wire.Tree](c.do("POST", project+"/archives", tarGzip(t, "profile.yaml", serviceText)), http.StatusCreated)
	c.save(project, 1, wire.FileChange{Path: "page.html", Digest: upload.Digest},
		wire.FileChange{Path: "profiles/" + profile.Entry, Digest: profile.Files[0].Digest}).expect(http.StatusCreated)
	if files := c.tree(project).Files; files[0].Text != nil || files[0].Size != int64(len(largeText)) || *files[1].Text != serviceText {
		t.Errorf("the files are %+v", files)
	}
	part := c.with("Range", "bytes=1000001-1000003").do("GET", project+"/file?path=page.html", nil).expect(http.StatusPartialContent)
	if string(part.body) != "123" || part.header.Get("Content-Type") != binaryType || !strings.HasPrefix(part.header.Get("Content-Disposition"), "attachment") {
		t.Errorf("got %q with %v", part.body, part.header)
	}
}

func TestTeamsSeeOnlyTheirOwn(t *testing.T) {
	owner := newClient(t)
	project := owner.newProject("secret")
	upload := want[wire.Upload](owner.do("POST", project+"/uploads", []byte("secret")), http.StatusCreated)

	stranger := owner.stranger()
	for _, r := range owner.server.routes() {
		if rest, isOfProject := strings.CutPrefix(r.path, "/projects/{id}"); isOfProject {
			if rest == "/file" {
				rest += "?path=service.yaml"
			}
			stranger.do(r.method, project+rest, []byte("{}")).refused(http.StatusNotFound, "project")
		}
	}
	if list := want[wire.ProjectList](stranger.do("GET", "/api/v1/projects", nil), http.StatusOK); len(list.Items) > 0 {
		t.Errorf("a stranger sees %+v", list)
	}
	stranger.do("POST", "/api/v1/projects", wire.NewProject{Name: "p", Team: "main"}).refused(http.StatusForbidden, "team")
	stranger.save(stranger.newProject("mine"), 1, wire.FileChange{Path: "a", Digest: upload.Digest}).refused(http.StatusBadRequest, "not been uploaded")
}

func TestListRenameAndDelete(t *testing.T) {
	c := newClient(t)
	var projects []string
	for i := range 6 {
		projects = append(projects, c.newProject(fmt.Sprint(i)))
	}
	c.do("PATCH", projects[0], wire.RenameProject{Name: " new "}).expect(http.StatusOK)
	c.do("DELETE", projects[1], nil).expect(http.StatusNoContent)
	c.do("GET", projects[1], nil).refused(http.StatusNotFound, "not-found")

	var names []string
	for after, more := "", true; more; more = after != "" {
		page := want[wire.ProjectList](c.do("GET", "/api/v1/projects?limit=2&after="+after, nil), http.StatusOK)
		for _, p := range page.Items {
			names = append(names, p.Name)
		}
		after = page.Next
	}
	if slices.Sort(names); strings.Join(names, " ") != "2 3 4 5 new" {
		t.Errorf("got %q", names)
	}
}

func (c client) importProject(filename string, content []byte) (string, wire.Project) {
	project := want[wire.Project](c.do("POST", "/api/v1/projects/import?filename="+filename, content), http.StatusCreated)
	return "/api/v1/projects/" + project.ID, project
}

func TestDownloadImportsAgainUnchanged(t *testing.T) {
	c := newClient(t)
	path, project := c.importProject("données.v2.tar.gz", tarGzip(t,
		"vnf/Files/image", largeText, "vnf/Definitions/main.yaml", serviceText, "vnf/Definitions/b c.yaml", "", "vnf/raw", "\xff\x00",
		"vnf/TOSCA-Metadata/TOSCA.meta", "CSAR-Version: 1.1\nEntry-Definitions: Definitions/main.yaml\nOther-Definitions: \"Definitions/b c.yaml\"\nETSI-Entry-Tests: Files\n"))
	tree := c.tree(path)
	if project.Name != "données.v2" || tree.Entry != "Definitions/main.yaml" || len(tree.Others) != 1 || len(tree.Files) != 4 {
		t.Fatalf("imported %+v as %+v", project, tree)
	}
	for _, format := range []string{"tar.gz", "tar", "zip"} {
		download := c.do("GET", path+"/csar?format="+format, nil).expect(http.StatusOK)
		again, _ := c.importProject("any", download.body)
		if !reflect.DeepEqual(c.tree(again), tree) || !bytes.Equal(c.do("GET", again+"/csar?format="+format, nil).body, download.body) {
			t.Errorf("a %s comes back changed", format)
		}
		if format == "tar" && !bytes.Contains(download.body, []byte("ETSI-Entry-Tests: Files\n")) {
			t.Error("a custom key of the metadata is lost")
		}
	}
}

func TestImportOfALoneFile(t *testing.T) {
	c := newClient(t)
	for filename, entry := range map[string]string{"shop.yml": "shop.yml", "../up.yaml": "up.yaml", "": "service.yaml"} {
		path, _ := c.importProject(filename, []byte(serviceText))
		if tree := c.tree(path); tree.Entry != entry || *tree.Files[0].Text != serviceText {
			t.Errorf("%q gave %+v", filename, tree)
		}
	}
}

func TestRefusedImportsLeaveNothing(t *testing.T) {
	c := newClient(t)
	const path = "/api/v1/projects/import?filename=a.yaml"
	whole := tarGzip(t, "image", largeText, "a.yaml", serviceText)
	for text, content := range map[string][]byte{
		"neither":      []byte("hello"),
		"truncated":    whole[:len(whole)-20],
		"../outside":   tarGzip(t, "image", largeText, "a.yaml", serviceText, "../outside", ""),
		"no YAML file": tarGzip(t, "image", largeText),
		"image differ": tarGzip(t, "TOSCA.meta", "Entry-Definitions: a.yaml\n\nName: image\nAlgorithm: SHA-256\nHash: 00\n", "image", largeText, "a.yaml", ""),
	} {
		c.do("POST", path, content).refused(http.StatusBadRequest, text)
	}
	c.do("POST", path, tarGzip(t, "a.yaml", serviceText, "b", largeText, "c", strings.Repeat(largeText, 4))).refused(http.StatusRequestEntityTooLarge, "expands")
	if list := want[wire.ProjectList](c.do("GET", "/api/v1/projects", nil), http.StatusOK); len(list.Items) > 0 {
		t.Errorf("there are projects: %+v", list)
	}
	c.expectNoBlobs()
}

func TestAnEmptyProjectIsValid(t *testing.T) {
	c := newClient(t)
	tree := c.tree(c.newProject("empty"))
	program := load.Load(load.Memory{tree.Entry: []byte(*tree.Files[0].Text)}, load.Options{Entry: tree.Entry})
	if list := check.Check(program, check.Options{}).Diagnostics; list.HasErrors() {
		t.Errorf("%+v", list.Reports())
	}
}

func TestEveryExampleBecomesAProject(t *testing.T) {
	c := newClient(t)
	list := want[wire.ExampleList](c.do("GET", "/api/v1/examples", nil), http.StatusOK)
	if len(list.Items) == 0 {
		t.Fatal("there is no example")
	}
	for _, example := range list.Items {
		project := want[wire.Project](c.do("POST", "/api/v1/projects", wire.NewProject{Name: example.Title, Example: example.Name}), http.StatusCreated)
		if tree := c.tree("/api/v1/projects/" + project.ID); example.Description == "" || len(tree.Files) == 0 {
			t.Errorf("%+v gave %+v", example, tree)
		}
	}
}
