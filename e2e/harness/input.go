package harness

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// find is a script that gives the shown elements that match a CSS selector and contain a label. In the selector,
// " >> " steps into a shadow root.
const find = `(selector, label) => selector.split(' >> ')
	.reduce((roots, part) => roots.flatMap(root => [...(root.shadowRoot ?? root).querySelectorAll(part)]), [document])
	.filter(element => element.checkVisibility() && element.textContent.includes(label))`

// Call calls a JavaScript function in the page, and awaits its result.
func Call[T any](tab *Tab, function string, args ...any) T {
	tab.t.Helper()
	encoded, err := json.Marshal(append([]any{}, args...))
	tab.check(err)
	return Run(tab, chromedp.Evaluate[T](fmt.Sprintf("(%s)(...%s)", function, encoded), chromedp.EvalAwaitPromise))
}

// Texts gives the text of each shown element that matches a selector.
func (tab *Tab) Texts(selector string) []string {
	tab.t.Helper()
	return Call[[]string](tab, `selector => (`+find+`)(selector, '').map(element => element.textContent)`, selector)
}

// A Point is a place in the viewport.
type Point struct{ X, Y float64 }

// Find waits until an element that matches a selector and contains a label is shown, enabled and at rest. It
// scrolls there, and gives its middle.
func (tab *Tab) Find(selector, label string) Point {
	tab.t.Helper()
	const middle = `async (selector, label) => {
		const element = (` + find + `)(selector, label).find(element => !element.matches(':disabled'))
		if (!element) return []
		if (!element.closest('.react-flow')) element.scrollIntoView({ block: 'nearest' })
		await new Promise(requestAnimationFrame)
		const { x, y, width, height } = element.getBoundingClientRect()
		return element.isConnected ? [x + width / 2, y + height / 2] : []
	}`
	var at []float64
	tab.Until(fmt.Sprintf("%s with %q", selector, label), func() bool {
		before := at
		at = Call[[]float64](tab, middle, selector, label)
		return len(at) > 0 && slices.Equal(at, before)
	})
	return Point{at[0], at[1]}
}

// Gone waits until nothing that matches a selector is shown.
func (tab *Tab) Gone(selector string) {
	tab.t.Helper()
	tab.Until(selector+" to go", func() bool { return len(tab.Texts(selector)) == 0 })
}

// aim is a script that watches the next click on an element of the inspector, whose rows shift when the answer to an
// edit comes. If the element has left the point by then, the page gets nothing of the click.
const aim = `(selector, label, at) => {
	const element = (` + find + `)(selector, label).find(element => !element.matches(':disabled'))
	if (!element?.closest('.inspector')) return false
	const moved = () => {
		const { x, y, width, height } = element.getBoundingClientRect()
		return Math.abs(x + width / 2 - at.X) > 1 || Math.abs(y + height / 2 - at.Y) > 1
	}
	const watching = new AbortController()
	let missed = false
	for (const kind of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
		addEventListener(kind, event => {
			missed ||= (kind === 'pointerdown' || kind === 'click' && element.matches('button') && element.isConnected) && !element.contains(event.target) && moved()
			if (!missed) return
			event.preventDefault()
			event.stopImmediatePropagation()
		}, { capture: true, signal: watching.signal })
	}
	window.clickMissed = () => (watching.abort(), missed)
	return true
}`

// Click clicks what Find finds, with the mouse.
func (tab *Tab) Click(selector, label string) {
	tab.t.Helper()
	for missed := true; missed; {
		at := tab.Find(selector, label)
		watched := Call[bool](tab, aim, selector, label, at)
		tab.Do(chromedp.MouseClickXY(at.X, at.Y))
		missed = watched && Call[bool](tab, `() => clickMissed()`)
	}
}

// Drag drags with the mouse.
func (tab *Tab) Drag(from, to Point) {
	tab.t.Helper()
	tab.Do(chromedp.DragAndDropXY(from.X, from.Y, to.X, to.Y))
}

// Type presses keys. As from a real keyboard, a key's text comes with its keydown, so that the page can prevent it.
func (tab *Tab) Type(keys string, modifiers ...chromedp.Modifier) {
	tab.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		if len(events) == 3 { // down, text and up
			if len(modifiers) == 0 {
				events[0].Text = events[1].Text
			}
			events = slices.Delete(events, 1, 2)
		}
		for _, event := range events {
			chromedp.KeyModifiers(modifiers...)(event)
			_, err := chromedp.Call(tab.ctx, input.DispatchKeyEvent, *event)
			tab.check(err)
		}
	}
}

// Insert puts text where the cursor is, all at once, as pasting does.
func (tab *Tab) Insert(text string) {
	tab.t.Helper()
	_, err := chromedp.Call(tab.ctx, input.InsertText, input.InsertTextParams{Text: text})
	tab.check(err)
}

// Fill clicks a text box and types over what it holds.
func (tab *Tab) Fill(selector, text string) {
	tab.t.Helper()
	tab.Click(selector, "")
	tab.Type("a", chromedp.ModifierCtrl)
	tab.Type(text)
}

// Pick chooses files in a file input.
func (tab *Tab) Pick(selector string, paths ...string) {
	tab.t.Helper()
	tab.Do(chromedp.SetUploadFiles(chromedp.CSS(selector), paths))
}

// Carry presses the mouse button at one point and moves to another. The result lets go there.
func (tab *Tab) Carry(from, to Point) (release func()) {
	tab.t.Helper()
	send := func(kind input.DispatchMouseEventType, at Point) {
		tab.t.Helper()
		tab.Do(chromedp.MouseEvent(kind, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	}
	send("mousePressed", from)
	for _, part := range []float64{0.05, 0.5, 0.99, 1} {
		send("mouseMoved", Point{from.X + part*(to.X-from.X), from.Y + part*(to.Y-from.Y)})
	}
	return func() { send("mouseReleased", to) }
}

// ControlClick clicks what Find finds while the Control key is down.
func (tab *Tab) ControlClick(selector string) {
	tab.t.Helper()
	at := tab.Find(selector, "")
	events := kb.Encode([]rune(kb.Control)[0])
	chromedp.KeyModifiers(chromedp.ModifierCtrl)(events[0])
	_, err := chromedp.Call(tab.ctx, input.DispatchKeyEvent, *events[0])
	tab.check(err)
	tab.Do(chromedp.MouseClickXY(at.X, at.Y, chromedp.ButtonModifiers(chromedp.ModifierCtrl)))
	_, err = chromedp.Call(tab.ctx, input.DispatchKeyEvent, *events[len(events)-1])
	tab.check(err)
}
