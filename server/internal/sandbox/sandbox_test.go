package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"libretto/plugins"
	"libretto/plugins/abi"
)

// Compiling takes seconds, so the tests share a sandbox.
var (
	builtin *Sandbox
	unruly  *Plugin
)

func TestMain(m *testing.M) {
	must := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	dir, err := os.MkdirTemp("", "sandbox")
	must(err)
	defer os.RemoveAll(dir)
	build := exec.Command("go", "build", "-buildvcs=false", "-o", filepath.Join(dir, "unruly", "plugin.wasm"), "./testdata/unruly")
	build.Env, build.Stderr = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm"), os.Stderr
	must(build.Run())
	unruly = NewPlugin(abi.Manifest{Name: "unruly"}, "", func() ([]byte, error) { return os.ReadFile(filepath.Join(dir, "unruly", "plugin.wasm")) })
	builtin, err = New(context.Background(), plugins.Builtin, filepath.Join(dir, "cache"))
	must(err)
	defer builtin.Close()
	m.Run()
}

// A bench is a job on a workspace of its own, with what the job has logged and claimed.
type bench struct {
	Job
	t      testing.TB
	dir    string
	logged []string
}

func newBench(t testing.TB) *bench {
	b := &bench{t: t, dir: t.TempDir()}
	workspace, err := OpenWorkspace(b.dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = workspace.Close() })
	b.Job = Job{
		Request:   abi.Request{Node: "web[1]", Operation: "create", StepKey: "key", Inputs: map[string]json.RawMessage{}, Kept: map[string]string{}},
		Workspace: workspace,
		Owner:     b,
		Log:       func(line string) { b.logged = append(b.logged, line) },
	}
	return b
}

func (b *bench) Claim(path string) error {
	if path == "theirs" {
		return errors.New("it belongs to another node")
	}
	return nil
}

func (b *bench) Release(string) error { return nil }

func (b *bench) Track(string, string, bool) error { return nil }

func (b *bench) Keep(name, value string) error {
	if b.Request.Kept[name] = value; value == "" {
		delete(b.Request.Kept, name)
	}
	return nil
}

func (b *bench) input(name string, v any) {
	b.Request.Inputs[name], _ = json.Marshal(v)
}

func (b *bench) log() string { return strings.Join(b.logged, "\n") }

// handle runs the built-in handler of an artifact.
func (b *bench) handle(ctx context.Context, name, content string) (string, error) {
	b.Request.Artifact, b.Request.ArtifactFile = name, filepath.Join(b.t.TempDir(), name)
	b.OpenArtifact = func(string) (io.ReadCloser, error) { return os.Open(b.Request.ArtifactFile) }
	if err := os.WriteFile(b.Request.ArtifactFile, []byte(content), 0o600); err != nil {
		b.t.Fatal(err)
	}
	return builtin.Run(ctx, builtin.Handler(nil, []string{filepath.Ext(name)}), b.Job)
}

func (b *bench) read(path string) string {
	data, err := os.ReadFile(filepath.Join(b.dir, path))
	if err != nil {
		b.t.Fatal(err)
	}
	return string(data)
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got the error %v, want one with %q", err, part)
	}
}

func TestUnrulyPluginsAreStopped(t *testing.T) {
	for operation, want := range map[string]string{
		"loop":    "time limit",
		"sleep":   "time limit",
		"hoard":   "256 MiB of memory",
		"flood":   "logging more than",
		"ramble":  "a message of more than",
		"babble":  "not a message",
		"despair": "no room",
		"vanish":  "without a result",
	} {
		t.Run(operation, func(t *testing.T) {
			b := newBench(t)
			b.Request.Operation = operation
			if want == "time limit" {
				b.Timeout = 200 * time.Millisecond
			}
			_, err := builtin.Run(t.Context(), unruly, b.Job)
			wantError(t, err, want)
			if len(b.log()) > maxPluginLog {
				t.Errorf("%d bytes were logged", len(b.log()))
			}
		})
	}
}

func TestAPluginSeesNothingOfTheMachine(t *testing.T) {
	b := newBench(t)
	b.Request.Operation = "look"
	if saw, err := builtin.Run(t.Context(), unruly, b.Job); saw != "variables: 0, files: false" {
		t.Errorf("it saw %q, %v", saw, err)
	}
}

func TestCallsThatAreRefused(t *testing.T) {
	outside := t.TempDir()
	precious := filepath.Join(outside, "precious")
	if err := os.WriteFile(precious, []byte("intact"), 0o600); err != nil {
		t.Fatal(err)
	}
	for want, calls := range map[string][]abi.Message{
		"not a path inside": {
			{Write: &abi.Write{Path: "../precious"}}, {Write: &abi.Write{Path: precious}},
			{Read: &abi.Read{Path: precious}}, {Remove: &abi.Remove{Path: "a/../../precious"}},
		},
		"escapes":                 {{Read: &abi.Read{Path: "link/precious"}}},
		"cannot be written":       {{Write: &abi.Write{Path: "link/precious"}}},
		"another node":            {{Write: &abi.Write{Path: "theirs"}}, {Remove: &abi.Remove{Path: "theirs"}}},
		"may not start processes": {{Exec: &abi.Exec{Command: []string{"rm", precious}}}},
		"does not know":           {{}},
		"":                        {{Remove: &abi.Remove{Path: "link/precious"}}},
	} {
		for _, call := range calls {
			b := newBench(t)
			if err := os.Symlink(outside, filepath.Join(b.dir, "link")); err != nil {
				t.Fatal(err)
			}
			b.Request.Operation, b.Exec = "call", true
			b.input("call", call)
			if _, err := builtin.Run(t.Context(), unruly, b.Job); err != nil || !strings.Contains(b.log(), want) {
				t.Errorf("%s got %s, %v; want %q", b.Request.Inputs["call"], b.log(), err, want)
			}
			if data, _ := os.ReadFile(precious); string(data) != "intact" {
				t.Fatalf("%s reached a file outside", b.Request.Inputs["call"])
			}
		}
	}
}

func TestAFullWorkspaceTakesNoMore(t *testing.T) {
	b := newBench(t)
	sparse, err := os.Create(filepath.Join(b.dir, "sparse"))
	if err != nil || errors.Join(sparse.Truncate(MaxWorkspaceBytes), sparse.Close()) != nil {
		t.Fatal("the workspace could not be filled")
	}
	wantError(t, b.Workspace.write(b, abi.Write{Path: "more"}), "beyond its limit")
	if err := errors.Join(b.Workspace.remove(b, "sparse"), b.Workspace.write(b, abi.Write{Path: "more"})); err != nil {
		t.Error(err)
	}
}

func TestEveryListedFileCanBeOpened(t *testing.T) {
	b := newBench(t)
	if err := os.WriteFile(filepath.Join(b.dir, "bad\xff\nname"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	files, err := b.Workspace.Files()
	if err != nil || len(files) != 1 {
		t.Fatal(files, err)
	}
	if _, err := readAll(b.Workspace.Open, files[0].Path); err != nil {
		t.Error(err)
	}
}
