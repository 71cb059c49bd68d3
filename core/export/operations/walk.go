package operations

import (
	"slices"
	"strconv"

	"libretto/core/export"
	"libretto/core/plan"
	"libretto/core/value"
)

// A walker turns the tasks of one plan into steps.
type walker struct {
	*Service
	plan      *plan.Plan
	steps     []*Step
	reached   map[int][]*Step // by position in the plan: the steps with which it is done
	instances int
}

var whole = export.Place{Name: "the service"}

func (s *Service) walk(p *plan.Plan, err error) ([]*Step, plan.State) {
	if err != nil {
		s.job.Fail(whole, "%v", err)
		return nil, nil
	}
	w := &walker{Service: s, plan: p, reached: map[int][]*Step{}}
	positions := map[*plan.Step]int{}
	for i := range p.Steps {
		positions[&p.Steps[i]] = i
	}
	walk := p.Walk(w, "export")
	for task := walk.Next(); task != nil; task = walk.Next() {
		// With something on record, the plan has a delete for every node, which ends what scripts have left running.
		task.Record.Resources = map[string]string{"services": "any"}
		outputs := value.Map()
		if i, planned := positions[task.Step]; !w.isMapped(task.Step.Address) && planned {
			step := w.add(task.Step, task.Step.Operation, w.before(i))
			w.reached[i], outputs = []*Step{step}, w.describe(step, task)
		} else if !w.isMapped(task.Step.Address) { // a workflow has called it
			outputs = w.describe(w.add(task.Step, task.Step.Operation, w.steps[max(len(w.steps)-1, 0):]), task)
		}
		walk.End(task, outputs, nil)
	}
	walk.Close()
	for i := range p.Steps {
		w.reach(i)
	}
	return w.steps, p.State()
}

func (w *walker) isMapped(a plan.Address) bool {
	n := w.job.Graph.Node(a.Node)
	return a.IsNode() && n != nil && w.job.IsMapped(&n.Entity)
}

func (w *walker) add(planned *plan.Step, op plan.Operation, after []*Step) *Step {
	id := planned.Activity + " " + planned.String() + " " + string(op)
	step := &Step{Address: planned.Address, Operation: op, Key: w.keys.Of(id), Place: w.placeOf(planned), Index: len(w.steps), After: slices.Clone(after)}
	w.steps, w.runs[run{planned.Node, planned.Requirement, planned.Target, op}] = append(w.steps, step), true
	return step
}

func (w *walker) placeOf(planned *plan.Step) export.Place {
	if n := w.job.Graph.Node(planned.Node); n != nil {
		return export.At(&n.Entity)
	}
	return whole
}

// before gives the steps that one of the plan's waits for, with the beginning of its node if it is the first.
func (w *walker) before(i int) (after []*Step) {
	planned := &w.plan.Steps[i]
	for _, first := range planned.After {
		after = append(after, w.reach(first)...)
	}
	slices.SortFunc(after, func(a, b *Step) int { return a.Index - b.Index })
	if after = slices.Compact(after); planned.Operation == plan.Create {
		return []*Step{w.add(planned, "", after)}
	}
	return after
}

// Mapped lists the operations that a mapping can stand in for.
var Mapped = []plan.Operation{plan.Create, plan.Configure, plan.Start, plan.Stop, plan.Delete}

// reach passes a step of the plan for which no task has come.
func (w *walker) reach(i int) []*Step {
	if steps, done := w.reached[i]; done {
		return steps
	}
	planned := &w.plan.Steps[i]
	if w.reached[i] = w.before(i); slices.Contains(Mapped, planned.Operation) && w.isMapped(planned.Address) {
		step := w.add(planned, planned.Operation, w.reached[i])
		step.Mapping, _ = w.job.Mapping(&w.job.Graph.Node(planned.Node).Entity)
		w.reached[i] = []*Step{step}
	}
	return w.reached[i]
}

// NewInstance implements plan.Host.
func (w *walker) NewInstance() string { w.instances++; return strconv.Itoa(w.instances) }

// Allow implements plan.Host.
func (w *walker) Allow(*plan.Call) error { return nil }

// AllowDelete implements plan.Host.
func (w *walker) AllowDelete(*plan.Record) error { return nil }

// AllowSupply implements plan.Host.
func (w *walker) AllowSupply(plan.Supply) error { return nil }

// Log implements plan.Host.
func (w *walker) Log(*plan.Step, string) {}

// Report implements plan.Host.
func (w *walker) Report(step *plan.Step, _ plan.Status, err error) {
	if err != nil {
		w.job.Fail(w.placeOf(step), "%v", err)
	}
}
