package form

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"libretto/core/edit"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

// DraftOf puts an expression into the controls of a field. What they cannot show faithfully stays YAML.
func DraftOf(field *Field, e *model.Expr) *Draft {
	if e == nil {
		return nil
	}
	asYAML := &Draft{Text: edit.Inline(e.Syntax), YAML: true}
	if field == nil || e.Kind == model.Call {
		return asYAML
	}
	switch field.Control {
	case ControlYAML:
	case ControlBoolean:
		if e.Value.Kind() == value.BoolKind {
			return &Draft{Text: fmt.Sprint(e.Value.Bool())}
		}
	case ControlList:
		if e.Syntax.Is(syntax.Seq) {
			draft := &Draft{}
			for _, item := range e.Elements() {
				draft.Items = append(draft.Items, *partOf(field.Entry, item))
			}
			return draft
		}
	case ControlMap, ControlRecord:
		if draft := entriesOf(field, e); draft != nil {
			return draft
		}
	default:
		if e.Syntax.IsScalar() && e.Syntax.Text != "" {
			return &Draft{Text: leafText(field, e)}
		}
	}
	return asYAML
}

func leafText(field *Field, e *model.Expr) string {
	if number, unit := value.SplitScalar(e.Syntax.Text); field.Control == ControlScalar && number != "" && unit != "" {
		return number + " " + unit
	}
	return cmp.Or(e.Word(), e.Syntax.Text)
}

// partOf is DraftOf within a collection, where an empty draft would stand for a row that is not filled in.
func partOf(field *Field, e *model.Expr) *Draft {
	if e.Syntax.Len() == 0 && !e.Syntax.IsScalar() {
		field = nil
	}
	return DraftOf(field, e)
}

// entriesOf gives nil unless the expression is a map whose keys are plain words.
func entriesOf(field *Field, e *model.Expr) *Draft {
	if !e.Syntax.Is(syntax.Map) || e.Kind == model.Literal && e.Value.Kind() != value.MapKind {
		return nil
	}
	draft := &Draft{}
	keys := slices.Collect(e.Value.Keys())
	for i := range e.Syntax.Len() {
		var key string
		var item *model.Expr
		if e.Kind == model.Literal {
			key, item = keys[i], &model.Expr{Syntax: &e.Syntax.Items[2*i+1], Value: e.Value.At(i)}
		} else {
			key, item = e.Args[2*i].Word(), e.Args[2*i+1]
		}
		if key == "" {
			return nil
		}
		part := partOf(field.part(key), item)
		part.Key = key
		draft.Items = append(draft.Items, *part)
	}
	return draft
}

// DraftOfValue puts a value into the controls of a field, as if it had been typed there.
func DraftOfValue(key string, field *Field, v value.Value) Draft {
	draft := Draft{Key: key}
	switch {
	case ticketOf(v) != "":
		draft.Kept = true
	case field == nil, v.Kind() == value.NullKind:
	case field.Control == ControlList && v.Kind() == value.ListKind:
		for _, item := range v.Items() {
			draft.Items = append(draft.Items, DraftOfValue("", field.Entry, item))
		}
	case (field.Control == ControlMap || field.Control == ControlRecord) && v.Kind() == value.MapKind:
		for name, item := range v.Entries() {
			if item.Kind() != value.NullKind || field.Control == ControlMap { // a property that is left blank has its default
				draft.Items = append(draft.Items, DraftOfValue(name, field.part(name), item))
			}
		}
	case field.Control == ControlYAML || field.Entry != nil || field.Control == ControlRecord || v.Kind() >= value.ListKind:
	case field.Control == ControlSecret || withoutStraySpaces(v.Text()) == v.Text():
		draft.Text = spelling(v)
	}
	// Controls that hold nothing mean that nothing is given, which is not the same as an empty value.
	if draft.Text == "" && len(draft.Items) == 0 {
		draft.Text, draft.YAML = string(v.AppendJSON(nil)), true
	}
	return draft
}

// spelling keeps a number as it was written, since 1.10 may be meant as a version or a text.
func spelling(v value.Value) string {
	if v.IsNumber() && v.Str() != "" {
		return v.Str()
	}
	return v.Text()
}

// part gives the field of an entry of a collection, or nil.
func (f *Field) part(key string) *Field {
	if f == nil {
		return nil
	}
	for i := range f.Fields {
		if f.Fields[i].Name == key {
			return &f.Fields[i]
		}
	}
	return f.Entry
}

// A Writer turns drafts into YAML.
type Writer struct {
	Dollars bool // a string that starts with $ would call a function
}

// Write gives nil for a draft of which nothing is filled in. A collection without rows is an empty one.
func (w Writer) Write(schema *types.Schema, draft Draft) (*syntax.Node, error) {
	kind := schema.ValueKind()
	switch {
	case draft.Text == "" && (kind == value.ListKind || kind == value.MapKind):
		return w.collection(schema, draft)
	case draft.Text == "":
		return nil, nil
	case draft.YAML:
	case kind == value.StringKind:
		return new(w.word(draft.Text)), nil
	case kind == value.BytesKind, kind == value.TimestampKind, kind == value.VersionKind, kind == value.ScalarKind:
		return new(w.word(strings.Join(strings.Fields(draft.Text), " "))), nil
	}
	node, problems := syntax.Parse(source.NewFile("", []byte(draft.Text)))
	if problems.HasErrors() {
		return nil, errors.New("this is not valid YAML") // the parser's message may quote a secret
	}
	return node, nil
}

func (w Writer) word(text string) syntax.Node {
	if w.Dollars && strings.HasPrefix(text, "$") {
		text = "$" + text
	}
	return edit.String(text)
}

func (w Writer) collection(schema *types.Schema, draft Draft) (*syntax.Node, error) {
	node := edit.Map()
	if schema.ValueKind() == value.ListKind {
		node = edit.List()
	}
	seen := map[string]bool{}
	for _, item := range draft.Items {
		if item.Text == "" && len(item.Items) == 0 || node.Kind == syntax.Map && item.Key == "" {
			continue
		}
		written, err := w.Write(PartSchema(schema, item.Key), item)
		if err != nil {
			return nil, err
		}
		if written == nil {
			continue
		}
		if node.Kind == syntax.Map {
			if seen[item.Key] {
				return nil, fmt.Errorf("the key %q is given twice", item.Key)
			}
			seen[item.Key] = true
			node.Items = append(node.Items, w.word(item.Key))
		}
		node.Items = append(node.Items, *written)
	}
	if node.Len() == 0 && len(draft.Items) > 0 {
		return nil, nil
	}
	return &node, nil
}

// PartSchema gives the schema of an entry of a list or map, or of a property of a record.
func PartSchema(schema *types.Schema, key string) *types.Schema {
	if fields := schema.Fields(); fields != nil {
		if property := fields.Get(key); property != nil {
			return property.Schema
		}
		return nil
	}
	return schema.Entry()
}
