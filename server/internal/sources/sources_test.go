package sources_test

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"libretto/core/csar"
	"libretto/server/internal/archives"
	"libretto/server/internal/fetch"
	"libretto/server/internal/sources"
	"libretto/server/internal/store"
)

const version = "tosca_definitions_version: tosca_2_0\n"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// writeFiles makes a directory. A content that starts with "-> " is a link's target.
func writeFiles(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, content := range files {
		name = filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			must(t, os.Symlink(target, name))
		} else {
			must(t, os.WriteFile(name, []byte(content), 0o644))
		}
	}
	return dir
}

func open(t *testing.T, name string, opt sources.Options) *sources.Source {
	t.Helper()
	src, err := sources.Open(t.Context(), name, opt)
	must(t, err)
	t.Cleanup(func() { must(t, src.Close()) })
	return src
}

func pack(t *testing.T, dir string, format csar.Format) *bytes.Buffer {
	var out bytes.Buffer
	_, err := archives.Dir{FS: os.DirFS(dir)}.Pack(t.Context(), archives.PackOptions{Format: format, Output: "-", Stdout: &out})
	must(t, err)
	return &out
}

func artifact(t *testing.T, src *sources.Source, location string) string {
	t.Helper()
	content, err := src.Open(location)
	must(t, err)
	data, err := io.ReadAll(content)
	must(t, errors.Join(err, content.Close()))
	return string(data)
}

func TestOnlyALoneFileLeavesItsRoot(t *testing.T) {
	dir := writeFiles(t, map[string]string{
		"outside.yaml": version, "design/service.yaml": version,
		"design/lib/inside.yaml": "-> ../service.yaml", "design/lib/out.yaml": "-> ../../outside.yaml", "design/up": "-> ..",
	})
	lone := open(t, filepath.Join(dir, "design/service.yaml"), sources.Options{})
	directory := open(t, filepath.Join(dir, "design"), sources.Options{})
	archive := open(t, "-", sources.Options{Stdin: pack(t, writeFiles(t, map[string]string{"service.yaml": version}), csar.Tar)})

	for _, location := range []string{"../outside.yaml", "lib/out.yaml", "up/outside.yaml", "file://" + dir + "/outside.yaml"} {
		if _, err := lone.Read(location); err != nil || !lone.Exists(location) {
			t.Errorf("a lone file cannot read %s: %v", location, err)
		}
		for _, confined := range []*sources.Source{directory, archive} {
			_, readErr := confined.Read(location)
			_, openErr := confined.Open(location)
			_, listErr := confined.List(location)
			if readErr == nil || openErr == nil || listErr == nil || confined.Exists(location) {
				t.Errorf("%s is reached: %v, %v, %v", location, readErr, openErr, listErr)
			}
		}
	}
	if paths, err := directory.Files(); err != nil || strings.Join(paths, " ") != "lib/inside.yaml service.yaml" {
		t.Errorf("the directory has %q, %v", paths, err)
	}
}

func TestProfiles(t *testing.T) {
	profile := func(name string) string { return version + "profile: " + name + "\n" }
	first := writeFiles(t, map[string]string{
		"a b/one.yaml": profile("one"), "own.yaml": profile("own"), "broken.yaml": "{[",
		"twice.yaml": profile("twice"), "again/twice.yaml": profile("twice"),
	})
	second := writeFiles(t, map[string]string{"one.yaml": profile("one"), "two.yaml": profile("two")})
	design := writeFiles(t, map[string]string{"service.yaml": version, "lib/own.yaml": profile("own")})
	src := open(t, design, sources.Options{Profiles: []string{first, second}})

	for name, want := range map[string]string{"one": first + "/a b/one.yaml", "two": second + "/two.yaml", "own": design + "/lib/own.yaml"} {
		location, err := src.Profile(name)
		must(t, err)
		if data, err := src.Read(location); err != nil || string(data) != profile(name) || src.Display(location) != want {
			t.Errorf("%s is at %s: %q, %v", name, location, data, err)
		}
	}
	if _, err := src.Profile("twice"); err == nil || !strings.Contains(err.Error(), "again/twice.yaml") {
		t.Errorf("a duplicate gives %v", err)
	}
	if _, err := src.Profile("absent"); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("an absent profile gives %v", err)
	}
	if _, err := src.Read("file://" + first + "/../" + filepath.Base(design) + "/service.yaml"); err == nil {
		t.Error("a file URL leaves the tree of profiles")
	}
}

