package check

import (
	"slices"

	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/types"
	"libretto/core/value"
)

// An Assignment is a checked requirement assignment, together with what its definition demands.
type Assignment struct {
	Name       string
	Decl       *model.RequirementAssignment // nil if it is implicit
	Definition *types.Requirement
	Demand
	Target       *Template // nil unless it names one
	Index        *Setting  // nil unless it picks one node of Target
	Count        *Setting  // nil means 1
	Filters      []*model.Expr
	Relationship *Template
	Optional     bool
	Scopes       []string // internal and external, in the order to try; never empty
	Broken       bool     // a mistake in it has been reported
}

// The directives of a requirement or capability.
const (
	Internal = "internal"
	External = "external"
)

var internalOnly = []string{Internal}

// Span gives the place of the assignment or, if it is implicit, that of the template.
func (a *Assignment) Span(of *Template) source.Span {
	if a.Decl == nil {
		return of.Decl.Name.Span
	}
	return a.Decl.Name.Span
}

func (c *checker) requirements(env *eval.Env, t *Template) {
	defined := &t.Type.Requirements
	unsure := t.Decl.Partial
	t.Requirements = make([]*Assignment, 0, len(t.Decl.Requirements))
	for _, decl := range t.Decl.Requirements {
		name := decl.Name.Text
		if definition := defined.Get(name); definition != nil {
			t.Requirements = append(t.Requirements, c.assignment(env, t, definition, decl))
			continue
		}
		if t.Service.Unit.File.Dialect.Overrides && decl.Relationship != nil && decl.Node.Given() && !t.Type.Broken { // it says all that a definition would
			c.diags.Add(diag.LooseDefinition, decl.Name.Span, "node type %q has no requirement %q, so this assignment defines one", t.Decl.Type.Text, name).Suggest(name, defined.Names())
			t.Requirements = append(t.Requirements, c.assignment(env, t, c.Types.AdHocRequirement(decl), decl))
			continue
		}
		if unsure = true; !t.Type.Broken {
			c.diags.Add(diag.UnknownName, decl.Name.Span, "node type %q has no requirement %q", t.Decl.Type.Text, name).
				Suggest(name, defined.Names()).See(t.Type.Span(), "the type is defined here")
		} else {
			c.target(t.Service, &Assignment{Name: name, Decl: decl})
		}
	}
	if unsure || t.Borrowed() {
		return
	}
	for _, definition := range defined.Items() {
		var tally Tally
		for _, a := range t.Requirements {
			if a.Definition == definition {
				tally.Add(a, a.ConstantCount())
			}
		}
		if tally.last != nil {
			tally.Check(c.diags, t)
		} else if definition.Count.Min > 0 {
			a := c.implicit(definition)
			if t.Requirements = append(t.Requirements, a); a.Relationship.Values.missing != nil && !t.Service.Substitution.Maps(t, a.Name) {
				c.reportMissing(c.tolerated(diag.MissingValue, t.Decl.Name.Span), a.Relationship.Values, &t.Decl.Header, "the relationship of requirement \""+a.Name+"\" of ")
			}
		}
	}
}

// ConstantCount gives the count of the assignment, which is unknown if it comes from an input.
func (a *Assignment) ConstantCount() value.Value {
	if a.Count == nil {
		return value.Int(1)
	}
	return a.Count.Value
}

func newAssignment(definition *types.Requirement) *Assignment {
	return &Assignment{Name: definition.Name, Definition: definition, Demand: DemandOf(definition), Filters: definition.Filters,
		Scopes: internalOnly, Broken: definition.Broken}
}

// implicit gives the assignment of a requirement that a template does not mention (§8.5.4). It is shared.
func (c *checker) implicit(definition *types.Requirement) *Assignment {
	a := c.implied[definition]
	if a == nil {
		a = newAssignment(definition)
		a.Count = &Setting{Final: true, Value: value.Int(definition.Count.Min)}
		a.Relationship = &Template{Name: a.Name, Decl: &model.Template{}, Type: definition.Relationship,
			Values: c.unassigned(definition.Relationship), Interfaces: definition.Relationship.Interfaces}
		a.Broken = a.Broken || slices.ContainsFunc(a.Filters, c.Failed)
		c.implied[definition] = a
	}
	return a
}

// Implicit gives the assignment that a requirement has if nothing is said of it.
func (d *Design) Implicit(definition *types.Requirement) *Assignment {
	return (&checker{Design: d, diags: &diag.Collector{}}).implicit(definition)
}

