package browser

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"libretto/e2e/harness"
)

const shop = "shop.yaml"

func utf16LE(text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		data = binary.LittleEndian.AppendUint16(data, unit)
	}
	return string(data)
}

func TestFilesKeepTheirBytes(t *testing.T) {
	s := start(t)
	plain := strings.Replace(read(t, "testdata", shop), "customers", "customers 🛒", 1)
	for name, store := range map[string]func(string) string{
		"BOM and CRLF":    func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
		"mixed line ends": func(text string) string { return strings.Replace(text, "{}\n", "{}\r\n", 1) },
		"UTF-16":          utf16LE,
	} {
		t.Log(name)
		s.importFile(write(t, shop, store(plain)))
		s.Click(card("app")+" .card-head", "")
		s.Find(".inspector", "")
		if got := s.saved(shop); got != store(plain) {
			t.Fatalf("opening changed the file to %q", got)
		}

		s.typeAfter("# secure", "!"+kb.Enter+"- 8080")
		s.Fill("[data-property=title] input", "Café"+kb.Enter)
		want := strings.Replace(plain, "# secure\n", "# secure!\n          - 8080\n        title: Café\n", 1)
		s.Until("the edits to be saved", func() bool { return s.saved(shop) == store(want) })

		for len(s.Texts(labelled("Undo")+":enabled")) > 0 {
			s.Click(labelled("Undo"), "")
		}
		if got := s.saved(shop); got != store(plain) {
			t.Fatalf("undoing left %q", got)
		}
		s.Click("a", "Projects")
	}
}

func TestEditsOutlastTheServerAndTheTab(t *testing.T) {
	s := start(t)
	s.importFile(write(t, shop, read(t, "testdata", shop)))
	address := harness.Run(s.Tab, chromedp.Location())
	s.server.Stop()
	s.typeAfter("tosca_2_0", " # typed alone")
	s.Find(".notice", "cannot be reached")
	s.Screenshot("offline")

	// Leaving the studio drops everything but what the browser has stored.
	s.Click("a", "Projects")
	s.Find(".empty", "cannot be reached")
	s.server.Start()
	s.Do(chromedp.Reload())
	s.Click(".row-link", "shop")
	s.ready()
	if now := harness.Run(s.Tab, chromedp.Location()); now != address {
		t.Fatalf("opened %s, not %s", now, address)
	}
	s.awaitSaved(shop, "# typed alone")
	s.forgive("ERR_CONNECTION_REFUSED")
}

func TestTwoEditorsNeverOverwriteEachOther(t *testing.T) {
	first := start(t)
	first.importFile(write(t, shop, read(t, "testdata", shop)))
	second := studio{first.Another(), t, first.server}
	second.ready()

	// Different files merge by themselves.
	second.Click("button", "Files")
	second.Click("button", "New")
	second.Type("notes.md" + kb.Enter)
	second.Find(".editor-pane h2", "notes.md")
	second.saved("notes.md")
	first.typeAfter("tosca_2_0", " # first")
	first.awaitSaved(shop, "# first")
	first.Click("button", "Files")
	first.Find("[data-file='notes.md']", "")

	second.Click("[data-file='shop.yaml']", "")
	second.typeAfter("tosca_2_0", " # second")
	second.Find(".notice", "changed elsewhere")
	second.Screenshot("conflict")
	if got := first.saved(shop); strings.Contains(got, "# second") {
		t.Fatal("the conflict was saved over")
	}
	second.Click("button", "Keep mine")
	second.awaitSaved(shop, "# second")
	second.awaitSaved(shop+".conflict-1", "# first")
	first.forgive("409")
	second.forgive("409")
}
