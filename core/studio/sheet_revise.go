package studio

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
)

func (a *analysis) revise(revision Revision) ([]source.Edit, error) {
	p, err := a.partAt(revision.Address)
	if err != nil {
		return nil, err
	}
	want, err := p.revised(revision)
	if want == nil {
		return nil, err
	}
	return edit.Design{File: p.unit.File}.Rewrite(*want)
}

// revised gives the new content of the file, or nil if that is to stay as it is.
func (p *part) revised(revision Revision) (*syntax.Node, error) {
	var value *syntax.Node
	switch {
	case revision.Adder != "":
		i := slices.IndexFunc(p.adders, func(a adder) bool { return a.label == revision.Adder })
		if i < 0 || revision.Value == nil {
			return nil, errGone
		}
		return p.adders[i].add(*revision.Value)
	case revision.Promote:
		return p.promote()
	case revision.Raise && p.raise != nil:
		return p.parent.within(nil, p.raise()), nil
	case revision.Raise, revision.Key != nil && p.withKey == nil:
		return nil, errGone
	case p.withKey != nil && (revision.Key != nil || p.written == nil):
		return p.rekeyed(revision)
	case p.parent == nil || revision.Value != nil && p.leaf == nil:
		return nil, errors.New("this is not a value that can be set")
	case revision.Value != nil:
		var err error
		if value, err = p.leaf.write(*revision.Value); err != nil {
			return nil, fmt.Errorf("%s was not set: %w", p.name, err)
		}
	}
	switch {
	case p.written == nil && value == nil:
		return nil, nil
	case p.written != nil && revision.Value != nil:
		shown, _ := p.leaf.write(*p.leaf.read(p.written))
		if shown == nil && value == nil {
			return nil, nil
		}
		if shown != nil && value != nil {
			value = new(untouched(*p.written, *shown, *value))
		}
	}
	return p.within(nil, value), nil
}

// rekeyed is revised for an entry that gets a key. A new one is written once it has a value too.
func (p *part) rekeyed(revision Revision) (*syntax.Node, error) {
	if p.written == nil && revision.Value == nil {
		return nil, nil
	}
	keyed, err := p.withKey(*cmp.Or(revision.Key, new("")))
	if err != nil {
		return nil, err
	}
	if revision.Value == nil {
		return keyed.within(nil, keyed.written), nil
	}
	return keyed.revised(Revision{Value: revision.Value})
}

// untouched gives a new value in which what the user left alone keeps its spelling, such as 4GB for 4 GB.
// shown is what the controls would have written for the old value.
func untouched(old, shown, value syntax.Node) syntax.Node {
	if edit.Equal(&shown, &value) {
		return old
	}
	if old.Kind != value.Kind || shown.Kind != value.Kind || old.Len() != shown.Len() {
		return value
	}
	value.Items = slices.Clone(value.Items)
	for i, item := range value.Items {
		switch {
		case value.Kind == syntax.Seq:
			if j := slices.IndexFunc(shown.Items, func(n syntax.Node) bool { return edit.Equal(&n, &item) }); j >= 0 {
				value.Items[i] = old.Items[j]
			} else if old.Len() == value.Len() {
				value.Items[i] = untouched(old.Items[i], shown.Items[i], item)
			}
		case i%2 == 1:
			key, was := old.Entry(value.Items[i-1].Text)
			if key != nil && shown.Get(key.Text) != nil {
				value.Items[i-1], value.Items[i] = *key, untouched(*was, *shown.Get(key.Text), item)
			}
		}
	}
	return value
}

// deriver offers a new type that derives from one. A template then takes it in place of that one.
func deriver(p *part, kind model.Kind, parent string, template bool) adder {
	return adder{
		label: "Derive a type",
		form:  func() ([]Field, Address) { return []Field{nameField(nil)}, Address{p.unit.Location, typeSection(kind)} },
		add: func(answers Draft) (*syntax.Node, error) {
			name := strings.TrimSpace(itemOf(answers, nameAnswer).Text)
			if name != "" && p.design.Program.Lookup(p.unit, kind, name).Declaration != nil {
				return nil, fmt.Errorf("there is a %s %q already", kind, name)
			}
			content := p.unit.File.Syntax
			if typeName, found := p.reach("type"); template && found {
				content = typeName.within(nil, new(edit.String(name)))
			}
			section, _ := p.root(content).reach(typeSection(kind))
			if !section.section {
				return nil, fmt.Errorf("%s is not a map; correct that in the text first", section.name)
			}
			return section.adders[0].add(Draft{Items: []Draft{{Key: nameAnswer, Text: name}, {Key: "derived_from", Text: parent}}})
		},
	}
}
