package operations

import (
	_ "embed"
	"slices"

	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/plan"
)

// Mappings is the Mappings of the formats that run operations.
//
//go:embed mappings.yaml
var Mappings string

// A run is an operation for which there is a step.
type run struct {
	node, requirement, target string
	operation                 plan.Operation
}

// afterwards lists the operations that only a change or a check of a running service calls.
var afterwards = []plan.Operation{plan.Modify, plan.Check, plan.TargetChanged}

// RefuseOmissions fails for each operation that no step runs, once all the workflows have been asked for.
func (s *Service) RefuseOmissions() {
	j, nodes, hosts := s.job, s.job.Nodes(), map[*graph.Node]bool{}
	for _, n := range nodes {
		for _, r := range n.Relationships {
			hosts[r.Target] = hosts[r.Target] || r.Type.Hosts()
			s.refuseUnrun(n, &r.Entity, run{node: n.ID, requirement: r.Requirement, target: r.Target.ID})
		}
	}
	for _, n := range nodes {
		switch e := &n.Entity; {
		case j.IsMapped(e):
		case export.HasOperations(e):
			s.refuseUnrun(n, e, run{node: n.ID})
		case export.DeployedBy(n) != "":
			j.Unmapped(e)
		case !hosts[n]:
			j.Note(export.At(e), "it has neither operations nor a mapping, so nothing makes it")
		}
	}
}

func (s *Service) refuseUnrun(n *graph.Node, e *graph.Entity, key run) {
	for _, i := range e.Interfaces() {
		for _, op := range i.Type.Operations.Items() {
			if op.Implementation == nil || op.Implementation.Primary == nil {
				continue
			}
			if key.operation = plan.RoleOf(e, i, op.Name); key.operation == "" {
				key.operation = plan.Operation(i.Name + "." + op.Name)
			} else if !slices.Contains(afterwards, key.operation) {
				continue
			}
			if !s.runs[key] && !s.job.Ignores(e, op.Name) {
				s.job.Omits(&n.Entity, op.Name, "nothing there runs its operation "+i.Name+"."+op.Name)
			}
		}
	}
}
