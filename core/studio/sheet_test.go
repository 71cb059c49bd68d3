package studio_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"libretto/core/form"
	"libretto/core/studio"
)

const (
	service = "service_template/"
	nodes   = service + "node_templates/"
)

func at(path string) studio.Address {
	return append(studio.Address{entry}, strings.FieldsFunc(path, func(r rune) bool { return r == '/' })...)
}

func (e *editor) revise(revision studio.Revision) {
	e.t.Helper()
	e.do(studio.Intent{Revise: &revision})
}

func (e *editor) set(path, text string) {
	e.t.Helper()
	e.revise(studio.Revision{Address: at(path), Value: &studio.Draft{Text: text}})
}

func (e *editor) setItems(path string, items ...studio.Draft) {
	e.t.Helper()
	e.revise(studio.Revision{Address: at(path), Value: &studio.Draft{Items: items}})
}

// filledIn makes a record of keys and texts in turn.
func filledIn(pairs ...string) studio.Draft {
	var draft studio.Draft
	for pair := range slices.Chunk(pairs, 2) {
		draft.Items = append(draft.Items, studio.Draft{Key: pair[0], Text: pair[1]})
	}
	return draft
}

func (e *editor) add(path, label string, pairs ...string) {
	e.t.Helper()
	e.revise(studio.Revision{Address: at(path), Adder: label, Value: new(filledIn(pairs...))})
}

func (e *editor) bind(path, label string) {
	e.t.Helper()
	sources := must[studio.Sources](e.t)(e.Sources(studio.SourceQuery{Address: at(path), Search: label}))
	if len(sources.Found) == 0 {
		e.t.Fatalf("%s cannot be bound to %s", path, label)
	}
	e.revise(studio.Revision{Address: at(path), Value: &sources.Found[0].Value})
}

func (e *editor) row(path, name string) studio.Row {
	e.t.Helper()
	for _, section := range must[studio.Sheet](e.t)(e.Inspect(studio.SheetRef{Address: at(path)})).Sections {
		if i := slices.IndexFunc(section.Rows, func(row studio.Row) bool { return row.Name == name }); i >= 0 {
			return section.Rows[i]
		}
	}
	e.t.Fatalf("%s has no row %s", path, name)
	return studio.Row{}
}

func (e *editor) expect(want string) {
	e.t.Helper()
	if e.text != want {
		e.t.Fatalf("got:\n%s", e.text)
	}
}

// The same gestures make a valid service in each version, spelled as that version has it.
func TestAServiceIsBuiltInItsOwnVersion(t *testing.T) {
	for _, version := range []string{"tosca_2_0", "tosca_simple_yaml_1_3", "tosca_simple_yaml_1_2"} {
		t.Run(version, func(t *testing.T) {
			e := open(t, "tosca_definitions_version: "+version+"\n")
			must[studio.Snapshot](t)(e.Update(studio.Update{Entry: entry, Files: []studio.FileContent{{Path: "create.sh"}}}))
			validation := "constraints"
			if version == "tosca_2_0" {
				validation = "validation"
				e.add("imports", "Import a profile", "profile", "org.oasis-open.simple:2.0")
			}
			for _, nodeType := range []string{"Compute", "WebServer"} {
				e.do(studio.Intent{Add: &studio.AddNode{Type: nodeType}})
			}
			const web, nginx = nodes + "web_server/", "node_types/Nginx/"
			e.add(web, "Derive a type", "name", "Nginx")
			e.add(nginx+"properties", "Add property", "name", "workers", "type", "integer")
			e.setItems(nginx+"properties/workers/"+validation, filledIn("test", "is at least", "operand", "1"), filledIn("test", "is one of", "operand", "1, 2,4"))
			e.add(nginx+"properties", "Add property", "name", "address", "type", "string")
			e.set(nginx+"properties/address/required", "false")
			const create = nginx + "interfaces/Standard/operations/create/"
			e.set(create+"implementation/primary/file", "create.sh")
			e.add(create+"inputs", "Add input", "name", "workers", "type", "integer")
			e.bind(create+"inputs/workers/value", "SELF workers")

			e.set(web+"properties/workers", "2")
			e.revise(studio.Revision{Address: at(web + "properties/workers"), Promote: true})
			e.bind(web+"properties/address", "compute public_address")
			e.set(nodes+"compute/capabilities/host/properties/num_cpus", "4")
			e.setItems(web+"requirements/host/node_filter", filledIn("subject", "host · num_cpus", "test", "is at least", "operand", "2"))
			e.set(web+"requirements/dependency/node", "compute")
			e.set(web+"interfaces/Standard/operations/start/implementation/primary/file", "create.sh")
			e.add(web+"artifacts", "Add artifact", "file", "create.sh")

			e.add(service+"outputs", "Add output", "name", "cpus")
			e.bind(service+"outputs/cpus/value", "num_cpus")
			e.add("group_types", "Add group type", "name", "Tier")
			e.add(service+"groups", "Add group", "name", "front", "type", "Tier")
			e.setItems(service+"groups/front/members", studio.Draft{Text: "web_server"})
			e.add(service+"policies", "Add policy", "name", "near", "type", "Placement")
			e.setItems(service+"policies/near/targets", studio.Draft{Text: "front"})
			const restart = service + "workflows/restart/steps/"
			e.add(service+"workflows", "Add workflow", "name", "restart")
			for _, step := range []string{"stop", "start"} {
				e.add(restart, "Add step", "name", step, "target", "web_server")
				e.add(restart+step+"/activities", "Add activity", "name", "call_operation", "value", "Standard."+step)
			}
			e.setItems(restart+"stop/on_success", studio.Draft{Text: "start"})

			expectFile(t, "testdata/built/"+version+".yaml", e.text)
			for _, problem := range e.snapshot.Problems {
				t.Errorf("%+v", problem.Report)
			}
			chart := must[studio.Flowcharts](t)(e.Flowcharts(studio.None{})).Charts[0]
			if !slices.Equal(chart.Arrows, []studio.FlowArrow{{From: 0, To: 1}}) || chart.Steps[1].Activities[0] != "Standard.start" {
				t.Errorf("got %+v", chart)
			}
		})
	}
}

