package sandbox

import (
	"archive/tar"
	"bytes"
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"regexp"
	"strings"

	"golang.org/x/crypto/ssh"
)

var (
	//go:embed remote.sh
	remoteScript string
	//go:embed keeper.sh
	keeperScript string
)

const remoteFolders = "/tmp/libretto-"

// A remote is a step's place on another machine: a private folder with a copy of the artifacts.
type remote struct {
	machine *Machine
	tree    string // on this machine
	dir     string
	client  *ssh.Client
}

func newRemote(m *Machine, tree string) *remote {
	return &remote{machine: m, tree: tree, dir: remoteFolders + strings.ToLower(rand.Text())}
}

// place gives the remote path of a file in the tree.
func (r *remote) place(file string) string {
	return path.Join(r.dir, "artifacts", strings.TrimPrefix(file, r.tree))
}

// quote makes text one word of a POSIX shell, in which nothing is evaluated.
func quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return strings.Join(quoted, " ")
}

// shell runs a line of the remote user's shell, and gives what it prints.
func shell(client *ssh.Client, line string, stdin io.Reader) (string, error) {
	session, err := client.NewSession()
	if err != nil {
		return "", err
	}
	defer session.Close()
	var stdout, stderr capture
	session.Stdin, session.Stdout, session.Stderr = stdin, &stdout, &stderr
	if err := session.Run(line); err != nil {
		return "", fmt.Errorf("%w: %s", err, bytes.TrimSpace(stderr.data.Bytes()))
	}
	return stdout.data.String(), nil
}

// open connects, and copies the artifacts.
func (r *remote) open(ctx context.Context) (err error) {
	if r.client != nil {
		return nil
	}
	if r.client, err = r.machine.connect(ctx); err != nil {
		return err
	}
	archive, packer := io.Pipe()
	defer archive.Close()
	go func() {
		out := tar.NewWriter(packer)
		packer.CloseWithError(errors.Join(out.AddFS(os.DirFS(r.tree)), out.Close()))
	}()
	_, err = shell(r.client, fmt.Sprintf("mkdir -m 700 %[1]s && mkdir %[1]s/artifacts && tar -xmof - -C %[1]s/artifacts", r.dir), archive)
	if err != nil {
		return fmt.Errorf("the artifacts cannot be copied to %s: %w", r.machine, err)
	}
	return nil
}

// run gives a command's exit status. Its variables go in a file, so that no command line shows a secret.
// With no stdout, all output goes to log.
func (r *remote) run(ctx context.Context, command, env []string, dir string, stdout, log io.Writer) (int, error) {
	if err := r.open(ctx); err != nil {
		return 0, err
	}
	script := fmt.Appendf(nil, "rm -f -- \"$0\"\ncd %s || exit\n", quote(dir))
	identifier := regexp.MustCompile(`^[A-Za-z_]\w*$`)
	for _, variable := range env {
		if name, _, _ := strings.Cut(variable, "="); identifier.MatchString(name) {
			script = fmt.Appendf(script, "export %s\n", quote(variable))
		} else {
			fmt.Fprintf(log, "(The input %q is left out, as a shell cannot have a variable of that name.)\n", name)
		}
	}
	if script = fmt.Appendf(script, "exec %s", quote(command...)); stdout == nil {
		script = append(script, " >&2"...)
	}
	if _, err := shell(r.client, "cat >"+r.dir+"/command", bytes.NewReader(script)); err != nil {
		return 0, err
	}
	session, err := r.client.NewSession()
	if err != nil {
		return 0, err
	}
	defer session.Close()
	if _, err := session.StdinPipe(); err != nil { // it closes with the connection
		return 0, err
	}
	session.Stdout, session.Stderr = stdout, log
	err = session.Run(quote("bash", "-c", remoteScript, "libretto", r.dir))
	if exit, ok := errors.AsType[*ssh.ExitError](err); ok {
		return exit.ExitStatus(), nil
	} else if _, lost := errors.AsType[*ssh.ExitMissingError](err); lost {
		return 0, fmt.Errorf("the connection to %s was lost", r.machine)
	}
	return 0, err
}

// close removes the folder, or leaves that to a keeper if the step has left processes, as it reports.
func (r *remote) close() (serving bool) {
	if r.client == nil {
		return false
	}
	defer r.client.Close()
	keeper := "nohup " + quote("bash", "-c", keeperScript, "libretto", r.dir) + " </dev/null >/dev/null 2>&1 &"
	// If the connection is lost, the script's own watchdog has cleared up.
	said, _ := shell(r.client, fmt.Sprintf("if [ -s %[1]s/groups ]; then %[2]s echo serving; else rm -rf %[1]s; fi", r.dir, keeper), nil)
	return strings.HasSuffix(said, "serving\n")
}

// endRemoteService has the keeper of a folder end its processes, and waits until it has.
func endRemoteService(ctx context.Context, m *Machine, dir string) error {
	client, err := m.connect(ctx)
	if err != nil {
		return err
	}
	defer client.Close()
	// A keeper takes at most 11 s. If the folder outlasts that, the machine has been restarted.
	const script = `[ -O "$1" ] || exit 0; : >"$1/stop"; for _ in {1..150}; do [ -d "$1" ] && sleep 0.1 || exit 0; done; rm -rf "$1"`
	_, err = shell(client, quote("bash", "-c", script, "libretto", dir), nil)
	return err
}
