package kubernetes

import "libretto/core/value"

// A draft is a value that others are merged into: maps by key, and lists of maps by the name that their
// entries have, or else by appending. It is taken apart only as far as that needs.
type draft struct {
	first value.Value
	keys  []string // of a map's parts
	parts []*draft
	index map[string]*draft // nil until it is taken apart
}

// merge calls clash for each field that has two values.
func (d *draft) merge(v value.Value, field string, clash func(field string)) {
	switch a := d.first; {
	case value.Equal(a, v) || secretVariable(a) != nil && secretVariable(a) == secretVariable(v):
	case a.Kind() == v.Kind() && (a.Kind() == value.MapKind || a.Kind() == value.ListKind && (a.Len() == 0 || a.At(0).Kind() == value.MapKind)):
		if d.index == nil {
			d.index = map[string]*draft{}
			eachPart(a, d.add)
		}
		eachPart(v, func(key string, item value.Value) {
			if part := d.index[key]; part != nil {
				part.merge(item, field+"."+key, clash)
			} else {
				d.add(key, item)
			}
		})
	default:
		clash(field)
	}
}

func (d *draft) add(key string, item value.Value) {
	part := &draft{first: item}
	d.keys, d.parts = append(d.keys, key), append(d.parts, part)
	if d.index[key] == nil && (key != "" || d.first.Kind() == value.MapKind) {
		d.index[key] = part
	}
}

// eachPart gives the entries of a map or list, each with what tells it from the others. That is "" if nothing does.
func eachPart(v value.Value, visit func(key string, item value.Value)) {
	for key, item := range v.Entries() {
		visit(key, item)
	}
	if v.Kind() != value.ListKind {
		return
	}
	for _, item := range v.Items() {
		switch name := item.Get("name"); {
		case !name.IsAbsent() && name.IsKnown():
			visit(name.Text(), item)
		case item.IsKnown():
			visit(string(item.AppendJSON(nil)), item)
		default:
			visit("", item)
		}
	}
}

func (d *draft) value() value.Value {
	if d.index == nil {
		return d.first
	}
	items, entries := make([]value.Value, len(d.parts)), make([]value.Entry, len(d.parts))
	for i, part := range d.parts {
		items[i] = part.value()
		entries[i] = value.Entry{Key: d.keys[i], Value: items[i]}
	}
	if d.first.Kind() == value.ListKind {
		return value.List(items...)
	}
	return value.Map(entries...)
}
