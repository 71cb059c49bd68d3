package engine

import (
	"testing"

	"libretto/server/internal/wire"
)

func TestLargeSheetsDoNotPileUp(t *testing.T) {
	var large Sheet
	large.Form.Definitions.Files = []wire.Definition{{Data: make([]byte, maxSheetBytes/2)}}
	var s sheets
	for _, tree := range []string{"a", "b", "c", "d"} {
		s.put(tree, &large)
	}
	if s.get("c") == nil || s.get("d") == nil || len(s.known) != 2 {
		t.Errorf("%d are remembered, not the last two", len(s.known))
	}
}
