package studio_test

import (
	"slices"
	"strings"
	"testing"

	"libretto/core/form"
	"libretto/core/studio"
)

func (e *editor) functions(path string, exchange bool) []studio.Source {
	return must[studio.Sources](e.t)(e.Sources(studio.SourceQuery{Address: at(path), Exchange: exchange})).Functions
}

func (e *editor) compute(path, function string, exchange bool) {
	e.t.Helper()
	offered := e.functions(path, exchange)
	i := slices.IndexFunc(offered, func(s studio.Source) bool { return s.Label == function })
	if i < 0 {
		e.t.Fatalf("%s is not offered for %s", function, path)
	}
	e.revise(studio.Revision{Address: at(path), Value: &offered[i].Value})
}

func (e *editor) raise(path string) { e.revise(studio.Revision{Address: at(path), Raise: true}) }

// holds expects a text without problems that has each of some parts, however they are indented.
func (e *editor) holds(parts ...string) {
	e.t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.Join(strings.Fields(e.text), " "), part) || len(e.snapshot.Problems) > 0 {
			e.t.Fatalf("wanted %s, got %+v in:\n%s", part, e.snapshot.Problems, e.text)
		}
	}
}

const computing = `tosca_definitions_version: tosca_2_0
imports: [profile: org.oasis-open.simple:2.0]
data_types:
  Route:
    properties:
      path: { type: string, required: false }
      next: { type: Route, required: false }
node_types:
  App:
    derived_from: Root
    properties:
      port: { type: integer, default: 80 }
      key: { type: string, required: false, metadata: { sensitive: true } }
      hosts: { type: list, entry_schema: string, default: [a, b] }
      routes: { type: map, entry_schema: Route, required: false }
service_template:
  inputs:
    base: { type: integer, default: 8000 }
    home: { type: Route, required: false }
  node_templates:
    db: { type: App }
    cache: { type: App }
    app:
      type: App
      properties:
        port: 81 # ours
      requirements:
        - dependency: db # first
        - dependency: cache # second
  workflows:
    restart:
      inputs:
        force: { type: boolean, default: false }
      steps:
        go:
          target: app
          activities:
            - call_operation: Standard.start # up
            - call_operation: Standard.stop # down
`

func TestACallIsBuiltTermByTerm(t *testing.T) {
	const port = nodes + "app/properties/port"
	e := open(t, computing)
	e.compute(port, "sum", false)
	e.bind(port+"/1", "input base")
	e.compute(port+"/1", "product", false)
	e.set(port+"/1/1", "2")
	e.holds("port: { $sum: [81, { $product: [{ $get_input: base }, 2] }] } # ours")
	e.raise(port + "/1")
	e.compute(port, "difference", true)
	e.revise(studio.Revision{Address: at(port + "/1"), Promote: true})
	e.holds("port: { $difference: [{ $product: [{ $get_input: base }, 2] }, { $get_input: port }] } # ours", "port: type: integer default: 81")

	e.set(port+"/0/1", "many")
	row := e.row(nodes+"app", "port")
	if inner := row.Setting.Terms[0].Setting; row.Problem != nil || len(row.Setting.Terms) != 2 || inner.Terms[1].Problem == nil || !inner.Terms[2].Spare {
		t.Errorf("got %+v and %+v", row, inner)
	}
	if slices.ContainsFunc(e.functions(port, false), func(s studio.Source) bool { return s.Label == "concat" || s.Description == "" }) {
		t.Error("a function that gives no number, or is not explained, is offered")
	}
}

func TestTheTermsOfASecretAreSecret(t *testing.T) {
	const key = nodes + "app/properties/key"
	e := open(t, computing)
	e.set(key, "hunter2")
	e.compute(key, "concat", false)
	if control := e.row(nodes+"app", "key").Setting.Terms[0].Setting.Field.Control; control != form.ControlSecret {
		t.Errorf("it is shown as %s", control)
	}
	e.revise(studio.Revision{Address: at(key + "/0"), Promote: true})
	e.holds("default: hunter2 metadata: sensitive: true")
}

