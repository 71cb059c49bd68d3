package archives_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

// BenchmarkManyFiles takes a repository of small files through git, signing and verifying.
func BenchmarkManyFiles(b *testing.B) {
	libretto, keys := harness.Binary(b), b.TempDir()
	run := func(dir string, args ...string) {
		command := exec.CommandContext(b.Context(), args[0], args[1:]...)
		command.Dir = dir
		if said, err := command.CombinedOutput(); err != nil {
			b.Fatalf("%v: %s", err, said)
		}
	}
	run(keys, strings.Fields("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -subj /CN=Shop -keyout key.pem -out cert.pem")...)
	for _, files := range []int{10, 10000} {
		b.Run(fmt.Sprint(files), func(b *testing.B) {
			dir, signed := b.TempDir(), filepath.Join(b.TempDir(), "signed.tar.gz")
			must(b, os.WriteFile(filepath.Join(dir, "service.yaml"), []byte("tosca_definitions_version: tosca_2_0\n"), 0o644))
			for i := range files {
				must(b, os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".sh")), []byte(strings.Repeat(fmt.Sprintln("echo", i), 100)), 0o644))
			}
			run(dir, "sh", "-c", "git init -q && git add . && git -c user.name=Designer -c user.email=designer@example.com -c gc.auto=0 commit -qm Begin")
			command(b, "git", "", libretto, "validate", "git+file://"+dir)
			command(b, "sign", signed, libretto, "csar", "sign", dir, "-o", signed, "--key", keys+"/key.pem", "--certificate", keys+"/cert.pem")
			command(b, "verify", "", libretto, "csar", "verify", signed, "--trust", keys+"/cert.pem")
		})
	}
}
