package form

import (
	"regexp"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// Schema describes the inputs as JSON Schema 2020-12. It refuses no value that is acceptable as the form saves it.
// It cannot say all that a validation clause can, such as a comparison of two inputs or of amounts with units.
func Schema(service *check.Service) value.Value {
	head := value.Map(entry("$schema", value.String("https://json-schema.org/draft/2020-12/schema")),
		entry("description", text(Of(service).Description)))
	return object(head, service.Inputs.Items(), within{})
}

// within is what a schema takes from those around it.
type within struct {
	types  []*types.Type
	secret bool
}

func entry(key string, v value.Value) value.Entry { return value.Entry{Key: key, Value: v} }

// text is absent for an empty string, which leaves its keyword out.
func text(s string) value.Value {
	if s = strings.TrimSpace(s); s == "" {
		return value.Value{}
	}
	return value.String(s)
}

func object(out value.Value, properties []*types.Property, around within) value.Value {
	var entries []value.Entry
	var required []value.Value
	for _, p := range inOrder(properties) {
		schema := schemaOf(p.Schema, around).With("title", text(labelOfProperty(p))).With("description", text(p.Description))
		given := p.Given()
		if given == nil && p.Required {
			required = append(required, value.String(p.Name))
		} else if given != nil && given.Kind == model.Literal && !around.secret {
			schema = schema.With("default", public(p.Schema, given.Value))
		}
		if p.Fixed {
			schema = schema.With("readOnly", value.Bool(true))
		}
		entries = append(entries, entry(p.Name, schema))
	}
	return out.With("type", value.String("object")).With("properties", value.Map(entries...)).
		With("required", value.List(required...)).With("additionalProperties", value.Bool(false))
}

func schemaOf(s *types.Schema, around within) value.Value {
	out, kind := value.Map(), s.ValueKind()
	if s.Secret() {
		out, around.secret = out.With("writeOnly", value.Bool(true)), true
	}
	if kind == value.UnknownKind {
		return out
	}
	if out = out.With("type", value.String(jsonType(kind))); slices.Contains(around.types, s.Type) {
		return out // a type that contains itself is described once
	} else if s.Type.Unit != nil {
		around.types = append(slices.Clip(around.types), s.Type)
	}
	limits := eval.LimitsOf(s)
	switch {
	case s.IsRange():
		return withLengths(out, "Items", eval.Limits{MinLength: 2, MaxLength: 2})
	case s.Fields() != nil && s.Fields().Len() > 0:
		return object(out, s.Fields().Items(), around)
	case kind == value.ListKind:
		return withLengths(out.With("items", schemaOf(s.Entry(), around)), "Items", limits)
	case kind == value.MapKind:
		if s.Key().ValueKind() == value.StringKind {
			out = out.With("propertyNames", schemaOf(s.Key(), around))
		}
		return withLengths(out.With("additionalProperties", schemaOf(s.Entry(), around)), "Properties", limits)
	case kind == value.BytesKind:
		return out.With("contentEncoding", value.String("base64"))
	case s.Units() != nil:
		return out.With("pattern", unitPattern(s.Units())).With("$comment", rulesInWords(limits))
	case kind > value.StringKind: // equal versions and instants may be spelt differently
		return out.With("$comment", rulesInWords(limits))
	case kind == value.StringKind:
		out = withPatterns(withLengths(out, "Length", limits), limits.Patterns)
	default:
		out = withBound(withBound(out, "minimum", limits.Min, limits.MinOpen), "maximum", limits.Max, limits.MaxOpen)
	}
	if limits.Choices != nil && !around.secret {
		out = out.With("enum", value.List(limits.Choices...))
	}
	return out
}

func jsonType(kind value.Kind) string {
	if name, found := map[value.Kind]string{value.NullKind: "null", value.BoolKind: "boolean", value.IntKind: "integer",
		value.FloatKind: "number", value.ListKind: "array", value.MapKind: "object"}[kind]; found {
		return name
	}
	return "string"
}

func rulesInWords(limits eval.Limits) value.Value {
	if limits.Words == nil {
		return value.Value{}
	}
	return value.String("It must " + strings.Join(limits.Words, ", and ") + ".")
}

func withLengths(out value.Value, of string, limits eval.Limits) value.Value {
	if limits.MinLength > 0 {
		out = out.With("min"+of, value.Int(int64(limits.MinLength)))
	}
	if limits.MaxLength >= 0 {
		out = out.With("max"+of, value.Int(int64(limits.MaxLength)))
	}
	return out
}

func withBound(out value.Value, keyword string, bound value.Value, open bool) value.Value {
	if !bound.IsNumber() {
		return out
	} else if open {
		keyword = "exclusiveM" + keyword[1:]
	}
	return out.With(keyword, bound)
}

func withPatterns(out value.Value, patterns []string) value.Value {
	var all []value.Value
	for _, pattern := range patterns {
		all = append(all, value.Map(entry("pattern", value.String(pattern))))
	}
	switch len(all) {
	case 0:
		return out
	case 1:
		return out.With("pattern", value.String(patterns[0]))
	}
	return out.With("allOf", value.List(all...))
}

func unitPattern(units *value.Units) value.Value {
	names := make([]string, len(units.Names))
	for i, name := range units.Names {
		names[i] = regexp.QuoteMeta(name)
	}
	return value.String(`^[-+.0-9][^ ]* *(` + strings.Join(names, "|") + `)$`)
}
