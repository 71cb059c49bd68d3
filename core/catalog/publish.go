package catalog

import (
	"fmt"
	"slices"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/explore"
	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// Orderable reports whether a design is a service that can run by itself.
func Orderable(design *check.Design) bool {
	service := design.Service
	return service.Nodes.Len() > 0 && (service.Substitution == nil || len(service.Substitution.Requirements) == 0)
}

// Vet finds what keeps a design from being published: all that validating and exploring find, a broken flavour, a missing
// artifact, a secret in the text, and an input with which a user could have any file or address run or downloaded.
func Vet(design *check.Design) diag.List {
	_, found := graph.Validate(design)
	flavours := CheckFlavours(design)
	if found.HasErrors() {
		return diag.Merge(found, flavours)
	}
	if Orderable(design) {
		_, found = explore.Explore(design, graph.Options{})
	}
	found = slices.Clone(found)
	for i := range found {
		if found[i].Code == diag.MissingArtifact {
			found[i].Severity = diag.Error
		}
	}
	t := tracer{design: design, seen: map[*model.Expr]bool{}}
	for _, a := range design.Artifacts() {
		for _, e := range []*model.Expr{a.Decl.File, a.Decl.Version, a.Decl.Checksum} {
			t.trace(e, "an artifact")
		}
	}
	for _, unit := range design.Program.Units {
		for _, repository := range unit.File.Repositories {
			t.trace(repository.URL, "the URL of a repository")
		}
	}
	for _, service := range services(design) {
		writtenSecrets(service, &t.diags)
	}
	return diag.Merge(found, flavours, t.diags.List())
}

// writtenSecrets reports the secrets that stand in the text, which every user of the service can download.
func writtenSecrets(service *check.Service, diags *diag.Collector) {
	report := func(setting *check.Setting, what string) {
		if setting != nil && setting.Expr != nil && setting.Expr.Kind == model.Literal && holdsSecret(setting.Value) && !service.Design.Program.UnitOf(setting.Expr.Span()).Builtin {
			diags.Add(diag.NotPublishable, setting.Expr.Span(), "%s is a secret, and every user could read it in the published design; ask for it in an input without a default, or generate it", what)
		}
	}
	seen := map[*types.Type]bool{}
	var reportFields func(*types.Schema)
	reportFields = func(schema *types.Schema) {
		if schema == nil || schema.Type == nil || schema.Type.Unit != nil && seen[schema.Type] {
			return
		}
		if seen[schema.Type] = true; schema.Fields() == nil {
			reportFields(schema.Entry())
			return
		}
		for _, field := range schema.Fields().Items() {
			report(service.Design.Default(field), fmt.Sprintf("the default of property %q of %s", field.Name, schema.Type.Name))
			reportFields(field.Schema)
		}
	}
	for _, input := range service.Inputs.Items() {
		report(service.Design.Default(input), fmt.Sprintf("the default of input %q", input.Name))
		reportFields(input.Schema)
	}
	for _, node := range service.Nodes.Items() {
		for i, setting := range node.Values.Properties {
			report(setting, fmt.Sprintf("property %q of %q", node.Type.Properties.Items()[i].Name, node.Name))
		}
	}
}

func holdsSecret(v value.Value) bool {
	if v.Kind() == value.ListKind || v.Kind() == value.MapKind {
		return slices.ContainsFunc(v.Items(), holdsSecret)
	}
	return v.IsSecret() && v.IsKnown() && v.Reveal().Text() != ""
}

// A tracer follows a value back to the inputs that it may come from.
type tracer struct {
	design *check.Design
	seen   map[*model.Expr]bool
	diags  diag.Collector
}

func (t *tracer) trace(e *model.Expr, what string) {
	if t.seen[e] {
		return
	}
	t.seen[e] = true
	for call := range e.Calls() {
		switch call.Func {
		case "get_input":
			for _, input := range t.inputsOf(call) {
				if !input.Fixed && !limited(input.Schema, call.Args[1:], 0) {
					t.diags.Add(diag.NotPublishable, call.Span(), "input %q decides %s, but has no validation clause, so a user could have anything run; give it one that lists what is allowed",
						input.Name, what).See(input.Decl.Name.Span, "the input is defined here")
				}
			}
		case "get_property", "get_attribute": // which node a path leads to may depend on the inputs, so every one counts
			for _, flow := range t.design.Flows {
				if slices.ContainsFunc(call.Args, func(step *model.Expr) bool { return step.Word() != "" && step.Word() == flow.Subject.Name }) && t.mayOwn(call, flow) {
					t.trace(flow.Expr, what)
				}
			}
		}
	}
}

// mayOwn is false if a call reads a property of one named node, and the flow is into another.
func (t *tracer) mayOwn(call *model.Expr, flow check.Flow) bool {
	nodes, start := &t.design.Service.Nodes, call.Args[0].Word()
	return len(call.Args) != 2 || !nodes.Has(start) || !nodes.Has(flow.Subject.Owner) || flow.Subject.Owner == start
}

// inputsOf gives the inputs that a call may read. One in a type's definition may be evaluated in any service.
func (t *tracer) inputsOf(call *model.Expr) (inputs []*types.Property) {
	if len(call.Args) == 0 {
		return nil
	}
	all := services(t.design)
	if i := slices.IndexFunc(all, func(s *check.Service) bool { return s.Decl.Syntax != nil && s.Decl.Syntax.Span.Contains(call.Span()) }); i >= 0 {
		all = all[i : i+1]
	}
	for _, service := range all {
		for _, input := range service.Inputs.Items() {
			if name := call.Args[0].Word(); name == input.Name || name == "" {
				inputs = append(inputs, input)
			}
		}
	}
	return inputs
}

// limited reports whether some validation clause holds for the part of a value that a path leads to, or for all of its parts.
func limited(schema *types.Schema, path []*model.Expr, depth int) bool {
	const deepest = 8 // a type may contain itself
	switch fields := schema.Fields(); {
	case len(schema.Rules()) > 0:
		return true
	case depth == deepest || fields == nil && schema.Entry() == nil:
		return false
	case fields == nil:
		return limited(schema.Entry(), path[min(1, len(path)):], depth+1)
	case len(path) > 0 && fields.Has(path[0].Word()):
		return limited(fields.Get(path[0].Word()).Schema, path[1:], depth+1)
	default:
		return fields.Len() > 0 && !slices.ContainsFunc(fields.Items(), func(p *types.Property) bool { return !limited(p.Schema, nil, depth+1) })
	}
}
