package assist

import (
	"cmp"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/model"
	"libretto/core/types"
)

// This file lists the mentions in a service template.

func (x *indexer) serviceTemplate(s *check.Service) {
	x.definitions(Input, s.Decl.Inputs, &s.Inputs)
	x.definitions(Output, s.Decl.Outputs, &s.Outputs)
	section := func(kind Kind, typeKind model.Kind, decls []*model.Template, table *types.Table[*check.Template]) {
		own := templates(kind, table)
		for _, decl := range decls {
			if kind == Node && x.only != nil && decl != x.only {
				continue
			}
			x.declare(decl.Name, own)
			x.use(decl.Copy, own.offering(func(name string) bool { return name != decl.Name.Text }))
			x.named(typeKind, decl.Type)
			x.template(table.Get(decl.Name.Text), decl)
		}
	}
	section(Node, model.NodeKind, s.Decl.Nodes, &s.Nodes)
	section(Relationship, model.RelationshipKind, s.Decl.Relationships, &s.Relationships)
	section(Group, model.GroupKind, s.Decl.Groups, &s.Groups)
	section(Policy, model.PolicyKind, s.Decl.Policies, &s.Policies)
	for _, w := range s.Workflows.Items() {
		x.workflow(w)
	}
	if s.Substitution != nil {
		x.substitution(s.Substitution)
	}
}

func (x *indexer) nodes() scope { return templates(Node, &x.current.Nodes) }

func (x *indexer) nodeOrGroup(name model.Name) {
	x.use(name, x.nodes(), templates(Group, &x.current.Groups))
}

// template notes the body of a template as it is written, without what it copies.
func (x *indexer) template(t *check.Template, decl *model.Template) {
	x.assigned(t.Type, decl.Properties, decl.Attributes)
	x.interfaces(t.Type, decl.Interfaces, &t.Interfaces, &t.Artifacts)
	x.artifacts(decl.Artifacts, &t.Artifacts)
	x.value(decl.Count, types.Primitive("integer"))
	x.value(decl.Filter, nil)
	for _, c := range decl.Capabilities {
		x.use(c.Name, capabilities(t.Type))
		x.assigned(capabilityType(t.Type, c.Name), c.Properties, c.Attributes)
	}
	checked := map[*model.RequirementAssignment]*check.Assignment{}
	for _, a := range t.Requirements {
		checked[a.Decl] = a
	}
	for _, r := range decl.Requirements {
		x.requirementAssignment(t, r, cmp.Or(checked[r], &check.Assignment{}))
	}
	for _, member := range decl.Members {
		x.nodeOrGroup(member)
	}
	x.triggers(decl.Triggers, t.Members)
}

// noType stands in for a type that is not known.
var noType = types.Unknown(model.NodeKind, model.Name{})

func capabilityType(node *types.Type, name model.Name) *types.Type {
	if c := node.Capabilities.Get(name.Text); c != nil {
		return c.Type
	}
	return noType
}

func (x *indexer) assigned(t *types.Type, ownProperties, ownAttributes []model.Assignment) {
	x.assignments(Property, ownProperties, &t.Properties)
	x.assignments(Attribute, ownAttributes, &t.Attributes)
	for _, a := range ownAttributes {
		if !t.Attributes.Has(a.Name.Text) { // it may reflect a property
			x.use(a.Name, properties(t))
		}
	}
}

func (x *indexer) requirementAssignment(t *check.Template, decl *model.RequirementAssignment, a *check.Assignment) {
	s := x.current
	x.use(decl.Name, requirements(t.Type))
	fits := func(name string) bool { return name != t.Name && t.Accepts(decl.Name.Text, s.Nodes.Get(name)) == nil }
	longForm := func(string) bool { return decl.Syntax.Get("node") != nil }
	x.use(decl.Node, x.nodes().offering(fits), x.declarations(model.NodeKind, decl.Node.Span).offering(longForm))
	target := a.Node
	if a.Target != nil {
		target = a.Target.Type
	}
	x.capabilityDemand(decl.Capability, target)
	for _, e := range []*model.Expr{decl.Index, decl.Count, decl.Filter} {
		x.value(e, nil)
	}
	x.assignments(Property, decl.Allocation, &cmp.Or(a.Capability, noType).Properties)
	if r := decl.Relationship; r != nil {
		x.use(r.Type, templates(Relationship, &s.Relationships), x.declarations(model.RelationshipKind, r.Type.Span))
		x.template(cmp.Or(a.Relationship, &check.Template{Type: noType}), r)
	}
}

