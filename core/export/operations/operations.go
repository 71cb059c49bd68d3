// Package operations lists the steps that deploy a service and tear it down, for the formats that run
// its operations. It walks Libretto's own plan, and has each output stand for the value that it will have.
package operations

import (
	"embed"
	"io/fs"
	"slices"
	"strconv"

	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/plan"
	"libretto/core/value"
)

// A Step is an operation, or the beginning of a node.
type Step struct {
	plan.Address
	Operation plan.Operation // "" at the beginning of a node
	Key       string         // an identifier that no other step has
	Place     export.Place
	Index     int     // among the steps of its list
	After     []*Step // the nearest that it waits for

	// A step has the Mapping of a node that has one, or else the Request for the runner.
	Mapping, Request value.Value
	Secret           bool // its inputs or outputs have a secret
}

// Title names the step for people.
func (s *Step) Title() string { return s.String() + ": " + string(s.Operation) }

// An Output is the Source of a value that a step gives.
type Output struct {
	Step      *Step
	Name      string
	Otherwise value.Value // what counts if the step does not give it
}

// A Service is all that can be run.
type Service struct {
	Deploy, Teardown []*Step
	Outputs          []export.Output // as they are after Deploy

	job    *export.Job
	design *plan.Design
	keys   *export.Names
	hosts  map[plan.Address]value.Value
	runs   map[run]bool
}

// Of plans a job's graph, and adds the artifacts to the job.
func Of(j *export.Job) *Service {
	s := &Service{job: j, keys: export.NewNames(nil), hosts: map[plan.Address]value.Value{}, runs: map[run]bool{}}
	s.design = plan.FromGraph(j.Graph, func(*graph.Artifact) string { return "" })
	j.Nodes()
	j.RefusePolicies()
	s.refuseDecisions()
	var state plan.State
	s.Deploy, state = s.deploy()
	s.Outputs = j.Outputs()
	s.Teardown, _ = s.walk(plan.Make(nil, state, s.options()))
	return s
}

func (s *Service) options() plan.Options {
	return plan.Options{Former: func(string) (*plan.Design, error) { return s.design, nil }}
}

func (s *Service) deploy() ([]*Step, plan.State) {
	return s.walk(plan.Make(s.design, plan.State{}, s.options()))
}

// Workflow gives the steps of a workflow that runs after Deploy.
func (s *Service) Workflow(name string) []*Step {
	_, state := s.deploy()
	steps, _ := s.walk(plan.RunWorkflow(s.design, state, s.options(), name, value.Map()))
	return slices.DeleteFunc(steps, func(step *Step) bool { return step.Request.IsAbsent() })
}

// refuseDecisions fails for the workflows whose course cannot be known in advance.
func (s *Service) refuseDecisions() {
	flows := s.job.Workflows()
	for _, n := range s.job.Graph.Nodes {
		if inner := n.Substitute(); inner != nil && len(inner.Substitution.Decl.Operations) > 0 {
			flows = append(flows, inner.Decl.Workflows...)
		}
	}
	for _, w := range flows {
		decides := len(w.Preconditions) > 0
		for _, step := range w.Steps {
			decides = decides || len(step.Filter) > 0 || len(step.OnFailure) > 0
		}
		if decides {
			s.job.Fail(export.Named("workflow", w.Name), "it has a precondition, a filter or on_failure, and an export runs its steps in one fixed order")
		}
	}
}

//go:embed runner/*.py
var runner embed.FS

// AddRunner adds the Python package that carries out requests.
func AddRunner(j *export.Job) {
	names, _ := fs.Glob(runner, "runner/*.py") // the pattern is sound
	for _, name := range names {
		j.Add(name, RunnerFile(name))
	}
}

// RunnerFile gives one of the runner's files, such as runner/scripts.py.
func RunnerFile(name string) []byte {
	data, _ := runner.ReadFile(name) // it is embedded
	return data
}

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
