package plan

import (
	"maps"
	"slices"

	"libretto/core/value"
)

// A Status is how far a step has come.
type Status string

// The statuses that a Walk reports.
const (
	Running Status = "running"
	Done    Status = "done"
	Failed  Status = "failed"
	Blocked Status = "blocked" // a step that it waits for has failed
	Skipped Status = "skipped" // what it was to change has turned out the same
)

// A Host is what a Walk needs of its caller.
type Host interface {
	// NewInstance gives a name that has never been used.
	NewInstance() string
	// Allow says why an operation may not run, if it may not.
	Allow(*Call) error
	// Report is told of each of the plan's Operations, and of any other step that fails.
	Report(step *Step, status Status, err error)
	// AllowDelete says why a workflow may not delete a node, if it may not.
	AllowDelete(*Record) error
	// AllowSupply says why a node may not be left with a supply, if it may not.
	AllowSupply(Supply) error
	// Log adds a line to the log of a step.
	Log(step *Step, line string)
}

// A Task is an operation to run now.
type Task struct {
	Step   *Step
	Call   *Call // with its inputs as they now are
	Record *Record
	// Key is the same on every attempt of one step, and differs between steps.
	Key string
	// Design names the design that has the call's artifacts.
	Design string

	premature bool
	finish    func(outputs value.Value) error
	then      func(error)
}

// A turn is an operation that waits only for a free place.
type turn struct {
	step *Step
	// begin gives no task if there proves to be nothing to do.
	begin func() (*Task, error)
	then  func(error)
}

// A Walk takes a state through a plan. Its caller must store what Unsaved gives before it runs a
// task, and again after the task has ended. Whenever it then stops, a new plan from the stored
// state continues the work. A Walk is not safe for concurrent use, and a plan can be walked once.
type Walk struct {
	*Plan
	host       Host
	designName string

	waiting    []int   // for each step, how many of those that it waits for have not ended
	dependants [][]int // the inverse of After
	doomed     []bool  // whether one of those has failed or is blocked
	runnable   []turn
	failed     bool

	wanted  map[Address]bool // true once it is up
	acted   map[Address]bool
	unsaved map[string]*Record // by instance; nil for one that is gone
	marked  []Mark
	// early has the modifications that a workflow may ask for before their turn.
	early map[Address]script
	given map[Address]*inputsGiven
}

// Walk starts on the plan. Records will name the plan's design as designName.
func (p *Plan) Walk(host Host, designName string) *Walk {
	n := len(p.Steps)
	w := &Walk{
		Plan: p, host: host, designName: designName,
		waiting: make([]int, n), dependants: make([][]int, n), doomed: make([]bool, n),
		wanted: map[Address]bool{}, acted: map[Address]bool{}, unsaved: map[string]*Record{}, early: map[Address]script{},
		given: map[Address]*inputsGiven{},
	}
	if p.Marks = maps.Clone(p.Marks); p.Marks == nil {
		p.Marks = map[string]Mark{}
	}
	for a, record := range p.state {
		if p.before[a] != record {
			w.Save(record)
		}
	}
	// From here on the order sees to it that attributes are there when they are read.
	if p.design != nil {
		for _, a := range p.design.Addresses() {
			w.wanted[a] = false
			w.restore(a)
		}
	}
	var free []int
	for i, step := range p.Steps {
		if step.Operation == Modify && step.Call != nil {
			w.early[step.Address] = once(w.performing(&p.Steps[i]))
		}
		if w.waiting[i] = len(step.After); w.waiting[i] == 0 {
			free = append(free, i)
		}
		for _, first := range step.After {
			w.dependants[first] = append(w.dependants[first], i)
		}
	}
	w.reach(free)
	return w
}

// Next begins an operation, or gives nil if none can begin before another ends.
func (w *Walk) Next() *Task {
	for len(w.runnable) > 0 {
		next := w.runnable[0]
		w.runnable = w.runnable[1:]
		task, err := next.begin()
		if task == nil {
			w.report(next.step, Skipped, err)
			next.then(err)
			continue
		}
		task.then = next.then
		w.host.Report(task.Step, Running, nil)
		return task
	}
	return nil
}

// End takes the result of a task: the map of its outputs, or its error.
func (w *Walk) End(task *Task, outputs value.Value, err error) {
	if err == nil {
		err = task.finish(outputs)
	}
	w.report(task.Step, Done, err)
	task.then(err)
}

func (w *Walk) report(step *Step, status Status, err error) {
	if err != nil {
		status, w.failed = Failed, true
	}
	w.host.Report(step, status, err)
}

func (w *Walk) end(i int, err error) {
	if err != nil {
		w.doomed[i], w.failed = true, true
	}
	w.reach(w.release(nil, i))
}

// release appends the steps for which step i was the last to wait for.
func (w *Walk) release(free []int, i int) []int {
	for _, j := range w.dependants[i] {
		w.doomed[j] = w.doomed[j] || w.doomed[i] && w.Steps[j].Operation != cleared
		if w.waiting[j]--; w.waiting[j] == 0 {
			free = append(free, j)
		}
	}
	return free
}

// reach takes up steps that wait no longer, and goes on through all that run nothing.
func (w *Walk) reach(free []int) {
	for ; len(free) > 0; free = free[1:] {
		i := free[0]
		switch step := &w.Steps[i]; {
		case w.doomed[i] && step.Call != nil:
			w.host.Report(step, Blocked, nil)
		case w.doomed[i]:
		case step.Call != nil:
			w.performing(step)(w, func(err error) { w.end(i, err) })
			continue
		case step.script != nil:
			step.script(w, func(err error) { w.end(i, err) })
			continue
		default:
			if err := w.pass(step); err != nil {
				w.report(&Step{Address: step.Address, Operation: Modify}, Failed, err)
				w.doomed[i] = true
			}
		}
		free = w.release(free, i)
	}
}

// performing gives the script of a step of the lifecycle.
func (w *Walk) performing(step *Step) script {
	if early := w.early[step.Address]; early != nil && step.Operation == Modify {
		return early
	}
	return func(w *Walk, then func(error)) {
		w.runnable = append(w.runnable, turn{step, func() (*Task, error) { return w.begin(step, nil) }, then})
	}
}

// Close ends the walk once no task is running, and reports whether the whole plan has been carried out.
func (w *Walk) Close() bool {
	// A node's delete may read an attribute that came after the node was up.
	for a, isUp := range w.wanted {
		if record := w.state[a]; isUp && len(w.acted) > 0 {
			w.refresh(record, w.acted[a] && record.Attempt == nil)
		}
	}
	w.reinstate()
	return !w.failed && len(w.runnable) == 0
}

// Save has a record that the caller has changed included in Unsaved.
func (w *Walk) Save(record *Record) { w.unsaved[record.Instance] = record }

// Unsaved gives the records that have changed since it was last called, and the instances that are gone.
func (w *Walk) Unsaved() (changed []*Record, removed []string) {
	for _, instance := range slices.Sorted(maps.Keys(w.unsaved)) {
		if record := w.unsaved[instance]; record != nil {
			changed = append(changed, record)
		} else {
			removed = append(removed, instance)
		}
	}
	clear(w.unsaved)
	return changed, removed
}
