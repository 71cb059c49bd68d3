package browser

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"libretto/e2e/harness"
)

// shops writes a service of ten nodes for each shop. Every fifth shop takes the payments of the next four.
func shops(t testing.TB, count int) string {
	types, err := os.ReadFile("testdata/store/types.yaml")
	if err != nil {
		t.Fatal(err)
	}
	const shop = `    balancer_#: { type: LoadBalancer, requirements: [ backend: site_#, backend: admin_# ] }
    web_server_#: { type: Server }
    site_#: { type: WebApp, requirements: [ host: web_server_#, service: orders_# ] }
    admin_#: { type: WebApp, requirements: [ host: web_server_#, service: payments_@ ] }
    app_server_#: { type: Server }
    orders_#: { type: Application, requirements: [ host: app_server_#, database: database_# ] }
    payments_#: { type: Application, requirements: [ host: app_server_#, database: database_# ] }
    data_server_#: { type: Server, requirements: [ storage: disk_# ] }
    database_#: { type: Database, requirements: [ host: data_server_# ] }
    disk_#: { type: Volume }
`
	var text strings.Builder
	text.WriteString(string(types) + "\nservice_template:\n  node_templates:\n")
	for i := range count {
		text.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i-i%5)).Replace(shop))
	}
	return text.String()
}

// visit selects a node that is too far down to be in the search's list.
func (s studio) visit(node string) {
	s.Click(labelled("Find a node or a command"), "")
	s.Type(node + kb.Enter)
	s.Find(".canvas[data-distance=near] .selected > "+card(node), "")
}

func TestALargeFileOpensTidy(t *testing.T) {
	s := start(t)
	s.importFile(write(t, "Shops.yaml", shops(t, 20)))
	s.checkTidy(200)
	s.Click(".legend button", "Flat")
	s.Find(".legend [aria-pressed=true]", "Flat")
	s.checkTidy(200)
	s.Type("/disk_17" + kb.Enter)
	s.Find(".canvas[data-distance=near] .selected > "+card("disk_17"), "")
}

func TestTheCardsOfASketchCanBeUsed(t *testing.T) {
	s := start(t)
	s.importFile(write(t, "Shops.yaml", shops(t, 60)))
	s.Find(".sketch.cards", "")
	s.Gone("[data-card]")
	s.visit("disk_7")
	s.Click(labelled("Show everything"), "")
	disk := s.Find("[data-sketched=true] .selected > "+card("disk_7"), "")
	s.Find(link("data_server_7", "storage", "disk_7"), "")
	s.Screenshot("selected")
	s.Type(kb.Escape)
	s.Gone("[data-card]")

	s.Do(chromedp.MouseEvent("mouseMoved", disk.X, disk.Y))
	s.Click(card("disk_7"), "")
	s.Find(".inspector h2", "disk_7")
	s.Drag(disk, harness.Point{X: disk.X + 30, Y: disk.Y})
	s.awaitSaved(".libretto/layout.json", "disk_7")

	// The band goes round the whole picture, of which only one card is an element.
	corners := harness.Call[[]harness.Point](s.Tab, `() => {
		const { left, top, right, bottom } = document.querySelector('.canvas-body').getBoundingClientRect()
		dispatchEvent(new KeyboardEvent('keydown', { key: 'Shift', code: 'ShiftLeft', shiftKey: true }))
		return [{ X: left + 4, Y: top + 4 }, { X: right - 8, Y: bottom - 30 }]
	}`)
	s.Find(".react-flow__pane.selection", "")
	for _, step := range []struct {
		kind input.DispatchMouseEventType
		at   harness.Point
	}{{"mousePressed", corners[0]}, {"mouseMoved", disk}, {"mouseMoved", corners[1]}, {"mouseReleased", corners[1]}} {
		s.Do(chromedp.MouseEvent(step.kind, step.at.X, step.at.Y, chromedp.ButtonLeft, chromedp.ButtonModifiers(chromedp.ModifierShift)))
	}
	s.Screenshot("band")
	s.Type(kb.Shift + kb.Delete)
	s.Find(".canvas .empty", "Add the first node")
}

func TestALongListOfTargetsIsFilledWhenItIsUsed(t *testing.T) {
	s := start(t)
	s.importFile(write(t, "Shops.yaml", shops(t, 110)))
	s.visit("data_server_7")
	const list = "[data-section=Requirements] select"
	s.holds(list, "disk_7")
	harness.Call[any](s.Tab, `list => document.querySelector(list).focus()`, list)
	s.Find(list, "disk_109")
	s.Type(kb.ArrowDown)
	s.awaitSaved("Shops.yaml", "data_server_7: { type: Server, requirements: [ storage: disk_8 ] }")
}

func TestTheMinimapMovesTheView(t *testing.T) {
	s := start(t)
	s.importFile(write(t, "Shops.yaml", shops(t, 20)))
	s.visit("disk_17")
	middle := s.Find(labelled("Minimap"), "")
	to := harness.Point{X: middle.X - 20, Y: middle.Y + 10}
	s.Drag(middle, to)
	s.Until("the sight to follow", func() bool {
		at := s.Find(".minimap-sight", "")
		return math.Hypot(at.X-to.X, at.Y-to.Y) < 2
	})
	s.Screenshot("moved")
}
