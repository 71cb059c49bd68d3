package export

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

// attempts is what the jobs of one export share. Its sets only grow, so the jobs come to an end.
type attempts struct {
	design  *check.Design
	format  *Format
	options Options
	builtIn *syntax.Node // the format's mappings

	values map[string]value.Value // of the inputs; unknown for one that needs a value and has none
	shape  string                 // of the graph that those give
	nodes  *Names

	fixed  map[string]bool // the inputs that cannot be variables
	secret map[string]bool // those that become a secret, although they are not declared so
	opaque map[string]bool // the places whose secret is computed from nothing secret
}

// newAttempts resolves the design with all the values that there are, which also checks them.
func newAttempts(design *check.Design, format *Format, options Options) (*attempts, diag.List) {
	a := &attempts{design: design, format: format, options: options, builtIn: builtInMappings(format), fixed: map[string]bool{}, secret: map[string]bool{}, opaque: map[string]bool{}}
	given := map[string]value.Value{}
	maps.Copy(given, options.Inputs)
	var missing []*types.Property
	for _, p := range design.Service.Inputs.Items() {
		if given[p.Name].IsAbsent() && p.Required && p.Given() == nil {
			given[p.Name], missing = p.Schema.Unknown(), append(missing, p)
		}
	}
	g, found := graph.Resolve(design, a.resolving(given))
	if found.HasErrors() {
		if len(missing) > 0 && !design.Diagnostics.HasErrors() { // the graph may depend on them
			_, found = graph.Resolve(design, a.resolving(options.Inputs))
		}
		return nil, found
	}
	a.values, _ = design.Service.BindInputs(given)
	a.shape, a.nodes = shapeOf(g), NewNames(format.Legal)
	for _, n := range g.Nodes {
		a.nodes.Of(n.ID)
	}
	return a, found
}

func (a *attempts) resolving(inputs map[string]value.Value) graph.Options {
	return graph.Options{Inputs: inputs, Keep: a.options.Keep, Inventory: a.options.Inventory}
}

// shapeOf tells apart graphs that differ in more than values.
func shapeOf(g *graph.Graph) string {
	var shape strings.Builder
	for _, n := range g.Nodes {
		fmt.Fprintln(&shape, n.ID, n.Directive)
		if inner := n.Substitute(); inner != nil {
			fmt.Fprintln(&shape, inner.Unit.Location)
		}
		for _, r := range n.Relationships {
			fmt.Fprintln(&shape, r.Requirement, r.Target.ID, r.Capability.Name)
		}
		for _, artifact := range n.Artifacts() {
			fmt.Fprintln(&shape, artifact.Location)
		}
	}
	return shape.String()
}

// candidates gives the inputs that could be variables and have a value that they could be fixed at.
func (a *attempts) candidates() (names []string) {
	for _, p := range a.design.Service.Inputs.Items() {
		v := a.values[p.Name]
		computed := a.options.Inputs[p.Name].IsAbsent() && p.Given() != nil && p.Given().Kind != model.Literal
		wanted := a.format.Variables && !p.Fixed || v.HasSecret() || a.secret[p.Name]
		if wanted && v.IsKnown() && !v.IsAbsent() && !computed && !a.fixed[p.Name] {
			names = append(names, p.Name)
		}
	}
	return names
}

// job resolves the design with as many variables as leave the shape of its graph alone.
func (a *attempts) job() (*Job, diag.List) {
	candidates := a.candidates()
	job, found := a.try(candidates)
	if !found.HasErrors() {
		return job, found
	}
	var open []string
	for _, name := range candidates {
		if _, found := a.try(append(slices.Clip(open), name)); found.HasErrors() {
			a.fixed[name] = true
		} else {
			open = append(open, name)
		}
	}
	return a.try(open)
}

func (a *attempts) try(open []string) (*Job, diag.List) {
	j := &Job{
		Options: a.options, attempts: a, secrets: map[string]*Variable{}, names: NewNames(nil),
		copies: map[string]File{}, sizes: map[*value.Term]int{}, hidden: map[*value.Term]*value.Term{},
		mappings: newMappings(), uses: uses{members: map[member]bool{}, listed: map[*graph.Entity]bool{}},
	}
	inputs := map[string]value.Value{}
	maps.Copy(inputs, a.options.Inputs)
	for _, p := range a.design.Service.Inputs.Items() {
		j.names.Of(p.Name)
		v := a.values[p.Name]
		if !slices.Contains(open, p.Name) && (v.IsKnown() || p.Given() != nil) {
			continue
		}
		variable := &Variable{Name: p.Name, Description: p.Description, Schema: p.Schema, Input: p, Secret: v.HasSecret() || a.secret[p.Name]}
		if v.IsKnown() && !variable.Secret {
			variable.Default = v
		}
		j.variables, inputs[p.Name] = append(j.variables, variable), variable.value()
	}
	options := a.resolving(inputs)
	options.StandIn = j.standIn
	var found diag.List
	if j.Graph, found = graph.Resolve(a.design, options); found.HasErrors() {
		return nil, found
	}
	if shapeOf(j.Graph) != a.shape {
		var c diag.Collector
		c.Add(diag.CannotExport, source.Span{}, "which nodes there are, or how they are joined, depends on a secret")
		return nil, c.List()
	}
	if a.options.Restore != nil {
		a.options.Restore(j.Graph)
	}
	return j, nil
}
