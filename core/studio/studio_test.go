package studio_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"libretto/core/form"
	"libretto/core/studio"
)

const entry = "service.yaml"

const design = `tosca_definitions_version: tosca_simple_yaml_1_3
description: A shop 🛒 # top
topology_template:
  inputs:
    memory:
      type: scalar-unit.size
      default: 4 GB
      constraints: [ greater_or_equal: 2 GB ]
    tier: { type: string, constraints: [ valid_values: [ small, large ] ] }
    ports: { type: list, entry_schema: integer, required: false }
    password: { type: string, default: hunter2, metadata: { sensitive: "true" } }
  # the parts
  node_templates:
    server: { type: Compute }
    spare: { type: Compute }
    web:
      type: WebServer
      properties:
        component_version: 1.10
      requirements:
        - host: server
`

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// An editor stands in for the browser: it holds the text, and applies changes by their UTF-16 offsets.
type editor struct {
	*studio.Service
	t        failer
	text     string
	snapshot studio.Snapshot
}

func must[T any](t failer) func(T, error) T {
	return func(v T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatalf("%v", err)
		}
		return v
	}
}

func open(t failer, text string) *editor {
	e := &editor{Service: studio.New(), t: t}
	e.write(text)
	return e
}

func (e *editor) write(text string) {
	e.text = text
	e.snapshot = must[studio.Snapshot](e.t)(e.Update(studio.Update{Entry: entry, Files: []studio.FileContent{{Path: entry, Text: &text}}}))
}

func (e *editor) apply(changes []studio.Change) { e.write(spliced(e.text, changes)) }

func (e *editor) do(intent studio.Intent) studio.Outcome {
	e.t.Helper()
	outcome := must[studio.Outcome](e.t)(e.Edit(intent))
	e.apply(outcome.Changes)
	return outcome
}

func connect(node, requirement, target string) studio.Intent {
	return studio.Intent{Connect: &studio.Connect{RequirementRef: studio.RequirementRef{Node: node, Requirement: requirement}, Target: target}}
}

func TestAMistakeHasItsNodeAndItsRemedy(t *testing.T) {
	e := open(t, strings.Replace(design, "type: WebServer", "type: WebSever", 1))
	if len(e.snapshot.Problems) != 1 || e.snapshot.Problems[0].Node != "web" || e.snapshot.Problems[0].Remedy == nil {
		t.Fatalf("got %+v", e.snapshot.Problems)
	}
	if e.apply(e.snapshot.Problems[0].Remedy.Changes); e.text != design {
		t.Errorf("the remedy gave:\n%s", e.text)
	}
}

func TestBrokenTextGivesNoPictureAndTakesNoEdit(t *testing.T) {
	e := open(t, design)
	e.write(design + "    oops: [\n")
	if _, err := e.Edit(connect("web", "host", "spare")); e.snapshot.Canvas != nil || err == nil {
		t.Errorf("got a canvas %v, and the error %v", e.snapshot.Canvas, err)
	}
	if inspection, _ := e.Inspect(studio.SheetRef{Node: "web"}); inspection.Node != "web" {
		t.Error("the last good design was forgotten")
	}
}

func TestConnecting(t *testing.T) {
	e := open(t, design)
	if e.do(connect("web", "host", "spare")); e.text != strings.Replace(design, "host: server", "host: spare", 1) {
		t.Errorf("a requirement with one target was not retargeted:\n%s", e.text)
	}
	app := e.do(studio.Intent{Add: &studio.AddNode{Type: "tosca.nodes.WebApplication"}}).Added
	matched := studio.Link{ID: app + "#matched0", Source: "web_application", Requirement: "host", Target: "web", Type: "HostedOn", Matched: true, Hosting: true}
	if !slices.Contains(e.snapshot.Canvas.Links, matched) {
		t.Errorf("no matched link in %+v", e.snapshot.Canvas.Links)
	}
	targets, _ := e.Targets(studio.RequirementRef{Node: app, Requirement: "host"})
	for _, candidate := range targets.Candidates {
		_, err := e.Edit(connect(app, "host", candidate.Node))
		if legal := candidate.Node == "web"; legal != (candidate.Refusal == "") || legal != (err == nil) {
			t.Errorf("%+v, and connecting gave %v", candidate, err)
		}
	}
}

func TestImportsAreAskedFor(t *testing.T) {
	const url = "https://example.com/types.yaml"
	e := open(t, "tosca_definitions_version: tosca_2_0\nimports: [ "+url+" ]\n")
	if !slices.Equal(e.snapshot.Wanted, []string{url}) {
		t.Fatalf("wanted %v", e.snapshot.Wanted)
	}
	snapshot, _ := e.Update(studio.Update{Entry: entry, Files: []studio.FileContent{{Path: url, Error: "that host is not allowed"}}})
	if len(snapshot.Wanted) > 0 || len(snapshot.Problems) != 1 || !strings.Contains(snapshot.Problems[0].Report.Message, "not allowed") {
		t.Fatalf("got %+v", snapshot)
	}
	snapshot, _ = e.Update(studio.Update{Entry: entry, Files: []studio.FileContent{{Path: url, Data: []byte("tosca_definitions_version: tosca_2_0\nnode_types: { A: {} }")}}})
	if palette, _ := e.Palette(studio.None{}); len(snapshot.Problems) > 0 || len(palette.Sections) != 1 || palette.Sections[0].Types[0].Name != "A" {
		t.Errorf("got %+v and %+v", snapshot, palette)
	}
}

