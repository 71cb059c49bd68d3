package fetch

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
	"unicode"

	"libretto/core/csar"
)

// rawAttributes makes "git archive" give every file as it was committed, whatever the repository asks for.
const rawAttributes = "* -export-ignore -export-subst -text -ident -filter -working-tree-encoding\n"

// OpenRepository fetches one commit with git, and streams its files as a
// tarball with one enclosing folder. The fetch may take maxSize bytes of disk.
func (f *Fetcher) OpenRepository(ctx context.Context, r Repository, maxSize int64) (io.ReadCloser, error) {
	r, user, err := f.vet(r)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "libretto-git-")
	if err != nil {
		return nil, err
	}
	c := &clone{dir: dir, mayPrompt: f.AsUser, env: f.gitEnvironment(dir, r.URL, user)}
	c.ctx, c.stop = context.WithCancelCause(ctx)
	if err := c.start(r, maxSize); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", r.URL, err), c.Close())
	}
	return c, nil
}

// gitEnvironment holds the address and the password, so that neither is an argument.
func (f *Fetcher) gitEnvironment(dir, address string, user *url.Userinfo) []string {
	env := append(os.Environ(), "GIT_DIR="+dir, "GIT_ALLOW_PROTOCOL="+strings.Join(userSchemes, ":"))
	settings := [][2]string{
		{"remote.origin.url", address}, {"fetch.unpackLimit", "1"}, {"gc.auto", "0"}, {"maintenance.auto", "false"},
		{"http.lowSpeedLimit", "1"}, {"http.lowSpeedTime", fmt.Sprint(max(1, int(f.patience().Seconds())))},
	}
	if user != nil {
		password, _ := user.Password()
		settings = append(settings, [2]string{"http.extraHeader", "Authorization: Basic " + base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password))})
	}
	if user != nil || !f.AsUser { // git would take a password anywhere, and cannot hold a redirect to the policy
		settings = append(settings, [2]string{"http.followRedirects", "false"})
	}
	if !f.AsUser { // none of the settings and credentials of the server's own account
		env = append(env, "GIT_ALLOW_PROTOCOL=http:https", "HOME="+dir, "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
			"GIT_CONFIG_PARAMETERS=", "GIT_ASKPASS=", "SSH_ASKPASS=", "GIT_TERMINAL_PROMPT=0")
	}
	for i, setting := range settings {
		env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", i, setting[0]), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", i, setting[1]))
	}
	return append(env, fmt.Sprintf("GIT_CONFIG_COUNT=%d", len(settings)))
}

// clone is a temporary repository, and the output of "git archive" in it.
type clone struct {
	ctx       context.Context
	stop      context.CancelCauseFunc
	dir       string
	env       []string
	mayPrompt bool

	tarball *io.PipeReader
	ended   chan struct{}
}

func (c *clone) start(r Repository, maxSize int64) error {
	if err := c.git(nil, "init", "--quiet", "--bare", "--template="); err != nil {
		return err
	}
	info := filepath.Join(c.dir, "info")
	if err := errors.Join(os.MkdirAll(info, 0o700), os.WriteFile(filepath.Join(info, "attributes"), []byte(rawAttributes), 0o600)); err != nil {
		return err
	}
	fetched := make(chan struct{})
	go c.limitSize(maxSize, fetched)
	err := c.git(nil, "fetch", "--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules", "--", "origin", r.Ref)
	close(fetched)
	if err != nil {
		return err
	}
	folder := "FETCH_HEAD:" + r.Path
	var kind bytes.Buffer
	if err := c.git(&kind, "cat-file", "-t", folder); err != nil || kind.String() != "tree\n" {
		return fmt.Errorf("%s has no folder %q", r.Ref, r.Path)
	}

	var w *io.PipeWriter
	c.tarball, w = io.Pipe()
	c.ended = make(chan struct{})
	go func() {
		defer close(c.ended)
		w.CloseWithError(c.git(w, "archive", "--format=tar", "--prefix=repository/", folder))
	}()
	return nil
}

// limitSize ends a fetch that grows too large, for git has no limit of its own.
func (c *clone) limitSize(maxSize int64, fetched <-chan struct{}) {
	for {
		select {
		case <-fetched:
			return
		case <-time.After(100 * time.Millisecond):
		}
		var size int64
		_ = filepath.Walk(c.dir, func(_ string, info fs.FileInfo, err error) error {
			if err == nil { // git renames its files meanwhile
				size += info.Size()
			}
			return nil
		})
		if size > maxSize {
			c.stop(fmt.Errorf("%w: the commit takes more than %d bytes", csar.ErrTooLarge, maxSize))
		}
	}
}

func (c *clone) git(out io.Writer, args ...string) error {
	var complaint complaint
	command := exec.CommandContext(c.ctx, "git", args...)
	command.Dir, command.Env, command.Stdout, command.Stderr, command.WaitDelay = c.dir, c.env, out, &complaint, time.Second
	if !c.mayPrompt { // git leaves the download to other processes, and only a group can be ended whole
		command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	}
	switch err := command.Run(); {
	case err == nil:
		return nil
	case c.ctx.Err() != nil:
		return context.Cause(c.ctx)
	case errors.Is(err, exec.ErrNotFound):
		return errors.New("git is needed to read a repository, and is not installed")
	default:
		return fmt.Errorf("git %s: %s", args[0], cmp.Or(complaint.String(), err.Error()))
	}
}

// complaint keeps the start of git's standard error, much of which the other side writes.
type complaint struct{ text []byte }

func (c *complaint) Write(p []byte) (int, error) {
	const maxLength = 500
	c.text = append(c.text, p[:min(len(p), maxLength-len(c.text))]...)
	return len(p), nil
}

func (c *complaint) String() string {
	words := strings.FieldsFunc(string(c.text), func(r rune) bool { return !unicode.IsPrint(r) || r == ' ' })
	return strings.TrimPrefix(strings.Join(words, " "), "fatal: ")
}

func (c *clone) Read(p []byte) (int, error) { return c.tarball.Read(p) }

func (c *clone) Close() error {
	c.stop(nil)
	if c.tarball != nil {
		_ = c.tarball.Close() // it never fails
		<-c.ended
	}
	return os.RemoveAll(c.dir)
}
