package export

import (
	"cmp"
	"reflect"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"libretto/core/value"
)

func TestTextSurvivesYAML(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"\n", " ", "\t", "\r", "#", ":", "- ", "---", "'", `"`, `\`, "~", "null", "0x1", "1e3", "é", "\u0085", "\u2028", "\ufeff", "\x00", "a", "|"})
	rapid.Check(t, func(t *rapid.T) {
		text := ""
		for _, piece := range rapid.SliceOfN(pieces, 0, 6).Draw(t, "pieces") {
			text += piece
		}
		j := &Job{}
		j.AddYAML("file", Speller{}.Node(Map(text, value.List(Map("inner", text), value.String(text)))))
		var read map[string][]any
		if err := yaml.Unmarshal(j.files[0].Data, &read); err != nil || len(read[text]) != 2 || read[text][1] != text || read[text][0].(map[string]any)["inner"] != text {
			t.Fatalf("%q was written as\n%s\nand read as %v: %v", text, j.files[0].Data, read, err)
		}
	})
}

func TestNamesDiffer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names, given := NewNames(nil), map[string]bool{}
		for _, id := range rapid.SliceOfDistinct(rapid.StringMatching(`[a_é\[2]{0,4}`), rapid.ID).Draw(t, "ids") {
			if name := names.Of(id); given[name] || name != names.Of(id) || name != Identifier(name) {
				t.Fatalf("%q got the name %q", id, name)
			}
			given[names.Of(id)] = true
		}
	})
}

func TestTheEncoderWritesWhatTheLibraryWould(t *testing.T) {
	text := rapid.OneOf(rapid.StringOfN(rapid.RuneFrom([]rune("a_$1e.[ -:#\n\t")), 0, 5, -1), rapid.SampledFrom([]string{"null", "No", "True", "_1", "x_", strings.Repeat("k", 130)}))
	var draw func(t *rapid.T, depth int) value.Value
	draw = func(t *rapid.T, depth int) value.Value {
		kind := rapid.IntRange(0, min(3, 1+2*depth)).Draw(t, "kind")
		if kind < 2 {
			return []value.Value{value.Int(-1), value.String(text.Draw(t, "text"))}[kind]
		}
		entries := value.Map()
		for _, key := range rapid.SliceOfN(text, 0, 3).Draw(t, "keys") {
			entries = entries.With(key, draw(t, depth-1))
		}
		return []value.Value{entries, value.List(entries.Items()...)}[kind-2]
	}
	rapid.Check(t, func(t *rapid.T) {
		var e Encoder
		document := Speller{}.Node(Map("top", draw(t, 3)))
		e.Encode(document, "")
		var want, got any
		if err := cmp.Or(e.Err, yaml.Unmarshal(e.byLibrary(document), &want), yaml.Unmarshal(e.Bytes(), &got)); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%v:\n%s\nis not\n%s", err, e.Bytes(), e.byLibrary(document))
		}
	})
}
