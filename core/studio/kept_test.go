package studio

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestSameCardSeesEveryField(t *testing.T) {
	for field := range reflect.TypeFor[Card]().Fields() {
		var card Card
		switch value := reflect.ValueOf(&card).Elem().FieldByIndex(field.Index); value.Kind() {
		case reflect.Slice:
			value.Set(reflect.MakeSlice(field.Type, 1, 1))
		case reflect.Bool:
			value.SetBool(true)
		default:
			value.SetString("x")
		}
		if sameCard(&card, &Card{}) {
			t.Errorf("%s is not compared", field.Name)
		}
	}
}

func restored[T any](earlier, middle []T, k Kept) []T {
	return append([]T{}, slices.Concat(earlier[:k.Head], middle, earlier[len(earlier)-k.Tail:])...)
}

func TestBriefUpdatesAddUpToWholeOnes(t *testing.T) {
	const header = "tosca_definitions_version: tosca_simple_yaml_1_3\ndescription: é\ntopology_template:\n  node_templates:\n"
	bodies := []string{"{ type: Compute }", "{ type: DBMS, requirements: [ host: n0 ] }", "{ type: Root, requirements: [ dependency: n1 ] }", "{ broken"}
	rapid.Check(t, func(t *rapid.T) {
		service, sent, shown := New(), []byte{}, Canvas{}
		for range 4 {
			var text strings.Builder
			for i, body := range rapid.SliceOfN(rapid.SampledFrom(bodies), 0, 4).Draw(t, "nodes") {
				fmt.Fprintf(&text, "    n%d: %s\n", i, body)
			}
			whole := header + text.String()
			middle, kept := changed(sent, []byte(whole), func(a, b *byte) bool { return *a == *b })
			sent = []byte(whole)
			got, _ := service.Update(Update{Entry: "a.yaml", Brief: true, Files: []FileContent{{Path: "a.yaml", Text: new(string(middle)), Kept: kept}}})
			want, _ := New().Update(Update{Entry: "a.yaml", Files: []FileContent{{Path: "a.yaml", Text: &whole}}})
			if c := got.Canvas; c != nil {
				c.Cards, c.Links = restored(shown.Cards, c.Cards, got.KeptCards), restored(shown.Links, c.Links, got.KeptLinks)
				shown, got.KeptCards, got.KeptLinks = *c, Kept{}, Kept{}
			}
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("got %+v, want %+v", got, want)
			}
		}
	})
}
