// Package export_test exports designs, and hands the result to the platform's own tools.
package export_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"libretto/e2e/harness"
)

func TestScripts(t *testing.T) { runScripts(t, "testdata") }

// runScripts runs those of a folder. Each has $EXAMPLES, the designs of testdata in $DESIGNS, and $PORT to $PORT4.
func runScripts(t *testing.T, dir string) {
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	cache := t.TempDir() // of compiled plugins, since compiling takes seconds
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", filepath.Dir(harness.Binary(t))+":"+env.Getenv("PATH")+":/usr/sbin")
			env.Vars = append(env.Vars, "HOME="+env.WorkDir, "LIBRETTO_DATA="+env.WorkDir+"/.data", "LC_ALL=C.UTF-8", "ANSIBLE_NOCOLOR=1",
				"HERE="+here, "DESIGNS="+here+"/testdata/designs", "EXAMPLES="+filepath.Join(here, "../../examples"), "CORPUS="+os.Getenv("LIBRETTO_CORPUS"))
			first := harness.FreePorts()
			for i, suffix := range []string{"", "1", "2", "3", "4"} {
				env.Setenv("PORT"+suffix, fmt.Sprint(first+i))
			}
			if err := os.Mkdir(env.WorkDir+"/.data", 0o700); err != nil {
				return err
			}
			return os.Symlink(cache, env.WorkDir+"/.data/cache")
		},
		Condition: func(name string) (bool, error) { return name == "corpus" && os.Getenv("LIBRETTO_CORPUS") != "", nil },
		Cmds:      map[string]func(*testscript.TestScript, bool, []string){"await": await, "finally": finally, "samegraph": sameGraph, "isclout": isClout},
	})
}

// await is "await COMMAND...": it repeats a command until that succeeds.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(2 * time.Minute); ts.Exec(args[0], args[1:]...) != nil; time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			ts.Fatalf("waited in vain for %s", strings.Join(args, " "))
		}
	}
}

// finally is "finally COMMAND...": it runs a command at the end, so that a failure leaves no service behind.
func finally(ts *testscript.TestScript, _ bool, args []string) {
	command := exec.Command(args[0], args[1:]...)
	command.Dir, command.Env = ts.MkAbs("."), append(os.Environ(), "LC_ALL=C.UTF-8")
	ts.Defer(func() {
		if ts.Getenv("ENDED") == "" {
			_ = command.Run() // the script has failed already
		}
	})
}
