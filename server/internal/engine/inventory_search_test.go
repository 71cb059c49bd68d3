package engine

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"iter"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"libretto/core/check"
	"libretto/core/graph"
	"libretto/core/load"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

const rackTypes = `tosca_definitions_version: tosca_2_0
data_types: { Size: { derived_from: scalar, units: { B: 1, kB: 1000, KiB: 1024, Mb: 125000, MB: 1000000, mB: 0.001 } } }
node_types:
  Rack:
    properties: { n: { type: integer }, x: { type: float }, size: { type: Size }, word: { type: string }, lit: { type: boolean } }
service_template:
  node_templates:
    rack: { type: Rack, count: 3, directives: [ select ], node_filter: `

// spellings has values of each property, as JSON. Filters take the first list, and racks have both.
var spellings = map[string][2][]string{
	"n":    {{"0", "1", "-3", "42", "1030", "1070", "9007199254740992", "9007199254740993"}, {`"42"`, `"0x2a"`, "42.5", "true", `"many"`}},
	"x":    {{"0.0", "-0.0", "-1.5", "0.1", "42.0", "1e300"}, {"42", `"0.1"`, `".inf"`, `".nan"`}},
	"size": {{`"0 B"`, `"1 KiB"`, `"1024 B"`, `"1.1 kB"`, `"1 Mb"`, `"1 MB"`, `"300 mB"`, `"0.3 B"`}, {`"1100B"`, `"1 GB"`, "1024"}},
	"word": {{`"north"`, `"42"`, `"1 kB"`, `"yes"`, `"10.0.0.1"`, `""`}, {"42", "true", `"North"`, `"42.0"`}},
	"lit":  {{"true", "false"}, {`"yes"`, `"off"`, "1", `"0"`}},
}

// unindexed reads every node of a type.
type unindexed struct{ *inventory }

func (u unindexed) Find(q graph.Query) iter.Seq2[*graph.External, error] {
	q.Demands = nil
	return u.inventory.Find(q)
}

// selected gives the racks that pass a filter first. In that, @n reads a property.
func selected(filter string, from graph.Inventory) (ids []string, problem string) {
	filter = regexp.MustCompile(`@(\w+)`).ReplaceAllString(filter, "$$get_property: [ SELF, $1 ]")
	checked := check.Check(load.Load(load.Memory{"s.yaml": []byte(rackTypes + "{ " + filter + " } }")}, load.Options{Entry: "s.yaml"}), check.Options{})
	if checked.Diagnostics.HasErrors() {
		return nil, checked.Diagnostics[0].Message
	}
	g, _ := graph.Resolve(checked, graph.Options{Inventory: from})
	for _, n := range g.Nodes {
		if n.External != nil {
			ids = append(ids, n.External.ID)
		}
	}
	return ids, ""
}

func drawFilter(t *rapid.T, depth int) string {
	name := rapid.SampledFrom([]string{"n", "size", "x", "word", "lit"}).Draw(t, "name")
	limit, functions := rapid.SampledFrom(spellings[name][0]), []string{"equal", "valid_values"}
	if name != "lit" {
		functions = append(functions, "greater_than", "greater_or_equal", "less_than", "less_or_equal")
	}
	if depth > 0 {
		functions = slices.Concat([]string{"and", "or"}, functions)
	}
	switch function := rapid.SampledFrom(functions).Draw(t, "function"); {
	case function == "and" || function == "or":
		return fmt.Sprintf("$%s: [ %s, %s ]", function, drawFilter(t, depth-1), drawFilter(t, depth-1))
	case function == "valid_values":
		return fmt.Sprintf("$valid_values: [ @%s, [ %s, %s ] ]", name, limit.Draw(t, "one"), limit.Draw(t, "other"))
	case rapid.Bool().Draw(t, "mirrored"):
		return fmt.Sprintf("$%s: [ %s, @%s ]", function, limit.Draw(t, "limit"), name)
	default:
		return fmt.Sprintf("$%s: [ @%s, %s ]", function, name, limit.Draw(t, "limit"))
	}
}

func register(t *testing.T, e *Engine, team string, r wire.Registration) {
	r.Types = []string{"Rack"}
	if _, err := e.Register(t.Context(), team, r); err != nil {
		t.Fatal(err)
	}
}

