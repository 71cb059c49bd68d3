package engine

import (
	"cmp"
	"slices"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/plan"
	"libretto/server/internal/sources"
)

// A design is a template that has been resolved with its inputs, and that this engine can deploy.
type design struct {
	*plan.Design
	graph       *graph.Graph
	diagnostics diag.List
	artifacts
}

// resolve reads a template, and updates the terms with its inputs.
func (e *Engine) resolve(src *sources.Source, t *terms, inputs map[string]Input, state plan.State, offered *inventory) (*design, error) {
	checked := check.Check(src.Load(), check.Options{Run: e.Sandbox.Functions(e.life)})
	offered.borrower.Trusted = checked.Service.Decl.TrustedTeams()
	options := graph.Options{Keep: state.Choices(), Inventory: offered}
	if !checked.Diagnostics.HasErrors() {
		var err error
		if options.Inputs, err = t.bind(checked.Service, inputs, len(state) > 0); err != nil {
			return nil, err
		}
	}
	d := &design{artifacts: newArtifacts(src)}
	if d.graph, d.diagnostics = graph.Resolve(checked, options); d.diagnostics.HasErrors() {
		return nil, d.refusal("the template has errors", nil)
	}
	for _, n := range d.graph.Nodes {
		if format := export.DeployedBy(n); format != "" && n.Directive == check.Create {
			return nil, refuse("Libretto cannot make node %q, of type %s; export the design to %s, and deploy that", n.ID, n.Type.Name, format)
		}
	}
	d.Design = plan.FromGraph(d.graph, d.digest)
	err := e.vetDesign(d)
	if d.missing {
		return nil, d.refusal("the file of an artifact is missing", diag.MissingArtifact)
	}
	return d, cmp.Or(d.problem, err, asRefusal(d.CheckPolicies()))
}

// refusal gives the design's diagnostics with a message. Those of one code, which elsewhere only warn, become errors.
func (d *design) refusal(message string, fatal *diag.Code) *RefusalError {
	list := slices.Clone(d.diagnostics)
	for i := range list {
		if list[i].Code == fatal {
			list[i].Severity = diag.Error
		}
	}
	return &RefusalError{Message: message, Diagnostics: list}
}
