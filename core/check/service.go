package check

import (
	"iter"

	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/load"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// A Service is a checked service template.
type Service struct {
	Design *Design
	Unit   *load.Unit
	Decl   *model.Service // never nil

	Inputs, Outputs types.Table[*types.Property]
	Nodes           types.Table[*Template]
	Relationships   types.Table[*Template]
	Groups          types.Table[*Template]
	Policies        types.Table[*Template]
	Workflows       types.Table[*Workflow]
	Substitution    *Substitution // nil if it stands in for no node

	// These are worked out when they are first needed.
	passed   map[[2]string]bool                 // the operations and inputs that workflows give values
	unfit    map[*types.Type]map[*Template]bool // for a group or policy type, the groups that hold a node which it does not allow
	sampleOf map[*Template][]*Template
}

func (c *checker) service(unit *load.Unit) *Service {
	s := &Service{Design: c.Design, Unit: unit, Decl: unit.File.Service, unfit: map[*types.Type]map[*Template]bool{}, sampleOf: map[*Template][]*Template{}}
	if s.Decl == nil {
		s.Decl = &model.Service{}
	}
	s.Inputs = c.Types.Parameters(s.Decl.Inputs, types.InputSection)
	s.Outputs = c.Types.Parameters(s.Decl.Outputs, types.OutputSection)
	c.declare(s, &s.Nodes, s.Decl.Nodes, model.NodeKind)
	c.declare(s, &s.Relationships, s.Decl.Relationships, model.RelationshipKind)
	c.declare(s, &s.Groups, s.Decl.Groups, model.GroupKind)
	c.declare(s, &s.Policies, s.Decl.Policies, model.PolicyKind)

	env := c.env(outlineScope{Service: s}, nil)
	for _, visit := range []visitor{c.rules, c.givenValues} {
		each(env, &s.Inputs, s.Decl.Inputs, eval.Subject{What: "input"}, visit)
		each(env, &s.Outputs, s.Decl.Outputs, eval.Subject{What: "output"}, visit)
	}
	c.inputCycles(s)
	for _, input := range s.Inputs.Items() {
		if input.Mapping != nil {
			c.diags.Add(diag.NotChecked, input.Mapping.Span(), "the mapping of input %q has no effect; assign the input to the attribute in its template", input.Name)
		}
	}
	for _, output := range s.Outputs.Items() {
		if output.Given() == nil && output.Mapping == nil && !output.Decl.Partial {
			c.addOrTolerate(diag.MissingKeyname, output.Decl.Name.Span, "output %q needs \"value\"", output.Name)
		}
	}
	for _, t := range s.Relationships.Items() {
		c.entity(c.env(env.Scope, t.outline), t)
	}
	c.declareWorkflows(s)
	if s.Decl.Substitution != nil {
		c.substitution(s, s.Decl.Substitution)
	}
	for _, t := range s.Nodes.Items() {
		c.node(c.env(env.Scope, t.outline), t)
	}
	c.groupsAndPolicies(s, env.Scope)
	c.workflows(s)
	if s.Substitution != nil {
		c.mappedRequirements(s)
	}
	return s
}

// Template finds what a path may start at: a node or relationship template, a group or a policy.
func (s *Service) Template(name string) *Template {
	for _, table := range []*types.Table[*Template]{&s.Nodes, &s.Relationships, &s.Groups, &s.Policies} {
		if t := table.Get(name); t != nil {
			return t
		}
	}
	for _, policy := range s.Policies.Items() { // xOpera's templates name a policy by its type
		if s.Unit.File.Dialect.Overrides && policy.Type.Name == name {
			return policy
		}
	}
	return nil
}

// nodeNamed finds a node template, and reports if there is none.
func (c *checker) nodeNamed(s *Service, name model.Name) *Template {
	t := s.Nodes.Get(name.Text)
	if t == nil && name.Text != "" && !s.Decl.Partial {
		c.diags.Add(diag.UnknownName, name.Span, "there is no node template %q", name.Text).Suggest(name.Text, s.Nodes.Names())
	}
	return t
}

// An outlineScope is a service of which only types are known.
type outlineScope struct {
	*Service
	workflow *types.Table[*types.Property] // inputs that hide those of the service, or nil
}

func (s outlineScope) Input(name string) (value.Value, bool) {
	p := s.Inputs.Get(name)
	if s.workflow != nil && s.workflow.Has(name) {
		p = s.workflow.Get(name)
	}
	if p == nil {
		return value.Unknown(nil), s.Decl.Partial
	}
	return p.Schema.Unknown(), true
}

func (s outlineScope) InputNames() iter.Seq[string] {
	if s.workflow == nil {
		return s.Inputs.Names()
	}
	return diag.Both(s.workflow.Names(), s.Inputs.Names())
}

func (s outlineScope) Template(name string, _ int) (eval.Entity, int, bool) {
	if t := s.Service.Template(name); t != nil {
		return t.outline, eval.Open, true
	}
	return anyone, eval.Open, s.Decl.Partial
}

func (s outlineScope) TemplateNames() iter.Seq[string] { return s.Nodes.Names() }

func (s outlineScope) NodesOfType(*types.Type) value.Value { return value.Unknown(nil) }
