package sandbox

import (
	"bytes"
	"strings"
)

// The most that one step may log. A plugin that logs more is stopped. Programs such as package
// managers are noisy for good reasons, so theirs is only cut.
const (
	maxPluginLog  = 256 << 10
	maxProcessLog = 4 << 20
	// lineCost is charged for each line beyond its bytes, since each is stored as an event.
	lineCost = 32
)

// A lineWriter cuts a stream into lines. It never emits part of one, which might be part of a secret.
type lineWriter struct {
	emit     func(line string)
	room     int
	overflow func() // called once
	full     bool
	line     []byte
}

func (w *lineWriter) Write(data []byte) (int, error) {
	for part := range bytes.Lines(data) {
		if w.full {
			break
		}
		if w.room -= len(part); w.room < 0 {
			w.full, w.line = true, nil
			w.overflow()
			break
		}
		if w.line = append(w.line, part...); bytes.HasSuffix(part, []byte("\n")) {
			w.flush()
		}
	}
	return len(data), nil
}

func (w *lineWriter) flush() {
	if len(w.line) > 0 {
		w.emit(strings.TrimRight(string(w.line), "\r\n"))
		w.line, w.room = w.line[:0], w.room-lineCost
	}
}
