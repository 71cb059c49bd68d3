package value

import (
	"encoding/base64"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Pending is shown in place of an unknown value.
const Pending = "(known after deployment)"

// Text gives a primitive as it is and anything else as JSON. Secrets are masked: see Reveal.
func (v Value) Text() string {
	switch {
	case v.IsSecret():
		return Mask
	case v.kind == AbsentKind:
		return ""
	}
	switch v.kind {
	case NullKind:
		return "null"
	case BoolKind:
		return strconv.FormatBool(v.Bool())
	case IntKind:
		return strconv.FormatInt(v.Int(), 10)
	case FloatKind:
		return formatFloat(v.Float())
	case BytesKind:
		return base64.StdEncoding.EncodeToString([]byte(v.text))
	case ListKind, MapKind:
		return string(v.AppendJSON(nil))
	case UnknownKind:
		return Pending
	}
	return v.text
}

// String shows the value in a message: briefly, with strings in quotes and secrets masked.
func (v Value) String() string {
	const brief = 80
	switch {
	case v.IsSecret():
		return "the secret value"
	case v.kind == AbsentKind:
		return "nothing"
	case v.kind == UnknownKind:
		return v.Expected().String()
	case v.Size() > 10*brief && v.Len() > 0:
		return v.kind.String()
	}
	text := v.Text()
	if v.IsNumber() && v.text != "" {
		text = v.text
	}
	if utf8.RuneCountInString(text) > brief {
		text = string([]rune(text)[:brief]) + "…"
	}
	if v.kind == StringKind {
		return strconv.Quote(text)
	}
	return text
}

// formatFloat writes a float so that YAML reads it back as one.
func formatFloat(f float64) string {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return ".nan"
	case math.IsInf(f, 1):
		return ".inf"
	case math.IsInf(f, -1):
		return "-.inf"
	case size >= 1e21 || size != 0 && size < 1e-6:
		return strconv.FormatFloat(f, 'e', -1, 64)
	}
	text := strconv.FormatFloat(f, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

// MarshalJSON writes the value with secrets masked, and unknowns as a string that says so.
func (v Value) MarshalJSON() ([]byte, error) { return v.AppendJSON(nil), nil }

// UnmarshalJSON reads plain JSON; the value has no type and no marks.
func (v *Value) UnmarshalJSON(data []byte) (err error) {
	*v, err = FromJSON(data)
	return err
}

// AppendJSON appends what MarshalJSON gives.
func (v Value) AppendJSON(out []byte) []byte {
	if v.IsSecret() {
		return appendString(out, Mask)
	}
	switch v.kind {
	case AbsentKind, NullKind:
		return append(out, "null"...)
	case BoolKind, IntKind:
		return append(out, v.Text()...)
	case FloatKind:
		if f := v.Float(); !math.IsNaN(f) && !math.IsInf(f, 0) {
			return append(out, v.Text()...)
		}
	case ListKind, MapKind:
		return v.appendCollection(out)
	}
	return appendString(out, v.Text())
}

func (v Value) appendCollection(out []byte) []byte {
	c, brackets := v.extra.(*collection), "[]"
	if v.kind == MapKind {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i, item := range c.items {
		if i > 0 {
			out = append(out, ',')
		}
		if v.kind == MapKind {
			out = append(appendString(out, c.keys[i]), ':')
		}
		out = item.AppendJSON(out)
	}
	return append(out, brackets[1])
}
