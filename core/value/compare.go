package value

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Equal reports whether two values mean the same: 1 equals 1.0, 1 GB equals 1000 MB, and the order
// of a map's keys does not count. Marks of secrecy are ignored, and an unknown equals nothing.
func Equal(a, b Value) bool {
	switch {
	case a.kind == ListKind && b.kind == ListKind:
		return slices.EqualFunc(a.Items(), b.Items(), Equal)
	case a.kind == MapKind && b.kind == MapKind:
		for key, item := range a.Entries() {
			if !Equal(item, b.Get(key)) {
				return false
			}
		}
		return a.Len() == b.Len()
	case a.kind == AbsentKind || a.kind == NullKind:
		return a.kind == b.kind
	}
	order, ok := Compare(a, b)
	return ok && order == 0
}

// Compare orders two primitives of one kind, or two numbers. It reports false for any other pair.
func Compare(a, b Value) (order int, ok bool) {
	switch {
	case a.kind == IntKind && b.kind == IntKind:
		return cmp.Compare(a.Int(), b.Int()), true
	case a.IsNumber() && b.IsNumber(), a.kind == ScalarKind && b.kind == ScalarKind && a.Units().Measures(b.Units()):
		return cmp.Compare(a.Float(), b.Float()), !math.IsNaN(a.Float()) && !math.IsNaN(b.Float())
	case a.kind != b.kind:
		return 0, false
	}
	switch a.kind {
	case BoolKind:
		return cmp.Compare(a.bits, b.bits), true
	case StringKind, BytesKind:
		return strings.Compare(a.text, b.text), true
	case TimestampKind:
		return a.Time().Compare(b.Time()), true
	case VersionKind:
		return compareVersions(a.text, b.text), true
	}
	return 0, false
}

// Hash gives a text that is the same for Equal values, for use as the key of a Go map.
// Values that differ may share one.
func (v Value) Hash() string {
	switch v.kind {
	case IntKind, FloatKind, ScalarKind:
		return strconv.FormatFloat(v.Float()+0, 'g', -1, 64)
	case BoolKind:
		return strconv.FormatBool(v.Bool())
	case StringKind, BytesKind:
		return v.text
	case TimestampKind:
		return strconv.FormatInt(v.Time().UnixNano(), 10)
	case VersionKind:
		parsed, _ := parseVersion(v.text)
		return strconv.FormatUint(parsed.numbers[0]<<40+parsed.numbers[1]<<20+parsed.numbers[2], 10)
	}
	parts := make([]string, v.Len())
	for i := range parts {
		parts[i] = v.At(i).Hash()
	}
	if v.kind == MapKind {
		slices.Sort(parts)
	}
	return strings.Join(parts, ",")
}
