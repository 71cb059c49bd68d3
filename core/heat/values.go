package heat

import (
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/dialect"
	"libretto/core/eval"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

var boolean = types.Primitive("boolean")

// A converter converts the values of one resource, output or condition.
type converter struct {
	*importer
	reads    []*resource        // in order
	always   map[*resource]bool // for each of reads: whether it is read outside any "if"
	optional bool               // the resource has a condition
	branches int                // of "if", around the value at hand
}

// literal writes data so that nothing in it is a call.
func literal(v value.Value) value.Value {
	switch v.Kind() {
	case value.StringKind:
		return word(v.Str())
	case value.ListKind:
		return each(v, literal)
	case value.MapKind:
		var entries fields
		for key, item := range v.Entries() {
			entries.put(escape(key), literal(item))
		}
		return data(entries)
	}
	return v
}

// data makes a map, unless TOSCA would take that for a call in the manner of 1.x.
func data(entries fields) value.Value {
	if isLegacyCall(entries.value()) {
		return call(Entry, value.String(entries[0].Key), entries[0].Value)
	}
	return entries.value()
}

func isLegacyCall(v value.Value) bool {
	key, item := Only(v)
	return (strings.HasPrefix(key, "get_") || item.Kind() == value.ListKind) && slices.Contains(slices.Collect(dialect.LegacyFunctions()), key)
}

func needsEntry(v value.Value) bool {
	return isLegacyCall(v) || slices.ContainsFunc(v.Items(), needsEntry)
}

// convert converts a value for a place of a schema, which is nil if any will do. Heat converts
// between types where TOSCA does not, so what only Heat would take is passed through $untyped.
func (c *converter) convert(n *syntax.Node, s *types.Schema) value.Value {
	var v value.Value
	var fits bool
	switch function, args := c.callOf(n); {
	case function != "":
		var result value.Value
		v, result = c.call(function, args)
		// Heat holds a parameter to a property's constraints only if the condition leaves the resource in.
		mayBreak := c.optional && function == "get_param" && isConstrained(s)
		fits = eval.Assignable(result, s) && !mayBreak
	case n.Kind == syntax.Seq:
		items := make([]value.Value, len(n.Items))
		for i := range items {
			items[i] = c.convert(&n.Items[i], s.Entry())
		}
		v, fits = value.List(items...), s.ValueKind() != value.MapKind
	case n.Kind == syntax.Map:
		v, fits = c.entries(n, s)
	default:
		v = value.FromSyntax(n)
		v, fits = literal(v), !isConverted(v, s.ValueKind())
	}
	if !fits {
		return call(Untyped, v)
	}
	return v
}

func isConstrained(s *types.Schema) bool {
	return s != nil && (len(s.Rules()) > 0 || s.Fields() != nil || isConstrained(s.Entry()))
}

// isConverted reports whether Heat takes a scalar for a kind that it is not of.
func isConverted(v value.Value, to value.Kind) bool {
	switch from := v.Kind(); {
	case from == to || to == value.UnknownKind || from == value.IntKind && to == value.FloatKind:
		return false
	case from == value.NullKind || to == value.StringKind:
		return true
	case to == value.IntKind || to == value.FloatKind:
		return converted(v, to).IsNumber()
	case to == value.BoolKind:
		return converted(v, to).Kind() == to
	default:
		return from == value.StringKind
	}
}

func (im *importer) callOf(n *syntax.Node) (function string, args *syntax.Node) {
	if n.Kind == syntax.Map && n.Len() == 1 && since[n.Items[0].Text] != "" && since[n.Items[0].Text] <= im.date {
		return n.Items[0].Text, &n.Items[1]
	}
	return "", nil
}

func (c *converter) entries(n *syntax.Node, s *types.Schema) (v value.Value, fits bool) {
	var entries fields
	record := s.Fields()
	fits = true
	for key, item := range n.Entries() {
		switch {
		case record == nil:
			entries.put(escape(key.Text), c.convert(item, s.Entry()))
		case record.Has(key.Text):
			entries.put(key.Text, c.property(item, record.Get(key.Text)))
		default:
			c.diags.Add(diag.Doubtful, key.Span, "the profile's %s has no %q, so this map is not checked", s, key.Text).Suggest(key.Text, record.Names())
			entries.put(escape(key.Text), c.convert(item, nil))
			fits = false
		}
	}
	return data(entries), fits
}

func (c *converter) property(n *syntax.Node, p *types.Property) value.Value {
	if p.Flag(anyKey) {
		return c.anything(n, p.Schema)
	}
	return c.convert(n, p.Schema)
}

// anything converts a value for a place that has a schema only because TOSCA demands one.
func (c *converter) anything(n *syntax.Node, s *types.Schema) value.Value {
	if function, _ := c.callOf(n); function != "" || c.kindOf(n) == s.ValueKind() {
		return c.convert(n, s)
	}
	return call(Untyped, c.convert(n, nil))
}

// kindOf gives the kind of a value, as far as it shows or a parameter tells.
func (im *importer) kindOf(n *syntax.Node) value.Kind {
	switch function, args := im.callOf(n); {
	case function == "get_param" && args.Kind == syntax.String && im.parameters[args.Text] != nil:
		return im.parameters[args.Text].unknown().Expected()
	case function != "":
		return value.UnknownKind
	case n.Kind >= syntax.Seq:
		return map[syntax.Kind]value.Kind{syntax.Seq: value.ListKind, syntax.Map: value.MapKind}[n.Kind]
	}
	return value.FromSyntax(n).Kind()
}
