package language

import (
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"libretto/core/catalog"
	"libretto/core/check"
	"libretto/core/graph"
	"libretto/core/load"
	"libretto/core/value"
)

const hostsAndApps = header + `capability_types:
  Room: { properties: { cpus: { type: integer, default: 4 } } }
relationship_types:
  On: {}
node_types:
  Host:
    properties:
      rank: { type: integer, required: false }
      zone: { type: string, default: a }
      tags: { type: list, entry_schema: integer, default: [] }
    capabilities: { room: Room }
  App:
    properties: { near: { type: string, required: false } }
    requirements:
    - host: { capability: Room, relationship: On }
service_template:
  node_templates:
`

func condition(t *rapid.T, depth int) string {
	const rank = "$get_property: [ SELF, TARGET, rank ]"
	number := func() int { return rapid.IntRange(0, 9).Draw(t, "number") }
	comparison := rapid.SampledFrom([]string{"equal", "less_than", "less_or_equal", "greater_than", "greater_or_equal"})
	switch rapid.IntRange(0, 6-min(depth/2, 1)).Draw(t, "form") {
	case 0, 1:
		return fmt.Sprintf("$%s: [ %s, %d ]", comparison.Draw(t, "function"), rank, number())
	case 2:
		return fmt.Sprintf("$%s: [ %d.5, %s ]", comparison.Draw(t, "function"), number(), rank)
	case 3:
		return fmt.Sprintf("$%s: [ %s, [ %d, %d ] ]", rapid.SampledFrom([]string{"valid_values", "in_range"}).Draw(t, "function"), rank, number(), number())
	case 4:
		return fmt.Sprintf("$has_entry: [ $get_property: [ SELF, TARGET, tags ], %d ]", number())
	case 5:
		return fmt.Sprintf("$equal: [ $get_property: [ SELF, CAPABILITY, cpus ], %d ]", number()%3+1)
	}
	return fmt.Sprintf("$%s: [ %s, %s ]", rapid.SampledFrom([]string{"and", "or"}).Draw(t, "logic"), condition(t, depth+1), condition(t, depth+1))
}

// A double negation hides a filter from the index, and so gives the answer of a plain scan.
func TestIndexChoosesAsAScanDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := hostsAndApps
		for i := range rapid.IntRange(9, 30).Draw(t, "hosts") {
			rank := rapid.SampledFrom([]string{"", "rank: 1,", "rank: 3,", "rank: 4,", "rank: 8,", "rank: { $sum: [ 2, 3 ] },"}).Draw(t, "rank")
			text += fmt.Sprintf("    h%d: { type: Host, properties: { %s tags: [ %d, %d ] }, capabilities: { room: { properties: { cpus: %d } } } }\n",
				i, rank, rapid.IntRange(0, 9).Draw(t, "tag"), rapid.IntRange(0, 9).Draw(t, "tag"), rapid.IntRange(1, 3).Draw(t, "cpus"))
		}
		for i := range 5 {
			text += fmt.Sprintf("    a%d: { type: App, count: 3, requirements: [ host: { optional: true, count: 2, %s node_filter: { OPEN%sCLOSE } } ] }\n",
				i, rapid.SampledFrom([]string{"", "allocation: { cpus: 1 },"}).Draw(t, "allocation"), condition(t, 0))
		}
		resolve := func(before, after string) string {
			g, diags := graph.Resolve(designOfText(strings.NewReplacer("OPEN", before, "CLOSE", after).Replace(text)), graph.Options{})
			if diags.HasErrors() {
				t.Fatal(show(diags))
			}
			return edgesOf(g)
		}
		if indexed, scanned := resolve("", ""), resolve("$not: [ $not: [ ", " ] ]"); indexed != scanned {
			t.Fatalf("%s\nindexed %s\nscanned %s", text, indexed, scanned)
		}
	})
}

type app struct {
	cpus  int
	zone  string // that it must be in, or ""
	apart int    // an earlier app whose zone it must not share, or -1
}

type host struct {
	cpus int
	zone string
}