// Whatever is offered for a value passes the checker.
func TestEverySourceFits(t *testing.T) {
	for _, version := range []string{"tosca_2_0", "tosca_simple_yaml_1_3"} {
		e := open(t, string(must[[]byte](t)(os.ReadFile("testdata/built/"+version+".yaml"))))
		must[studio.Snapshot](t)(e.Update(studio.Update{Entry: entry, Files: []studio.FileContent{{Path: "create.sh"}}}))
		const configure = nodes + "web_server/requirements/dependency/relationship/interfaces/Configure/operations/add_target/inputs/"
		e.add(configure, "Add input", "name", "peer", "value", "1")
		before := e.text
		for path, expected := range map[string]string{
			"node_types/Nginx/properties/address/default":               "host private_address",
			nodes + "compute/capabilities/endpoint/properties/url_path": "web_server state",
			nodes + "web_server/count":                                  "input workers",
			configure + "peer":                                          "TARGET public_address",
		} {
			e.bind(path, expected)
			e.write(before)
			for _, source := range must[studio.Sources](t)(e.Sources(studio.SourceQuery{Address: at(path)})).Found {
				e.revise(studio.Revision{Address: at(path), Value: &source.Value})
				for _, problem := range e.snapshot.Problems {
					t.Errorf("%s, %s as %s: %s", version, path, source.Value.Text, problem.Report.Message)
				}
				e.write(before)
			}
		}
	}
}

func TestSheetsSayWhereToRename(t *testing.T) {
	e := open(t, string(must[[]byte](t)(os.ReadFile("testdata/built/tosca_2_0.yaml"))))
	for _, path := range []string{
		service + "inputs/workers", service + "outputs/cpus", service + "groups/front", service + "policies/near", service + "workflows/restart",
		service + "workflows/restart/steps/start", "node_types/Nginx", "node_types/Nginx/properties/workers",
	} {
		before, address := e.text, at(path)
		sheet := must[studio.Sheet](t)(e.Inspect(studio.SheetRef{Address: address}))
		outcome, err := e.Rename(studio.Renaming{At: &studio.Caret{File: entry, Offset: *sheet.NameAt}, To: "renamed"})
		if err != nil {
			t.Errorf("%s: %v", path, err)
			continue
		}
		e.apply(outcome.Changes)
		address[len(address)-1] = "renamed"
		if trail := must[studio.Sheet](t)(e.Inspect(studio.SheetRef{Address: address})).Trail; trail[len(trail)-1].Title != "renamed" {
			t.Errorf("%s gave:\n%s", path, e.text)
		}
		e.write(before)
	}
}

