package api

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"libretto/core/csar"
	"libretto/server/internal/fetch"
	"libretto/server/internal/wire"
)

func randomText(size int) string {
	data := make([]byte, size)
	_, _ = rand.Read(data) // it never fails
	return string(data)
}

func TestDownloadsResume(t *testing.T) {
	c := newClient(t)
	path, _ := c.importProject("a.tgz", tarGzip(t, "a.yaml", serviceText, "image", randomText(3<<20)))
	var tag string
	for _, query := range []string{"format=tar.gz", "format=tar", "format=zip", "format=zip&csarVersion=1.1"} {
		address := path + "/csar?" + query
		start := c.with("Range", "bytes=0-1499999").do("GET", address, nil).expect(http.StatusPartialContent)
		tag = start.header.Get("ETag")
		rest := c.with("Range", "bytes=1500000-").with("If-Range", tag).do("GET", address, nil).expect(http.StatusPartialContent)
		whole := c.do("GET", address, nil).expect(http.StatusOK)
		if !bytes.Equal(append(start.body, rest.body...), whole.body) || whole.header.Get("Content-Length") != fmt.Sprint(len(whole.body)) {
			t.Errorf("with %s, the parts or the length are not those of the whole", query)
		}
		if isOld := bytes.Contains(whole.body, []byte(csar.LegacyMetaPath)); isOld != strings.HasSuffix(query, "1.1") {
			t.Errorf("%s has its metadata in the wrong place", query)
		}
	}
	c.with("Range", "bytes=0-1,5-6").do("GET", path+"/csar", nil).expect(http.StatusOK)
	c.with("Range", "bytes=99999999-").do("GET", path+"/csar", nil).expect(http.StatusRequestedRangeNotSatisfiable)

	// The rest of another revision would not fit the start.
	c.save(path, 1, write("b", "")).expect(http.StatusCreated)
	c.with("Range", "bytes=1500000-").with("If-Range", tag).do("GET", path+"/csar?format=zip&csarVersion=1.1", nil).expect(http.StatusOK)
}

// gitHost serves a repository at /shop.git, and to the user "me" at /private/shop.git.
func gitHost(t *testing.T, files map[string]string) *httptest.Server {
	root := t.TempDir()
	dir := filepath.Join(root, "shop.git")
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
	script := exec.CommandContext(t.Context(), "sh", "-ec", "git init -q; git add .; git -c user.name=t -c user.email=t@example.com commit -qm t; git tag v1")
	script.Dir, script.Env = dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	must(t, script.Run())
	git, err := exec.LookPath("git")
	must(t, err)
	backend := &cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + root, "GIT_HTTP_EXPORT_ALL=1"}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		inner, isPrivate := strings.CutPrefix(r.URL.Path, "/private")
		user, password, _ := r.BasicAuth()
		switch to, isMoved := strings.CutPrefix(r.URL.Path, "/moved/"); {
		case isMoved:
			http.Redirect(w, r, "http://"+to+"?"+r.URL.RawQuery, http.StatusFound)
		case isPrivate && user+":"+password != "me:token":
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
		default:
			r.URL.Path = inner
			backend.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server
}

func TestImportFromGit(t *testing.T) {
	stale := "Entry-Definitions: a.yaml\n\nName: a.yaml\nAlgorithm: SHA-256\nHash: 00\n"
	host := gitHost(t, map[string]string{"blog/a.yaml": serviceText, "blog/TOSCA.meta": stale, "large/a.yaml": strings.Repeat("#", 9<<20)})
	var strayed atomic.Bool
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strayed.Store(true) }))
	defer other.Close()
	c := newClient(t, func(config *Config) {
		allow, err := fetch.Hosts([]string{host.Listener.Addr().String()})
		must(t, err)
		config.Fetcher.Allow = allow
	})
	// The server's own account has the password, and no user may borrow it.
	home, temporary := t.TempDir(), t.TempDir()
	must(t, os.WriteFile(filepath.Join(home, ".netrc"), []byte("machine 127.0.0.1 login me password token\n"), 0o600))
	t.Setenv("HOME", home)
	t.Setenv("TMPDIR", temporary)

	const route = "/api/v1/projects/import-git"
	shop, private := host.URL+"/shop.git", host.URL+"/private/shop.git"
	for _, address := range []string{shop, strings.Replace(private, "//", "//me:token@", 1)} {
		project := want[wire.Project](c.do("POST", route, wire.GitImport{URL: address, Ref: "v1", Path: "blog"}), http.StatusCreated)
		if tree := c.tree("/api/v1/projects/" + project.ID); project.Name != "blog" || len(tree.Files) != 1 || *tree.Files[0].Text != serviceText {
			t.Errorf("got %+v with %+v", project, tree)
		}
	}
	for text, request := range map[string]wire.GitImport{
		"could not read Username": {URL: private},
		"302":                     {URL: host.URL + "/moved/" + other.Listener.Addr().String()},
		"plain URL":               {URL: "--upload-pack=x"},
		"not the name":            {URL: shop, Ref: "--upload-pack=x"},
		"leaves its root":         {URL: shop, Path: "../blog"},
		"no folder":               {URL: shop, Path: "--output=x"},
		"remote ref":              {URL: shop, Ref: "absent"},
	} {
		c.do("POST", route, request).refused(http.StatusUnprocessableEntity, text)
	}
	for _, address := range []string{other.URL + "/shop.git", "file://" + home, "ssh://" + host.Listener.Addr().String() + "/shop.git"} {
		c.do("POST", route, wire.GitImport{URL: address}).refused(http.StatusForbidden, "not allowed")
	}
	c.do("POST", route, wire.GitImport{URL: shop, Path: "large"}).refused(http.StatusRequestEntityTooLarge, "expands")
	if left, _ := os.ReadDir(temporary); strayed.Load() || len(left) > 0 {
		t.Errorf("another host was asked (%t), or files were left: %v", strayed.Load(), left)
	}
}

func TestASaveNeedsABaseAndUTF8(t *testing.T) {
	c := newClient(t)
	path := c.newProject("a")
	c.save(path, 0, write("b", "")).refused(http.StatusBadRequest, "needs its base")
	c.do("POST", path+"/revisions", []byte(`{"base": 1, "changes": [{"path": "b", "text": "`+"\xff\xfe"+`"}]}`)).refused(http.StatusBadRequest, "not UTF-8")
}

func TestAnImportWithACommonNameTakesItsTemplates(t *testing.T) {
	c := newClient(t)
	named := []byte("tosca_definitions_version: tosca_2_0\nmetadata: {template_name: Corner shop}\n")
	for filename, name := range map[string]string{"service.yaml": "Corner shop", "": "Corner shop", "shop-v2.yaml": "shop-v2"} {
		if _, project := c.importProject(filename, named); project.Name != name {
			t.Errorf("%q is named %q", filename, project.Name)
		}
	}
}
