package operations_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

// smallDisk mounts a file system that fill fills to the last block.
func smallDisk(t *testing.T) (dir string, fill func() (free func())) {
	dir = t.TempDir()
	if said, err := exec.CommandContext(t.Context(), "mount", "-t", "tmpfs", "-o", "size=96m", "tmpfs", dir).CombinedOutput(); err != nil {
		t.Skipf("this needs the right to mount: %s", said)
	}
	t.Cleanup(func() { must(t, exec.Command("umount", "--lazy", dir).Run()) }) //nolint:noctx // the test's has ended
	return dir, func() func() {
		if os.WriteFile(dir+"/ballast", make([]byte, 96<<20), 0o600) == nil {
			t.Fatal("the disk is not full")
		}
		return func() { must(t, os.Remove(dir+"/ballast")) }
	}
}

func TestAFullDiskLosesNothingThatWasAcknowledged(t *testing.T) {
	t.Parallel()
	disk, fill := smallDisk(t)
	p, hold := place{t: t, data: disk + "/data"}, write(t, t.TempDir(), "hold", "")
	server, u := p.serve()
	project := newProject(u)
	id := launch(u, "d", project, hold)
	harness.Await(t, "the step", func() bool { return harness.Exists(hold + ".reached") })
	free := fill()

	wantFull := func(code int, reply []byte) {
		t.Helper()
		if code != http.StatusInsufficientStorage || !bytes.Contains(reply, []byte("disk is full")) {
			t.Errorf("got %d: %s", code, reply)
		}
	}
	wantFull(u.Send("POST", "projects/"+project+"/uploads", noise(1, 1<<20+1)))
	revision := 2
	for ; ; revision++ { // SQLite may have room left in its own files
		code, reply := u.Send("POST", "projects/"+project+"/revisions", object{"base": revision, "changes": []object{{"path": "n", "text": fmt.Sprint(revision)}}})
		if code != http.StatusCreated {
			wantFull(code, reply)
			break
		}
	}
	archive := download(t, u, "projects/"+project+"/csar")
	must(t, os.Remove(hold))
	p.run(1, "apply other "+source(t)+" --yes --allow exec --input v=1 --input password=x", "no space left on device")
	earlier := write(t, disk, "backup", "")
	p.run(1, "backup -o "+earlier, "no backup was made", "no space left on device")
	file := filepath.Join(t.TempDir(), "backup")
	p.run(0, "backup -o "+file)
	place{t: t, data: disk + "/copy"}.run(1, "restore "+file, "no space left on device")
	if names, _ := filepath.Glob(disk + "/*"); len(names) != 3 {
		t.Errorf("the disk holds %q", names)
	}

	free()
	awaitReady(t, u, id) // with no restart
	fill()
	server.Stop()
	server.Start()
	if !bytes.Equal(download(t, u, "projects/"+project+"/csar"), archive) {
		t.Error("the project has changed")
	}
	free()
	save(u, project, revision, object{"path": "n", "text": "again"})
}

// beginUpload sends the first part of a request that announces more.
func beginUpload(t *testing.T, server *harness.Server, u *harness.User, path, announcement string, part []byte) *net.TCPConn {
	connection, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(server.URL, "http://"))
	must(t, err)
	t.Cleanup(func() { _ = connection.Close() })
	_, err = fmt.Fprintf(connection, "POST /api/v1/%s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n%s\r\n\r\n%s", path, u.Token, announcement, part)
	must(t, err)
	return connection.(*net.TCPConn)
}

func answer(t *testing.T, connection net.Conn) string {
	response, err := http.ReadResponse(bufio.NewReader(connection), nil)
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(t, err)
	return fmt.Sprint(response.StatusCode, " ", string(body))
}

func TestAnUploadThatBreaksOffLeavesNothing(t *testing.T) {
	t.Parallel()
	p, dir := newPlace(t), source(t)
	server, u := p.serve("--client-timeout", "3s")
	project, large := newProject(u), noise(1, 3<<20)
	write(t, dir, "large", string(large))
	p.run(0, "csar pack "+dir+" -o "+p.data+".tar")
	archive, err := os.ReadFile(p.data + ".tar")
	must(t, err)
	blobs := func() int {
		names, _ := filepath.Glob(p.data + "/blobs/*/*")
		return len(names)
	}

	const length = "Content-Length: 9000000"
	uploads := "projects/" + project + "/uploads"
	for _, c := range []struct {
		path, announcement string
		part               []byte
	}{
		{uploads, length, large},
		{uploads, length, large[:10]},
		{uploads, "Transfer-Encoding: chunked", fmt.Appendf(nil, "%x\r\n%s\r\n", len(large), large)},
		{"projects/import?filename=a.tar", length, archive[:2<<20]},
		{"projects/import?filename=a.yaml", length, []byte(design)},
		{"projects/" + project + "/revisions", length, []byte(`{"base": 2, "changes": [{"path": "n", "text": ""}]}`)},
	} {
		connection := beginUpload(t, server, u, c.path, c.announcement, c.part)
		must(t, connection.CloseWrite())
		wantTexts(t, c.path+" "+answer(t, connection), " 400 ", "broke off")
	}
	wantTexts(t, answer(t, beginUpload(t, server, u, uploads, length, large)), "408 ", "none of it was stored")
	wantTexts(t, answer(t, beginUpload(t, server, &harness.User{Token: "wrong"}, uploads, "Content-Length: 9", nil)), "401 ")

	reset := beginUpload(t, server, u, uploads, length, large)
	harness.Await(t, "the upload", func() bool { return blobs() == 1 })
	must(t, reset.SetLinger(0), reset.Close())
	harness.Await(t, "its removal", func() bool { return blobs() == 0 })
	if all := harness.Ask[struct{ Items []struct{ Revision int } }](u, "GET", "projects", nil).Items; len(all) != 1 || all[0].Revision != 2 {
		t.Errorf("the projects are %+v", all)
	}
	server.Terminate(func() {})
	if log := server.Log(); strings.Contains(log, "level=ERROR") {
		t.Errorf("it was taken for a fault of the server's:\n%s", log)
	}
}

func TestAShutdownIsAnnouncedAndLetsAnUploadFinish(t *testing.T) {
	t.Parallel()
	server, u := newPlace(t).serve("--shutdown-delay", "3s", "--shutdown-grace", "2m")
	connection := beginUpload(t, server, u, "projects/"+newProject(u)+"/uploads", "Content-Length: 2", []byte("a"))
	probe := func(path string) int { code, _ := get(t, server.URL+path); return code }
	if probe("/readyz") != http.StatusOK || probe("/healthz") != http.StatusOK {
		t.Error("it is not ready")
	}
	server.Terminate(func() {
		harness.Await(t, "the announcement", func() bool { return probe("/readyz") == http.StatusServiceUnavailable })
		harness.Await(t, "the listener to close", func() bool { return probe("/livez") == 0 })
		_, err := connection.Write([]byte("b"))
		must(t, err)
		wantTexts(t, answer(t, connection), "201 ")
	})
}
