package types

import (
	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/value"
)

// dataFacts is what a data type inherits from the built-in type at its root.
type dataFacts struct {
	kind    value.Kind
	record  bool // it has properties, not entries
	isRange bool
	legacy  bool // built into 1.x only
	done    bool

	units  *value.Units
	scalar model.Scalar // the keynames so far, the inherited ones too
	number *Schema
}

var primitiveNames = []string{"string", "integer", "float", "boolean", "list", "map", "timestamp", "version", "bytes", "nil", "scalar",
	"range", "null", "scalar-unit.size", "scalar-unit.time", "scalar-unit.frequency", "scalar-unit.bitrate"}

// primitives are shared by all programs, and never change.
var primitives = func() map[string]*Type {
	const k, ki = 1000, 1024
	facts := []dataFacts{
		{kind: value.StringKind}, {kind: value.IntKind}, {kind: value.FloatKind}, {kind: value.BoolKind}, {kind: value.ListKind},
		{kind: value.MapKind}, {kind: value.TimestampKind}, {kind: value.VersionKind}, {kind: value.BytesKind}, {kind: value.NullKind},
		{kind: value.ScalarKind}, {kind: value.ListKind, isRange: true, legacy: true}, {kind: value.NullKind, legacy: true},
		legacyScalar("B", []string{"B", "kB", "KiB", "MB", "MiB", "GB", "GiB", "TB", "TiB"},
			1, k, ki, k*k, ki*ki, k*k*k, ki*ki*ki, k*k*k*k, ki*ki*ki*ki),
		legacyScalar("s", []string{"ns", "us", "ms", "s", "m", "h", "d"}, 1e-9, 1e-6, 1e-3, 1, 60, 3600, 86400),
		legacyScalar("Hz", []string{"Hz", "kHz", "MHz", "GHz"}, 1, k, k*k, k*k*k),
		legacyScalar("bps", []string{"bps", "Kbps", "Kibps", "Mbps", "Mibps", "Gbps", "Gibps", "Tbps", "Tibps",
			"Bps", "KBps", "KiBps", "MBps", "MiBps", "GBps", "GiBps", "TBps", "TiBps"},
			1, k, ki, k*k, ki*ki, k*k*k, ki*ki*ki, k*k*k*k, ki*ki*ki*ki,
			8, 8*k, 8*ki, 8*k*k, 8*ki*ki, 8*k*k*k, 8*ki*ki*ki, 8*k*k*k*k, 8*ki*ki*ki*ki),
	}
	all := map[string]*Type{}
	for i, name := range primitiveNames {
		t := anonymous(model.DataKind)
		t.Name, t.depth, t.data, t.Schema.Type = name, 1, facts[i], t
		t.data.done, all[name] = true, t
	}
	return all
}()

func legacyScalar(canonical string, names []string, multipliers ...float64) dataFacts {
	return dataFacts{kind: value.ScalarKind, legacy: true, units: &value.Units{Names: names, Multipliers: multipliers, Canonical: canonical, AnyCase: true}}
}

// completeData works out all of a data type but its properties.
func (u *Universe) completeData(t *Type) {
	if t.data.done {
		return
	}
	switch {
	case t.Parent != nil:
		t.data.done = true // stops a parent whose entries are of this type
		u.completeData(t.Parent)
		t.data, t.Schema = t.Parent.data, t.Parent.Schema
	case t.Decl.DerivedFrom.Given():
		t.data = dataFacts{kind: value.UnknownKind}
	default:
		t.data = dataFacts{kind: value.MapKind, record: true}
		if len(t.Decl.Properties)+len(u.children[t]) == 0 && t.Decl.Scalar == nil && !t.Decl.Partial && !t.Unit.Builtin && !t.Unit.File.Dialect.Overrides {
			u.diags.Add(diag.LooseDefinition, t.Span(), "data type %q needs \"derived_from\" or a property", t.Name) // §9.2; the root of others may go without
		}
	}
	t.data.done, t.data.legacy = true, false
	t.Schema.Type, t.Schema.Span = t, t.Span()
	t.Schema.secret = t.Schema.secret || t.Decl.Flag("sensitive")
	u.narrow(&t.Schema, &t.Decl.Schema, t.Decl.Name)
	if len(t.Decl.Properties) > 0 && !t.data.record && t.data.kind != value.UnknownKind {
		u.diags.Add(diag.InvalidDefinition, t.Decl.Properties[0].Name.Span, "data type %q cannot have properties, as it derives from %s", t.Name, t.Decl.DerivedFrom.Text)
	}
	if t.data.kind == value.ScalarKind {
		u.completeScalar(t)
	} else if t.Decl.Scalar != nil && t.data.kind != value.UnknownKind {
		u.diags.Add(diag.InvalidDefinition, t.Decl.Scalar.Span, "data type %q has the keynames of a scalar type, but does not derive from scalar", t.Name)
	}
}
