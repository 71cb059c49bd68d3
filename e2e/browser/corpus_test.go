//go:build corpus

package browser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// A sample of the valid files that LIBRETTO_CORPUS lists is edited in the inspector, and the edits undone.
func TestUndoOverTheCorpus(t *testing.T) {
	const every = 25
	corpus, valid := filepath.Join(os.Getenv("LIBRETTO_CORPUS"), "real"), 0
	s := start(t)
	for line := range strings.Lines(read(t, corpus, "expected.tsv")) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		if fields[0] != "valid" || filepath.Ext(fields[1]) != ".yaml" || !strings.Contains(read(t, corpus, fields[1]), "node_templates:") {
			continue
		}
		if valid++; valid%every != 1 {
			continue
		}
		t.Log(fields[1])
		s.importFile(filepath.Join(corpus, fields[1]))
		s.Click(".inspector-bar", "")
		s.editAndUndo(filepath.Base(fields[1]), read(t, corpus, fields[1]),
			func() { s.addEntry("Add input", "added", "type", "string") },
			func() { s.Fill(row("added")+"input", "é: #"+kb.Enter) },
			func() { s.addEntry("Add node type", "Added") })
		s.Click("a", "Projects")
	}
	if valid == 0 {
		t.Error("no file was tried")
	}
}
