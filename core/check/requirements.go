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
		a.anySource = true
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

// details checks the parts of an assignment that are evaluated, with the relationship as SELF.
func (c *checker) details(outer *eval.Env, t *Template, a *Assignment) {
	decl := a.Decl
	c.relationshipType(t.Service, a)
	self := eval.Outline{Kind: model.RelationshipKind, Name: a.Name, Requirement: a.Name, Type: a.Demand.Relationship, Exact: true,
		Source: t.Type, Target: a.Node, Capability: a.Capability}
	if a.Target != nil {
		self.Target = a.Target.Type
	}
	env := c.env(outer.Scope, self)
	if a.Relationship.Values == nil {
		c.entity(env, a.Relationship)
	}
	if decl.Filter != nil {
		c.filter(env, decl.Filter, "a node filter")
		a.Filters = append(slices.Clip(a.Filters), decl.Filter)
	}
	if decl.Index != nil {
		a.Index = c.setting(env, decl.Index, types.Primitive("integer"), eval.Subject{What: "the index", Owner: decl.Node.Text})
		if a.Index.Value.Int() < 0 {
			env.Report([]eval.Problem{eval.Negative}, decl.Index, eval.Subject{What: "the index", Owner: decl.Node.Text})
		}
	}
	if decl.Count != nil {
		a.Count = c.count(outer, decl.Count, a.Name)
	}
	for _, amount := range decl.Allocation {
		c.allocation(env, a, amount)
	}
}

// relationshipType reads the relationship keyname, which names a type or else a template (§8.5.2).
func (c *checker) relationshipType(s *Service, a *Assignment) {
	decl := a.Decl.Relationship
	if decl == nil {
		return
	}
	defined, name := a.Definition.Relationship, decl.Type
	t := c.Types.Find(model.RelationshipKind, name)
	if template := s.Relationships.Get(name.Text); t == nil && template != nil {
		own := *decl
		own.Properties, own.Attributes = overlayValues(template.Decl.Properties, own.Properties), overlayValues(template.Decl.Attributes, own.Attributes)
		own.Interfaces, own.Metadata = slices.Concat(template.Decl.Interfaces, own.Interfaces), template.Decl.Metadata
		t, decl = template.Type, &own
		a.Relationship = &Template{Name: template.Name}
	} else {
		a.Relationship = &Template{Name: a.Name}
	}
	switch {
	case !name.Given():
		t = defined
	case t == nil:
		if name.Text != "" && !s.Decl.Partial && !c.Types.Unsure(model.RelationshipKind, name) {
			names := diag.Both(s.Relationships.Names(), c.Types.Names(model.RelationshipKind, name))
			c.diags.Add(diag.UnknownType, name.Span, "there is no relationship type or template %q", name.Text).Suggest(name.Text, names)
		}
		t, a.Broken = types.Unknown(model.RelationshipKind, name), true
	case !t.Is(defined) && !defined.IsImplied():
		c.addOrTolerate(diag.IncompatibleTarget, name.Span, "requirement %q makes a relationship of type %s, and %s does not derive from that", a.Name, defined.Name, t.Name).
			See(a.Definition.Decl.SpanOf("relationship"), "the rule is here")
	default:
		t = c.Types.Narrowed(defined, t)
	}
	a.Relationship.Service, a.Relationship.Decl, a.Relationship.Type, a.Demand.Relationship = s, decl, t, t
}

// allocation checks an amount against the property of that name in the capability that will be the target.
func (c *checker) allocation(env *eval.Env, a *Assignment, amount model.Assignment) {
	capability, name := a.Capability, amount.Name.Text
	var p *types.Property
	if capability != nil {
		c.Types.AnyDerived(capability, func(t *types.Type) bool {
			p = t.Properties.Get(name)
			return p != nil
		})
	}
	switch {
	case p == nil:
		if env.Eval(amount.Value); capability != nil && !capability.Broken {
			c.diags.Add(diag.UnknownName, amount.Name.Span, "capability type %q has no property %q to allocate", capability.Name, name).
				Suggest(name, capability.Properties.Names()).See(capability.Span(), "the type is defined here")
		}
	case !eval.Allocatable(p.Schema):
		c.diags.Add(diag.TypeMismatch, amount.Name.Span, "property %q is of type %s, but only integers, floats and scalars can be allocated", name, p.Schema)
	default:
		v, problems := env.Convert(env.Eval(amount.Value), p.Schema, env.ModeOf(amount.Value))
		if v.Float() < 0 {
			problems = append(problems, eval.Negative)
		}
		env.Report(problems, amount.Value, eval.Subject{What: "the allocation of", Name: name})
	}
}

// A Tally adds up the counts of the assignments of one requirement.
type Tally struct {
	total, mandatory int64
	open             bool
	last             *Assignment
}

// Add counts an assignment.
func (y *Tally) Add(a *Assignment, count value.Value) {
	const huge = 1 << 40 // more than any graph, and safe to add up
	y.last, y.open = a, y.open || !count.IsKnown()
	if y.total += min(count.Int(), huge); !a.Optional {
		y.mandatory += min(count.Int(), huge)
	}
}

// Check reports if the sums are outside the count_range (§8.5.4).
func (y *Tally) Check(diags *diag.Collector, t *Template) {
	a := y.last
	allowed, code, count, what := a.Definition.Count, diag.RequirementCount, y.total, ""
	switch {
	case a.Definition.Broken:
		return
	case y.total > allowed.Max:
	case y.mandatory < allowed.Min && !y.open && !t.Service.Substitution.Maps(t, a.Name):
		if count = y.mandatory; y.mandatory < y.total {
			what = " without the optional assignments"
		}
	default:
		return
	}
	if allowed.Span.File == nil { // 1.x files seldom heed the default of exactly one
		code = diag.LooseDefinition
	}
	diags.Add(code, a.Span(t), "the count of requirement %q of %q must be %s, but is %d%s", a.Name, t.Name, types.DescribeRange(allowed), count, what).
		See(allowed.Span, "the rule is here")
}
