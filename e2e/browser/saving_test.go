package browser

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/chromedp/chromedp/kb"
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
