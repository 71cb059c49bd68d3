package browser

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestTheStudioExports(t *testing.T) {
	dir := t.TempDir()
	design, err := filepath.Abs("../../examples/web-application")
	if err != nil {
		t.Fatal(err)
	}
	shell(t, dir, `"$LIBRETTO" csar pack "$1" -o shop.tar.gz`, design)
	s := start(t)
	s.importFile(filepath.Join(dir, "shop.tar.gz"))

	// A refusal says why, and the dialog stays.
	s.Click("header button", "Export")
	s.Click("dialog label", "Kubernetes")
	s.Fill("dialog textarea", "processes=99")
	s.Click("dialog button", "Download")
	s.Find("dialog", "must be at most 16")
	s.forgive("422")

	s.Fill("dialog textarea", "processes=2")
	if manifests := read(t, s.Download("dialog button", "Download")); !strings.Contains(manifests, "name: application-1\n") {
		t.Errorf("the manifests lack the second process:\n%s", manifests)
	}
	s.Find("dialog", "add the secret values")
	s.Screenshot("notes")
	s.Audit("the export dialog")

	// Several files come as a zip, which has what the command writes.
	s.Click("dialog label", "Ansible")
	shell(t, dir, `python3 -m zipfile -e "$1" studio
		"$LIBRETTO" --data data export "$2" --input processes=2 --to ansible -o command
		diff -r -x .libretto-export studio command`, s.Download("dialog button", "Download"), design)
	s.Gone("dialog")
}
