package browser

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"libretto/e2e/harness"
)

const betweenKeys = 120 * time.Millisecond

// presses gives an edit for each key.
func (s studio) presses(keys string) (edits []func()) {
	for _, key := range keys {
		edits = append(edits, func() { s.Type(string(key)) })
	}
	return edits
}

// goToType puts the cursor at the end of a node's type, and the node in the middle of the canvas.
func (s studio) goToType(node string) {
	s.visit(node)
	s.typeAfter(node+":", kb.ArrowDown+kb.End)
}

// BenchmarkKeystroke misspells the type of a node letter by letter, and takes that back. Each key changes both the
// diagnostics and the picture, and brings completion.
func BenchmarkKeystroke(b *testing.B) {
	designs := []design{cells("1.3", 100), cells("2.0", 100), cells("1.3", 1000), cells("2.0", 1000)}
	eachDesign(b, append(designs, importing(b)...), func(b *testing.B, s studio, node string) {
		s.goToType(node)
		s.timeEdits(b, betweenKeys, s.presses("wrong"+strings.Repeat(kb.Backspace, 5))...)
	})
}

// BenchmarkCompletion asks for the list of node types.
func BenchmarkCompletion(b *testing.B) {
	eachDesign(b, append(importing(b), cells("2.0", 1000)), func(b *testing.B, s studio, node string) {
		const list = editor + ".cm-tooltip-autocomplete"
		s.goToType(node)
		s.timeToggles(b, list, 0, func() {
			s.Type(kb.Escape)
			s.Gone(list)
			time.Sleep(betweenKeys)
			s.Type(" ", chromedp.ModifierCtrl)
		})
	})
}

// BenchmarkCanvasEdit adds a node from the palette, duplicates it, and deletes the copy.
func BenchmarkCanvasEdit(b *testing.B) {
	eachDesign(b, []design{cells("1.3", 1000), cells("2.0", 1000)}, func(b *testing.B, s studio, node string) {
		s.visit(node)
		entry := s.Find(".palette-entry", "")
		onCanvas := func(key string, modifiers ...chromedp.Modifier) func() {
			return func() {
				harness.Call[any](s.Tab, `() => document.querySelector('.canvas').focus()`)
				s.Type(key, modifiers...)
			}
		}
		add := func() { s.Do(chromedp.MouseClickXY(entry.X, entry.Y)) }
		s.timeEdits(b, 400*time.Millisecond, add, onCanvas("d", chromedp.ModifierCtrl), onCanvas(kb.Delete))
	})
}
