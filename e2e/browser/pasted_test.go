package browser

import (
	"strings"
	"testing"
)

func TestTextFromAWebPageIsMendedInOneStep(t *testing.T) {
	s := start(t)
	plain := read(t, "testdata", shop)
	s.importFile(write(t, shop, strings.ReplaceAll(plain, "\n  ", "\n\u00a0 ")))
	s.Find(".problems", "no-break space")
	s.Screenshot("pasted")
	s.Click(".problems button", "Use plain spaces throughout")
	s.Until("the fix to be saved", func() bool { return s.saved(shop) == plain })
	s.Find(card("app"), "")
}
