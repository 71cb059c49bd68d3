package studio

import (
	"slices"

	"libretto/core/dialect"
	"libretto/core/edit"
	"libretto/core/model"
	"libretto/core/syntax"
)

// A record lays out a construct of the grammar. Any keyname that it does not mention is edited as YAML.
type record struct {
	of dialect.Construct
	// short is the keyname whose value may stand for the whole map.
	short string
	// defines is set for a property or parameter, whose short form is any value, and is not used for new text.
	defines bool
	// keys are by their keynames of TOSCA 2.0, in the order in which they are shown and written.
	keys []keyed
}

type keyed struct {
	name   string
	layout layout
}

func (r record) apply(p *part) {
	short := r.isShort(p)
	if p.written != nil && !short && p.written.Kind != syntax.Map && p.written.Kind != syntax.Null {
		asYAML(p)
		return
	}
	long := edit.Map()
	if short {
		long.Items = []syntax.Node{edit.String(r.spelled(p, r.short)), *p.written}
		p.lasting = false
	} else if p.written != nil {
		long.Items = p.written.Items
	}
	p.main = r.short
	if !short && p.written.Get("type") != nil {
		p.summary = p.written.Get("type").Text
	}
	p.list = func() []*part {
		return r.parts(p, long, func(changed syntax.Node) *syntax.Node {
			if alone := changed.Get(r.spelled(p, r.short)); alone != nil && changed.Len() == 1 && r.shortens(p, short, alone) {
				return alone
			}
			return p.unlessEmpty(changed)
		})
	}
}

func (r record) isShort(p *part) bool {
	switch n := p.written; {
	case r.short == "" || n == nil || n.Kind == syntax.Null:
		return false
	case n.Kind != syntax.Map || p.isCall(n):
		return true
	case !r.defines:
		return false
	}
	keynames := 0
	for _, s := range r.of.Spellings(p.dialect, p.written) {
		if p.written.Get(s.Written) != nil {
			keynames++
		}
	}
	return 2*keynames < p.written.Len()
}

// shortens keeps the form that the file has, and takes the short one for what is new.
func (r record) shortens(p *part, wasShort bool, value *syntax.Node) bool {
	if wasShort {
		return value.Kind != syntax.Map || r.defines && p.isCall(value)
	}
	return !r.defines && p.written.Len() == 0 && value.IsScalar()
}

func (p *part) isCall(n *syntax.Node) bool {
	return n.Len() == 1 && dialect.ExprOf(p.dialect, n).Kind == model.Call
}

func (r record) spelled(p *part, keyname string) string {
	for _, s := range r.of.Spellings(p.dialect, p.written) {
		if s.Means == keyname {
			return s.Written
		}
	}
	return keyname
}

func (r record) parts(p *part, long syntax.Node, finish func(syntax.Node) *syntax.Node) []*part {
	spellings := r.of.Spellings(p.dialect, &long)
	rank := func(s dialect.Spelling) int {
		if i := slices.IndexFunc(r.keys, func(k keyed) bool { return k.name == s.Means }); i >= 0 {
			return i
		}
		return len(r.keys)
	}
	slices.SortStableFunc(spellings, func(a, b dialect.Spelling) int { return rank(a) - rank(b) })
	isKeyname := func(key string) bool {
		return slices.ContainsFunc(spellings, func(s dialect.Spelling) bool { return s.Written == key })
	}

	var parts []*part
	add := func(step, name string, apply layout) *part {
		child, earlier := p.newPart(step, apply), parts
		child.name = name
		child.key, child.written = long.Entry(name)
		child.put = func(value *syntax.Node) *syntax.Node {
			after := 0 // a new keyname follows all those that are listed before it
			for i := 0; i < len(long.Items); i += 2 {
				if slices.ContainsFunc(earlier, func(other *part) bool { return other.name == long.Items[i].Text }) {
					after = i + 2
				}
			}
			return finish(withEntry(long, name, value, after))
		}
		parts = append(parts, child)
		return child
	}
	for _, s := range spellings {
		if i := rank(s); i < len(r.keys) {
			add(s.Means, s.Written, r.keys[i].layout)
		} else {
			add(s.Means, s.Written, rarely(commonLayout(s.Means)))
		}
	}

	own, strays := edit.Map(), edit.Map()
	for key, value := range long.Entries() {
		if isKeyname(key.Text) {
			own.Items = append(own.Items, *key, *value)
		} else {
			strays.Items = append(strays.Items, *key, *value)
		}
	}
	// Up to TOSCA 1.2, and in many later files, operations stand directly in their interface.
	i := slices.IndexFunc(r.keys, func(k keyed) bool { return k.name == "operations" })
	if i >= 0 && long.Get("operations") == nil && (strays.Len() > 0 || !isKeyname("operations")) {
		inline := p.newPart("operations", r.keys[i].layout)
		inline.written = &strays
		inline.put = func(value *syntax.Node) *syntax.Node {
			if value == nil {
				return finish(own)
			}
			return finish(edit.Map(slices.Concat(own.Items, value.Items)...))
		}
		return append([]*part{inline}, slices.DeleteFunc(slices.Clone(parts), func(other *part) bool { return other.step == "operations" })...)
	}
	for key := range strays.Entries() {
		add("?"+key.Text, key.Text, asYAML).declared = true // so that a mistake can be removed
	}
	return parts
}

// withEntry gives a map in which a key has a value or, for nil, is absent. A new key goes to a position.
func withEntry(m syntax.Node, key string, value *syntax.Node, position int) syntax.Node {
	switch {
	case value == nil:
		return edit.Without(m, edit.Path{key})
	case m.Get(key) != nil:
		return edit.With(m, edit.Path{key}, *value)
	}
	return edit.Map(slices.Insert(slices.Clone(m.Items), position, edit.String(key), *value)...)
}

// commonLayout is for the keynames that a record does not mention.
func commonLayout(keyname string) layout {
	switch keyname {
	case "description", "version", "mime_type", "deploy_path", "namespace", "profile":
		return asText
	case "metadata":
		return asMetadata()
	case "status":
		return asChoice(dialect.Statuses())
	}
	return asYAML
}

func rarely(apply layout) layout {
	return func(p *part) {
		apply(p)
		p.rare = true
	}
}

// described gives a part a line of help.
func described(note string, apply layout) layout {
	return func(p *part) {
		apply(p)
		p.note = note
	}
}

// onItsOwn gives a sheet to what would be a section, so that it can stand within one.
func onItsOwn(apply layout) layout {
	return func(p *part) {
		apply(p)
		p.section = false
	}
}

func concealed(p *part) { p.hidden = true }
