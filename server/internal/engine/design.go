package engine

import (
	"cmp"
	"slices"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/graph"
	"libretto/core/plan"
	"libretto/server/internal/sources"
)

// A design is a template that has been resolved with its inputs, and that this engine can deploy.
type design struct {
	plan.Design
	graph       *graph.Graph
	diagnostics diag.List
	artifacts
}

// resolve reads a template, and updates the terms with its inputs.
func (e *Engine) resolve(src *sources.Source, t *terms, inputs map[string]Input, state plan.State) (*design, error) {
	checked := check.Check(src.Load(), check.Options{})
	options := graph.Options{Keep: state.Choices()}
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
	if err := unsupported(d.graph); err != nil {
		return nil, err
	}
	d.Design = plan.FromGraph(d.graph, d.digest)
	err := e.vetDesign(d)
	if d.missing {
		return nil, d.refusal(d.problem.Error(), diag.MissingArtifact)
	}
	return d, cmp.Or(d.problem, err)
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

// unsupported refuses what the engine would otherwise leave out without a word.
func unsupported(g *graph.Graph) error {
	for _, d := range g.Deferred {
		switch {
		case d.Otherwise != "" || d.Optional:
		case d.Requirement == "":
			return refuse("node %s is to be selected among existing ones, and Libretto cannot yet deploy with \"select\"", d.Node)
		default:
			return refuse("requirement %q of %s is external, and Libretto cannot yet deploy with a target from outside the service", d.Requirement, d.Node)
		}
	}
	for _, policy := range g.Policies {
		triggers := len(policy.Template.Decl.Triggers)
		for t := range policy.Type.Ancestry() {
			triggers += len(t.Decl.Triggers)
		}
		if triggers > 0 {
			return refuse("policy %s has triggers, which Libretto cannot yet run", policy.ID)
		}
	}
	for _, name := range []string{"deploy", "undeploy"} {
		if g.Design.Service.Workflows.Has(name) {
			return refuse("workflow %q would take the place of the lifecycle, and Libretto cannot yet run workflows", name)
		}
	}
	for _, n := range g.Nodes {
		if n.Parent == nil {
			continue
		}
		if len(n.Template.Service.Substitution.Decl.Operations) > 0 {
			return refuse("the substitution of %s maps operations to workflows, which Libretto cannot yet run", n.Parent.ID)
		}
	}
	return nil
}
