package docs

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"libretto/e2e/harness"
)

// A shell is one bash, so that a cd or an export lasts until the end of a page.
type shell struct {
	t       *testing.T
	in      io.Writer
	replies *bufio.Reader
	log     string // the file that takes a command's output
	dir     string // its working directory
}

func startShell(t *testing.T) *shell {
	s := &shell{t: t, dir: t.TempDir(), log: filepath.Join(t.TempDir(), "output")}
	bin := filepath.Join(s.dir, "bin")
	ctx, cancel := context.WithTimeout(t.Context(), 4*time.Minute) // a command may never end
	t.Cleanup(cancel)
	bash := exec.CommandContext(ctx, "bash", "-o", "pipefail")
	bash.Cancel = func() error { return syscall.Kill(-bash.Process.Pid, syscall.SIGKILL) } // with all that it started
	bash.Dir, bash.SysProcAttr = s.dir, &syscall.SysProcAttr{Setpgid: true}
	// Whoever runs the tests may have named their own server or database.
	bash.Env = slices.DeleteFunc(os.Environ(), func(pair string) bool { return strings.HasPrefix(pair, "LIBRETTO_") })
	bash.Env = append(bash.Env, "PATH="+bin+":"+os.Getenv("PATH"), "LIBRETTO_DATA="+t.TempDir())
	in, inErr := bash.StdinPipe()
	out, outErr := bash.StdoutPipe()
	err := errors.Join(inErr, outErr,
		os.CopyFS(filepath.Join(s.dir, "examples"), os.DirFS(filepath.Join(harness.Root(), "examples"))),
		os.Mkdir(bin, 0o755), os.Symlink(harness.Binary(t), filepath.Join(bin, "libretto")))
	if err == nil {
		err = bash.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = bash.Wait() }) // reports the kill
	s.in, s.replies = in, bufio.NewReader(out)
	return s
}

// run returns what a command printed on both streams, and its exit status.
func (s *shell) run(command string) (output string, status int) {
	fmt.Fprintf(s.in, "rm -f %[2]q; { :\n%[1]s\n} >%[2]q 2>&1 </dev/null; echo \"$? $PWD\"\n", command, s.log)
	_, scanErr := fmt.Fscan(s.replies, &status)
	dir, readErr := s.replies.ReadString('\n')
	printed, logErr := os.ReadFile(s.log)
	if err := errors.Join(scanErr, readErr, logErr); err != nil {
		s.t.Fatalf("bash ended at %s: %v", command, err)
	}
	s.dir = strings.TrimSpace(dir)
	return string(printed), status
}

func (s *shell) path(name string) string { return filepath.Join(s.dir, name) }

func (s *shell) write(name, text string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(s.path(name)), 0o755), os.WriteFile(s.path(name), []byte(text), 0o644))
}
