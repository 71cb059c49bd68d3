// Package operations lists the steps that deploy a service and tear it down, for the formats that run
// its operations. It walks Libretto's own plan, and has each output stand for the value that it will have.
package operations

import (
	"embed"
	"io/fs"
	"slices"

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
	links  map[run]*graph.Entity // the relationships, each under a run without an operation
}

// Of plans a job's graph, and adds the artifacts to the job.
func Of(j *export.Job) *Service {
	s := &Service{job: j, keys: export.NewNames(nil), hosts: map[plan.Address]value.Value{}, runs: map[run]bool{}, links: map[run]*graph.Entity{}}
	for _, n := range j.Graph.Nodes {
		for _, r := range n.Relationships {
			s.links[run{node: n.ID, requirement: r.Requirement, target: r.Target.ID}] = &r.Entity
		}
	}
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