func BenchmarkInspectAmong1000Nodes(b *testing.B) {
	var text strings.Builder
	text.WriteString(inheriting)
	for i := range 1000 {
		fmt.Fprintf(&text, "    n%d: { type: App, requirements: [ dependency: db ] }\n", i)
	}
	e := open(b, text.String())
	for b.Loop() {
		must[studio.Sheet](b)(e.Inspect(studio.SheetRef{Node: "n500"}))
	}
}

const inheriting = `tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  Base:
    derived_from: Root
    properties:
      port: { type: integer, default: 80 }
      sizes: { type: list, entry_schema: scalar-unit.size, required: false }
      key: { type: string, default: hunter2, metadata: { sensitive: "true" } }
  App: { derived_from: Base }
topology_template:
  node_templates:
    app:
      type: App
      properties:
        sizes: [ 4GB, "1 GB" ] # as typed
      requirements:
        - dependency: db # ours
    db: { type: App }
`

func TestRowsSayWhatIsInheritedAndDefaulted(t *testing.T) {
	e := open(t, inheriting)
	for _, sheet := range []string{nodes + "app", "node_types/App"} {
		if row := e.row(sheet, "port"); row.Origin != "Base" || row.Written || row.Setting.Field.Default.Text != "80" {
			t.Errorf("%s has %+v", sheet, row)
		}
		if row := e.row(sheet, "key"); row.Setting.Field.Control != form.ControlSecret || row.Setting.Field.Default != nil {
			t.Errorf("%s shows a secret: %+v", sheet, row.Setting)
		}
	}
}

func TestWhatIsLeftAloneKeepsItsSpelling(t *testing.T) {
	e := open(t, inheriting)
	sizes := e.row(nodes+"app", "sizes").Setting.Value.Items
	e.setItems(nodes+"app/properties/sizes", append(sizes, studio.Draft{Text: "2 GB"})...)
	e.expect(strings.Replace(inheriting, `"1 GB" ]`, `"1 GB", 2 GB ]`, 1))
}

func TestAShortFormGrowsWhenItMust(t *testing.T) {
	e := open(t, inheriting)
	e.set(nodes+"app/requirements/dependency/capability", "feature")
	e.expect(strings.Replace(inheriting, "db # ours\n", "# ours\n            node: db\n            capability: feature\n", 1))
}

func TestAnInputOfASecretIsSecret(t *testing.T) {
	e := open(t, inheriting)
	e.revise(studio.Revision{Address: at(nodes + "db/properties/key"), Promote: true})
	if field := must[form.Form](t)(e.Form(studio.None{})).Fields[0]; field.Control != form.ControlSecret || field.Required || len(e.snapshot.Problems) > 0 {
		t.Errorf("got %+v and %+v from:\n%s", field, e.snapshot.Problems, e.text)
	}
}

func TestTypesAreEditedInTheFileThatHasThem(t *testing.T) {
	e := open(t, "tosca_definitions_version: tosca_2_0\nimports: [ lib/types.yaml ]\n")
	library := "tosca_definitions_version: tosca_simple_yaml_1_3\nnode_types:\n  A: {}\n"
	must[studio.Snapshot](t)(e.Update(studio.Update{Entry: entry, Files: []studio.FileContent{{Path: "lib/types.yaml", Text: &library}}}))
	address := slices.Concat(e.row("", "lib/types.yaml").Address, studio.Address{"node_types", "A", "description"})
	changes := must[studio.Outcome](t)(e.Edit(studio.Intent{Revise: &studio.Revision{Address: address, Value: &studio.Draft{Text: "$5"}}})).Changes
	if last := changes[len(changes)-1]; last.File != "lib/types.yaml" || last.Text != "\n    description: $5" {
		t.Errorf("got %+v", changes)
	}
}