func placeable(hosts []host, apps []app, placed []int) bool {
	if len(placed) == len(apps) {
		return true
	}
	for i := range hosts {
		if next := append(slices.Clip(placed), i); valid(hosts, apps, next) && placeable(hosts, apps, next) {
			return true
		}
	}
	return false
}

func valid(hosts []host, apps []app, placed []int) bool {
	used := make([]int, len(hosts))
	for i, at := range placed {
		a, h := apps[i], hosts[at]
		if used[at] += a.cpus; used[at] > h.cpus || a.zone != "" && a.zone != h.zone || a.apart >= 0 && hosts[placed[a.apart]].zone == h.zone {
			return false
		}
	}
	return true
}

// The resolver finds an assignment exactly when trying them all does.
func TestAnAssignmentIsFoundIfThereIsOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		hosts, apps, text := make([]host, rapid.IntRange(2, 4).Draw(t, "hosts")), make([]app, rapid.IntRange(2, 6).Draw(t, "apps")), hostsAndApps
		for i := range hosts {
			hosts[i] = host{rapid.IntRange(3, 6).Draw(t, "capacity"), rapid.SampledFrom([]string{"a", "b", "c"}).Draw(t, "zone")}
			text += fmt.Sprintf("    h%d: { type: Host, properties: { zone: %s }, capabilities: { room: { properties: { cpus: %d } } } }\n", i, hosts[i].zone, hosts[i].cpus)
		}
		var lines []string
		amounts := rapid.SampledFrom([][]int{{1, 2, 3, 4}, {2}, {3}}).Draw(t, "amounts") // those alike are packed in another way
		for i := range apps {
			apps[i] = app{cpus: rapid.SampledFrom(amounts).Draw(t, "cpus"), apart: -1}
			filter := ""
			if kind := rapid.IntRange(0, 4).Draw(t, "filter"); kind == 4 {
				apps[i].zone = hosts[rapid.IntRange(0, len(hosts)-1).Draw(t, "in")].zone
				filter = fmt.Sprintf(", node_filter: { $equal: [ $get_property: [ SELF, TARGET, zone ], %s ] }", apps[i].zone)
			} else if kind == 3 && i > 0 {
				apps[i].apart = rapid.IntRange(0, i-1).Draw(t, "apart")
				filter = fmt.Sprintf(", node_filter: { $not: [ $equal: [ $get_property: [ SELF, TARGET, zone ], $get_property: [ a%d, RELATIONSHIP, host, TARGET, zone ] ] ] }", apps[i].apart)
			}
			lines = append(lines, fmt.Sprintf("    a%d: { type: App, requirements: [ host: { allocation: { cpus: %d }%s } ] }\n", i, apps[i].cpus, filter))
		}
		text += strings.Join(rapid.Permutation(lines).Draw(t, "order"), "")
		g, diags := graph.Resolve(designOfText(text), graph.Options{})
		if diags.HasErrors() == placeable(hosts, apps, nil) {
			t.Fatalf("%s\n%s", text, show(diags))
		}
		if !diags.HasErrors() {
			var placed []int
			for i := range apps {
				placed = append(placed, slices.Index(g.Nodes, g.Node(fmt.Sprint("a", i)).Relationships[0].Target))
			}
			if !valid(hosts, apps, placed) {
				t.Fatalf("%s\n%s", text, edgesOf(g))
			}
		}
	})
}

func TestADeploymentKeepsItsChoices(t *testing.T) {
	design := designOfText(hostsAndApps + `
    host: { type: Host, count: 2 }
    app: { type: App, count: 2, requirements: [ host: { allocation: { cpus: 4 } } ] }`)
	g, _ := graph.Resolve(design, graph.Options{Keep: map[graph.Choice][]string{{Node: "app[1]", Requirement: "host"}: {"host[0]"}}})
	if got := edgesOf(g); got != "app[0].host>host[1] app[1].host>host[0]" {
		t.Error(got)
	}
}

