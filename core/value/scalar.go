package value

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"libretto/core/diag"
	"libretto/core/syntax"
)

// Units are those of one scalar type.
type Units struct {
	Names       []string // in the order of their definition, prefixes applied
	Multipliers []float64
	Canonical   string
	Integer     bool // the number must be whole
	AnyCase     bool // as in TOSCA 1.x, where 2 gb is 2 GB
}

// Multiplier gives a unit's size in the canonical unit.
func (u *Units) Multiplier(unit string) (float64, bool) {
	i := slices.Index(u.Names, unit)
	if i < 0 && u.AnyCase {
		i = slices.IndexFunc(u.Names, func(name string) bool { return strings.EqualFold(name, unit) && isInBytes(name) == isInBytes(unit) })
	}
	if i < 0 {
		return 0, false
	}
	return u.Multipliers[i], true
}

// isInBytes tells MBps from Mbps: in a bit rate, the case of that one letter always counts.
func isInBytes(unit string) bool {
	return len(unit) > 2 && unit[len(unit)-3] == 'B' && strings.EqualFold(unit[len(unit)-2:], "ps")
}

// Parse reads a number and a unit, such as "1.5 GB". Its errors do not repeat the number, which may be secret.
func (u *Units) Parse(text string) (Value, error) {
	digits, unit := SplitScalar(text)
	number := FromPlain(digits)
	multiplier, known := u.Multiplier(unit)
	switch {
	case !number.IsNumber() || math.IsNaN(number.Float()):
		return Value{}, errors.New("it does not start with a number")
	case unit == "":
		return Value{}, errors.New("the unit is missing")
	case strings.ContainsAny(unit[:1], ",."):
		return Value{}, errors.New("a number has no commas and at most one decimal point")
	case !known:
		if near := diag.Nearest(unit, slices.Values(u.Names)); near != "" {
			return Value{}, fmt.Errorf("there is no such unit; did you mean %q?", near)
		}
		return Value{}, fmt.Errorf("the unit must be one of %s", strings.Join(u.Names, ", "))
	case u.Integer && number.kind != IntKind:
		return Value{}, errors.New("the number must be whole")
	case u.Integer && math.Abs(number.Float()*multiplier) >= math.MaxInt64:
		return Value{}, errors.New("it is too large for an integer, which has 64 bits")
	}
	return Value{kind: ScalarKind, bits: math.Float64bits(tidy(number.Float() * multiplier)), text: digits + " " + unit, extra: u}, nil
}

// SplitScalar cuts a scalar into its number and its unit, with or without a space between them.
func SplitScalar(text string) (number, unit string) {
	if fields := strings.Fields(text); len(fields) == 2 && FromPlain(fields[0]).IsNumber() {
		return fields[0], fields[1]
	}
	text = strings.TrimSpace(text)
	const longestNumber = 64
	for end := min(len(text), longestNumber); end > 0; end-- {
		if kind := syntax.KindOfPlain(text[:end]); kind == syntax.Int || kind == syntax.Float {
			return text[:end], strings.TrimSpace(text[end:])
		}
	}
	return "", text
}

// Of makes a scalar from an amount of the canonical unit. It is spelt in the unit of like, if that
// is a scalar and the amount fits it.
func (u *Units) Of(amount float64, like Value) Value {
	amount = tidy(amount)
	if u.Integer {
		amount = math.Trunc(amount)
	}
	number, unit := amount, u.Canonical
	if _, preferred := SplitScalar(like.text); like.kind == ScalarKind {
		if multiplier, ok := u.Multiplier(preferred); ok && (!u.Integer || math.Mod(amount, multiplier) == 0) {
			number, unit = tidy(amount/multiplier), preferred
		}
	}
	return Value{kind: ScalarKind, bits: math.Float64bits(amount), text: strconv.FormatFloat(number, 'f', -1, 64) + " " + unit, extra: u}
}

// Units gives the units of a scalar, or nil.
func (v Value) Units() *Units {
	u, _ := v.extra.(*Units)
	return u
}

// Measures reports whether the two sets of units measure the same thing.
func (u *Units) Measures(other *Units) bool {
	multiplier, found := u.Multiplier(other.Canonical)
	return u == other || found && multiplier == 1
}

// tidy rounds away the error of a multiplication, so that 1.1 GB equals 1100 MB.
func tidy(f float64) float64 {
	if f == math.Trunc(f) {
		return f
	}
	f, _ = strconv.ParseFloat(strconv.FormatFloat(f, 'g', 15, 64), 64)
	return f
}
