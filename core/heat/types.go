package heat

import (
	"cmp"
	"path"
	"strings"
	"unicode"

	"libretto/core/diag"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

// A nodeType is a resource type as the template uses it. If the profile lacks it, or some of its
// properties, the design declares a type of its own.
type nodeType struct {
	heatName string
	name     string
	base     *types.Type // the profile's type of that name, or else Resource
	isOwn    bool

	added      map[string]*types.Schema // the properties that base lacks
	properties fields                   // their definitions
	attributes fields
	outputs    map[string]bool // those of a nested template that are attributes
}

func (im *importer) typeNamed(heatName string) *nodeType {
	if t := im.types[heatName]; t != nil {
		return t
	}
	t := &nodeType{heatName: heatName, name: dotted(heatName), added: map[string]*types.Schema{}, outputs: map[string]bool{}}
	im.types[heatName], im.order = t, append(im.order, t)
	if strings.Contains(heatName, "::") && !strings.Contains(heatName, ".") {
		t.base = im.profileType(t.name)
	}
	if t.base != nil {
		return t
	}
	t.base = im.profileType("Resource")
	if IsNested(heatName) {
		t.name = "Nested." + strings.TrimSuffix(path.Base(heatName), path.Ext(heatName))
	}
	im.own(t, t.name)
	if IsNested(heatName) && IsLocal(heatName) {
		t.describe(im.files.template(path.Join(path.Dir(im.location), heatName)))
	}
	return t
}

// own gives a type a name that nothing else has, not even a resource, for which a requirement could mistake it.
func (im *importer) own(t *nodeType, name string) {
	name = strings.Map(func(r rune) rune {
		if r == '.' || unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, name)
	t.name = Unused(name, func(name string) bool {
		return im.typeNames[name] || im.profileType(name) != nil || im.root.Get("resources").Get(name) != nil
	})
	t.isOwn, im.typeNames[t.name] = true, true
}

// describe gives a type the parameters and outputs of its nested template.
func (t *nodeType) describe(template value.Value) {
	for name, declared := range template.Get("parameters").Entries() {
		p := newParameter(declared)
		if p.kind == value.UnknownKind {
			p.kind = map[bool]value.Kind{true: value.ListKind, false: value.MapKind}[p.fallback.Kind() == value.ListKind]
		}
		if name != "" {
			t.add(name, p.kind, asText(declared.Get("description")))
		}
	}
	outputs := template.Get("outputs")
	for name, declared := range outputs.Entries() {
		if t.isTaken(name) || name == "" || IsPathWord(name) {
			continue // $get_attr reads it
		}
		t.outputs[name] = true
		t.attributes.put(name, fields{{Key: "type", Value: value.String("string")}, {Key: "description", Value: asText(declared.Get("description"))}}.value())
	}
}

func (t *nodeType) isTaken(name string) bool {
	return t.added[name] != nil || t.base.Attribute(name) != nil
}

// add declares a property. It is optional, as an environment may give a nested template its value.
func (t *nodeType) add(name string, kind value.Kind, description value.Value) {
	if attribute := t.base.Attributes.Get(name); attribute != nil { // one of the same name must be of the same type
		kind = attribute.Schema.ValueKind()
	} else if t.outputs[name] {
		kind = value.StringKind
	}
	typeName := cmp.Or(typeNames[kind], "string")
	t.added[name] = types.Primitive(typeName)
	t.properties.put(name, fields{{Key: "type", Value: value.String(typeName)}, {Key: "description", Value: description}, {Key: "required", Value: value.Bool(false)}}.value())
}

// admit makes sure that a type has a property, which then takes its type from this first value.
func (im *importer) admit(t *nodeType, name, given *syntax.Node) {
	if name.Text == "" {
		im.diags.Add(diag.WrongShape, name.Span, "a property needs a name")
	}
	if t.added[name.Text] != nil || t.base.Properties.Has(name.Text) {
		return
	}
	if t.base.Properties.Len() > 0 {
		im.diags.Add(diag.Doubtful, name.Span, "the profile's %s has no property %q, so the design declares it", t.heatName, name.Text).
			Suggest(name.Text, t.base.Properties.Names())
	}
	if !t.isOwn {
		im.own(t, t.name+".Extended")
	}
	t.add(name.Text, im.kindOf(given), value.Value{})
}

// attribute gives the name and schema of what stands for one of Heat's attributes, or "".
func (t *nodeType) attribute(heatName string) (string, *types.Schema) {
	if t.outputs[heatName] {
		return heatName, types.Primitive("string")
	}
	for _, a := range t.base.Attributes.Items() {
		if cmp.Or(a.Meta(NameKey).Str(), a.Name) == heatName && a.Name != ID {
			return a.Name, a.Schema
		}
	}
	return "", nil
}

func (im *importer) nodeTypes() (declared fields) {
	for _, t := range im.order {
		if !t.isOwn {
			continue
		}
		var definition fields
		definition.put("derived_from", value.String(t.base.Name))
		definition.put("metadata", one(TypeKey, value.String(t.heatName)))
		definition.section("properties", t.properties)
		definition.section("attributes", t.attributes)
		declared.put(t.name, definition.value())
	}
	return declared
}
