package handlers_test

import (
	"os"
	"path/filepath"
	"testing"

	"libretto/e2e/harness"
)

func TestChangedFilesAreFoundAndRepaired(t *testing.T) {
	p := newProject(t)
	p.run(0, "apply s --yes "+filepath.Join(harness.Root(), "examples", "static-site"))
	p.run(0, "drift s")
	pages, _ := filepath.Glob(filepath.Join(p.data, "deployments/*/workspace/www/index.html"))
	certificates, _ := filepath.Glob(filepath.Join(p.data, "deployments/*/workspace/tls/*.crt"))
	p.write(pages[0], "defaced")
	p.must(os.Remove(certificates[0]))
	p.run(1, "drift s", "www/index.html has been changed", "certificate is gone")
	p.run(0, "apply s --yes")
	p.run(0, "drift s")
}
