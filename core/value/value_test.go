package value

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestVersionOrder(t *testing.T) {
	ordered := strings.Fields("1.2.0.alpha-2 1.2.0.alpha-10 1.2.0.beta 1.2 1.2.1 1.10 2.0")
	for i, a := range ordered {
		for j, b := range ordered {
			x, _ := Version(a)
			y, _ := Version(b)
			if order, ok := Compare(x, y); !ok || order != min(max(i-j, -1), 1) {
				t.Errorf("%s against %s: %d", a, b, order)
			}
		}
	}
}

func TestSecretsStayInEveryPart(t *testing.T) {
	secret := Map(Entry{"list", List(String("hunter2"))}).Secret()
	for _, part := range []Value{secret, secret.Get("list"), secret.Get("list").At(0), secret.Items()[0], List(secret), secret.With("k", Int(1))} {
		if shown := part.Text() + part.String(); strings.Contains(shown, "hunter2") || !strings.Contains(part.Reveal().Text(), "hunter2") {
			t.Errorf("shown as %s", shown)
		}
	}
}

func anyValue(t *rapid.T, depth int) Value {
	switch kind := rapid.IntRange(0, 6-2*min(depth/2, 1)).Draw(t, "kind"); kind {
	case 0:
		return Null()
	case 1:
		return Bool(rapid.Bool().Draw(t, "bool"))
	case 2:
		return Int(rapid.Int64().Draw(t, "int"))
	case 3:
		return Float(rapid.Float64().Draw(t, "float"))
	case 4:
		return String(rapid.String().Draw(t, "string"))
	default:
		v := Map()
		for range rapid.IntRange(0, 3).Draw(t, "size") {
			v = v.With(rapid.String().Draw(t, "key"), anyValue(t, depth+1))
		}
		if kind == 5 {
			return List(v.Items()...)
		}
		return v
	}
}

func TestJSONKeepsEveryValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := anyValue(t, 0)
		back, err := FromJSON(v.AppendJSON(nil))
		if err != nil || !Equal(v, back) || back.Kind() != v.Kind() || back.Hash() != v.Hash() {
			t.Fatalf("%s came back as %s, %v", v.Text(), back.Text(), err)
		}
	})
}
