package check

import (
	"cmp"
	"slices"

	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/types"
)

// The directives of a node template.
const (
	Create     = "create"
	Select     = "select"
	Substitute = "substitute"
	Noop       = "noop"
)

// A Template is a checked node template, relationship, group or policy.
type Template struct {
	Name       string
	Service    *Service        // nil for the relationship of an implicit assignment
	Decl       *model.Template // with all that it copies
	Type       *types.Type     // never nil; Broken if it is unknown
	Values     *Values
	Interfaces types.Table[*types.Interface]

	// Of a node template.
	Directives   []string // never empty
	Count        *Setting // nil if it has none
	Capabilities []*Values
	Requirements []*Assignment // those that are written, then the implicit ones
	Artifacts    types.Table[*model.Artifact]

	Members []*Template // of a group, or the targets of a policy

	outline eval.Entity
}

// declare makes templates and finds their types, so that any of them can refer to any other.
func (c *checker) declare(s *Service, table *types.Table[*Template], decls []*model.Template, kind model.Kind) {
	templates := make([]Template, len(decls))
	for i, decl := range decls {
		templates[i] = Template{Name: decl.Name.Text, Service: s, Decl: decl}
		table.Put(decl.Name.Text, &templates[i])
	}
	for _, t := range table.Items() {
		if t.Decl.Copy.Given() {
			c.copyInto(t, table)
		}
		if t.Type = c.Types.Resolve(kind, t.Decl.Type); t.Type == nil {
			t.Type = types.Unknown(kind, model.Name{Text: t.Decl.Type.Text, Span: t.Decl.Name.Span})
		}
		t.outline = eval.Outline{Kind: kind, Name: t.Name, Type: t.Type, Exact: true}
		for _, directive := range t.Decl.Directives {
			if directive.Text != "" {
				t.Directives = append(t.Directives, directive.Text)
			}
		}
		if t.Directives == nil {
			t.Directives = createOnly
			if t.Decl.Filter != nil && s.Unit.File.Dialect.Normative { // in 1.x, a filter is what asks for selection
				t.Directives = []string{Select}
			}
		}
	}
}

var createOnly = []string{Create}

// entity checks what all templates have: values and interfaces.
func (c *checker) entity(env *eval.Env, t *Template) {
	t.Values = c.values(env, t.Type, cmp.Or(t.Decl.Type.Text, t.Type.Name), t.Name, t.Decl.Properties, t.Decl.Attributes)
	t.Interfaces = c.Types.Interfaces(t.Type, t.Decl.Interfaces, true)
	for _, decl := range t.Decl.Interfaces {
		parameters(env, t.Interfaces.Get(decl.Name.Text).Type, decl, c.givenValues)
	}
	c.implementations(env, t.Decl.Interfaces)
}

// Borrowed reports whether the node can only be selected, so that the template describes nothing to make.
func (t *Template) Borrowed() bool { return len(t.Directives) == 1 && t.Directives[0] == Select }

func (c *checker) node(env *eval.Env, t *Template) {
	decl := t.Decl
	c.distinctID(t)
	c.entity(env, t)
	if !t.Borrowed() {
		c.complete(t.Service.Substitution.supplied(t), &decl.Header, "")
	}
	c.capabilities(env, t)
	c.requirements(env, t)
	if t.Directives[0] == Create {
		c.lifecycleInputs(t.Service, t, decl.Name.Span)
		for _, a := range t.Requirements {
			c.lifecycleInputs(t.Service, a.Relationship, a.Span(t))
		}
	}
	t.Artifacts = t.Type.Artifacts
	if len(decl.Artifacts) > 0 {
		t.Artifacts = t.Artifacts.Clone()
	}
	for _, artifact := range decl.Artifacts {
		artifact = c.completed(artifact, t.Artifacts.Get(artifact.Name.Text))
		c.artifact(env, artifact)
		t.Artifacts.Put(artifact.Name.Text, artifact)
	}
	if decl.Count != nil {
		t.Count = c.count(c.env(env.Scope, nil), decl.Count, t.Name)
	}
	if decl.Filter != nil {
		c.filter(c.env(env.Scope, eval.Outline{Kind: model.NodeKind, Type: t.Type}), decl.Filter, "a node filter")
		if !slices.Contains(t.Directives, Select) && !decl.Partial {
			c.diags.Add(diag.Doubtful, decl.Filter.Span(), "the node filter of %q has no effect without the directive \"select\"", t.Name)
		}
	}
}

// distinctID refuses a name such as web[0] or shop/web, if that may also be the id of a node of another template.
func (c *checker) distinctID(t *Template) {
	for i, letter := range []byte(t.Name) {
		if letter != '[' && letter != '/' {
			continue
		}
		other := t.Service.Nodes.Get(t.Name[:i])
		if other != nil && (letter == '[' && other.Decl.Count != nil || letter == '/' && slices.Contains(other.Directives, Substitute)) {
			c.diags.Add(diag.DuplicateName, t.Decl.Name.Span, "%q may also be the id of a node that comes from %q; give one of them another name", t.Name, other.Name).
				See(other.Decl.Name.Span, "the other template")
		}
	}
}

func (c *checker) capabilities(env *eval.Env, t *Template) {
	defined := &t.Type.Capabilities
	t.Capabilities = make([]*Values, defined.Len())
	excused := t.Borrowed() || t.Decl.Partial
	for _, decl := range t.Decl.Capabilities {
		name, i := decl.Name.Text, defined.Index(decl.Name.Text)
		if i < 0 {
			if excused = true; !t.Type.Broken {
				c.diags.Add(diag.UnknownName, decl.Name.Span, "node type %q has no capability %q", t.Decl.Type.Text, name).
					Suggest(name, defined.Names()).See(t.Type.Span(), "the type is defined here")
			}
			continue
		}
		capability, inner := defined.Items()[i].Type, *env
		inner.Sibling = eval.Outline{Kind: model.CapabilityKind, Name: name, Type: capability, Exact: true}
		t.Capabilities[i] = c.values(&inner, capability, capability.Name, name, decl.Properties, decl.Attributes)
		if !t.Borrowed() {
			c.complete(t.Capabilities[i], &decl.Header, "capability ")
		}
	}
	for i, capability := range defined.Items() {
		if t.Capabilities[i] == nil {
			if t.Capabilities[i] = c.unassigned(capability.Type); !excused && t.Capabilities[i].missing != nil {
				c.complete(t.Capabilities[i], &t.Decl.Header, "capability \""+capability.Name+"\" of ")
			}
		}
	}
}
