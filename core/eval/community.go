package eval

import (
	"encoding/json"
	"strings"

	"libretto/core/diag"
	"libretto/core/types"
	"libretto/core/value"
)

// This file holds the functions that the OASIS community's profiles implement in Python.

func inRange(c *call) value.Value {
	if !c.want(1, value.ListKind) || c.args[1].Kind() != value.ListKind {
		return unknownBool()
	}
	if c.args[1].Len() != 2 {
		return c.reject(1, diag.InvalidCall, "%s needs a list of a lower and an upper bound", c.e.Spelled)
	}
	subjects, inside := c.args[:1], value.Bool(true)
	if c.args[0].Kind() == value.ListKind { // a 1.x range lies within another
		subjects = c.args[0].Items()
	} else if types.Of(c.args[0]).IsRange() {
		return unknownBool()
	}
	for _, subject := range subjects {
		for side, bound := range c.args[1].Items() {
			if isUnbounded(bound) {
				continue
			}
			order, known := 1, true
			if !isUnbounded(subject) {
				order, known = c.order(subject, bound)
			}
			if !known {
				inside = unknownBool()
			} else if side == 0 && order < 0 || side == 1 && order > 0 || order == 0 && c.name == "in_range_strict" {
				return value.Bool(false)
			}
		}
	}
	return inside
}

func isUnbounded(v value.Value) bool { return v.Kind() == value.StringKind && v.Str() == "UNBOUNDED" }

func toString(c *call) value.Value {
	if c.pending() {
		return value.Unknown(value.StringKind)
	}
	return value.String(c.args[0].Reveal().Text())
}

func changeCase(c *call) value.Value {
	switch c.want(0, value.StringKind); {
	case c.pending():
		return value.Unknown(value.StringKind)
	case c.name == "to_uppercase":
		return value.String(strings.ToUpper(c.args[0].Str()))
	}
	return value.String(strings.ToLower(c.args[0].Str()))
}

func (c *call) decode() (value.Value, bool) {
	text := c.args[0].Str()
	if strings.HasSuffix(c.name, "yaml") {
		v, err := value.Parse(text)
		return v, err == nil
	}
	v, err := value.FromJSON([]byte(text))
	return v, err == nil && json.Valid([]byte(text))
}

func validateText(c *call) value.Value {
	if c.want(0, value.StringKind); c.pending() {
		return unknownBool()
	}
	_, valid := c.decode()
	return value.Bool(valid)
}

func decodeText(c *call) value.Value {
	if c.want(0, value.StringKind); c.pending() {
		return value.Unknown(nil)
	}
	v, valid := c.decode()
	if !valid {
		return c.reject(0, diag.EvaluationFailed, "%s cannot read %s", c.e.Spelled, c.args[0])
	}
	return v
}
