package check

import (
	"slices"

	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/types"
)

// A Substitution is the checked substitution mapping of a service.
type Substitution struct {
	Decl         *model.Substitution
	Type         *types.Type // never nil; Broken if it is unknown
	Properties   []*ValueMapping
	Attributes   []*ValueMapping
	Capabilities map[string]Port
	Requirements []*RequirementMapping

	mapped map[Port]bool
}

// A ValueMapping joins a value of the substituted node to the service. Exactly one of Parameter,
// Inner and Constant is set.
type ValueMapping struct {
	*model.ValueMapping
	Parameter *types.Property // an input or an output
	Inner     *model.Expr     // in 1.x, reads a value of a node template
	Constant  *Setting        // in 1.x, the value that the substituted node must have
}

// A Port is a capability or requirement of a node template or, with no Member, a selectable node.
type Port struct {
	Node   *Template
	Member string
}

// A RequirementMapping hands relationships of the substituted node to ports.
type RequirementMapping struct {
	Name  model.Name
	Count int64 // how many relationships it takes, or model.Unbounded
	Ports []Port
}

// Maps reports whether a requirement of a template gets its target from the substituted node. s may be nil.
func (s *Substitution) Maps(t *Template, requirement string) bool {
	return s != nil && s.mapped[Port{t, requirement}]
}

// supplied gives the Values of a template, in which a property that a 1.x mapping supplies is not missing.
func (s *Substitution) supplied(t *Template) *Values {
	if s == nil || t.Values.missing == nil {
		return t.Values
	}
	v := *t.Values
	v.missing = slices.DeleteFunc(slices.Clone(v.missing), func(p *types.Property) bool { return s.Supplier(t, p.Name) != nil })
	return &v
}

// Supplier finds the 1.x mapping that gives a property of a template its value. s may be nil.
func (s *Substitution) Supplier(t *Template, property string) *ValueMapping {
	if s != nil {
		for _, m := range s.Properties {
			if m.Inner != nil && len(m.Inner.Args) == 2 && m.Inner.Args[0].Word() == t.Name && m.Inner.Args[1].Word() == property {
				return m
			}
		}
	}
	return nil
}

func (c *checker) substitution(s *Service, decl *model.Substitution) {
	sub := &Substitution{Decl: decl, Type: c.Types.Resolve(model.NodeKind, decl.NodeType), Capabilities: map[string]Port{}, mapped: map[Port]bool{}}
	if s.Substitution = sub; sub.Type == nil {
		sub.Type = types.Unknown(model.NodeKind, model.Name{Text: decl.NodeType.Text, Span: decl.Name.Span})
	}
	env := c.env(outlineScope{Service: s}, eval.Outline{Kind: model.NodeKind, Type: sub.Type})
	if decl.Filter != nil {
		c.filter(env, decl.Filter, "a substitution filter")
	}
	for _, m := range decl.Properties {
		sub.Properties = c.valueMapping(sub.Properties, s, env, m, types.PropertySection)
	}
	for _, m := range decl.Attributes {
		sub.Attributes = c.valueMapping(sub.Attributes, s, env, m, types.AttributeSection)
	}
	c.unmappedInputs(s)
	for _, m := range decl.Capabilities {
		c.capabilityMapping(s, m)
	}
	for _, m := range decl.Requirements {
		c.requirementMapping(s, m)
	}
	for _, m := range decl.Operations {
		c.operationMapping(s, m)
	}
}

// member finds what one end of a mapping names, and reports if there is none. ETSI packages map
// requirements that they never define, so in 1.x such a mapping is just left out.
func member[T any](c *checker, t *types.Type, table *types.Table[*T], name model.Name, what string) *T {
	found := table.Get(name.Text)
	if found == nil && name.Text != "" && !t.Broken {
		c.addOrTolerate(diag.UnknownName, name.Span, "%s %q has no %s %q", t.Kind, t.Name, what, name.Text).Suggest(name.Text, table.Names()).See(t.Span(), "the type is defined here")
	}
	return found
}

func (c *checker) mappedMember(t *types.Type, m *model.ValueMapping, section types.Section) *types.Schema {
	if m.Capability.Given() {
		capability := member(c, t, &t.Capabilities, m.Capability, "capability")
		if capability == nil {
			return nil
		}
		t = capability.Type
	}
	if m.Requirement.Given() {
		requirement := member(c, t, &t.Requirements, m.Requirement, "requirement")
		if requirement == nil {
			return nil
		}
		t = requirement.Relationship
	}
	table := &t.Properties
	if section == types.AttributeSection && (t.Attributes.Has(m.Name.Text) || !table.Has(m.Name.Text)) {
		table = &t.Attributes
	}
	switch p := member(c, t, table, m.Name, string(section)); {
	case p == nil:
		return nil
	case m.Index == model.All:
		return types.ListOf(p.Schema)
	default:
		return p.Schema
	}
}

