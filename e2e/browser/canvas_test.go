package browser

import (
	"encoding/xml"
	"fmt"
	"image/png"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"libretto/e2e/harness"
)

// openStore opens a service of ten nodes that has one of everything that the canvas can show.
func openStore(t *testing.T) studio {
	t.Helper()
	archive := filepath.Join(t.TempDir(), "Store.tar.gz")
	if out, err := exec.Command(harness.Binary(t), "csar", "pack", "testdata/store", "-o", archive).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	s := start(t)
	s.importFile(archive)
	return s
}

func head(name string) string { return card(name) + " .card-head" }

func hosted(guest, host string) string { return card(guest) + fmt.Sprintf("[data-host=%q]", host) }

func port(node, requirement string) string {
	return card(node) + fmt.Sprintf(" [data-handleid=%q]", requirement)
}

// checkTidy fails the test if a card covers another that is not its host, or sticks out of its host.
func (s studio) checkTidy(cards int) {
	s.t.Helper()
	s.Until(fmt.Sprint(cards, " cards"), func() bool { return len(s.Texts("[data-card]")) == cards })
	for _, fault := range harness.Call[[]string](s.Tab, `() => {
		const nested = document.querySelector('.legend [aria-pressed=true]').textContent === 'Nested'
		const cards = [...document.querySelectorAll('[data-card]')].map(e => ({ ...e.dataset, box: e.getBoundingClientRect() }))
		const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
		const inside = (a, b) => a.left > b.left && a.right < b.right && a.top > b.top && a.bottom < b.bottom
		return cards.flatMap(a => cards.flatMap(b =>
			nested && a.host === b.card && !inside(a.box, b.box) ? a.card + ' is not in ' + b.card :
			a !== b && (!nested || a.host === b.host) && overlap(a.box, b.box) ? a.card + ' covers ' + b.card : []))
	}`) {
		s.t.Error(fault)
	}
}

func TestTheCanvasShowsHowEachNodeStands(t *testing.T) {
	s := openStore(t)
	s.checkTidy(10)
	s.Find(hosted("storefront", "web_server"), "× n")
	s.Find(card("disk")+" .card-badges", "select")
	s.Find(card("reports")+" .card-badges", "noop")
	s.Find(card("database")+" .chip", "nightly_backup")
	s.Find(port("balancer", "certificate")+"[data-state=deferred]", "")
	s.Find(port("reports", "database")+"[data-state=met]", "")
	s.Find(link("reports", "database", "database")+" .matched", "")
	s.Gone(link("orders", "host", "app_server"))

	s.Click(".collections", "")
	s.Type("frontend" + kb.Enter)
	s.Find(".selected > "+card("balancer"), "")
	s.Find(".selected > "+card("storefront"), "")

	s.Click(".legend button", "Queries")
	s.checkTidy(3)
	s.Screenshot("only")
	s.Click(".legend button", "Flat")
	s.checkTidy(10)
	s.Find(link("orders", "host", "app_server"), "")
	s.Screenshot("flat")
	s.Click(".legend button", "Nested")

	s.Click(labelled("Export the picture"), "")
	var picture struct {
		Texts []string `xml:"g>g>text"`
	}
	if err := xml.Unmarshal([]byte(read(t, s.Download("[role=menuitem]", "SVG"))), &picture); err != nil || !slices.Contains(picture.Texts, "storefront") {
		t.Errorf("the SVG has the texts %q and the error %v", picture.Texts, err)
	}
	s.Click(labelled("Export the picture"), "")
	bitmap, err := png.Decode(strings.NewReader(read(t, s.Download("[role=menuitem]", "PNG"))))
	if err != nil {
		t.Fatal(err)
	}
	drawn := false
	for x := range bitmap.Bounds().Dx() {
		drawn = drawn || bitmap.At(x, bitmap.Bounds().Dy()/2) != bitmap.At(0, 0)
	}
	if !drawn {
		t.Error("the PNG is blank")
	}

	s.Click(labelled("Open the substitute of payments"), "")
	s.Find(hosted("payments/ledger", "payments/vault"), "")
	s.Screenshot("inside")
	s.Click(".inside button", "Back")
	s.Find(card("balancer"), "")
}

func TestDraggingLightsTargetsAndChangesHosts(t *testing.T) {
	s := openStore(t)
	release := s.Carry(s.Find(port("payments", "database"), ""), s.Find(head("disk"), ""))
	s.Find(card("database")+"[data-target=legal]", "")
	s.Find(card("disk")+"[data-target=refused]", "")
	s.Find(".card-refusal", "Sql")
	s.Screenshot("refused")
	release()
	s.Find(".toast", "Sql")

	s.Carry(s.Find(head("reports"), ""), s.Find(head("data_server"), ""))()
	s.Find(hosted("reports", "data_server"), "")
	s.Type("0")
	s.checkTidy(10)
	s.awaitSaved("service.yaml", "[ noop ]\n      requirements:\n        - host: data_server\n")
	s.undo()
	s.Find(hosted("reports", "app_server"), "")

	s.Drag(s.Find(".palette-entry[data-type=Database]", ""), s.Find(head("app_server"), ""))
	s.Find(hosted("database_2", "app_server"), "")

	s.Type("0")
	s.Click(head("balancer"), "")
	s.ControlClick(head("disk"))
	s.Type(kb.Delete)
	s.Gone(card("balancer") + "," + card("disk"))
	s.checkTidy(9)
}

