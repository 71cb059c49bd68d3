package check

import (
	"slices"

	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// Values holds the Settings of a template, in the order of its type's tables. That of a member
// without a value is nil.
type Values struct {
	Properties, Attributes []*Setting
	// Reflected holds attributes that are assigned although only a property defines them.
	Reflected map[string]*Setting

	missing []*types.Property
}

func (c *checker) defaultOf(p *types.Property, what, owner string) *Setting {
	if p.Given() == nil {
		return nil
	}
	setting := c.defaults[p]
	if setting == nil { // it is inherited, and has not been held to this refinement
		if c.failed[p.Given()] {
			setting = &Setting{Expr: p.Given(), Final: true, Value: p.Schema.Unknown()}
		} else {
			setting = c.setting(c.env(nil, anyone), p.Given(), p.Schema, eval.Subject{What: what, Name: p.Name, Owner: owner})
		}
		c.defaults[p] = setting
	}
	return setting
}

// unassigned gives the Values of a template that assigns nothing. They are shared.
func (c *checker) unassigned(t *types.Type) *Values {
	v := c.plain[t]
	if v == nil {
		v = &Values{}
		for _, p := range t.Properties.Items() {
			setting := c.defaultOf(p, "property", t.Name)
			if v.Properties = append(v.Properties, setting); p.Required && (setting == nil || setting.Final && setting.Value.IsAbsent()) {
				v.missing = append(v.missing, p)
			}
		}
		for _, a := range t.Attributes.Items() {
			v.Attributes = append(v.Attributes, c.defaultOf(a, "attribute", t.Name))
		}
		c.plain[t] = v
	}
	return v
}

// values checks the assignments of a template, or of a part of one, against its type, which the file spells typeName.
func (c *checker) values(env *eval.Env, t *types.Type, typeName, owner string, properties, attributes []model.Assignment) *Values {
	plain := c.unassigned(t)
	if len(properties)+len(attributes) == 0 {
		return plain
	}
	v := &Values{Properties: slices.Clone(plain.Properties), Attributes: plain.Attributes, missing: slices.Clone(plain.missing)}
	for _, a := range properties {
		name, i := a.Name.Text, t.Properties.Index(a.Name.Text)
		if i < 0 {
			name = c.unknownMember(env, t, typeName, a, "property")
		} else if setting := c.assign(env, t.Properties.Items()[i], a, eval.Subject{What: "property", Name: name, Owner: owner}); setting != nil {
			v.Properties[i] = setting
		} else {
			continue
		}
		v.missing = slices.DeleteFunc(v.missing, func(p *types.Property) bool { return p.Name == name })
	}
	if len(attributes) > 0 {
		v.Attributes, v.Reflected = slices.Clone(v.Attributes), map[string]*Setting{}
	}
	for _, a := range attributes {
		p := t.Attribute(a.Name.Text)
		if p == nil {
			c.unknownMember(env, t, typeName, a, "attribute")
			continue
		}
		setting := c.assign(env, p, a, eval.Subject{What: "attribute", Name: p.Name, Owner: owner})
		if i := t.Attributes.Index(p.Name); i >= 0 {
			v.Attributes[i] = setting
		} else if setting != nil {
			v.Reflected[p.Name] = setting
		}
	}
	return v
}

// assign checks one assignment. It gives nil if that leaves the member as it was.
func (c *checker) assign(env *eval.Env, p *types.Property, a model.Assignment, subject eval.Subject) *Setting {
	setting := c.setting(env, a.Value, p.Schema, subject)
	if p.Fixed && !c.failed[a.Value] {
		code := diag.FixedValue
		if fixed := c.defaultOf(p, subject.What, subject.Owner); value.Equal(fixed.Value, setting.Value) {
			code = diag.LooseDefinition
		}
		c.diags.Add(code, a.Value.Span(), "%s is fixed by its definition, and cannot be assigned", subject.Describe(eval.Problem{})).
			See(p.Value.Span(), "it is fixed here")
		return nil
	}
	if setting.Final && setting.Value.IsAbsent() {
		return nil
	}
	return setting
}

// unknownMember reports an assignment to nothing, and gives the name that was probably meant.
func (c *checker) unknownMember(env *eval.Env, t *types.Type, typeName string, a model.Assignment, what string) string {
	env.Eval(a.Value)
	if t.Broken {
		return ""
	}
	names := t.Properties.Names()
	if what == "attribute" {
		names = diag.Both(t.Attributes.Names(), names)
	}
	report := c.diags.Add(diag.UnknownName, a.Name.Span, "%s %q has no %s %q", t.Kind, typeName, what, a.Name.Text)
	if what == "property" && t.Attributes.Has(a.Name.Text) {
		report.Message += `; it has an attribute of that name, which belongs under "attributes"`
		return ""
	}
	report.Suggest(a.Name.Text, names).See(t.Span(), "the type is defined here")
	return diag.Nearest(a.Name.Text, names)
}

// complete reports the required properties that have no value. part names the part of the
// template that lacks them, or is "" for the template itself.
func (c *checker) complete(v *Values, decl *model.Header, part string) {
	c.reportMissing(diag.MissingValue, v, decl, part)
}

func (c *checker) reportMissing(code *diag.Code, v *Values, decl *model.Header, part string) {
	if decl.Partial {
		return
	}
	for _, p := range v.missing {
		if decl.Syntax.Get(p.Name) != nil { // it stands outside "properties", which has been reported
			continue
		}
		c.diags.Add(code, decl.Name.Span, "%s%q needs a value for its required property %q", part, decl.Name.Text, p.Name).
			See(p.Decl.Name.Span, "the property is defined here")
	}
}
