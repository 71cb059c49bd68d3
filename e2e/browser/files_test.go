package browser

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"libretto/e2e/harness"
)

// fileCommand chooses from the menu of a file.
func (s studio) fileCommand(path, command string) {
	s.t.Helper()
	s.Click(fmt.Sprintf("[data-file=%q]", path), "")
	s.Click(labelled("Commands for "+path), "")
	s.Click("[role=menuitem]", command)
}

func TestLooseFilesBecomeAPackage(t *testing.T) {
	definitions := filepath.Join(harness.Root(), "examples", "firewall-vnf", "Definitions")
	untidy := strings.Replace(read(t, definitions, "small.yaml"), "      type: tosca.nodes.nfv.VduCp\n", "      type: tosca.nodes.nfv.VduCp\n      properties:\n", 2)
	s := start(t)
	s.Find("button", "New project")
	s.Pick("input[type=file]", filepath.Join(definitions, "vnfd.yaml"), write(t, "small.yaml", untidy))
	s.Click("dialog label", "small.yaml")
	s.Screenshot("loose")
	s.Click("dialog button", "Import")
	s.Find("[data-code=import-failed]", "Upload")
	s.Pick("[data-code=import-failed] input", filepath.Join(definitions, "types.yaml"))
	s.Click(labelled("Show the problems"), "")
	s.Click(".problems button", "All 2")
	s.Find(".problems", "No problems")

	s.Click("button", "Files")
	s.fileCommand("vnfd.yaml", "Make it the entry")
	s.Find(card("VNF"), "")
	s.fileCommand("small.yaml", "Duplicate")
	s.fileCommand("small-2.yaml", "Use as a substitute")
	s.fileCommand("small-2.yaml", "Rename or move")
	s.Fill("dialog input", "types.yaml"+kb.Enter)
	s.Find("dialog", "already a file")
	s.Fill("dialog input", "flavours/large.yaml"+kb.Enter)
	s.Find("[data-file='flavours/large.yaml']", "substitute")

	archive := s.Download("button", "Download CSAR")
	if meta := csarFile(t, archive, "TOSCA.meta"); !strings.Contains(meta, "Entry-Definitions: vnfd.yaml\nOther-Definitions: flavours/large.yaml\n") {
		t.Errorf("TOSCA.meta is\n%s", meta)
	}
	if moved := csarFile(t, archive, "flavours/large.yaml"); !strings.Contains(moved, "- ../types.yaml\n") {
		t.Errorf("the import did not follow:\n%s", moved)
	}

	s.fileCommand("flavours/large.yaml", "Show on the canvas")
	s.Find(card("filter"), "")
	s.Click(labelled("Undo"), "") // takes the drawn file away
	s.Find("[data-file='small-2.yaml']", "substitute")
	s.Find(card("VNF"), "")
}
