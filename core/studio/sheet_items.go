package studio

import (
	"slices"
	"strconv"

	"libretto/core/edit"
	"libretto/core/syntax"
)

// An itemAdder is one way to add to a list: by filling in some keynames.
type itemAdder struct {
	label string
	asks  []string
}

// asItems lays out a list of things that have no names. With no way to add one, it ends with an empty row.
func asItems(noun string, each layout, ways ...itemAdder) layout {
	return func(p *part) {
		var items []syntax.Node
		if p.written.Is(syntax.Seq) {
			items = p.written.Items
		} else if p.written != nil && p.written.Kind != syntax.Null {
			asYAML(p)
			return
		}
		fresh := func() *part { return p.item(noun, items, len(items), p.listOf, each) }
		p.section = true
		p.list = func() (parts []*part) {
			for i := range items {
				parts = append(parts, p.item(noun, items, i, p.listOf, each))
			}
			if ways == nil {
				parts = append(parts, fresh())
			}
			return parts
		}
		for _, way := range ways {
			if asked(fresh(), way.asks[0]) != nil {
				p.adders = append(p.adders, adder{
					label: way.label,
					form:  func() ([]Field, Address) { return askedFields(fresh(), way.asks), nil },
					add:   func(answers Draft) (*syntax.Node, error) { return addAnswered(fresh, way.asks, answers) },
				})
			}
		}
	}
}

func (p *part) listOf(items []syntax.Node) *syntax.Node { return p.unlessEmpty(edit.List(items...)) }

// item makes the part at a position in a list, which for a new one is the end. finish gives p's value for other items.
func (p *part) item(noun string, items []syntax.Node, position int, finish func([]syntax.Node) *syntax.Node, each layout) *part {
	child := p.newPart(strconv.Itoa(position), each)
	child.name, child.noun, child.declared = noun+" "+strconv.Itoa(position+1), noun, true
	child.put = func(value *syntax.Node) *syntax.Node {
		left := slices.Delete(slices.Clone(items), position, min(position+1, len(items)))
		if value != nil {
			left = slices.Insert(left, position, *value)
		}
		return finish(left)
	}
	if position < len(items) {
		child.written = &items[position]
	}
	if 0 < position && position < len(items) {
		child.raise = func() *syntax.Node { return finish(swapped(items, position-1, position)) }
	}
	return child
}

func swapped(items []syntax.Node, i, j int) []syntax.Node {
	items = slices.Clone(items)
	items[i], items[j] = items[j], items[i]
	return items
}