func offered(t *testing.T, e *Engine) *inventory {
	i, err := e.inventoryOf(t.Context(), store.Order{Team: store.MainTeam})
	if err != nil {
		t.Fatal(err)
	}
	return i
}

func TestTheIndexFindsWhatReadingEveryNodeDoes(t *testing.T) {
	_ = errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "200"))
	e, random := newEngine(t), rand.New(rand.NewPCG(1, 1))
	other, err := e.Store.CreateTeam(t.Context(), "other")
	if err != nil {
		t.Fatal(err)
	}
	for i := range 90 {
		r := wire.Registration{Name: fmt.Sprint("r", i), Share: "all"}
		r.Properties = map[string]json.RawMessage{}
		for _, name := range []string{"n", "size", "x", "word", "lit"} {
			all := slices.Concat(spellings[name][0], spellings[name][1])
			r.Properties[name] = []byte(all[random.IntN(len(all))])
		}
		if i%2 == 0 { // more than a few numbers in one bucket
			r.Properties["n"] = fmt.Append(nil, 1024+i*2/3)
		} else if i%15 == 0 {
			r.Secrets = []string{"n", "word"}
		}
		register(t, e, []string{store.MainTeam, other.ID, other.ID}[i%3], r)
	}
	all := unindexed{offered(t, e)}
	rapid.Check(t, func(r *rapid.T) {
		filter := drawFilter(r, 2)
		got, problem := selected(filter, offered(t, e))
		if want, _ := selected(filter, all); problem != "" || !slices.Equal(got, want) {
			r.Fatalf("%s selects %q, not %q. %s", filter, got, want, problem)
		}
	})
}

func TestASearchOpensNoRecordThatTheIndexRulesOut(t *testing.T) {
	e := newEngine(t)
	for i := range 60 {
		var properties map[string]json.RawMessage
		_ = json.Unmarshal(fmt.Appendf(nil, `{"n": %d, "x": 42, "size": "1.1 kB", "lit": %t, "word": "w%d"}`, 1024+i, i%2 == 0, i%2), &properties)
		register(t, e, store.MainTeam, wire.Registration{Name: fmt.Sprintf("r%02d", i), ResourceValues: wire.ResourceValues{Properties: properties}})
	}
	for filter, want := range map[string]string{
		"$greater_than: [ @n, 1030 ]":                                     ":r07 :r08 :r09",
		"$and: [ $greater_than: [ @n, 1070 ], $equal: [ @lit, true ] ]":   ":r48 :r50 :r52",
		"$or: [ $equal: [ @n, 1060 ], $greater_or_equal: [ @n, 1082 ] ]":  ":r36 :r58 :r59",
		"$and: [ $greater_than: [ @n, 1050 ], $less_than: [ @n, 1051 ] ]": "",
		"$and: [ $equal: [ @word, w1 ], $equal: [ @lit, true ] ]":         "",
		"$greater_than: [ @x, 42.0 ]":                                     "",
		"$less_than: [ @size, 1100 B ]":                                   "",
		"$valid_values: [ @word, [ east, west ] ]":                        "",
	} {
		from := offered(t, e)
		if got, problem := selected(filter, from); problem != "" || strings.Join(got, " ") != want || len(from.known) != len(got) {
			t.Errorf("%s selects %q, and opens %d records. %s", filter, got, len(from.known), problem)
		}
	}
}

func TestAnotherTeamFindsAResourceOnlyWhileItIsShared(t *testing.T) {
	e := newEngine(t)
	other, err := e.Store.CreateTeam(t.Context(), "other")
	if err != nil {
		t.Fatal(err)
	}
	register(t, e, other.ID, wire.Registration{Name: "r", Share: "none", ResourceValues: wire.ResourceValues{Properties: map[string]json.RawMessage{"n": []byte("7")}}})
	for _, share := range []string{"all", "all", "team", "all", "none"} {
		err := e.Share(t.Context(), other.ID, "r", wire.Sharing{Share: share})
		found, _ := selected("$greater_than: [ @n, 1 ]", offered(t, e))
		list, listErr := e.Store.Inventory(t.Context(), store.MainTeam, store.Page{Limit: 10})
		if err := errors.Join(err, listErr); err != nil || len(found) != len(list.Items) || (len(found) == 1) != (share == "all") {
			t.Errorf("shared with %s, it finds %q and lists %v: %v", share, found, list.Items, err)
		}
	}
}