func TestArtifactsOfAPipedArchive(t *testing.T) {
	image := strings.Repeat("x", 3<<20)
	dir := writeFiles(t, map[string]string{"service.yaml": version, "files/image": image})
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	isClear := func() bool { entries, _ := os.ReadDir(temporary); return len(entries) == 0 }

	if src := open(t, "-", sources.Options{Stdin: pack(t, dir, csar.TarGzip)}); !src.Exists("files/image") || !src.Exists("files") || !isClear() {
		t.Error("reading definitions misses an artifact, or copies one")
	}
	src, err := sources.Open(t.Context(), "-", sources.Options{Stdin: pack(t, dir, csar.Zip), Artifacts: true})
	if must(t, err); artifact(t, src, "files/image") != image {
		t.Error("the artifact differs")
	}
	if must(t, src.Close()); !isClear() {
		t.Error("temporary files are left")
	}
}

// keep stores a source's program and some artifacts, and opens the stored copy.
func keep(t *testing.T, src *sources.Source, artifacts ...string) *sources.Source {
	st, err := store.Open(t.Context(), store.Config{Dir: t.TempDir()})
	must(t, err)
	t.Cleanup(func() { must(t, st.Close()) })
	draft := st.NewDraft()
	defer draft.Discard()
	must(t, src.Keep(draft, artifacts))
	tree, err := st.SaveTree(t.Context(), draft)
	must(t, err)
	stored, err := sources.Stored(t.Context(), st, tree, sources.Options{})
	must(t, err)
	return stored
}

// program loads a source, and lists the location and the text of each file.
func program(t *testing.T, src *sources.Source) string {
	t.Helper()
	p := src.Load()
	if p.Diagnostics.HasErrors() {
		t.Fatalf("%+v", p.Diagnostics.Reports())
	}
	var listing strings.Builder
	for _, unit := range p.Units {
		listing.WriteString(unit.Location + "\n" + unit.File.Source.Text)
	}
	return listing.String()
}

func TestAKeptCopyNeedsNoDiskAndNoNetwork(t *testing.T) {
	origin := httptest.NewServer(http.FileServer(http.Dir(writeFiles(t, map[string]string{
		"remote.yaml": version + "imports: [ near.yaml ]\n", "near.yaml": version,
	}))))
	dir := writeFiles(t, map[string]string{
		"design/service.yaml": version + "imports: [ ../up.yaml, { profile: p }, " + origin.URL + "/remote.yaml ]\n",
		"design/scripts/a.sh": "a", "design/unused": "", "up.yaml": version, "shared/b.sh": "b",
		"profiles/p/profile.yaml": version + "profile: p\nimports: [ types.yaml ]\n", "profiles/p/types.yaml": version, "profiles/p/bin/c.sh": "c",
	})
	must(t, os.Chmod(filepath.Join(dir, "design/scripts/a.sh"), 0o755))
	opt := sources.Options{Profiles: []string{filepath.Join(dir, "profiles")}, Fetcher: &fetch.Fetcher{Allow: fetch.AnyHost}}
	local, remote := open(t, filepath.Join(dir, "design/service.yaml"), opt), open(t, origin.URL+"/remote.yaml", opt)
	wantLocal, wantRemote := program(t, local), program(t, remote)
	bin := "file://" + dir + "/profiles/p/bin"
	keptLocal, keptRemote := keep(t, local, "scripts", "../shared", bin), keep(t, remote)
	origin.Close()
	must(t, os.RemoveAll(dir))

	if program(t, keptLocal) != wantLocal || program(t, keptRemote) != wantRemote {
		t.Error("a kept copy gives another program")
	}
	again := keep(t, keptLocal, "scripts", "../shared", bin)
	if program(t, again) != wantLocal {
		t.Error("a copy of a copy gives another program")
	}
	if got := artifact(t, again, "scripts/a.sh") + artifact(t, again, "../shared/b.sh") + artifact(t, again, bin+"/c.sh"); got != "abc" {
		t.Errorf("the artifacts are %q", got)
	}
	if files, err := again.List("scripts"); err != nil || !files[0].Executable || again.Exists("unused") {
		t.Errorf("the scripts are %+v, %v", files, err)
	}
}
