package tosca

import (
	"slices"
	"strconv"
	"strings"

	"libretto/core/eval"
	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// A typeWriter defines the types that a graph uses. A member is declared by the types that nodes and the
// like are of, and not by their abstract ancestors, so that there is nearly nothing to refine.
type typeWriter struct {
	job       *export.Job
	all       []*definition // parents first
	byName    map[string][]*definition
	functions value.Value
	own       map[model.Kind]value.Entry
}

type definition struct {
	*types.Type
	name   string
	parent *definition
	// members holds, by keyname and then by name, what is declared.
	members value.Value
	used    map[*types.Type]bool   // the type itself, and its refinements
	needs   map[string]*definition // by requirement: the type that all its targets are of
}

func newTypeWriter(j *export.Job) *typeWriter {
	return &typeWriter{job: j, byName: map[string][]*definition{}, own: map[model.Kind]value.Entry{}}
}

// isBuiltIn reports whether TOSCA 2.0 has a data type.
func isBuiltIn(t *types.Type) bool {
	return t.Kind == model.DataKind && t.Unit == nil && t.Name != "range" && !strings.HasPrefix(t.Name, "scalar-unit")
}

// find gives the definition of a type, and makes those of it and its ancestors.
func (tw *typeWriter) find(t *types.Type) *definition {
	key := t.Kind.String() + " " + t.Name
	if i := slices.IndexFunc(tw.byName[key], func(d *definition) bool { return d.Same(t) }); i >= 0 {
		return tw.byName[key][i]
	}
	d := &definition{Type: t, name: t.Name, used: map[*types.Type]bool{}, needs: map[string]*definition{}}
	if count := len(tw.byName[key]); count > 0 { // another namespace has the name too
		d.name += "_" + strconv.Itoa(count+1)
	}
	tw.byName[key] = append(tw.byName[key], d)
	parent := t.Parent
	for parent != nil && parent.Same(t) {
		parent = parent.Parent
	}
	if parent != nil && parent.Name != "" && t.Schema.Units() == nil {
		d.parent = tw.find(parent)
	}
	if !isBuiltIn(t) {
		tw.all = append(tw.all, d)
	}
	return d
}

func (d *definition) declare(keyname, name string, v value.Value) {
	d.members = d.members.With(keyname, d.members.Get(keyname).With(name, v))
}

// add declares the properties and attributes of a type, and gives its name.
func (tw *typeWriter) add(t *types.Type) string {
	d := tw.find(t)
	if d.used[t] {
		return d.name
	}
	d.used[t] = true
	for _, p := range t.Properties.Items() {
		definition := tw.property(p)
		if t.Kind != model.DataKind && t.Kind != model.ArtifactKind || p.Given() != nil { // values are complete, and a selected node has none
			definition = definition.With("required", value.Bool(false))
		}
		d.declare("properties", p.Name, definition)
	}
	for _, p := range t.Attributes.Items() {
		d.declare("attributes", p.Name, tw.property(p).With("required", value.Value{}))
	}
	if t.Kind == model.DataKind && !isBuiltIn(t) {
		d.members = d.members.With("entry_schema", export.Some(tw.schema(t.Schema.Entry())))
	}
	return d.name
}

func (tw *typeWriter) property(p *types.Property) value.Value {
	definition := tw.schema(p.Schema).With("description", text(p.Description))
	if definition.Get("type").IsAbsent() {
		definition = definition.With("type", value.String("string"))
	}
	if p.Flag("immutable") {
		definition = definition.With("metadata", definition.Get("metadata").With("immutable", value.Bool(true)))
	}
	if !p.Required {
		return definition.With("required", value.Bool(false))
	}
	return definition
}

func (tw *typeWriter) schema(s *types.Schema) value.Value {
	if s == nil || s.Type == nil {
		return value.Map()
	}
	schema := export.Map("type", tw.add(s.Type))
	if s.Entry() != s.Type.Schema.Entry() {
		schema = schema.With("entry_schema", export.Some(tw.schema(s.Entry()).With("metadata", value.Value{})))
	}
	if s.Secret() {
		return schema.With("metadata", sensitive)
	}
	return schema
}

func (tw *typeWriter) addCapability(t *types.Type, c *graph.Capability) {
	tw.find(t).declare("capabilities", c.Name, value.String(tw.add(c.Type)))
}

// addRequirement declares a requirement for the nearest type that all of its target capabilities are of.
func (tw *typeWriter) addRequirement(t *types.Type, name string, target *types.Type) {
	d, wanted := tw.find(t), tw.find(target)
	d.needs[name] = widened(d.needs[name], wanted)
	d.declare("requirements", name, value.Null())
}

// anyCapability is the ancestor of all capability types, for requirements whose targets have no other in common.
var anyCapability = &definition{name: "AnyCapability"}

func widened(known, wanted *definition) *definition {
	if known == nil {
		return wanted
	}
	for known != nil && known != anyCapability && wanted != anyCapability {
		if wanted.Is(known.Type) {
			return known
		}
		known = known.parent
	}
	return anyCapability
}

func (tw *typeWriter) addInterface(t *types.Type, i *types.Interface) {
	d := tw.find(i.Type)
	for _, op := range i.Type.Operations.Items() {
		inputs := d.members.Get("operations").Get(op.Name).Get("inputs")
		for _, p := range types.InputsOf(i.Type, op).Items() {
			if p.Given() == nil { // a workflow may give it
				inputs = inputs.With(p.Name, export.Map("required", value.Bool(false)))
			}
		}
		d.declare("operations", op.Name, export.Map("inputs", inputs))
	}
	for name := range i.Type.Notifications.Names() {
		d.declare("notifications", name, value.Map())
	}
	tw.find(t).declare("interfaces", i.Name, export.Map("type", d.name))
}

// addAttribute declares one for an output that no attribute has held, and gives its name.
func (tw *typeWriter) addAttribute(t *types.Type, output string) string {
	name := export.Identifier(output)
	tw.find(t).declare("attributes", name, export.Map("type", "string"))
	return name
}

// addOwn defines a type that only a flat template needs, and gives its name.
func (tw *typeWriter) addOwn(kind model.Kind, name, description string) string {
	tw.own[kind] = value.Entry{Key: name, Value: export.Map("description", description)}
	return name
}

// addFunction declares a function that is not one of the standard's.
func (tw *typeWriter) addFunction(at export.Place, name string) {
	if slices.Contains(eval.StandardFunctions(), name) {
		return
	}
	signature := export.Map("arguments", list("string"), "variadic", value.Bool(true))
	for _, unit := range tw.job.Graph.Design.Program.Units {
		for _, f := range unit.File.Functions {
			if f.Name.Text == name && slices.ContainsFunc(f.Signatures, func(s *model.Signature) bool { return s.Implementation != nil }) {
				tw.job.Fail(at, "it needs the design's own function $%s after deployment", name)
			}
		}
	}
	tw.functions = tw.functions.With(name, export.Map("signatures", value.List(signature)))
}

// sections gives the definitions, by the keyname of their kind.
func (tw *typeWriter) sections() value.Value {
	for _, d := range tw.all { // an ancestor that declares a requirement must allow for its descendants' targets
		for a := d.parent; a != nil; a = a.parent {
			for name, wanted := range d.needs {
				if a.needs[name] != nil {
					a.needs[name] = widened(a.needs[name], wanted)
				}
			}
		}
	}
	byKind, needsAny := map[model.Kind][]value.Entry{}, false
	for _, d := range tw.all {
		for _, wanted := range d.needs {
			needsAny = needsAny || wanted == anyCapability
		}
	}
	if needsAny {
		tw.addOwn(model.CapabilityKind, anyCapability.name, "What a requirement asks for if its targets have nothing else in common.")
	}
	for kind, entry := range tw.own {
		byKind[kind] = []value.Entry{entry}
	}
	for _, d := range tw.all {
		if needsAny && d.Kind == model.CapabilityKind && d.parent == nil {
			d.parent = anyCapability
		}
		byKind[d.Kind] = append(byKind[d.Kind], value.Entry{Key: d.name, Value: d.written()})
	}
	sections := export.Map("functions", tw.functions)
	for kind := model.DataKind; kind <= model.PolicyKind; kind++ {
		sections = sections.With(strings.ReplaceAll(kind.String(), " ", "_")+"s", export.Some(value.Map(byKind[kind]...)))
	}
	return sections
}

func (d *definition) written() value.Value {
	written := value.Map()
	if units := d.Schema.Units(); units != nil {
		written = scalar(units)
	} else if d.parent != nil {
		written = export.Map("derived_from", d.parent.name)
	} else if d.Schema.IsRange() {
		written = export.Map("derived_from", "list")
	}
	meta := metadata(&d.Decl.Header)
	if d.Decl.RelationshipKind != "" {
		meta = meta.With("relationship_kind", value.String(d.Decl.RelationshipKind))
	}
	written = written.With("description", text(d.Decl.Description)).With("metadata", meta).With("file_ext", names(d.Decl.FileExt))
	for keyname, members := range d.members.Entries() {
		if keyname == "entry_schema" {
			written = written.With(keyname, members)
			continue
		}
		var own []value.Entry
		var requirements []value.Value
		for name, member := range members.Entries() {
			switch inherited := d.parent.inherited(keyname, name); {
			case keyname == "requirements" && inherited.IsAbsent():
				requirements = append(requirements, export.Map(name, d.needs[name].name))
			case !value.Equal(inherited, member):
				own = append(own, value.Entry{Key: name, Value: member})
			}
		}
		if written = written.With(keyname, export.Some(value.Map(own...))); requirements != nil {
			written = written.With(keyname, value.List(requirements...))
		}
	}
	return written
}

func (d *definition) inherited(keyname, name string) value.Value {
	for ; d != nil; d = d.parent {
		if member := d.members.Get(keyname).Get(name); !member.IsAbsent() {
			return member
		}
	}
	return value.Value{}
}

func scalar(units *value.Units) value.Value {
	var entries []value.Entry
	for i, name := range units.Names {
		multiplier := value.Float(units.Multipliers[i])
		if whole := int64(units.Multipliers[i]); float64(whole) == units.Multipliers[i] {
			multiplier = value.Int(whole)
		}
		entries = append(entries, value.Entry{Key: name, Value: multiplier})
	}
	number := "float"
	if units.Integer {
		number = "integer"
	}
	return export.Map("derived_from", "scalar", "data_type", number, "canonical_unit", text(units.Canonical), "units", value.Map(entries...))
}
