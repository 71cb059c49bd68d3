package export

import (
	"bytes"
	"cmp"
	"reflect"
	"slices"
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

func TestALargeDocumentIsWrittenAsAWholeOneWouldBe(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := value.String(rapid.StringOf(rapid.RuneFrom([]rune("a -:#\n\t"))).Draw(t, "text"))
		list := value.List(slices.Repeat([]value.Value{text}, 501)...)
		document := Speller{}.Node(value.List(text, Map("first", text, "list", list, "k"+text.Str(), value.List(list), "last", text)))
		var whole, parts bytes.Buffer
		if err := cmp.Or(encodeWhole(&whole, document, ""), Encode(&parts, document, "")); err != nil {
			t.Fatal(err)
		}
		var want, got any
		if err := cmp.Or(yaml.Unmarshal(whole.Bytes(), &want), yaml.Unmarshal(parts.Bytes(), &got)); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%v: %.200q is not %.200q", err, &parts, &whole)
		}
	})
}
