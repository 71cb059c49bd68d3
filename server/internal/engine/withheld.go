package engine

import (
	"context"
	"fmt"
	"strings"

	"libretto/core/plan"
	"libretto/core/value"
	"libretto/server/internal/secrets"
	"libretto/server/internal/wire"
)

// maxWithheld is how many bytes, from its end, a record keeps of a log.
const maxWithheld = 64 << 10

// A heldLog is the log of a step that makes a secret, which cannot be masked until it is delivered.
type heldLog struct {
	lines []string
	// withheld is the log of the last attempt that failed, and so never told its secret.
	withheld string
}

func (h *heldLog) add(line string) { h.lines = append(h.lines, line) }

// withheldName is the name under which Reveal gives the log that a record withholds.
func withheldName(a plan.Address) string { return a.String() + ":log" }

// guard takes the lines of an attempt that fails out of the log.
func (h *heldLog) guard(a plan.Address, try attempt) attempt {
	return func(ctx context.Context) (value.Value, error) {
		first := len(h.lines)
		outputs, err := try(ctx)
		if err != nil && len(h.lines) > first {
			text := strings.Join(h.lines[first:], "\n")
			h.withheld = strings.ToValidUTF8(text[max(len(text)-maxWithheld, 0):], "\uFFFD")
			h.lines = append(h.lines[:first], fmt.Sprintf("its log may hold a new secret, and is withheld; libretto status NAME --reveal '%s' shows it", withheldName(a)))
		}
		return outputs, err
	}
}

// publish logs the lines of a step that has ended, and gives their events. What is withheld is sealed with the record.
func (r *run) publish(h *heldLog, task *plan.Task) []wire.RunEvent {
	if h.withheld != "" && r.walk.State()[task.Record.Address] == task.Record {
		task.Record.Withheld = r.masker.Mask(h.withheld)
		r.walk.Save(task.Record)
	}
	first := len(r.events)
	for _, line := range h.lines {
		r.Log(task.Step, line)
	}
	return r.events[first:]
}

// maskOutputs hides all of a failed step's outputs in its log. One that was refused has become no
// attribute, so nothing else says that it is a secret.
func maskOutputs(lines []wire.RunEvent, outputs value.Value) {
	var masker secrets.Masker
	masker.Add(outputs.SecretIf(true))
	for _, line := range lines {
		line.Log.Text = masker.Mask(line.Log.Text)
	}
}