func (c *checker) valueMapping(all []*ValueMapping, s *Service, env *eval.Env, decl *model.ValueMapping, section types.Section) []*ValueMapping {
	outer := c.mappedMember(s.Substitution.Type, decl, section)
	parameters, what := &s.Inputs, "input"
	if section == types.AttributeSection {
		parameters, what = &s.Outputs, "output"
	}
	m, name := &ValueMapping{ValueMapping: decl, Parameter: parameters.Get(decl.Parameter.Text)}, decl.Parameter
	switch {
	case m.Parameter != nil:
		from, to := outer, m.Parameter.Schema
		if section == types.AttributeSection {
			if from, to = to, from; from.Type == nil && c.defaults[m.Parameter] != nil {
				from = types.OfConstant(c.defaults[m.Parameter].Value)
			}
		}
		if !eval.Assignable(from.Unknown(), to) {
			c.addOrTolerate(diag.InvalidMapping, name.Span, "%s %q and %s %q do not fit: a value of type %s would go to one of type %s", section, decl.Name.Text, what, name.Text, from, to)
		}
	case decl.Inner != nil && s.Nodes.Has(decl.Inner.Args[0].Word()):
		m.Inner = decl.Inner
		if env.Eval(m.Inner); section == types.PropertySection && len(m.Inner.Args) > 2 {
			c.diags.Add(diag.NotChecked, m.Inner.Span(), "this mapping has no effect, as it leads past a node's own property; map %q to an input, and assign that", decl.Name.Text)
		}
	case decl.Constant != nil && section == types.PropertySection:
		m.Constant = c.setting(env, decl.Constant, outer, eval.Subject{What: "property", Name: decl.Name.Text})
	case decl.Inner != nil:
		c.nodeNamed(s, model.Name{Text: decl.Inner.Args[0].Word(), Span: decl.Inner.Args[0].Span()})
		return all
	default:
		if name.Text != "" && !s.Decl.Partial {
			c.diags.Add(diag.UnknownName, name.Span, "there is no %s %q", what, name.Text).Suggest(name.Text, parameters.Names())
		}
		return all
	}
	if outer == nil {
		return all
	}
	return append(all, m)
}

// unmappedInputs applies §15.2. In 1.x, an input also takes the property of its name, and an
// attribute the output of its name.
func (c *checker) unmappedInputs(s *Service) {
	sub, implicit := s.Substitution, s.Unit.File.Dialect.Normative
	byName := func(p *types.Property) *ValueMapping {
		return &ValueMapping{ValueMapping: &model.ValueMapping{Name: p.Decl.Name}, Parameter: p}
	}
	fed := map[string]bool{}
	for _, m := range sub.Decl.Properties {
		fed[m.Parameter.Text] = true
	}
	for _, input := range s.Inputs.Items() {
		switch {
		case fed[input.Name]:
		case implicit && sub.Type.Properties.Has(input.Name):
			sub.Properties = append(sub.Properties, byName(input))
		case !implicit && isUnset(input) && !sub.Decl.Partial && len(sub.Properties) == len(sub.Decl.Properties):
			c.diags.Add(diag.LooseDefinition, input.Decl.Name.Span, "input %q has no default and no property is mapped to it, so this template cannot be substituted", input.Name)
		}
	}
	for _, output := range s.Outputs.Items() {
		mapped := slices.ContainsFunc(sub.Attributes, func(m *ValueMapping) bool { return m.Name.Text == output.Name })
		if implicit && !mapped && sub.Type.Attributes.Has(output.Name) {
			sub.Attributes = append(sub.Attributes, byName(output))
		}
	}
}

func (c *checker) capabilityMapping(s *Service, m *model.PortMapping) {
	t := s.Substitution.Type
	outer := member(c, t, &t.Capabilities, m.Name, "capability")
	for _, target := range m.Targets {
		if !target.Member.Given() || len(m.Targets) > 1 {
			c.diags.Add(diag.WrongShape, target.Span, "capability %q must be mapped to [ node template, capability ]", m.Name.Text)
			return
		}
		node := c.nodeNamed(s, target.Node)
		if node == nil {
			continue
		}
		inner := member(c, node.Type, &node.Type.Capabilities, target.Member, "capability")
		if inner == nil || outer == nil {
			continue
		}
		if !inner.Type.Is(outer.Type) {
			c.addOrTolerate(diag.InvalidMapping, target.Member.Span, "capability %q is of type %s, and this one's type %s does not derive from that", outer.Name, outer.Type.Name, inner.Type.Name)
		}
		s.Substitution.Capabilities[outer.Name] = Port{node, inner.Name}
	}
}

func (c *checker) operationMapping(s *Service, m *model.OperationMapping) {
	t := s.Substitution.Type
	if i := member(c, t, &t.Interfaces, m.Interface, "interface"); i != nil && !i.Type.Notifications.Has(m.Operation.Text) {
		member(c, i.Type, &i.Type.Operations, m.Operation, "operation")
	}
	c.workflowNamed(s, m.Workflow)
}
