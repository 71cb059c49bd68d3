// Package harness runs the built program and a browser for the tests that look at Libretto from outside.
package harness

import (
	"bufio"
	"bytes"
	"cmp"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
)

// Root is the top of the repository. Each test starts in its package, which lies directly under e2e.
var Root = sync.OnceValue(func() string {
	dir, err := filepath.Abs(filepath.Join("..", ".."))
	if err != nil {
		panic(err)
	}
	return dir
})

// Binary is the program under test: $LIBRETTO_BINARY, or else bin/libretto.
func Binary(t testing.TB) string {
	t.Helper()
	path := cmp.Or(os.Getenv("LIBRETTO_BINARY"), filepath.Join(Root(), "bin", "libretto"))
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%v: run make build", err)
	}
	return path
}

// A Server is libretto serve, on a data directory of its own.
type Server struct {
	Data   string // its data directory
	URL    string // such as http://127.0.0.1:40123
	SignIn string // the address that it printed

	t       testing.TB
	flags   []string
	process *exec.Cmd
	log     bytes.Buffer
}

// Serve starts a server on a free port of the loopback interface, until the end of the test.
func Serve(t testing.TB, flags ...string) *Server {
	t.Helper()
	return ServeAt(t, t.TempDir(), flags...)
}

// ServeAt is Serve on a data directory that the test has prepared.
func ServeAt(t testing.TB, data string, flags ...string) *Server {
	t.Helper()
	s := &Server{Data: data, URL: "http://127.0.0.1:0", t: t, flags: flags}
	t.Cleanup(func() {
		s.Stop()
		if t.Failed() {
			t.Logf("the server's log:\n%s", &s.log)
		}
	})
	s.Start()
	return s
}

var printedAddress = regexp.MustCompile(`http://\S+`)

// Start starts a server that was stopped, at the same address and on the same data.
func (s *Server) Start() {
	s.t.Helper()
	args := []string{"serve", "--listen", strings.TrimPrefix(s.URL, "http://"), "--data", s.Data}
	process := exec.Command(Binary(s.t), append(args, s.flags...)...)
	process.Stderr = &s.log
	stdout, err := process.StdoutPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		s.t.Fatal(err)
	}
	s.process, s.SignIn = process, ""
	for lines := bufio.NewScanner(stdout); s.SignIn == "" && lines.Scan(); {
		s.SignIn = printedAddress.FindString(lines.Text())
	}
	address, err := url.Parse(s.SignIn)
	if err != nil || address.Host == "" {
		s.t.Fatal("the server printed no address")
	}
	s.URL = "http://" + address.Host
}

// Stop kills the server, so that only what it has made durable is left.
func (s *Server) Stop() {
	if s.process != nil {
		_ = s.process.Process.Kill() // it may have ended already
		_ = s.process.Wait()         // reports the kill
		s.process = nil
	}
}
