package eval

import (
	"encoding/base64"
	"errors"
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/source"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

// This file converts the values that have no parts.

func (c *converter) mismatch(v value.Value, s *types.Schema, why string) *Problem {
	want := s.ValueKind().String()
	if s.Fields() != nil || s.Units() != nil && why == "" {
		want += " (" + s.Type.Name + ")"
	}
	return c.add(diag.TypeMismatch, s.Span, "must be %s, not %s%s", want, v, why)
}

func (c *converter) primitive(v value.Value, s *types.Schema) value.Value {
	kind, from, legacy := s.ValueKind(), v.Kind(), c.mode&Legacy != 0
	switch {
	case from == value.BoolKind && kind == from && v.Str() != strings.ToLower(v.Str()) && c.mode == Written:
		c.add(diag.LooseValue, source.Span{}, "is a boolean, which TOSCA 2.0 spells in lower case").Fix = strings.ToLower(v.Str())
		return v
	case from == value.NullKind && kind == from && v.Str() != "null" && v.Str() != "" && c.mode == Written:
		c.add(diag.LooseValue, source.Span{}, "is nil, which TOSCA 2.0 spells null").Fix = "null"
		return v
	case from == value.IntKind && kind == from && legacy && len(v.Str()) > 1 && v.Str()[0] == '0' && v.Int() > 7 && !strings.ContainsAny(v.Str(), "xo"):
		c.add(diag.Doubtful, source.Span{}, "is read as the decimal %s, but tools that follow YAML 1.1 read it as octal", value.Int(v.Int()).SecretIf(v.IsSecret()))
		return v
	case from == value.FloatKind && kind == value.IntKind && syntax.KindOfPlain(v.Str()) == syntax.Int:
		c.add(diag.TypeMismatch, s.Span, "is too large for an integer, which has 64 bits")
	case from == kind && (kind != value.ScalarKind || v.Units() == s.Units()):
		return v
	case from == value.ScalarKind && kind == from && s.Units().Measures(v.Units()):
		return s.Units().Of(v.Float(), v)
	case from == value.IntKind && kind == value.FloatKind:
		return value.Float(v.Float())
	case kind == value.VersionKind && v.IsNumber() && (from == value.FloatKind || legacy):
		c.add(diag.UnquotedVersion, s.Span, "is a version, so it must be in quotes").Fix = `"` + versionText(v) + `"`
		return c.primitive(value.String(versionText(v)).SecretIf(v.IsSecret()), s)
	case from == value.StringKind && value.BytesKind <= kind && kind <= value.ScalarKind:
		read, err := parseString(v.Str(), kind, s.Units(), legacy)
		if err == nil {
			if kind == value.ScalarKind && c.mode == Written && !strings.Contains(v.Str(), " ") {
				c.add(diag.LooseValue, source.Span{}, "needs a space between its number and its unit").Fix = read.Text()
			}
			return read
		}
		c.mismatch(v, s, ": "+err.Error()).Fix = respelt(v, s)
	default:
		return c.loosely(v, s)
	}
	return s.Unknown()
}

// loosely handles a primitive of another kind than its schema's, which 1.x converts if it can.
func (c *converter) loosely(v value.Value, s *types.Schema) value.Value {
	var meant value.Value
	var fix string
	switch kind, text := s.ValueKind(), v.Reveal().Text(); {
	case kind == value.StringKind && slices.Contains(printable, v.Kind()):
		if v.Str() != "" {
			text = v.Str()
		}
		meant, fix = value.String(text), `"`+text+`"`
	case kind == value.BoolKind && v.Kind() <= value.StringKind:
		meant, _ = value.MeantBool(text)
	case v.Kind() == value.StringKind && value.FromPlain(text).IsNumber() && slices.Contains(numbers, kind):
		if number := value.FromPlain(text); number.Kind() == kind {
			meant = number
		} else if kind == value.FloatKind {
			meant = value.Float(number.Float())
		}
	}
	if c.mode&Given != 0 && meant.Kind() == value.StringKind {
		return meant
	}
	if fix == "" {
		fix = meant.Text()
	}
	why := ""
	if meant.Kind() == value.BoolKind {
		why = "; write true or false"
	}
	problem := c.mismatch(v, s, why)
	if problem.Fix = fix; v.IsSecret() {
		problem.Fix = ""
	}
	if meant.IsAbsent() || c.mode&Legacy == 0 {
		return s.Unknown()
	}
	problem.Code = diag.LooseValue
	return meant
}

// respelt gives the exact spelling of a scalar or timestamp that only 1.x would read, or "".
func respelt(v value.Value, s *types.Schema) string {
	number, unit := value.SplitScalar(v.Str())
	var meant []string
	if units := s.Units(); units != nil && (!units.Integer || value.FromPlain(number).Kind() == value.IntKind) {
		for i, name := range units.Names {
			if size, _ := units.Multiplier(unit); strings.EqualFold(name, unit) && number != "" && (size == 0 || size == units.Multipliers[i]) {
				meant = append(meant, number+" "+name)
			}
		}
	} else if t, err := value.YAMLTimestamp(v.Str()); err == nil && s.ValueKind() == value.TimestampKind {
		meant = append(meant, `"`+t.Text()+`"`)
	}
	if len(meant) != 1 || meant[0] == v.Str() || v.IsSecret() {
		return ""
	}
	return meant[0]
}

func versionText(number value.Value) string {
	text := number.Str()
	if text == "" {
		text = number.Reveal().Text()
	}
	if number.Kind() == value.IntKind {
		text += ".0"
	}
	return text
}

func parseString(text string, kind value.Kind, units *value.Units, yaml11 bool) (value.Value, error) {
	switch {
	case kind == value.ScalarKind:
		return units.Parse(text)
	case kind == value.VersionKind:
		return value.Version(text)
	case kind == value.TimestampKind && yaml11:
		return value.YAMLTimestamp(text)
	case kind == value.TimestampKind:
		return value.Timestamp(text)
	}
	data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return value.Value{}, errors.New("bytes are written in Base64")
	}
	return value.Bytes(data), nil
}