func TestForm(t *testing.T) {
	e := open(t, design)
	reply := studio.Answer(e, "Form", []byte("{}"))
	if strings.Contains(string(reply), "hunter2") {
		t.Errorf("a secret default is in %s", reply)
	}
	var answer struct{ Reply form.Form }
	if err := json.Unmarshal(reply, &answer); err != nil {
		t.Fatal(err)
	}
	var controls []form.Control
	for _, field := range answer.Reply.Fields {
		controls = append(controls, field.Control)
	}
	if want := []form.Control{form.ControlScalar, form.ControlChoice, form.ControlList, form.ControlSecret}; !slices.Equal(controls, want) {
		t.Errorf("got the controls %v", controls)
	}

	verdict, _ := e.CheckForm(studio.Answers{Values: []studio.Draft{{Key: "memory", Text: "1 GB"}}})
	if len(verdict.Objections) != 2 || !strings.Contains(verdict.Objections[0].Message+verdict.Objections[1].Message, "at least 2 GB") {
		t.Errorf("got %+v", verdict.Objections)
	}
	verdict, _ = e.CheckForm(studio.Answers{Values: []studio.Draft{
		{Key: "memory", Text: " 8  GB"}, {Key: "tier", Text: "small"}, {Key: "password", Text: " $a: #b"},
		{Key: "ports", Items: []studio.Draft{{Text: "80"}, {}, {Text: "443"}}},
	}})
	want := map[string]string{"memory": "8 GB", "tier": "small", "password": " $a: #b", "ports": "[80, 443]"}
	if len(verdict.Objections) > 0 || !reflect.DeepEqual(verdict.Texts, want) {
		t.Errorf("got %+v", verdict)
	}
}

// Whatever is typed into a text property is what the inspector then shows, and calls no function.
func TestTextStaysText(t *testing.T) {
	for _, version := range []string{"tosca_2_0\nservice_template", "tosca_simple_yaml_1_3\ntopology_template"} {
		rapid.Check(t, func(t *rapid.T) {
			e := open(t, "tosca_definitions_version: "+version+":\n  node_templates:\n    n: { type: T }\nnode_types: { T: { properties: { p: { type: string } } } }\n")
			text := rapid.OneOf(rapid.StringN(1, 20, -1), rapid.StringMatching(`[$a1{}:, "#]{1,6}`)).Draw(t, "text")
			e.set(nodes+"n/properties/p", text)
			if got := e.row(nodes+"n", "p").Setting.Value; got.Text != text || got.YAML || len(e.snapshot.Problems) > 0 {
				t.Fatalf("got %+v and %+v from:\n%s", got, e.snapshot.Problems, e.text)
			}
		})
	}
}

// After any gestures the comments are there, and a service that has seen every step agrees with a fresh one.
func TestRandomGestures(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := open(t, design)
		for range 6 {
			intent := studio.Intent{Add: &studio.AddNode{Type: rapid.SampledFrom([]string{"Compute", "WebServer", "Database"}).Draw(t, "type")}}
			cards, links := e.snapshot.Canvas.Cards, slices.DeleteFunc(e.snapshot.Canvas.Links, func(l studio.Link) bool { return l.Matched })
			node := func() string { return rapid.SampledFrom(cards).Draw(t, "card").Name }
			switch action := rapid.IntRange(0, 3).Draw(t, "action"); {
			case action == 0 && len(cards) > 0:
				intent = studio.Intent{Remove: &studio.Remove{Nodes: []string{node(), node()}}}
			case action == 1 && len(links) > 0:
				intent = studio.Intent{Remove: &studio.Remove{Links: []string{rapid.SampledFrom(links).Draw(t, "link").ID}}}
			case action == 2 && len(cards) > 0:
				ref := studio.RequirementRef{Node: node(), Requirement: "dependency"}
				targets, _ := e.Targets(ref)
				if i := slices.IndexFunc(targets.Candidates, func(c studio.Candidate) bool { return c.Refusal == "" }); i >= 0 {
					intent = connect(ref.Node, ref.Requirement, targets.Candidates[i].Node)
				}
			}
			before := e.text
			e.do(intent)
			if e.text == before || !strings.Contains(e.text, "# top") || !strings.Contains(e.text, "# the parts") {
				t.Fatalf("got:\n%s", e.text)
			}
			if fresh := open(t, e.text); !reflect.DeepEqual(fresh.snapshot, e.snapshot) {
				t.Fatalf("a fresh service gives %+v, not %+v", fresh.snapshot, e.snapshot)
			}
		}
	})
}
