package heat

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"libretto/core/diag"
	"libretto/core/syntax"
	"libretto/core/value"
)

// A resource is one of the template's.
type resource struct {
	name     string
	key      *syntax.Node
	syntax   *syntax.Node
	nodeType *nodeType
}

func (im *importer) declareResources() {
	for key, n := range im.section("resources").Entries() {
		im.allow(n, "a resource", append([]string{"type", "description", "properties", "depends_on"}, Settings...)...)
		if written := n.Get("type"); !written.Is(syntax.String) || written.Text == "" {
			im.diags.Add(diag.MissingKeyname, key.Span, "resource %q needs a type", key.Text)
		}
		r := &resource{name: key.Text, key: key, syntax: n, nodeType: im.typeNamed(textOf(n, "type").Str())}
		im.resources[r.name] = r
		im.isMap(n.Get("properties"), "properties")
		im.widen(n.Get("properties"), &r.nodeType.base.Properties)
		for name, given := range n.Get("properties").Entries() {
			im.admit(r.nodeType, name, given)
		}
	}
}

func (im *importer) resourceNamed(name *syntax.Node) *resource {
	r := im.resources[name.Text]
	if r == nil {
		im.diags.Add(diag.UnknownName, name.Span, "there is no resource %q", name.Text).Suggest(name.Text, maps.Keys(im.resources))
	}
	return r
}

func (im *importer) nodeTemplates() (nodes fields) {
	for name, n := range im.root.Get("resources").Entries() {
		r, c := im.resources[name.Text], &converter{importer: im, optional: n.Get("condition") != nil}
		var node fields
		node.put("type", value.String(r.nodeType.name))
		node.put("description", textOf(n, "description"))
		node.section("properties", c.properties(r))
		if settings := c.settings(r); len(settings) > 0 {
			node.put("capabilities", one("resource", one("properties", settings.value())))
		}
		if requirements := c.requirements(r); len(requirements) > 0 {
			node.put("requirements", value.List(requirements...))
		}
		node.section("artifacts", im.artifacts(r))
		nodes.put(r.name, node.value())
	}
	return nodes
}

func (c *converter) properties(r *resource) (properties fields) {
	t, given := r.nodeType, r.syntax.Get("properties")
	for name, n := range given.Entries() {
		if added := t.added[name.Text]; added != nil {
			properties.put(name.Text, c.anything(n, added))
		} else {
			properties.put(name.Text, c.property(n, t.base.Properties.Get(name.Text)))
		}
	}
	for _, p := range t.base.Properties.Items() {
		// Heat may take it from an older property, and wants none of an external resource.
		if p.Required && p.Given() == nil && given.Get(p.Name) == nil {
			if properties.put(p.Name, call(Untyped)); r.syntax.Get("external_id") == nil {
				c.diags.Add(diag.Doubtful, r.key.Span, "resource %q lacks the required property %q", r.name, p.Name)
			}
		}
	}
	return properties
}

func (c *converter) settings(r *resource) (settings fields) {
	declared := &r.nodeType.base.Capabilities.Get("resource").Type.Properties
	for key, n := range r.syntax.Entries() {
		switch {
		case !slices.Contains(Settings, key.Text) || n.Kind == syntax.Null:
		case key.Text == "condition":
			settings.put(key.Text, c.condition(n))
		default:
			settings.put(key.Text, c.convert(n, declared.Get(key.Text).Schema))
		}
	}
	return settings
}

// requirements gives what the resource says that it waits for, then what its values have read.
func (c *converter) requirements(r *resource) (requirements []value.Value) {
	stated := map[*resource]bool{}
	if n := r.syntax.Get("depends_on"); n != nil && n.Kind != syntax.Null {
		for _, name := range steps(n) {
			if target := c.resourceNamed(&name); target != nil && !stated[target] {
				requirements, stated[target] = append(requirements, one("depends_on", value.String(target.name))), true
			}
		}
	}
	for _, target := range c.reads {
		if name := map[bool]string{true: "uses", false: "may_use"}[c.always[target]]; !stated[target] && target != r {
			requirements = append(requirements, one(name, value.String(target.name)))
		}
	}
	return requirements
}

// artifacts lists the files of a resource, so that they are packed with the design, and missed if they are not there.
func (im *importer) artifacts(r *resource) (artifacts fields) {
	for i, location := range im.gather(r.key, r.syntax) {
		file := Relative(im.location, location)
		artifacts.put(strings.TrimSuffix("file_"+strconv.Itoa(i+1), "_1"), fields{{Key: "type", Value: value.String("HeatFile")}, {Key: "file", Value: word(file)}}.value())
	}
	return artifacts
}

func (im *importer) gather(key, n *syntax.Node) []string {
	locations := im.files.Gather(im.location, value.FromSyntax(n))
	for _, location := range locations {
		if problem := im.files.Problem(location); problem != "" {
			im.diags.Add(diag.MissingArtifact, key.Span, "%q needs a file, but %s", key.Text, problem)
		}
	}
	return locations
}

func (im *importer) outputs() (outputs fields) {
	for name, n := range im.section("outputs").Entries() {
		im.allow(n, "an output", "description", "value", "condition")
		if n.Get("value") == nil {
			im.diags.Add(diag.MissingKeyname, name.Span, "output %q needs a value", name.Text)
			continue
		}
		c := &converter{importer: im}
		v := c.convert(n.Get("value"), nil)
		if condition := n.Get("condition"); condition != nil && condition.Kind != syntax.Null {
			v = call(OnlyIf, c.condition(condition), v)
		}
		im.gather(name, n)
		outputs.put(name.Text, fields{{Key: "description", Value: textOf(n, "description")}, {Key: "value", Value: v}}.value())
	}
	return outputs
}