func TestExplain(t *testing.T) {
	g, _ := graph.Resolve(designOfText(hostsAndApps+`
    far: { type: Host, properties: { zone: b } }
    small: { type: Host, capabilities: { room: { properties: { cpus: 1 } } } }
    good: { type: Host }
    later: { type: Host }
    app:
      type: App
      requirements:
      - host: { allocation: { cpus: 2 }, node_filter: { $equal: [ $get_property: [ SELF, TARGET, zone ], a ] } }`), graph.Options{})
	var got []string
	for _, c := range g.Node("app").Explain()[0].Candidates {
		got = append(got, fmt.Sprint(c.Node, " ", c.Chosen, ": ", c.Reason))
	}
	want := []string{
		"good true: it is the first that fits", `far false: the node filter wants zone ("b") to equal "a"`,
		"small false: it has 1 of cpus left, and 2 is needed", "later false: it fits too, but another comes first",
		"app false: it has no capability of type Room",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

type inventory []*graph.External

func (all inventory) Find(graph.Query) iter.Seq2[*graph.External, error] {
	return func(yield func(*graph.External, error) bool) {
		for i := 0; i < len(all) && yield(all[i], nil); i++ {
		}
	}
}

func lent(id, zone string, taken int64) *graph.External {
	of := func(key string, v value.Value) value.Value { return value.Map(value.Entry{Key: key, Value: v}) }
	return &graph.External{ID: id, Types: []string{"BigHost", "Host"}, Properties: of("zone", value.String(zone)), Capabilities: []graph.ExternalCapability{
		{Name: "room", Types: []string{"Room"}, Properties: of("cpus", value.Int(4)), Allocated: of("cpus", value.Int(taken))},
	}}
}

func TestInventory(t *testing.T) {
	design := designOfText(hostsAndApps + `
    found:
      type: Host
      directives: [ select ]
      node_filter: { $greater_than: [ $available_allocation: [ SELF, CAPABILITY, room, cpus ], 1 ] }
    made: { type: Host, directives: [ select, create ], node_filter: { $equal: [ $get_property: [ SELF, zone ], none ] } }
    app:
      type: App
      requirements:
      - host: found
      - host: { directives: [ external ], allocation: { cpus: 3 } }
  outputs:
    zones: { value: [ $get_property: [ app, RELATIONSHIP, host, ALL, TARGET, zone ], $get_property: [ made, zone ] ] }`)
	g, diags := graph.Resolve(design, graph.Options{Inventory: inventory{lent("x:full", "p", 3), lent("x:half", "q", 2), lent("x:free", "r", 0)}})
	if got := edgesOf(g) + " " + g.Report().Outputs.Text(); got != `app.host>found app.host>x:free {"zones":[["q","r"],"a"]}` || len(diags)+len(g.Deferred) > 0 {
		t.Errorf("%s\n%s", got, show(diags))
	}
	if _, diags := graph.Resolve(design, graph.Options{Inventory: inventory{}}); !strings.Contains(show(diags), "the inventory has no node of type Host") {
		t.Error(show(diags))
	}
}

func TestSubstituteFromTheCatalog(t *testing.T) {
	files := readProject(t, "testdata/cases/substitution.txtar")
	const path = "sub/15.5.2-replicated.yaml"
	entry := catalog.Entry{Service: "replicated", Version: 1}
	entry.Substitutions = []catalog.Substitution{{Path: path, Types: designOf(files, path).Service.Substitution.Type.Names()}}
	for name, data := range maps.Clone(files) {
		files[entry.Location(name)] = data
	}
	files[catalog.IndexLocation], _ = json.Marshal([]catalog.Entry{entry})
	design := check.Check(catalog.Load(files, load.Options{Entry: "shapes.yaml"}), check.Options{})
	g, diags := graph.Resolve(design, graph.Options{Inputs: inputsOf(t, design, "shape=replicated n=1")})
	if got := edgesOf(g); got != "client.service>server[0] client/a.service>server[0] client/b.service>server[0]" {
		t.Errorf("%s\n%s", got, show(diags))
	}
}

func TestAttributesFlowThroughASubstitution(t *testing.T) {
	g, _ := graph.Resolve(designOf(readProject(t, "testdata/cases/substitution.txtar"), "values.yaml"), graph.Options{})
	g.Record(graph.Change{Entity: &g.Node("client/api").Entity, Name: "address", Value: value.String("10.0.0.1")})
	if outputs, _ := g.Outputs(); outputs.Get("address").Str() != "10.0.0.1" {
		t.Error(outputs.Text())
	}
	if inner := g.Node("client").Capability("api").Inner(); len(inner) != 1 || inner[0].ID != "client/api.service" {
		t.Errorf("the capability is mapped to %v", inner)
	}
}

// What one match has found full or filtered out is skipped by the next, which must change nothing.
func TestFirstFitWithManyAmounts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		room, zones := rapid.SliceOfN(rapid.IntRange(0, 9), 10, 40).Draw(t, "room"), rapid.SampledFrom([]string{"a", "b"})
		text, in := hostsAndApps, make([]string, len(room))
		for i := range room {
			in[i] = zones.Draw(t, "in")
			text += fmt.Sprintf("    h%d: { type: Host, properties: { zone: %s }, capabilities: { room: { properties: { cpus: %d } } } }\n", i, in[i], room[i])
		}
		var want []string
		for i, cpus := range rapid.SliceOfN(rapid.IntRange(1, 9), 20, 60).Draw(t, "cpus") {
			zone := zones.Draw(t, "zone")
			text += fmt.Sprintf("    a%d: { type: App, requirements: [ host: { optional: true, allocation: { cpus: %d }, node_filter: { $has_prefix: [ $get_property: [ SELF, TARGET, zone ], %s ] } } ] }\n", i, cpus, zone)
			for at := range room {
				if in[at] == zone && room[at] >= cpus {
					room[at], want = room[at]-cpus, append(want, fmt.Sprintf("a%d.host>h%d", i, at))
					break
				}
			}
		}
		if g, _ := graph.Resolve(designOfText(text), graph.Options{}); edgesOf(g) != strings.Join(want, " ") {
			t.Fatalf("%s\n got %s\nwant %s", text, edgesOf(g), want)
		}
	})
}

