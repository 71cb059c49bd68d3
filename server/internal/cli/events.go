package cli

import (
	"fmt"
	"io"
	"time"

	"libretto/server/internal/wire"
)

// An eventPrinter shows the steps of a run and their logs, a line for each.
type eventPrinter struct {
	out    io.Writer
	labels map[string]string // of the steps so far, by id
}

func newEventPrinter(out io.Writer) eventPrinter { return eventPrinter{out, map[string]string{}} }

func (p eventPrinter) print(event wire.RunEvent) {
	switch step := event.Step; {
	case event.Log != nil:
		fmt.Fprintln(p.out, printable(p.labels[event.Log.Step]+" | "+event.Log.Text))
	case step != nil:
		p.labels[step.ID] = stepLabel(*step)
		fmt.Fprintln(p.out, printable(stepLine(*step)))
	}
}

func stepLabel(step wire.RunStep) string {
	if activity := step.Activity; activity != "" {
		step.Activity = ""
		return stepLabel(step) + " (" + activity + ")"
	}
	if step.Requirement != "" {
		return fmt.Sprintf("%s -> %s %s", step.Node, step.Target, step.Operation)
	}
	return step.Node + " " + step.Operation
}

func stepLine(step wire.RunStep) string {
	line := stepLabel(step) + ": " + string(step.Status)
	if step.Error != "" {
		return line + ": " + step.Error
	}
	if step.StartedAt != nil && step.FinishedAt != nil {
		return line + " in " + step.FinishedAt.Sub(*step.StartedAt).Round(time.Millisecond).String()
	}
	return line
}
