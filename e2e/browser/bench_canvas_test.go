package browser

import (
	"testing"
	"time"

	"libretto/e2e/harness"
)

// frames pans with the wheel, or drags an element, for sixty frames, and gives the time of each.
const frames = `async (selector, drag) => {
	const element = document.querySelector(selector), { x, y } = element.getBoundingClientRect(), times = []
	const mouse = (type, i) => ['pointer', 'mouse'].forEach(kind => element.dispatchEvent(new PointerEvent(kind + type,
		{ bubbles: true, view: window, isPrimary: true, pointerId: 1, buttons: 1, clientX: x + 2 + i % 20, clientY: y + 2 })))
	if (drag) mouse('down', 0)
	for (let i = 0, last = await new Promise(requestAnimationFrame); i < 60; i++) {
		if (drag) mouse('move', i)
		else element.dispatchEvent(new WheelEvent('wheel', { bubbles: true, cancelable: true, view: window, deltaX: i < 30 ? 12 : -12 }))
		const now = await new Promise(requestAnimationFrame)
		times.push(now - last)
		last = now
	}
	if (drag) mouse('up', 0)
	return times
}`

// BenchmarkCanvas times the frames while the picture is panned and a card is dragged, at three distances.
func BenchmarkCanvas(b *testing.B) {
	eachDesign(b, []design{cells("2.0", 1000), cells("2.0", 5000)}, func(b *testing.B, s studio, node string) {
		measure := func(distance string) {
			s.timeFrames(b, distance+"-pan", ".react-flow__pane", false)
			s.timeFrames(b, distance+"-drag", card(node), true)
		}
		s.visit(node) // which selects it, so that it stays an element in a sketch
		s.Click(labelled("Show everything"), "")
		s.Find(".canvas[data-distance=distant] "+card(node), "")
		measure("whole")
		s.visit(node)
		measure("close")
		for range 10 {
			s.Click(labelled("Zoom out"), "")
			s.Find(card(node), "")
		}
		measure("between")
	})
}

func (s studio) timeFrames(b *testing.B, name, selector string, drag bool) {
	b.Run(name, func(b *testing.B) {
		defer s.Trace(b)()
		var times []time.Duration
		before := s.BusyTime()
		for b.Loop() {
			for _, frame := range harness.Call[[]float64](s.Tab, frames, selector, drag) {
				times = append(times, milliseconds(frame))
			}
		}
		b.ReportMetric((s.BusyTime()-before).Seconds()*1000/float64(len(times)), "main-cpu-ms/frame")
		harness.ReportLatency(b, times, 95)
	})
}