// oneToOne gives a service of n apps and n hosts. Each app fits three hosts, of which one is its own by a hidden order.
func oneToOne(n int, seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	text.WriteString(hostsAndApps)
	for i, own := range random.Perm(n) {
		fmt.Fprintf(&text, "    h%d: { type: Host, properties: { rank: %[1]d } }\n", i)
		fmt.Fprintf(&text, "    a%d: { type: App, requirements: [ host: { allocation: { cpus: 3 }, node_filter: { $valid_values: [ $get_property: [ SELF, TARGET, rank ], [ %d, %d, %d ] ] } } ] }\n",
			i, own, random.IntN(n), random.IntN(n))
	}
	return text.String()
}

func TestEachAppFindsAHostOfItsOwn(t *testing.T) {
	const n = 300
	for seed := range uint64(5) {
		g, diags := graph.Resolve(designOfText(oneToOne(n, seed)), graph.Options{})
		if len(diags) > 0 {
			t.Fatalf("%.600s", show(diags))
		}
		taken := map[*graph.Node]bool{}
		for i := range n {
			taken[g.Node(fmt.Sprint("a", i)).Relationships[0].Target] = true
		}
		if len(taken) != n {
			t.Errorf("%d apps are on %d hosts", n, len(taken))
		}
	}
}

func TestTypesShareCandidatesOnlyWhereTheSameAreValid(t *testing.T) {
	types := `  Picky: { derived_from: Host, capabilities: { room: { valid_source_node_types: [ Liked ] } } }
  Liked: { derived_from: App }
  Child: { derived_from: Liked }
  Other: { derived_from: App }
service_template:`
	g, diags := graph.Resolve(designOfText(strings.Replace(hostsAndApps, "service_template:", types, 1)+`
    picky: { type: Picky }
    plain: { type: Host }
    app: { type: App, requirements: [ host: {} ] }
    liked: { type: Liked, requirements: [ host: {} ] }
    other: { type: Other, requirements: [ host: {} ] }
    child: { type: Child, requirements: [ host: {} ] }`), graph.Options{})
	if got := edgesOf(g); got != "app.host>plain liked.host>picky other.host>plain child.host>picky" {
		t.Errorf("%s\n%s", got, show(diags))
	}
}