func TestTheCanvasByKeyboard(t *testing.T) {
	s := openStore(t)
	s.Type("/data_se" + kb.Enter)
	s.Find(".selected > "+card("data_server"), "")
	s.Type("0")
	s.Type(kb.Delete)
	s.Gone(card("data_server"))
	s.undo()

	s.Find(card("data_server"), "")
	s.Type("/payments" + kb.Enter + "c")
	s.Find("[role=option][aria-disabled=true]", "database → disk")
	s.Screenshot("connect")
	s.Type("host app_s" + kb.Enter)
	s.Find(hosted("payments", "app_server"), "")
	s.Type("u0")
	s.Find(card("payments")+":not([data-host])", "")

	s.Type("/disk" + kb.Enter + kb.F2)
	s.Find("dialog", "Rename disk")
	s.Type("archive" + kb.Enter)
	s.awaitSaved("service.yaml", "- storage: archive")
	s.Type("/archive" + kb.Enter)
	s.Find("[data-id=archive]:focus", "")
	before := s.saved(".libretto/layout.json")
	s.Type(kb.ArrowUp)
	s.Until("the move", func() bool { return s.saved(".libretto/layout.json") != before })
	s.Type("d", chromedp.ModifierCtrl)
	s.Find(".selected > "+card("archive_2"), "")

	// What is copied together stays connected, and not to the originals.
	s.Click(".collections", "")
	s.Type("frontend" + kb.Enter)
	s.Type("x", chromedp.ModifierCtrl)
	s.Until("the cut", func() bool { return !strings.Contains(s.saved("service.yaml"), "LoadBalancer") })
	s.undo()
	s.awaitSaved("service.yaml", "LoadBalancer")
	s.Type("v", chromedp.ModifierCtrl)
	s.awaitSaved("service.yaml", "node: storefront_2")
	s.Type("t")
	s.checkTidy(13)
	s.Find(".selected > "+hosted("storefront_2", "web_server"), "")
	s.Find(".problems", "No problems")
}

func TestPreview(t *testing.T) {
	s := openStore(t)
	s.Click(".stage .tabs button", "Preview")
	s.Find(hosted("storefront[1]", "web_server[1]"), "")
	s.Find(hosted("payments/vault", "payments"), "")
	s.Fill("[data-input=web_servers] input", "3")
	s.Find(card("storefront[2]"), "new")
	s.Fill("[data-input=domain] input", "shop.example")
	s.Find(".resolved-values", "https://shop.example")
	s.Click(head("reports"), "")
	s.Find(".reason", "database: it is the first that fits")
	s.Click("summary", "passed over")
	s.Find(".reason", "balancer: it has no capability of type Host")
	s.Screenshot("details")
	s.Click(labelled("Close the details"), "")

	s.Fill("[data-input=web_servers] input", "9")
	s.Find("[data-input=web_servers] .field-error", "at most 6")
	// By script, as the search may be over before the mouse could get to the button again.
	harness.Call[bool](s.Tab, `async () => {
		const button = document.querySelector('.variants header button')
		button.click()
		await Promise.resolve()
		button.click()
		return true
	}`)
	s.Find(".variants header button", "Explore")
	if found := s.Texts(".variant"); len(found) > 0 {
		t.Errorf("a cancelled search found %q", found)
	}
	s.Click("button", "Explore")
	s.Click(".variant", "web_servers = 5")
	s.Find(card("web_server[4]"), "")
	s.Find(card("balancer")+"[data-severity=error]", "")
	s.Find(".preview-result", "must be 0 to 4")
	s.Screenshot("variant")
}

// checkInSight fails the test if a line passes behind the card that it starts from.
func (s studio) checkInSight(source, requirement, target string) {
	s.t.Helper()
	const hidden = `(line, card) => {
		const path = document.querySelector(line + ' .line-path'), box = document.querySelector(card).getBoundingClientRect()
		return Array.from({ length: 100 }, (_, i) => path.getPointAtLength(path.getTotalLength() * i / 100).matrixTransform(path.getScreenCTM()))
			.some(({ x, y }) => box.left < x && x < box.right - 2 && box.top < y && y < box.bottom)
	}`
	if harness.Call[bool](s.Tab, hidden, link(source, requirement, target), card(source)) {
		s.t.Errorf("the line to %s passes behind %s", target, source)
	}
}
