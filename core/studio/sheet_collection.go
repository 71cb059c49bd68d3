package studio

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"libretto/core/edit"
	"libretto/core/form"
	"libretto/core/syntax"
)

// A collection lays out a section of named entries.
type collection struct {
	// noun is what an entry is. Without one, the designer can add none beyond the known.
	noun string
	// listed is set if it is written as a list of maps with one key each, and repeats if a name may then recur.
	listed, repeats bool
	// known are the entries that a type defines. They are shown whether or not they are written.
	known []string
	// names, if there are any, are all that a new entry can be called.
	names []string
	// asks are the keynames to fill in before an entry is added.
	asks []string
	// infer, if it is set, fills in the answers that are left out, from the last of asks.
	infer func(p *part, answers Draft) Draft
	each  layout
}

func (c collection) apply(p *part) {
	flat := p.written // keys and values in turn
	switch {
	case p.written == nil || p.written.Len() == 0 && !p.written.IsScalar():
		flat = new(edit.Map())
	case p.written.Kind == syntax.Map:
		c.listed = false
	case p.written.Kind == syntax.Seq && !slices.ContainsFunc(p.written.Items, func(n syntax.Node) bool { return n.Kind != syntax.Map || n.Len() != 1 }):
		c.listed, flat = true, new(edit.Map())
		for item := range p.written.Elements() {
			flat.Items = append(flat.Items, item.Items...)
		}
	default:
		asYAML(p)
		return
	}
	p.section = true
	p.list = func() []*part { return c.parts(p, flat) }
	if c.noun != "" {
		p.adders = append(p.adders, c.adder(p, flat))
	}
}

func (c collection) parts(p *part, flat *syntax.Node) []*part {
	unclaimed := map[string][]int{}
	for i := range flat.Len() {
		unclaimed[flat.Items[2*i].Text] = append(unclaimed[flat.Items[2*i].Text], i)
	}
	var parts []*part
	seen, last := map[string]int{}, map[string]int{}
	add := func(name string, known bool) *part {
		position := flat.Len()
		if left := unclaimed[name]; len(left) > 0 {
			position, unclaimed[name] = left[0], left[1:]
		}
		entry := c.entry(p, flat, name, position)
		if seen[name]++; seen[name] > 1 {
			entry.step += "#" + strconv.Itoa(seen[name])
		}
		// Rows stand in the order of the type, so one that the type defines only passes those of its name.
		above := position - 1
		if known {
			above = last[name] - 1
		}
		if last[name] = position + 1; p.written.Is(syntax.Seq) && above >= 0 && position < flat.Len() {
			entry.raise = func() *syntax.Node { return p.listOf(swapped(p.written.Items, above, position)) }
		}
		parts = append(parts, entry)
		return entry
	}
	for _, name := range c.known {
		add(name, true)
	}
	for i := range flat.Len() {
		if name := flat.Items[2*i].Text; len(unclaimed[name]) > 0 && unclaimed[name][0] == i {
			entry := add(name, false)
			entry.declared, entry.lasting = true, true
		}
	}
	return parts
}

// entry makes the part at a position, which for one that is not written is the end.
func (c collection) entry(p *part, flat *syntax.Node, name string, position int) *part {
	entry := p.newPart(name, c.each)
	entry.noun = c.noun
	key, end := edit.String(name), 2*position
	if position < flat.Len() {
		entry.key, entry.written = &flat.Items[2*position], &flat.Items[2*position+1]
		key, end = *entry.key, end+2
	}
	entry.put = func(value *syntax.Node) *syntax.Node {
		var pair []syntax.Node
		if value != nil {
			pair = []syntax.Node{key, *value}
		}
		items := slices.Concat(flat.Items[:2*position], pair, flat.Items[end:])
		if !c.listed {
			return p.unlessEmpty(edit.Map(items...))
		}
		list := edit.List()
		for pair := range slices.Chunk(items, 2) {
			list.Items = append(list.Items, edit.Map(pair...))
		}
		return p.unlessEmpty(list)
	}
	return entry
}

const nameAnswer = "name"

func nameField(choices []string) Field {
	field := Field{Name: nameAnswer, Label: "Name", Type: "string", Control: form.ControlText, Required: true}
	if choices != nil {
		field.Label, field.Control, field.Choices = "Kind", form.ControlChoice, choices
	}
	return field
}

func itemOf(answers Draft, key string) Draft {
	if i := slices.IndexFunc(answers.Items, func(item Draft) bool { return item.Key == key }); i >= 0 {
		return answers.Items[i]
	}
	return Draft{}
}

func (c collection) adder(p *part, flat *syntax.Node) adder {
	return adder{
		label: "Add " + c.noun,
		form: func() (fields []Field, opens Address) {
			entry := c.entry(p, flat, "", flat.Len())
			if entry.control() == nil { // nothing of it can be edited in its row
				opens = p.address()
			}
			fields = append([]Field{nameField(c.names)}, askedFields(entry, c.asks)...)
			if c.infer != nil { // what the others follow from comes first
				fields = slices.Concat(fields[len(fields)-1:], fields[:len(fields)-1])
				for i := 1; i < len(fields); i++ {
					fields[i].Required, fields[i].Unset = false, "From the "+strings.ToLower(fields[0].Label)
				}
			}
			return fields, opens
		},
		add: func(answers Draft) (*syntax.Node, error) {
			if c.infer != nil {
				answers = c.infer(p, answers)
			}
			name := strings.TrimSpace(itemOf(answers, nameAnswer).Text)
			switch {
			case name == "":
				return nil, fmt.Errorf("the %s needs a name", c.noun)
			case !c.repeats && (flat.Get(name) != nil || slices.Contains(c.known, name)):
				return nil, fmt.Errorf("the name %q is taken", name)
			}
			return addAnswered(func() *part { return c.entry(p, flat, name, flat.Len()) }, c.asks, answers)
		},
	}
}

// asked finds the control for a keyname of a new entry. The empty keyname is the entry itself.
func asked(entry *part, keyname string) *part {
	if keyname == "" {
		return entry.control()
	}
	if child, found := entry.reach(keyname); found {
		return child.control()
	}
	return nil
}

func askedFields(entry *part, keynames []string) []Field {
	var fields []Field
	for _, keyname := range keynames {
		if control := asked(entry, keyname); control != nil {
			field := control.leaf.field
			field.Name = cmp.Or(keyname, "value")
			field.Label = form.LabelOf(field.Name)
			fields = append(fields, field)
		}
	}
	return fields
}

// addAnswered writes the answers into a new entry one by one, and gives the new file.
func addAnswered(fresh func() *part, keynames []string, answers Draft) (*syntax.Node, error) {
	var written *syntax.Node
	for _, keyname := range keynames {
		entry := fresh()
		entry.written = written
		control := asked(entry, keyname)
		if control == nil {
			continue
		}
		keyname = cmp.Or(keyname, "value")
		answer := itemOf(answers, keyname)
		if answer.Text == "" && answer.Items == nil {
			if control.leaf.field.Required || control == entry {
				return nil, errors.New("fill in the " + strings.ToLower(form.LabelOf(keyname)) + " first")
			}
			continue
		}
		value, err := control.leaf.write(answer)
		if err != nil {
			return nil, err
		}
		written = control.within(entry, value)
	}
	return fresh().within(nil, cmp.Or(written, new(edit.Map()))), nil
}