func TestRefusals(t *testing.T) {
	e := open(t, inheriting)
	for want, revision := range map[string]studio.Revision{
		"is taken":         {Address: at("node_types"), Adder: "Add node type", Value: new(filledIn("name", "App"))},
		"needs a name":     {Address: at("node_types"), Adder: "Add node type", Value: new(filledIn("name", " "))},
		"fill in the type": {Address: at(service + "inputs"), Adder: "Add input", Value: new(filledIn("name", "a"))},
		"already":          {Address: at(nodes + "app"), Adder: "Derive a type", Value: new(filledIn("name", "Compute"))},
		"no longer":        {Address: at(nodes + "gone/properties/port"), Value: &studio.Draft{Text: "1"}},
		"not valid YAML":   {Address: at(nodes + "app/properties/port"), Value: &studio.Draft{Text: "[1"}},
		"not a value":      {Address: at("")},
		"only a constant":  {Address: at("node_types/Base/properties/port/default"), Promote: true},
	} {
		if outcome, err := e.Edit(studio.Intent{Revise: &revision}); err == nil || !strings.Contains(err.Error(), want) || len(outcome.Changes) > 0 {
			t.Errorf("wanted %q, got %v", want, err)
		}
	}
}

func TestDeletingANodeLeavesNothingSilentlyWrong(t *testing.T) {
	const rest = `  groups:
    both: { type: Root, members: [ app, db ] }
  policies:
    - only_db: { type: Placement, targets: [ db ] }
    - shared: { type: Placement, targets: [ db, app ] }
    - general: { type: Placement }
  outputs:
    port: { value: { get_property: [ db, port ] } }
`
	before := strings.Replace(inheriting, "# as typed\n", "\n        port: { get_property: [ SELF, dependency, port ] }\n", 1) + rest
	e := open(t, before)
	notice := e.do(studio.Intent{Remove: &studio.Remove{Nodes: []string{"db"}}}).Notice
	e.expect(strings.NewReplacer("      requirements:\n        - dependency: db # ours\n    db: { type: App }\n", "",
		"[ app, db ]", "[ app ]", "[ db, app ]", "[ app ]", "    - only_db: { type: Placement, targets: [ db ] }\n", "").Replace(before))
	const want = `Also taken out of group "both" and policy "shared". Also deleted, for lack of another target: policy "only_db". ` +
		`Still depending on what was deleted: node "app" and output "port".`
	if notice != want || e.row("", "port").Problem == nil {
		t.Errorf("got the notice %q and the problems %+v", notice, e.snapshot.Problems)
	}
}

func TestAFailedPatternIsSaidInPlainWords(t *testing.T) {
	for _, c := range []struct{ pattern, typed, want string }{
		{`^[a-z][a-z0-9-]*$`, "my_site", "cannot have “_” at position 3; there it takes a lowercase letter, a digit or “-”"},
		{`^[A-Za-z]\w*$`, "1st", "must start with a letter"},
		{`^\d{4}$`, "123", "is not complete: it must go on with a digit"},
		{`^\d{4}$`, "12345", "is too long: it should end after character 4"},
		{`^#[0-9a-f]{6}$`, "#12g", "cannot have “g” at position 4; there it takes “a” to “f” or a digit"},
		{`^[^ ]+$`, "a b", "cannot have a space at position 2"},
		{`^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?(\.[a-z0-9]+)*$`, "my site", "cannot have a space at position 3; there it takes a lowercase letter, a digit, “-” or “.”"},
		{`[0-9]`, "abc", "must contain a digit"},
		{`\.org$`, "a.com", "must end with “.org”"},
		{`a.+b`, "x", "is not in the expected form"},
	} {
		rule := "validation: { $matches: [ $value, '" + c.pattern + "' ] }"
		e := open(t, "tosca_definitions_version: tosca_2_0\nservice_template:\n  node_templates: {}\n  inputs:\n"+
			"    one: { type: string, "+rule+" }\n    many: { type: list, entry_schema: { type: string, "+rule+" } }\n"+
			"    key: { type: string, metadata: { sensitive: true }, "+rule+" }\n")
		got := must[studio.Verdict](t)(e.CheckForm(studio.Answers{Values: []studio.Draft{
			{Key: "one", Text: c.typed}, {Key: "many", Items: []studio.Draft{{Text: c.typed}}}, {Key: "key", Text: c.typed},
		}})).Objections
		if len(got) != 3 || got[0].Message != c.want || !strings.HasSuffix(got[1].Message, c.want) || strings.Contains(got[2].Message, "have “") {
			t.Errorf("%s with %q gave %+v", c.pattern, c.typed, got)
		}
	}
}

var update = flag.Bool("update", false, "rewrite the files under testdata/built")

func expectFile(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want := must[[]byte](t)(os.ReadFile(path)); string(want) != got {
		t.Errorf("%s differs from:\n%s", path, got)
	}
}
