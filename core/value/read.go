package value

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"libretto/core/diag"
	"libretto/core/source"
	"libretto/core/syntax"
)

// FromSyntax converts YAML as it stands: nothing in it is a function, and broken text is unknown.
// Numbers and booleans keep their spelling, so that 1.10 can still become a version.
func FromSyntax(n *syntax.Node) Value {
	switch {
	case n == nil:
		return Value{}
	case n.Kind == syntax.Seq:
		items := make([]Value, len(n.Items))
		for i := range items {
			items[i] = FromSyntax(&n.Items[i])
		}
		return List(items...)
	case n.Kind == syntax.Map:
		entries := make([]Entry, 0, n.Len())
		for key, item := range n.Entries() {
			name := key.Text
			if !key.IsScalar() {
				name = key.Span.Text()
			}
			entries = append(entries, Entry{name, FromSyntax(item)})
		}
		return Map(entries...)
	}
	return fromScalar(n.Kind, n.Text)
}

// FromPlain reads text as one unquoted YAML scalar.
func FromPlain(text string) Value { return fromScalar(syntax.KindOfPlain(text), text) }

func fromScalar(kind syntax.Kind, text string) Value {
	var v Value
	switch kind {
	case syntax.Null:
		v = Null()
	case syntax.Bool:
		v = Bool(text[0] == 't' || text[0] == 'T')
	case syntax.Int:
		v = readInt(text)
	case syntax.Float:
		v = Float(readFloat(text))
	case syntax.String:
		v.kind = StringKind
	default:
		return Unknown(nil)
	}
	v.text = text
	return v
}

// readInt gives a float for an integer that needs more than 64 bits.
func readInt(text string) Value {
	base := 10
	if strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0o") {
		base = 0
	}
	if i, err := strconv.ParseInt(text, base, 64); err == nil {
		return Int(i)
	}
	return Float(readFloat(text))
}

func readFloat(text string) float64 {
	if lower := strings.ToLower(text); strings.HasSuffix(lower, ".inf") || lower == ".nan" {
		text = strings.Replace(lower, ".", "", 1)
	}
	f, err := strconv.ParseFloat(text, 64)
	if errors.Is(err, strconv.ErrSyntax) { // hexadecimal or octal, and too long for an integer
		return math.Inf(1)
	}
	return f
}

// Parse reads a YAML or JSON text.
func Parse(text string) (Value, error) {
	root, diags := syntax.Parse(&source.File{Text: text})
	for _, d := range diags {
		if d.Severity == diag.Error {
			return Value{}, errors.New(d.Message)
		}
	}
	return FromSyntax(root), nil
}

// FromJSON reads a JSON text, keeping the order of keys and the difference between 1 and 1.0.
func FromJSON(data []byte) (Value, error) {
	wrapped, err := Parse("[" + string(data) + "]") // only objects and arrays are read as JSON
	if err == nil && wrapped.Len() != 1 {
		err = errors.New("expected one JSON value")
	}
	return wrapped.At(0), err
}

// MeantBool gives the boolean that a word such as yes, "false" or True was probably meant as.
func MeantBool(word string) (Value, bool) {
	switch strings.ToLower(word) {
	case "true", "yes", "on", "1":
		return Bool(true), true
	case "false", "no", "off", "0":
		return Bool(false), true
	}
	return Value{}, false
}
