package studio

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"libretto/core/dialect"
	"libretto/core/edit"
	"libretto/core/form"
	"libretto/core/load"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

// A leaf is a part that one control edits.
type leaf struct {
	field Field
	read  func(*syntax.Node) *Draft
	write func(Draft) (*syntax.Node, error)
	// bound is set if a function may give the value. It is the definition that the value must fit.
	bound *types.Property
	// spellsOut is set if a number or the like will do for its text.
	spellsOut bool
	// condition is set if it is one. It lays out the conditions that it may be made of.
	condition layout
	// validated is set for a validation clause. It defines what $value gives.
	validated *types.Property
}

// literalLeaf is for the value of a keyname, in which a $ means nothing.
func literalLeaf(field Field, schema *types.Schema) *leaf {
	l := &leaf{field: field}
	l.read = func(n *syntax.Node) *Draft {
		return form.DraftOf(&l.field, &model.Expr{Syntax: n, Value: value.FromSyntax(n)})
	}
	l.write = func(draft Draft) (*syntax.Node, error) { return form.Writer{}.Write(schema, draft) }
	return l
}

func asYAML(p *part) { p.leaf = literalLeaf(Field{Type: "any value", Control: form.ControlYAML}, nil) }

func asPrimitive(name string) layout {
	return func(p *part) {
		schema := types.Primitive(name)
		p.leaf = literalLeaf(form.FieldOfSchema(schema), schema)
	}
}

func asText(p *part) { asPrimitive("string")(p) }

func asSuggested(suggestions []string) layout {
	return func(p *part) {
		asText(p)
		p.leaf.field.Suggestions = suggestions
	}
}

func asChoice(choices []string) layout {
	return func(p *part) {
		asText(p)
		p.leaf.field.Control, p.leaf.field.Choices = form.ControlChoice, choices
	}
}

func asFlag(usual string) layout { return defaulting(usual, asPrimitive("boolean")) }

// defaulting says what holds while a leaf is not written, if anything does.
func defaulting(usual string, apply layout) layout {
	return func(p *part) {
		if apply(p); usual != "" && p.leaf != nil {
			p.leaf.field.Default, p.leaf.field.Required = &Draft{Text: usual}, false
		}
	}
}

// whenUnset gives a leaf the words that its empty control shows.
func whenUnset(words string, apply layout) layout {
	return func(p *part) {
		apply(p)
		p.leaf.field.Unset = words
	}
}

func needed(apply layout) layout {
	return func(p *part) {
		apply(p)
		p.leaf.field.Required = p.leaf.field.Default == nil
	}
}

// asList lays out a list of words, each of which has the control of a layout.
func asList(each layout) layout {
	return func(p *part) {
		each(p)
		schema := types.ListOf(types.Primitive("string"))
		p.leaf = literalLeaf(Field{Type: "list", Control: form.ControlList, Entry: &p.leaf.field}, schema)
		p.leaf.write = func(draft Draft) (*syntax.Node, error) {
			list, err := form.Writer{}.Write(schema, draft)
			if list.Len() == 0 && !list.IsScalar() {
				return nil, err
			}
			return new(edit.OneLine(*list)), nil
		}
	}
}

// typeNames lists the types of a kind that the file can name, and that pass a test.
func (d *document) typeNames(kind model.Kind, fits func(*types.Type) bool) []string {
	var names []string
	for name := range d.design.Types.Names(kind, d.unit.File.Name) {
		if fits == nil || fits(d.typeNamed(kind, name)) {
			names = append(names, name)
		}
	}
	return names
}

// typeNamed finds a type that the file can name, or gives nil. The name of a data type must be one of typeNames.
func (d *document) typeNamed(kind model.Kind, name string) *types.Type {
	if found := d.design.Program.Lookup(d.unit, kind, name); found.Declaration != nil {
		return d.design.Types.Of(found.Type)
	}
	if kind == model.DataKind {
		return types.Primitive(name).Type
	}
	return nil
}

func asTypeName(kind model.Kind) layout { return asSubtype(kind, nil) }

// asSubtype offers the types that derive from one, which may be nil.
func asSubtype(kind model.Kind, of *types.Type) layout {
	return func(p *part) {
		var fits func(*types.Type) bool
		if of != nil && !of.IsImplied() {
			fits = func(t *types.Type) bool { return t.Is(of) }
		}
		asChoice(p.typeNames(kind, fits))(p)
	}
}

