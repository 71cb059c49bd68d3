package eval

import (
	"math"
	"math/big"
	"slices"

	"libretto/core/diag"
	"libretto/core/types"
	"libretto/core/value"
)

// This file holds the arithmetic functions (§10.2.5).

var numbers = []value.Kind{value.IntKind, value.FloatKind}

// numeric checks the arguments, of which the first scalars may be scalars, and gives the kind of
// their sum or product.
func (c *call) numeric(scalars int) value.Kind {
	result := value.IntKind
	for i, arg := range c.args {
		if i < scalars {
			c.want(i, value.IntKind, value.FloatKind, value.ScalarKind)
		} else {
			c.want(i, numbers...)
		}
		if kind := arg.Expected(); kind == value.ScalarKind || result != value.ScalarKind && kind > result {
			result = kind
		}
	}
	return result
}

// unknownLike gives the unknown result of a kind, which for a scalar has the units of like.
func unknownLike(kind value.Kind, like value.Value) value.Value {
	if s := types.Of(like); kind == value.ScalarKind && s != nil {
		return s.Type.Schema.Unknown()
	}
	return value.Unknown(kind)
}

// readScalars reads the literal strings among the first count arguments as scalars: of the type of
// another argument or, if there is none, of a type that has their unit.
func (c *call) readScalars(count int) (like value.Value) {
	if i := slices.IndexFunc(c.args[:count], func(v value.Value) bool { return v.Expected() == value.ScalarKind }); i >= 0 {
		like = c.args[i]
	}
	for i, arg := range c.args[:count] {
		if arg.Kind() != value.StringKind {
			continue
		}
		other := like
		if like.IsAbsent() {
			other = c.Types.ScalarWithUnit(arg.Str(), c.e.Span()).Unknown()
		}
		read, err := Like(arg, other)
		if err != nil {
			c.reject(i, diag.InvalidCall, "%s needs a number with a unit here, not %s: %v", c.e.Spelled, arg, err)
			read = value.Unknown(nil)
		}
		if c.args[i] = read; like.IsAbsent() && read.Kind() == value.ScalarKind {
			like = read
		}
	}
	return like
}

// sum is $sum and $difference.
func sum(c *call) value.Value {
	like := c.readScalars(len(c.args))
	kind := c.numeric(len(c.args))
	for i, arg := range c.args {
		if kind == value.ScalarKind && !c.failed && (slices.Contains(numbers, arg.Expected()) ||
			arg.Kind() == value.ScalarKind && like.Kind() == value.ScalarKind && !arg.Units().Measures(like.Units())) {
			c.reject(i, diag.InvalidCall, "%s needs values of one type, but has both %s and %s", c.e.Spelled, like, arg)
		}
	}
	if c.pending() {
		return unknownLike(kind, like)
	}
	exact, total := big.NewInt(c.args[0].Int()), c.args[0].Float()
	for _, arg := range c.args[1:] {
		if c.name == "difference" {
			exact, total = exact.Sub(exact, big.NewInt(arg.Int())), total-arg.Float()
		} else {
			exact, total = exact.Add(exact, big.NewInt(arg.Int())), total+arg.Float()
		}
	}
	return c.result(kind, exact, total, like)
}

func product(c *call) value.Value {
	like := c.readScalars(1)
	kind := c.numeric(1)
	if c.pending() {
		return unknownLike(kind, like)
	}
	exact, total := big.NewInt(1), 1.0
	for _, arg := range c.args {
		if total *= arg.Float(); exact.IsInt64() || arg.Int() == 0 {
			exact.Mul(exact, big.NewInt(arg.Int()))
		}
	}
	return c.result(kind, exact, total, like)
}

func (c *call) result(kind value.Kind, exact *big.Int, inexact float64, like value.Value) value.Value {
	switch {
	case kind == value.ScalarKind:
		return like.Units().Of(inexact, like)
	case kind == value.FloatKind:
		return value.Float(inexact)
	case !exact.IsInt64():
		return c.reject(0, diag.EvaluationFailed, "the result of %s does not fit in 64 bits", c.e.Spelled)
	}
	return value.Int(exact.Int64())
}

func (c *call) divisor() bool {
	if c.args[1].IsNumber() && c.args[1].Float() == 0 {
		c.reject(1, diag.EvaluationFailed, "%s cannot divide by zero", c.e.Spelled)
	}
	return !c.pending()
}

func quotient(c *call) value.Value {
	like := c.readScalars(1)
	kind := max(c.numeric(1), value.FloatKind)
	if c.args[0].Expected() != value.UnknownKind && kind == value.UnknownKind {
		kind = value.FloatKind
	}
	if !c.divisor() {
		return unknownLike(kind, like)
	}
	return c.result(kind, nil, c.args[0].Float()/c.args[1].Float(), like)
}

func remainder(c *call) value.Value {
	like := c.readScalars(1)
	c.want(0, value.IntKind, value.ScalarKind)
	c.want(1, value.IntKind)
	switch kind := c.args[0].Expected(); {
	case !c.divisor():
		return unknownLike(kind, like)
	case kind == value.ScalarKind:
		return c.result(kind, nil, math.Mod(c.args[0].Float(), c.args[1].Float()), like)
	}
	return value.Int(c.args[0].Int() % c.args[1].Int())
}

// round is $round, which takes a half downwards, $floor and $ceil.
func round(c *call) value.Value {
	if c.want(0, numbers...); c.pending() {
		return value.Unknown(value.IntKind)
	}
	if c.args[0].Kind() == value.IntKind {
		return c.args[0]
	}
	exact := c.args[0].Float()
	whole := math.Floor(exact)
	if c.name == "ceil" && exact > whole || c.name == "round" && exact-whole > 0.5 {
		whole++
	}
	if math.IsNaN(whole) || math.Abs(whole) >= math.MaxInt64 {
		return c.reject(0, diag.EvaluationFailed, "%s does not fit in an integer", c.args[0])
	}
	return value.Int(int64(whole))
}
