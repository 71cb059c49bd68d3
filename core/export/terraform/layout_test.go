package terraform

import (
	"slices"
	"testing"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"pgregory.net/rapid"

	"libretto/core/value"
)

func TestTheLayoutIsThatOfHCLsOwnFormatter(t *testing.T) {
	text := rapid.StringOfN(rapid.RuneFrom([]rune("aé =\"\\\n{[)$#")), 0, 30, -1)
	var expression func(t *rapid.T, depth int) string
	expression = func(t *rapid.T, depth int) string {
		kind := rapid.IntRange(0, 3).Draw(t, "kind")
		if kind == 0 || depth == 0 {
			return literal(value.String(text.Draw(t, "text")))
		}
		keys := rapid.SliceOfN(text, 2, 4).Draw(t, "keys")
		items := make([]string, len(keys))
		for i := range items {
			items[i] = expression(t, depth-1)
		}
		return []string{"concat(" + items[0] + ", " + items[1] + ")", list(items), object(keys, slices.Clone(items))}[kind-1]
	}
	rapid.Check(t, func(t *rapid.T) {
		file := &body{}
		file.comment(text.Draw(t, "comment") + ".")
		for _, b := range []*body{file.open("module", "a"), file.open("resource", "a", "b").open("lifecycle")} {
			for _, name := range []string{"a", "longer", "mid"} {
				b.set(name, expression(t, 3))
			}
		}
		if got := file.bytes(); string(got) != string(hclwrite.Format(got)) {
			t.Fatalf("got\n%s\nwant\n%s", got, hclwrite.Format(got))
		}
	})
}
