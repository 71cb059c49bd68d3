// Package progress tells the user of a command how far a long transfer has come.
package progress

import (
	"fmt"
	"io"
	"sync"
	"time"
)

// Meter reports on transfers. One that is nil reports nothing, and a quick transfer is never mentioned.
type Meter struct {
	Out io.Writer
	// Every is the time between two reports.
	Every time.Duration
	// InPlace has each report overwrite the last, as on a terminal.
	InPlace bool
}

// Task counts the bytes of one transfer that are written to it. It is safe for concurrent use.
type Task struct {
	meter *Meter
	label string
	total int64

	mu      sync.Mutex
	done    int64
	last    time.Time
	isShown bool
}

// Start begins a task, whose total is negative if it is unknown. The caller must End it.
func (m *Meter) Start(label string, total int64) *Task {
	return &Task{meter: m, label: label, total: total, last: time.Now()}
}

func (t *Task) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.done += int64(len(p)); t.meter != nil && time.Since(t.last) >= t.meter.Every {
		t.report()
	}
	return len(p), nil
}

func (t *Task) report() {
	text := fmt.Sprintf("%s: %s", t.label, size(t.done))
	if t.total > 0 {
		text += fmt.Sprintf(" of %s (%d%%)", size(t.total), t.done*100/t.total)
	}
	if t.meter.InPlace {
		fmt.Fprintf(t.meter.Out, "\r%s\x1b[K", text)
	} else {
		fmt.Fprintln(t.meter.Out, text)
	}
	t.last, t.isShown = time.Now(), true
}

// End clears the terminal's line for what follows.
func (t *Task) End() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.isShown && t.meter.InPlace {
		fmt.Fprint(t.meter.Out, "\r\x1b[K")
	}
	t.isShown = false
}

func size(bytes int64) string {
	if bytes >= 1e9 {
		return fmt.Sprintf("%.2f GB", float64(bytes)/1e9)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}