// asValue lays out a value of a definition's type. No function is offered for it.
func asValue(definition *types.Property) layout {
	return func(p *part) {
		l := &leaf{field: form.FieldOf(definition)}
		if p.inSecret() {
			conceal(&l.field)
		}
		l.read = func(n *syntax.Node) *Draft { return form.DraftOf(&l.field, dialect.ExprOf(p.dialect, n)) }
		l.write = func(draft Draft) (*syntax.Node, error) {
			return form.Writer{Dollars: p.dialect.Dollars}.Write(definition.Schema, draft)
		}
		p.leaf, p.note = l, l.field.Description
	}
}

// conceal makes a field that of a part of a secret.
func conceal(field *Field) {
	if field.Default = nil; field.Entry == nil && field.Fields == nil && field.Control != form.ControlBoolean {
		field.Control = form.ControlSecret
	}
}

// asExpression lays out a value that may also be read from elsewhere.
func asExpression(definition *types.Property) layout {
	return func(p *part) {
		asValue(definition)(p)
		p.leaf.bound = definition
	}
}

// ofSchema makes the definition of a value that no type defines. The schema may be nil.
func ofSchema(name string, schema *types.Schema) *types.Property {
	return &types.Property{Name: name, Decl: &model.Property{}, Schema: schema}
}

func asCount(p *part) {
	defaulting("1", asExpression(ofSchema("count", types.Primitive("integer"))))(p)
}

// asRange lays out a lower and an upper bound.
func asRange(usual model.Range) layout {
	return func(p *part) {
		const unbounded = "UNBOUNDED"
		lower, upper := value.Int(usual.Min).Text(), value.Int(usual.Max).Text()
		if usual.Max == model.Unbounded {
			upper = unbounded
		}
		p.leaf = literalLeaf(Field{Type: "range", Control: form.ControlRecord, Fields: []Field{
			{Name: "min", Label: "At least", Control: form.ControlNumber, Default: &Draft{Text: lower}},
			{Name: "max", Label: "At most", Control: form.ControlText, Default: &Draft{Text: upper}, Suggestions: []string{unbounded}},
		}}, nil)
		p.leaf.read = func(n *syntax.Node) *Draft {
			if n.Kind != syntax.Seq || n.Len() != 2 || !n.Items[0].IsScalar() || !n.Items[1].IsScalar() {
				return &Draft{Text: edit.Inline(n), YAML: true}
			}
			return &Draft{Items: []Draft{{Key: "min", Text: n.Items[0].Text}, {Key: "max", Text: n.Items[1].Text}}}
		}
		p.leaf.write = func(draft Draft) (*syntax.Node, error) {
			if !draft.YAML {
				draft.Text = "[" + cmp.Or(itemOf(draft, "min").Text, lower) + ", " + cmp.Or(itemOf(draft, "max").Text, upper) + "]"
			}
			return form.Writer{}.Write(nil, draft)
		}
	}
}

// nearFiles lists the project's files that pass a test, by their paths from the document's folder.
func (d *document) nearFiles(fits func(name string) bool) []string {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(d.paths)) {
		near, below := strings.CutPrefix(name, d.folder())
		if below && name != d.unit.Location && !load.HasScheme(name) && !strings.HasPrefix(name, ".") && fits(name) {
			names = append(names, near)
		}
	}
	return names
}

func (d *document) folder() string {
	folder, _ := path.Split(d.unit.Location)
	return folder
}

// asFile lays out the path of an artifact, which can be uploaded.
func asFile(p *part) {
	asValue(ofSchema("file", types.Primitive("string")))(p)
	field := &p.leaf.field
	field.Control, field.Folder = form.ControlFile, p.folder()
	field.Suggestions = p.nearFiles(func(string) bool { return true })
}

// flagNotes say what the entries of metadata mean that Libretto acts on.
var flagNotes = map[string]string{
	"sensitive": "A secret: it is masked in forms, plans and logs.",
	"immutable": "It cannot change once it is deployed.",
	"protected": "Replacing or deleting it has to be confirmed.",
}

// asMetadata lays out metadata, with some entries on offer.
func asMetadata(offered ...string) layout {
	return collection{noun: "metadata", known: offered, asks: []string{""}, each: func(p *part) {
		if p.note = flagNotes[p.name]; p.note == "" {
			asText(p)
			return
		}
		asChoice([]string{"true", "false"})(p)
		p.leaf.write = func(draft Draft) (*syntax.Node, error) {
			if draft.Text != "true" && draft.Text != "false" {
				return form.Writer{}.Write(nil, draft)
			}
			return new(edit.Flag(p.dialect, draft.Text)), nil
		}
	}}.apply
}