func TestPartsOfCollectionsAreValuesInTurn(t *testing.T) {
	const routes = nodes + "app/properties/routes/"
	e := open(t, computing)
	e.set(nodes+"app/properties/hosts/1", "$c")
	e.revise(studio.Revision{Address: at(routes + "0"), Key: new("home"), Value: &studio.Draft{}})
	e.compute(routes+"0/next/path", "concat", false)
	e.set(routes+"0/next/path/0", "007")
	e.bind(routes+"0/next/path/1", "input base")
	e.bind(routes+"0/path", "home path")
	e.holds("path: { $get_input: [home, path] }")
	e.revise(studio.Revision{Address: at(routes + "0"), Key: new("$start")})
	e.holds("hosts: - a - $$c", `routes: $$start: next: path: { $concat: ["007", { $get_input: base }] }`)
	if key := e.row(nodes+"app", "routes").Setting.Terms[0].Key; key != "$start" {
		t.Errorf("the key reads %q", key)
	}
	for want, key := range map[string]*string{"twice": new("$start"), "fill in the key": nil} {
		if _, err := e.Edit(studio.Intent{Revise: &studio.Revision{Address: at(routes + "1"), Key: key, Value: &studio.Draft{}}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("wanted %q, got %v", want, err)
		}
	}
}

func TestSeveralLinesAreWrittenAsLines(t *testing.T) {
	e := open(t, computing)
	e.set(nodes+"app/description", "one\n\n  two\n")
	e.expect(strings.Replace(computing, "      properties:\n        port: 81", "      description: |\n        one\n\n          two\n      properties:\n        port: 81", 1))
	// Here the comment would become a line of the string.
	e.write(strings.Replace(computing, "81 # ours\n", "81\n        key: a\n          # note\n", 1))
	e.set(nodes+"app/properties/key", "b\nc")
	e.holds(`key: "b\nc" # note`)
}

func TestRulesCombine(t *testing.T) {
	const rules = service + "inputs/base/validation"
	e := open(t, computing)
	e.setItems(rules, filledIn("test", "is at least", "operand", "1024"))
	e.compute(rules, "or", false)
	e.setItems(rules+"/1", filledIn("test", "is more than", "operand", "80"))
	e.compute(rules+"/1", "not", false)
	e.compute(rules+"/2", "equal", false)
	e.bind(rules+"/2/0", "validated")
	e.set(rules+"/2/1", "443")
	e.holds("{ $or: [{ $greater_or_equal: [$value, 1024] }, { $not: [{ $greater_than: [$value, 80] }] }, { $equal: [$value, 443] }] }")
}

func TestWorkflowsAndTriggersNeedNoYAML(t *testing.T) {
	const restart, heal = service + "workflows/restart/", service + "policies/heal/triggers/"
	e := open(t, computing)
	e.bind(restart+"steps/go/filter/0", "force")
	e.raise(restart + "steps/go/activities/call_operation#2")
	e.raise(nodes + "app/requirements/dependency#2")
	e.add(restart+"outputs", "Add output", "name", "now", "value", "app · state")
	e.add(service+"policies", "Add policy", "name", "heal", "type", "Placement")
	e.add(heal, "Add trigger", "name", "down", "event", "failed")
	e.add(heal+"down/action", "Add activity", "name", "inline", "value", "restart")
	e.add(heal+"down/action/inline/inputs", "Add input", "name", "force", "value", "true")
	e.compute(heal+"down/condition", "equal", false)
	e.bind(heal+"down/condition/0", "app state")
	e.set(heal+"down/condition/1", "error")
	e.set(service+"substitution_mappings/node_type", "Root")
	e.set(service+"substitution_mappings/interfaces/Standard/start", "restart")
	e.holds("filter: - { $get_input: force }", "stop # down - call_operation: Standard.start # up", "cache # second - dependency: db # first",
		"now: [app, state]", "- inline: workflow: restart inputs: force: true", "condition: { $equal: [{ $get_attribute: [app, state] }, error] }",
		"interfaces: Standard: start: restart")
}

func TestConditionsOfAnOlderVersion(t *testing.T) {
	const filter = service + "workflows/w/steps/go/filter/"
	e := open(t, inheriting+"  workflows:\n    w:\n      steps:\n        go:\n          target: app\n          activities: [ set_state: started ]\n")
	e.add(filter, "Add condition", "name", "not")
	e.add(filter+"not", "Add condition", "name", "state")
	e.setItems(filter+"not/state", filledIn("test", "is", "operand", "started"))
	e.holds("filter: - not: - state: - equal: started")
}

func TestARequirementWithAFilterNeedsNoNode(t *testing.T) {
	e := open(t, strings.Replace(design, "- host: server", "- host: { node_filter: { properties: [ name: x ] } }", 1))
	if field := e.row(nodes+"web/requirements/host", "node").Setting.Field; field.Required {
		t.Errorf("got %+v", field)
	}
}

func TestARetypedNameIsWarnedOf(t *testing.T) {
	e := open(t, computing)
	roster := []studio.Roster{must[studio.Roster](t)(e.Roster(studio.FileText{Text: computing}))}
	warnings := func(query studio.Retyping) []studio.Problem {
		return must[studio.FileProblems](t)(e.Retyped(query)).Problems
	}

	e.write(strings.Replace(computing, "cache", "memory", 1))
	if found := warnings(studio.Retyping{Earlier: roster, Deployed: []string{"db"}}); len(found) > 0 {
		t.Errorf("for a node that is not deployed, got %+v", found)
	}
	found := warnings(studio.Retyping{Earlier: roster, Deployed: []string{"cache[0]"}})
	if len(found) != 1 || found[0].Node != "memory" || len(warnings(studio.Retyping{Released: slices.Concat(roster, roster)})) != 1 {
		t.Fatalf("got %+v", found)
	}
	e.apply(found[0].Remedy.Changes)
	e.holds("memory: { type: App, metadata: { renamed_from: cache } }", "dependency: memory # second")
	if found := warnings(studio.Retyping{Released: roster}); len(found) > 0 {
		t.Errorf("after the fix, got %+v", found)
	}

	e.write(computing)
	e.do(studio.Intent{Remove: &studio.Remove{Nodes: []string{"db"}}})
	e.do(studio.Intent{Add: &studio.AddNode{Type: "App"}})
	if found := warnings(studio.Retyping{Released: roster}); len(found) > 0 {
		t.Errorf("for a node that is deleted and another that is added, got %+v", found)
	}
}