func (c *checker) assignment(outer *eval.Env, t *Template, definition *types.Requirement, decl *model.RequirementAssignment) *Assignment {
	before := c.diags.Errors()
	a := newAssignment(definition)
	a.Decl, a.Optional = decl, decl.Optional
	if len(decl.Directives) > 0 {
		a.Scopes = nil
		for _, directive := range decl.Directives {
			a.Scopes = append(a.Scopes, directive.Text)
		}
	}
	c.target(t.Service, a)
	if a.Target != nil && !slices.Contains(a.Scopes, Internal) && !slices.Contains(a.Target.Directives, Select) {
		c.diags.Add(diag.Doubtful, decl.Directives[0].Span, "%q is made by this service, so the directive %q has no effect", a.Target.Name, a.Scopes[0])
	}
	c.capabilityDemand(a)
	a.Relationship = c.implicit(definition).Relationship
	if decl.Relationship != nil || decl.Filter != nil || decl.Index != nil || decl.Count != nil || decl.Allocation != nil {
		c.details(outer, t, a)
	}
	c.complete(a.Relationship.Values, &decl.Header, "the relationship of requirement ")
	if a.Target != nil && !a.Broken && !decl.Partial {
		if a.Broken = a.Target.Type.Broken; !a.Broken {
			c.compatible(t, a)
		}
	}
	a.Broken = a.Broken || decl.Partial || c.diags.Errors() > before || slices.ContainsFunc(a.Filters, c.Failed)
	return a
}

// compatible holds the target that an assignment names to its demand.
func (c *checker) compatible(t *Template, a *Assignment) {
	_, why := a.Capabilities(t.Type, a.Target.Type)
	if why == nil {
		return
	}
	code := diag.IncompatibleTarget
	if c.Program.UnitOf(why.rule) == c.Program.Normative && a.Target.Type.IsNamed("Compute") {
		a.AnySource = true
		if _, still := a.Capabilities(t.Type, a.Target.Type); still == nil {
			code = diag.LooseDefinition
		}
	}
	c.diags.Add(code, a.Decl.Node.Span, "%q does not fit requirement %q of %q: %s", a.Target.Name, a.Name, t.Name, why).See(why.Rule(a.Definition), "the rule is here")
}

// target reads the node keyname, which names a node template or else a node type.
func (c *checker) target(s *Service, a *Assignment) {
	name := a.Decl.Node
	if a.Target = s.Nodes.Get(name.Text); a.Target != nil || !name.Given() {
		return
	}
	t := c.Types.Find(model.NodeKind, name)
	switch {
	case t == nil || a.Decl.Index != nil:
		a.Broken = true
		if name.Text != "" && !s.Decl.Partial && (!c.Types.Unsure(model.NodeKind, name) || diag.Nearest(name.Text, s.Nodes.Names()) != "") {
			names := diag.Both(s.Nodes.Names(), c.Types.Names(model.NodeKind, name))
			c.diags.Add(diag.UnknownName, name.Span, "requirement %q names %q, but there is no such node template or node type", a.Name, name.Text).Suggest(name.Text, names)
		}
	case !t.Is(a.Node):
		c.diags.Add(diag.IncompatibleTarget, name.Span, "requirement %q needs a node of type %s, and %s does not derive from that", a.Name, a.Node.Name, name.Text).
			See(a.Definition.Decl.SpanOf("node"), "the rule is here")
	default:
		a.Node = t
		if !c.Types.Offers(t, a.Capability) {
			c.addOrTolerate(diag.IncompatibleTarget, name.Span, "requirement %q needs a capability of type %s, which no node of type %s has", a.Name, a.Capability.Name, name.Text)
		}
	}
}

// capabilityDemand reads the capability keyname, which names a capability of the target or else a capability type.
func (c *checker) capabilityDemand(a *Assignment) {
	name, node := a.Decl.Capability, a.Node
	if a.Target != nil {
		node = a.Target.Type
	}
	if name.Text == "" || name.Text == a.CapabilityName {
		return
	}
	t := c.Types.Find(model.CapabilityKind, name)
	hasNamed := func(t *types.Type) bool { return t.Capabilities.Has(name.Text) }
	switch {
	case a.CapabilityName != "":
		c.diags.Add(diag.IncompatibleTarget, name.Span, "requirement %q is defined with the capability named %q, which cannot be changed", a.Name, a.CapabilityName).
			See(a.Definition.Decl.SpanOf("capability"), "the rule is here")
	case node != nil && hasNamed(node), t == nil && a.Target == nil && slices.ContainsFunc(c.Types.All, hasNamed):
		a.CapabilityName = name.Text
	case t != nil && t.Is(a.Capability):
		a.Capability = t
	case t != nil:
		c.diags.Add(diag.IncompatibleTarget, name.Span, "requirement %q needs a capability of type %s, and %s does not derive from that", a.Name, a.Capability.Name, name.Text).
			See(a.Definition.Decl.SpanOf("capability"), "the rule is here")
	case a.Broken || node != nil && node.Broken || c.Types.Unsure(model.CapabilityKind, name):
		a.Broken = true
	default:
		names := c.Types.Names(model.CapabilityKind, name)
		if node != nil {
			names = diag.Both(node.Capabilities.Names(), names)
		}
		c.diags.Add(diag.UnknownName, name.Span, "requirement %q names %q, but its target has no such capability, and there is no such capability type", a.Name, name.Text).Suggest(name.Text, names)
	}
}
