package studio_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"libretto/core/studio"
)

const parts = `tosca_definitions_version: tosca_2_0
capability_types: { Feature: {}, Rare: {} }
relationship_types: { HostedOn: {}, Uses: {} }
group_types: { Team: {} }
policy_types: { Rule: {} }
node_types:
  Part:
    properties: { size: { type: integer, default: 1 }, word: { type: string, required: false } }
    capabilities: { feature: Feature }
    requirements:
      - host: { capability: Feature, relationship: HostedOn, count_range: [ 0, 1 ] }
      - uses: { capability: Feature, relationship: Uses, count_range: [ 0, 2 ] }
      - rare: { capability: Rare, relationship: Uses, count_range: [ 0, 1 ] }
service_template:
`

func cardNamed(t failer, canvas *studio.Canvas, name string) studio.Card {
	t.Helper()
	i := slices.IndexFunc(canvas.Cards, func(card studio.Card) bool { return card.Name == name })
	if i < 0 {
		t.Fatalf("no card %q in %+v", name, canvas.Cards)
	}
	return canvas.Cards[i]
}

func TestHowARequirementStands(t *testing.T) {
	for assignment, want := range map[string]studio.PortState{
		"uses: b":                                   studio.PortMet,
		"uses: { node: Part }":                      studio.PortMet,
		"uses: nowhere":                             studio.PortUnmet,
		"uses: b, uses: nowhere":                    studio.PortUnmet,
		"uses: { count: 0 }":                        studio.PortOpen,
		"uses: { directives: [ external ] }":        studio.PortDeferred,
		"rare: { count: 1 }":                        studio.PortUnmet,
		"rare: { optional: true }":                  studio.PortOpen,
		"rare: { count: { $get_input: how_many } }": studio.PortDeferred,
	} {
		e := open(t, parts+"  inputs: { how_many: { type: integer } }\n  node_templates:\n    b: { type: Part }\n    a: { type: Part, requirements: [ "+assignment+" ] }\n")
		for _, port := range cardNamed(t, e.snapshot.Canvas, "a").Ports {
			if assigned := strings.HasPrefix(assignment, port.Name); assigned && port.State != want || !assigned && port.State != studio.PortOpen {
				t.Errorf("with %s, %s is %s", assignment, port.Name, port.State)
			}
		}
	}
}

func TestHostsFormNoCircle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		hosts := rapid.SliceOfN(rapid.IntRange(0, 6), 1, 6).Draw(t, "hosts")
		text := parts + "  node_templates:\n"
		for i, host := range hosts {
			text += fmt.Sprintf("    n%d: { type: Part, requirements: [ host: n%d ] }\n", i, host)
		}
		canvas := open(t, text).snapshot.Canvas
		for _, card := range canvas.Cards {
			for depth := 0; card.Host != ""; depth++ {
				if card = cardNamed(t, canvas, card.Host); depth > len(hosts) {
					t.Fatalf("a circle in %+v", canvas.Cards)
				}
			}
		}
	})
}

