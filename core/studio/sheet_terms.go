package studio

// A value that a function may give is taken apart into terms: the arguments of a call, the items of a list or the
// entries of a map. Each is a part, and such a value in turn, so it can be typed, bound or computed at any depth.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"libretto/core/dialect"
	"libretto/core/edit"
	"libretto/core/form"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

func (p *part) terms() []*part {
	if p.open().leaf == nil || p.leaf.bound == nil {
		return nil
	}
	var terms []*part
	if call := p.call(); call != nil {
		terms = p.arguments(call)
	} else {
		terms = p.members()
	}
	for _, term := range terms {
		term.term = true
	}
	return terms
}

// whole gives the value that a term is a part of.
func (p *part) whole() *part {
	for p.term {
		p = p.parent
	}
	return p
}

// inSecret reports whether the part is a term of a secret.
func (p *part) inSecret() bool {
	return p.term && (p.parent.leaf.bound.Schema.Secret() || p.parent.inSecret())
}

// call gives the call that is written, unless a binding or rules show it better.
func (p *part) call() *model.Expr {
	if p.written == nil {
		return nil
	}
	e := dialect.ExprOf(p.dialect, p.written)
	if e.Kind != model.Call || readingOf(e) != "" || !p.leaf.read(p.written).YAML {
		return nil
	}
	return e
}

func argumentsOf(call *syntax.Node) []syntax.Node {
	switch {
	case call.Kind != syntax.Map || call.Items[1].Kind == syntax.Null:
		return nil
	case call.Items[1].Kind == syntax.Seq:
		return call.Items[1].Items
	}
	return call.Items[1:]
}

func (p *part) arguments(call *model.Expr) []*part {
	given, takes := argumentsOf(p.written), signatureOf(call.Func, p.leaf.bound.Schema)
	finish := func(all []syntax.Node) *syntax.Node {
		list := edit.OneLine(edit.List(all...))
		switch {
		case p.written.Kind != syntax.Map:
			return new(edit.OneLine(edit.Map(*p.written, list)))
		case p.written.Items[1].Kind != syntax.Seq && len(given) == 1 && len(all) == 1 && all[0].Kind != syntax.Seq:
			list = all[0]
		}
		return new(edit.With(*p.written, edit.Path{p.written.Items[0].Text}, list))
	}
	count := len(given)
	if takes.more || count < len(takes.parameters) {
		count++
	}
	parts := make([]*part, count)
	for i := range parts {
		parameter := takes.at(i)
		parts[i] = p.item(call.Func, given, i, finish, func(argument *part) {
			if parameter.name == condition.name && p.leaf.condition != nil {
				p.leaf.condition(argument)
			} else {
				asExpression(ofSchema(p.leaf.bound.Name, parameter.schemaFor(argument.written)))(argument)
			}
			argument.leaf.field.Unset = parameter.name
			argument.leaf.spellsOut = call.Func == "concat" && parameter.schema.ValueKind() == value.StringKind
			argument.spare = i == len(given) && i >= len(takes.parameters)
		})
	}
	return parts
}

// members gives nil for what is no list, map or record, or is not written as one.
func (p *part) members() []*part {
	field, schema := &p.leaf.field, p.leaf.bound.Schema
	if !slices.Contains([]form.Control{form.ControlList, form.ControlMap, form.ControlRecord}, field.Control) {
		return nil
	}
	shown := p.written
	if shown == nil && p.withKey != nil { // it needs its key first
		return nil
	}
	if shown == nil && field.Default != nil { // changing a part of the default writes all of it
		shown, _ = p.leaf.write(*field.Default)
	}
	// A data type may contain itself, so what is not written is only taken apart so far.
	if shown != nil && p.leaf.read(shown).YAML || shown == nil && p.term && p.parent.term && p.parent.written == nil {
		return nil
	}
	shown = cmp.Or(shown, new(edit.Map()))
	p.lasting = p.declared || field.Control != form.ControlRecord && (field.Required || field.Default != nil)

	entry := asExpression(ofSchema(p.leaf.bound.Name, schema.Entry()))
	if field.Control == form.ControlRecord {
		return collection{known: namesOf(field.Fields), each: func(member *part) {
			asExpression(cmp.Or(schema.Fields().Get(member.name), ofSchema(member.name, nil)))(member)
		}}.parts(p, shown)
	}
	parts := make([]*part, shown.Len()+1)
	for i := range parts {
		if field.Control == form.ControlList {
			parts[i] = p.item(p.name, shown.Items, i, p.listOf, entry)
		} else {
			parts[i] = p.keyedEntry(shown, i, entry)
		}
	}
	parts[shown.Len()].spare = true
	return parts
}

func namesOf(fields []Field) []string {
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = field.Name
	}
	return names
}

// keyedEntry makes an entry of a map whose keys are the designer's. Its address holds while its key changes.
func (p *part) keyedEntry(all *syntax.Node, position int, each layout) *part {
	c := collection{each: each}
	entry := c.entry(p, all, "", position)
	entry.step, entry.name, entry.declared = strconv.Itoa(position), p.name+" "+strconv.Itoa(position+1), true
	entry.withKey = func(text string) (*part, error) {
		key, _ := form.Writer{Dollars: p.dialect.Dollars}.Write(types.Primitive("string"), Draft{Text: text})
		if key == nil {
			return nil, errors.New("fill in the key too")
		}
		if other, _ := all.Entry(key.Text); other != nil && other != entry.key {
			return nil, fmt.Errorf("the key %q is given twice", text)
		}
		renamed := edit.Map(slices.Clone(all.Items)...)
		if entry.key != nil && entry.key.Text != key.Text {
			renamed.Items[2*position] = *key
		}
		keyed := c.entry(p, &renamed, key.Text, position)
		keyed.term = true
		return keyed.open(), nil
	}
	return entry
}
