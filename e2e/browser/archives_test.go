package browser

import (
	"context"
	"crypto/rand"
	"io"
	"log"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"libretto/e2e/harness"
)

const shopService = "tosca_definitions_version: tosca_2_0\r\nnode_types: { Box: {} } # kept\r\nservice_template:\r\n  node_templates:\r\n    box: { type: Box }\r\n"

// shopFolder makes a design with an artifact that is too large for the database.
func shopFolder(t *testing.T, dir string) {
	image := make([]byte, 3<<20)
	_, _ = rand.Read(image) // it never fails
	for name, content := range map[string][]byte{"service.yaml": []byte(shopService), "files/données.img": image, "files/run.sh": []byte("echo\n")} {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, content, 0o755); err != nil {
			t.Fatal(err)
		}
	}
}

// shell runs commands in a directory, with the program as $LIBRETTO, and gives their output.
func shell(t *testing.T, dir, script string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "sh", append([]string{"-ec", script, "sh"}, args...)...)
	command.Dir, command.Env = dir, append(os.Environ(), "LIBRETTO="+harness.Binary(t), "GIT_CONFIG_GLOBAL="+os.DevNull)
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return string(out)
}

func (s studio) limitUploads(bytesPerSecond float64) {
	s.t.Helper()
	s.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
			MatchedNetworkConditions: []*network.Conditions{{DownloadThroughput: -1, UploadThroughput: bytesPerSecond}},
		})
		return err
	}))
}

// TestASignedArchiveComesBackWhole imports an archive, and downloads and imports it again in every format.
func TestASignedArchiveComesBackWhole(t *testing.T) {
	dir := t.TempDir()
	shopFolder(t, filepath.Join(dir, "shop"))
	shell(t, dir, `openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=Shop -keyout key.pem -out cert.pem
		"$LIBRETTO" csar sign shop -o shop.tar.gz --key key.pem --certificate cert.pem`)
	original := filepath.Join(dir, "shop.tar.gz")
	s := start(t)

	// A slow upload shows how far it has come, and can be called off.
	s.Find("button", "New project")
	s.limitUploads(50_000)
	s.Pick("input[type=file]", original)
	s.Find(".upload", "kB of 3.")
	s.Screenshot("uploading")
	s.Click(labelled("Cancel the upload of shop.tar.gz"), "")
	s.Find("main", "The upload was cancelled")
	s.limitUploads(-1)

	s.importFile(original)
	for label, ending := range map[string]string{"Tarball (.tar)": ".tar", "Zip (.zip)": ".zip"} {
		s.Click(labelled("Download in another format"), "")
		s.Click("dialog label", label)
		s.Screenshot("formats")
		archive := s.Download("dialog button", "Download")
		if filepath.Base(archive) != "shop"+ending {
			t.Errorf("%s gave %s", label, archive)
		}
		shell(t, dir, `"$LIBRETTO" csar verify "$1" --trust cert.pem`, archive)
		s.Click("a", "Projects")
		s.importFile(archive)
	}
	if read(t, s.Download("button", "Download CSAR")) != read(t, original) {
		t.Error("after three imports, the archive has changed")
	}
}

// TestAnEditGoesBackToGit imports from a repository, edits one line, and exports the download to the work tree.
func TestAnEditGoesBackToGit(t *testing.T) {
	root := t.TempDir()
	work := filepath.Join(root, "designs.git")
	shopFolder(t, filepath.Join(work, "shop"))
	shell(t, work, "git init -q; git add .; git -c user.name=t -c user.email=t@example.com commit -qm t; git tag v1")
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	host := httptest.NewServer(&cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + root, "GIT_HTTP_EXPORT_ALL=1"}})
	defer host.Close()

	s := start(t, "--allow-import-host", host.Listener.Addr().String())
	s.Click("button", "From git")
	s.Fill("[name=url]", host.URL+"/designs.git")
	s.Fill("[name=ref]", "v1")
	s.Fill("[name=path]", "shop")
	s.Screenshot("form")
	s.Click("dialog button", "Import")
	s.ready()
	s.typeAfter("# kept", " well")
	s.awaitSaved("service.yaml", "# kept well")

	changes := shell(t, work, `"$LIBRETTO" csar export "$1" -o shop >/dev/null; git add .; git diff --cached --numstat`, s.Download("button", "Download CSAR"))
	if strings.TrimSpace(changes) != "1\t1\tshop/service.yaml" {
		t.Errorf("the diff is:\n%s", changes)
	}
}

// TestABrokenDownloadResumes puts a proxy before the server, which breaks the first download halfway.
func TestABrokenDownloadResumes(t *testing.T) {
	dir := t.TempDir()
	shopFolder(t, filepath.Join(dir, "shop"))
	shell(t, dir, `"$LIBRETTO" csar pack shop -o shop.tar.gz`)
	server := harness.Serve(t)
	target, err := url.Parse(server.URL)
	if err != nil {
		t.Fatal(err)
	}
	var isResumed atomic.Bool
	forward := httputil.NewSingleHostReverseProxy(target)
	forward.ErrorLog = log.New(t.Output(), "", 0)
	forward.ModifyResponse = func(r *http.Response) error {
		if r.StatusCode == http.StatusPartialContent {
			isResumed.Store(true)
		} else if strings.HasSuffix(r.Request.URL.Path, "/csar") {
			r.Body = struct {
				io.Reader
				io.Closer
			}{io.MultiReader(io.LimitReader(r.Body, r.ContentLength/2), iotest.ErrReader(io.ErrUnexpectedEOF)), r.Body}
		}
		return nil
	}
	proxy := httptest.NewServer(forward)
	defer proxy.Close()

	s := studio{harness.Open(t, strings.Replace(server.SignIn, server.URL, proxy.URL, 1)), t, server}
	original := filepath.Join(dir, "shop.tar.gz")
	s.importFile(original)
	if read(t, s.Download("button", "Download CSAR")) != read(t, original) || !isResumed.Load() {
		t.Error("the download is not whole, or was not resumed")
	}
}