func (x *indexer) workflow(w *check.Workflow) {
	x.declare(w.Decl.Name, workflows(x.current))
	x.definitions(Input, w.Decl.Inputs, &w.Inputs)
	x.definitions(Output, w.Decl.Outputs, &w.Outputs)
	x.implementation(w.Decl.Implementation, &types.Table[*model.Artifact]{})
	var symbols []*Symbol
	for _, step := range w.Decl.Steps {
		symbols = append(symbols, declared(Step, &step.Header, step.Target.Text))
	}
	steps := listScope(symbols...)
	for _, step := range w.Decl.Steps {
		x.declare(step.Name, steps)
	}
	for _, step := range slices.Concat(w.Decl.Preconditions, w.Decl.Steps) {
		x.nodeOrGroup(step.Target)
		var targets []*check.Template
		if target := x.current.Template(step.Target.Text); target != nil {
			targets = append(targets, target)
			x.use(step.Requirement, requirements(target.Type))
		}
		for _, filter := range step.Filter {
			x.value(filter, nil)
		}
		for _, next := range slices.Concat(step.OnSuccess, step.OnFailure) {
			x.use(next, steps.offering(func(name string) bool { return name != step.Name.Text }))
		}
		x.activities(step.Activities, targets)
	}
}

func (x *indexer) triggers(triggers []*model.Trigger, targets []*check.Template) {
	for _, trigger := range triggers {
		x.use(nameOf(trigger.Syntax.Get("target_filter").Get("node")), x.nodes(), x.declarations(model.NodeKind, trigger.Name.Span))
		x.use(trigger.Event, qualified(targets, func(t *types.Type) *types.Table[*types.Operation] { return &t.Notifications }))
		x.value(trigger.Condition, nil)
		x.activities(trigger.Action, targets)
	}
}

func (x *indexer) activities(activities []*model.Activity, targets []*check.Template) {
	for _, a := range activities {
		inputs := &noType.Inputs
		switch a.Kind {
		case model.CallOperation:
			x.use(a.Subject, qualified(targets, func(t *types.Type) *types.Table[*types.Operation] { return &t.Operations }))
		case model.Inline, model.Delegate:
			x.use(a.Subject, workflows(x.current))
			if w := x.current.Workflows.Get(a.Subject.Text); w != nil {
				inputs = &w.Inputs
			}
		}
		x.assignments(Input, a.Inputs, inputs)
	}
}

// qualified holds the operations or notifications of templates, each as INTERFACE.NAME.
func qualified(targets []*check.Template, of func(*types.Type) *types.Table[*types.Operation]) scope {
	return scope{
		find: func(name string) *Symbol {
			dot := strings.LastIndexByte(name, '.')
			for _, t := range check.WithMembers(targets) {
				if i := t.Interfaces.Get(name[:max(dot, 0)]); i != nil && of(i.Type).Has(name[dot+1:]) {
					return operations(i.Type, of(i.Type)).find(name[dot+1:])
				}
			}
			return nil
		},
		names: func(yield func(string) bool) {
			for _, t := range check.WithMembers(targets) {
				for _, i := range t.Interfaces.Items() {
					for name := range of(i.Type).Names() {
						if !yield(i.Name + "." + name) {
							return
						}
					}
				}
			}
		},
	}
}

func (x *indexer) substitution(sub *check.Substitution) {
	s, decl := x.current, sub.Decl
	x.named(model.NodeKind, decl.NodeType)
	x.value(decl.Filter, nil)
	for _, m := range decl.Properties {
		x.valueMapping(sub.Type, m, values(Input, &s.Inputs), properties)
	}
	for _, m := range decl.Attributes {
		x.valueMapping(sub.Type, m, values(Output, &s.Outputs), attributes, properties)
	}
	x.portMappings(sub.Type, decl.Capabilities, capabilities)
	x.portMappings(sub.Type, decl.Requirements, requirements)
	for _, m := range decl.Operations {
		x.use(m.Interface, interfaces(sub.Type))
		if i := sub.Type.Interfaces.Get(m.Interface.Text); i != nil {
			x.use(m.Operation, operations(i.Type, &i.Type.Operations))
		}
		x.use(m.Workflow, workflows(s))
	}
	for _, mapped := range decl.Syntax.Get("interfaces").Entries() { // in 1.x, [ node, interface ]
		for node := range mapped.Elements() {
			x.use(nameOf(node), x.nodes())
			break
		}
	}
}

func (x *indexer) valueMapping(t *types.Type, m *model.ValueMapping, parameters scope, members ...func(*types.Type) scope) {
	x.use(m.Capability, capabilities(t))
	x.use(m.Requirement, requirements(t))
	if r := t.Requirements.Get(m.Requirement.Text); r != nil {
		t = r.Relationship
	} else if m.Capability.Given() {
		t = capabilityType(t, m.Capability)
	}
	var scopes []scope
	for _, member := range members {
		scopes = append(scopes, member(t))
	}
	x.use(m.Name, scopes...)
	x.use(m.Parameter, parameters)
	x.value(m.Inner, nil)
}

func (x *indexer) portMappings(t *types.Type, mappings []*model.PortMapping, members func(*types.Type) scope) {
	for _, m := range mappings {
		x.use(m.Name, members(t))
		for _, port := range m.Targets {
			x.use(port.Node, x.nodes())
			if node := x.current.Nodes.Get(port.Node.Text); node != nil { // two names may also be two selectable nodes
				x.use(port.Member, members(node.Type), x.nodes().offering(func(string) bool { return node.Borrowed() }))
			}
		}
	}
}
