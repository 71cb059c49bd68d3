package engine

import (
	"context"
	"fmt"
	"slices"

	"libretto/core/plan"
	"libretto/core/value"
)

// launch starts a task whose intent is stored.
func (r *run) launch(ctx context.Context, task *plan.Task) {
	r.active++
	r.masker.Add(task.Call.Inputs.Value)
	job := r.job(task)
	files, err := r.bundleOf(task.Design)

	held := &heldLog{}
	if job.Log = held.add; !task.Call.SecretOutputs {
		job.Log = func(line string) { r.inbox <- func() { r.Log(task.Step, line) } }
	}
	once := held.guard(task.Record.Address, func(ctx context.Context) (value.Value, error) { return r.perform(ctx, task.Call, job, files) })
	try := retrying(once, task.Call.Retries, job.Log)
	if isWatcher(task) {
		r.watchers++
		try = watching(try, task.Call, r.probes, job.Log)
	}
	go func() {
		var outputs value.Value
		if err == nil {
			outputs, err = try(ctx)
		}
		// Its files are stored before its result, as they are on a disk.
		if unshared := r.mirror.save(r.lasting, *job.owner.touched, job.Log); unshared != nil {
			err = unshared
		}
		if cause := context.Cause(ctx); err != nil && isInterruption(cause) {
			err = cause
		}
		r.inbox <- func() {
			if r.active--; isWatcher(task) {
				r.watchers--
			}
			failures, lines := len(r.failures), r.publish(held, task)
			if isInterruption(err) { // whoever resumes the run makes another attempt
				r.stop(err)
			} else {
				r.walk.End(task, r.markSecrets(outputs), err)
			}
			if len(r.failures) > failures {
				maskOutputs(lines, outputs)
			}
		}
	}()
}

func isWatcher(task *plan.Task) bool { return task.Step.Operation == plan.Ready }

// markSecrets marks the outputs that repeat a secret, as a script's connection string may.
func (r *run) markSecrets(outputs value.Value) value.Value {
	var entries []value.Entry
	for name, output := range outputs.Entries() {
		text := output.Text()
		entries = append(entries, value.Entry{Key: name, Value: output.SecretIf(r.masker.Mask(text) != text)})
	}
	return value.Map(entries...)
}

// An owner is the sandbox.Owner of a record.
type owner struct {
	run    *run
	record *plan.Record
	// touched belongs to the step's goroutine.
	touched *touched
}

// change does something to the record in the run's own goroutine, and waits until that is stored.
func (o owner) change(edit func() error) error {
	stored := make(chan error, 1)
	o.run.inbox <- func() {
		if err := edit(); err != nil {
			stored <- err
			return
		}
		o.run.walk.Save(o.record)
		o.run.waiting = append(o.run.waiting, stored)
	}
	return <-stored
}

// maxFiles bounds one node's files, each of which is written into its record.
const maxFiles = 10_000

func (o owner) Claim(path string) error {
	o.touched.paths = append(o.touched.paths, path)
	return o.change(func() error {
		switch other := o.run.owners[path]; {
		case other == o.record:
			return nil
		case other != nil && o.run.walk.State()[other.Address] == other:
			return fmt.Errorf("the file %s belongs to %s; give one of the two another file name or folder", path, other.Address)
		case len(o.record.Files) >= maxFiles:
			return fmt.Errorf("a node may have at most %d files", maxFiles)
		}
		o.run.owners[path], o.record.Files = o.record, append(o.record.Files, path)
		return nil
	})
}

func (o owner) Release(path string) error {
	return o.change(func() error {
		delete(o.run.owners, path)
		o.record.Files = slices.DeleteFunc(o.record.Files, func(own string) bool { return own == path })
		return nil
	})
}