func TestAPolicyReachesTheMembersOfAGroup(t *testing.T) {
	e := open(t, parts+`  node_templates: { a: { type: Part }, b: { type: Part }, c: { type: Part } }
  groups: { team: { type: Team, members: [ a, b ] } }
  policies: [ rule: { type: Rule, targets: [ team, a ] } ]
`)
	want := []studio.Collection{{Name: "team", Type: "Team", Cards: []string{"a", "b"}}, {Name: "rule", Type: "Rule", Policy: true, Cards: []string{"a", "b"}}}
	if got := e.snapshot.Canvas.Collections; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestWhatIsPastedTogetherStaysTogether(t *testing.T) {
	const original = parts + `  node_templates:
    base: { type: Part }
    a: # stays
      type: Part
      metadata: { renamed_from: old }
      properties: &shared { size: 3, word: a }
    a_2:
      type: Part
      properties: { size: { $get_property: [ a, size ] } }
      requirements: [ host: a, uses: { node: [ a, 0 ] }, uses: base ]
    b: { type: Part, properties: *shared }
`
	e := open(t, original)
	clipping := must[studio.Clipping](t)(e.Copy(studio.NodeRefs{Nodes: []string{"b", "a_2", "a"}}))
	e.apply(must[studio.Pasted](t)(e.Paste(clipping)).Changes)
	const added = `    a_3: # stays
      type: Part
      properties: { size: 3, word: a }
    a_4:
      type: Part
      properties: { size: { $get_property: [ a_3, size ] } }
      requirements: [ host: a_3, uses: { node: [ a_3, 0 ] }, uses: base ]
    b_2: { type: Part, properties: { size: 3, word: a } }
`
	if e.text != original+added || len(e.snapshot.Problems) > 0 {
		t.Errorf("got %+v in:\n%s", e.snapshot.Problems, e.text)
	}
	for _, text := range []string{"", "hello", "a: [", "a: b", "a: { b: c }", "- type: Part"} {
		if pasted, err := e.Paste(studio.Clipping{Text: text}); err == nil {
			t.Errorf("pasting %q gave %+v", text, pasted)
		}
	}
}

func TestACopyKeepsItsCommentsAndLines(t *testing.T) {
	const node = `    a: # first
      type: Part
      # why
      properties:
        word: |
          one && two

          three
        size: 3 # big
      # last
`
	for _, lineEnd := range []string{"\n", "\r\n"} {
		original := strings.ReplaceAll(parts+"  node_templates:\n"+node, "\n", lineEnd)
		e := open(t, original)
		clipping := must[studio.Clipping](t)(e.Copy(studio.NodeRefs{Nodes: []string{"a"}}))
		e.apply(must[studio.Pasted](t)(e.Paste(clipping)).Changes)
		if want := original + strings.NewReplacer("\n", lineEnd, " a:", " a_2:").Replace(node); e.text != want {
			t.Errorf("got:\n%s", e.text)
		}
	}
}

func TestCommentsArePastedIntoBraces(t *testing.T) {
	const clipping = "a: # first\n  # why\n  type: Part # kind\n  description: \"not # this\"\nb:\n  type: Part\nc: { type: Part } # last\n"
	for nodes, want := range map[string]string{
		"{ z: { type: Part } }": `{ z: { type: Part },
                    # first
                    # why
                    # kind
                    a: { type: Part, description: "not # this" }, b: { type: Part },
                    # last
                    c: { type: Part } }`,
		"{\n    z: { type: Part }\n  }": `{
    z: { type: Part },
    # first
    # why
    # kind
    a: { type: Part, description: "not # this" },
    b: { type: Part },
    # last
    c: { type: Part }
  }`,
	} {
		e := open(t, parts+"  node_templates: "+nodes+"\n")
		e.apply(must[studio.Pasted](t)(e.Paste(studio.Clipping{Text: clipping})).Changes)
		if e.text != parts+"  node_templates: "+want+"\n" {
			t.Errorf("got:\n%s", e.text)
		}
	}
}

func TestCommentsOutlastAnAnchorAndAnotherIndent(t *testing.T) {
	e := open(t, parts+`  node_templates:
    base: { type: Part, properties: &shared { size: 3 } }
    a: # first
      # why
      type: &kind Part # kind
      description: | # header
        no # comment
      properties:
        <<: *shared # merged
        word: "a # b" # quoted
      requirements:
        # needed
        - uses: base # this one
      # last
`)
	clipping := must[studio.Clipping](t)(e.Copy(studio.NodeRefs{Nodes: []string{"a"}}))
	const wide = "tosca_definitions_version: tosca_2_0\nservice_template:\n    node_templates:\n        b:\n            type: Part\n"
	const added = `        a: # first
            # why
            type: Part # kind
            description: "no # comment\n" # header
            properties: # merged
                word: "a # b" # quoted
                size: 3
            requirements:
                # needed
                - uses: base # this one
                # last
`
	for _, lineEnd := range []string{"\n", "\r\n"} {
		e = open(t, strings.ReplaceAll(wide, "\n", lineEnd))
		e.apply(must[studio.Pasted](t)(e.Paste(clipping)).Changes)
		e.expect(strings.ReplaceAll(wide+added, "\n", lineEnd))
	}
}

const variable = parts + `  inputs:
    many: { type: integer, default: 1, validation: { $and: [ { $greater_or_equal: [ $value, 0 ] }, { $less_or_equal: [ $value, 5000 ] } ] } }
    password: { type: string, metadata: { sensitive: true } }
  node_templates:
    pool: { type: Part, count: { $get_input: many } }
    user: { type: Part, properties: { word: { $get_input: password } }, requirements: [ uses: { node: pool } ] }
  outputs:
    said: { value: { $concat: [ "it is ", { $get_input: password } ] } }
`

func answers(pairs ...string) studio.Answers {
	var values []studio.Draft
	for pair := range slices.Chunk(pairs, 2) {
		values = append(values, studio.Draft{Key: pair[0], Text: pair[1]})
	}
	return studio.Answers{Values: values}
}

func TestPreviewFollowsTheInputs(t *testing.T) {
	e := open(t, variable)
	preview := func(pairs ...string) studio.Resolution {
		return must[studio.Resolution](t)(e.Preview(studio.Trial{Answers: answers(pairs...)}))
	}
	if got := preview(); len(got.Canvas.Cards) != 2 || len(got.MadeUp) != 1 || len(got.Objections) > 0 {
		t.Errorf("without inputs: %+v", got)
	}
	if got := preview("many", "-1"); got.Canvas != nil || len(got.Objections) != 1 {
		t.Errorf("with a refused input: %+v", got)
	}
	if got := preview("many", "0"); len(got.Errors) != 1 || cardNamed(t, got.Canvas, "user").Ports[1].State != studio.PortUnmet {
		t.Errorf("with no target: %+v in %+v", got, got.Canvas)
	}
	if got := preview("many", "3000"); len(got.Canvas.Cards) != 2000 || got.Omitted != 1001 {
		t.Errorf("%d nodes are drawn, and %d left out", len(got.Canvas.Cards), got.Omitted)
	}

	secret := []string{"many", "20", "password", "hunter2"}
	explanation := must[studio.Explanation](t)(e.Explain(studio.TrialNode{Answers: answers(secret...), Node: "user"}))
	if shown := fmt.Sprint(preview(secret...).Outputs, explanation); strings.Contains(shown, "hunter2") || !strings.Contains(shown, "(secret)") {
		t.Errorf("the secret is shown as %s", shown)
	}
	if match := explanation.Matches[0]; match.Reasons[0].Node != "pool[0]" || !match.Reasons[0].Chosen || len(match.Reasons)+match.Omitted != 21 {
		t.Errorf("got %+v", match)
	}
}

func TestAFailingVariantFailsInThePreview(t *testing.T) {
	for input, count := range map[string]string{
		"{ type: integer, default: 1, validation: { $valid_values: [ $value, [ 0, 1 ] ] } }": "{ $get_input: x }",
		"{ type: list, entry_schema: string, default: [ a ] }":                               "{ $length: [ { $get_input: x } ] }",
		"{ type: map, entry_schema: integer, default: { a: 1 } }":                            "{ $length: [ { $get_input: x } ] }",
		"{ type: string, default: a }":                                                       "{ $length: [ { $get_input: x } ] }",
	} {
		e := open(t, parts+"  inputs: { x: "+input+" }\n  node_templates:\n    pool: { type: Part, count: "+count+" }\n    user: { type: Part, requirements: [ uses: pool ] }\n")
		found := must[studio.Exploration](t)(e.Explore(studio.None{}))
		if len(found.Failures) == 0 {
			t.Errorf("%s: nothing failed in %+v", input, found)
		}
		for _, variant := range found.Failures {
			got := must[studio.Resolution](t)(e.Preview(studio.Trial{Answers: variant.Answers}))
			if len(got.Errors) == 0 || got.Errors[0].Report.Message != variant.Message {
				t.Errorf("%s: %+v gives %+v", input, variant, got)
			}
		}
	}
}
