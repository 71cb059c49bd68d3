package engine

import (
	"context"
	"fmt"
	"strings"
	"time"

	"libretto/core/plan"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// Report implements plan.Host.
func (r *run) Report(step *plan.Step, status plan.Status, err error) {
	now, described := time.Now().UTC(), describeStep(step)
	described.Status = wire.StepStatus(status)
	if status == plan.Running {
		r.started[described.ID] = now
	}
	if started, found := r.started[described.ID]; found {
		if described.StartedAt = &started; status != plan.Running {
			described.FinishedAt = &now
		}
	}
	if err != nil {
		described.Error = err.Error()
		r.failures = append(r.failures, fmt.Sprintf("%q of %s: %v", step.Operation, step.Address, err))
	}
	r.events = append(r.events, wire.RunEvent{Time: now, Step: &described})
}

// Log implements plan.Host.
func (r *run) Log(step *plan.Step, line string) {
	r.events = append(r.events, wire.RunEvent{Time: time.Now().UTC(), Log: &wire.StepLog{Step: step.ID(), Text: line}})
}

// commit stores all that has happened since it was last called, with what an entry has already.
func (r *run) commit(entry store.JournalEntry) error {
	changed, removed := r.walk.Unsaved()
	if entry.Marks = r.walk.UnsavedMarks(); len(changed)+len(removed)+len(r.events)+len(entry.Marks) == 0 {
		return nil
	}
	entry.Records, entry.Offers, entry.Removed, entry.Events = map[string][]byte{}, map[string]*store.Offer{}, removed, r.events
	r.events = nil
	for _, record := range changed {
		if r.learnSecrets(record); record.IsNode() && record.Complete {
			entry.Offers[record.Instance] = offerOf(record)
		}
		var err error
		if entry.Records[record.Instance], err = r.box.Seal(record); err != nil {
			return err
		}
	}
	// Only now are the secrets known that came with the same step as these lines.
	for _, event := range entry.Events {
		if event.Log != nil {
			event.Log.Text = strings.ToValidUTF8(r.masker.Mask(event.Log.Text), "\uFFFD")
		} else if event.Step != nil {
			event.Step.Error = r.masker.Mask(event.Step.Error)
		}
	}
	if err := r.journal(r.lasting, r.row, entry); err != nil {
		return fmt.Errorf("the run's progress cannot be stored: %w", err)
	}
	if r.observe != nil {
		for _, event := range entry.Events {
			r.observe(event)
		}
	}
	return nil
}

// journal stores an entry, and tells Monitor of its events.
func (e *Engine) journal(ctx context.Context, row store.Run, entry store.JournalEntry) error {
	err := e.Store.Journal(ctx, row, entry)
	for i := 0; i < len(entry.Events) && err == nil && e.Monitor != nil; i++ {
		e.Monitor(row, entry.Events[i])
	}
	return err
}

func (r *run) learnSecrets(record *plan.Record) {
	for _, attribute := range record.Attributes {
		r.masker.Add(attribute.Value.Value)
	}
	for _, spec := range []*plan.Spec{record.Spec, record.Attempt} {
		if spec == nil {
			continue
		}
		r.masker.Add(spec.Properties.Value)
		r.masker.Add(spec.Extras.Value)
		for _, call := range spec.Calls {
			r.masker.Add(call.Inputs.Value)
		}
	}
}
