package browser

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"libretto/e2e/harness"
)

func row(name string) string { return fmt.Sprintf(".inspector [data-property=%q] ", name) }

func answer(name string) string { return fmt.Sprintf(".adder [data-answer=%q] ", name) }

// choose picks an option of a list, which headless Chromium does not open.
func (s studio) choose(selector, option string) {
	s.t.Helper()
	s.Until(fmt.Sprintf("%s to offer %q", selector, option), func() bool {
		return harness.Call[bool](s.Tab, `(selector, option) => {
			const list = [...document.querySelectorAll(selector)].at(-1)
			if (![...list?.options ?? []].some(({ value }) => value === option)) return false
			list.value = option
			return list.dispatchEvent(new Event('change', { bubbles: true }))
		}`, selector, option)
	})
}

// sheet waits until the inspector shows the sheet of a title.
func (s studio) sheet(title string) {
	s.t.Helper()
	s.Until("the sheet of "+title, func() bool { return slices.Equal(s.Texts(".trail h2"), []string{title}) })
}

// inspect selects a node by searching for it, since it may lie outside the view.
func (s studio) inspect(node string) {
	s.t.Helper()
	s.Click(labelled("Find a node or a command"), "")
	s.Find("[role=option]", node)
	s.Type(node + kb.Enter)
	s.sheet(node)
}

func (s studio) descend(name string) {
	s.t.Helper()
	s.Click(row(name)+"[data-opener]", "")
	s.sheet(name)
}

func (s studio) ascend(title string) {
	s.t.Helper()
	s.Click(labelled("Back to "+title), "")
	s.sheet(title)
}

// addEntry fills in the form of an adder: a name, then fields and their options in turn.
func (s studio) addEntry(label, name string, choices ...string) {
	s.t.Helper()
	s.Click(".section-head button", label)
	s.Fill(answer("name")+"input", name)
	for pair := range slices.Chunk(choices, 2) {
		s.choose(answer(pair[0])+"select", pair[1])
	}
	s.Click(".adder button.primary", "")
	s.Gone(".adder")
}

func (s studio) bind(name, source string) {
	s.t.Helper()
	s.Click(row(name)+labelled("Bind "+name), "")
	s.Fill(".sources input", source)
	s.Until("the search", func() bool { return len(s.Texts(".source-list button")) == 1 })
	s.Type(kb.Enter + kb.Enter)
	s.Find(row(name)+".binding", "")
}

// Nothing here touches the text editor.
func TestAServiceIsBuiltWithoutTypingYAML(t *testing.T) {
	s := start(t)
	s.Click("button", "New project")
	s.Type("Shop" + kb.Enter)
	s.ready()
	place := func(nodeType, node string) {
		s.Click(fmt.Sprintf("[data-type=%q]", nodeType), "")
		s.sheet(node)
	}

	place("Compute", "compute")
	s.descend("host")
	s.Fill(row("mem_size")+"input", "2")
	s.choose(row("mem_size")+"select", "GB")
	s.awaitSaved("service.yaml", "mem_size: 2 GB")

	place("DBMS", "dbms")
	s.choose(row("host")+"select", "compute")
	s.Fill(row("port")+"input", "5432"+kb.Enter)
	s.Click(labelled("Make root_password an input"), "")
	s.Find(row("root_password")+".binding", "root_password")

	place("Database", "database")
	s.choose(row("host")+"select", "dbms")
	s.Fill(row("name")+"input", "shop"+kb.Enter)
	s.Click(labelled("Bind port"), "")
	s.Find(".source-list button", "dbms · port")
	s.Screenshot("binding")
	s.Audit("the sources of a value")
	s.Click(".source-list button", "dbms · port")
	s.Find(row("port")+".binding", "dbms · port")

	// nginx is a type of its own, with a property, a rule for that, and a script.
	place("WebServer", "web_server")
	s.choose(row("host")+"select", "compute")
	s.Click(labelled("Rename web_server"), "")
	s.Fill("dialog input", "nginx"+kb.Enter)
	s.sheet("nginx")
	s.addEntry("Derive a type", "Nginx")
	s.sheet("Nginx")
	s.Click(labelled("Enlarge the inspector"), "")
	s.addEntry("Add property", "port", "type", "integer")
	s.Fill(row("port")+"input", "80"+kb.Enter)
	s.Screenshot("type")
	s.Audit("the sheet of a type")
	s.descend("port")
	s.Click(row("validation")+"button", "Add a rule")
	s.choose(labelled("Test of rule 1"), "is at most")
	s.Fill(labelled("Value of rule 1"), "65535"+kb.Enter)
	s.awaitSaved("service.yaml", "65535")
	s.Screenshot("property")
	s.ascend("Nginx")
	s.descend("Standard")
	const script = "#!/bin/bash\necho \"nginx on $port\"\n"
	s.Pick(row("create")+"input[type=file]", write(t, "install.sh", script))
	s.awaitSaved("service.yaml", "create: artifacts/install.sh")
	s.descend("create")
	s.addEntry("Add input", "port", "type", "integer")
	s.bind("port", "SELF port property")
	s.Screenshot("operation")
	s.Click(labelled("Show more of the text"), "")

	place("WebApplication", "web_application")
	s.choose(row("host")+"select", "nginx")
	s.choose(row("dependency")+"select", "database")
	s.awaitSaved("service.yaml", "- dependency: database")
	s.inspect("nginx")
	s.Click(labelled("Bind port"), "")
	s.Click(".sources > button", "Write YAML")
	s.Find(row("port")+"input.code:focus", "")
	s.Type(kb.Tab) // a change of mind
	s.Find(row("port")+".facts", "default")
	s.Click(labelled("Make port an input"), "")
	s.Find(row("port")+".binding", "input · port")
	s.Screenshot("node")
	s.Audit("the sheet of a node")

	s.ascend("service.yaml")
	s.descend("root_password")
	s.choose(row("sensitive")+"select", "true")
	s.ascend("service.yaml")
	s.addEntry("Add output", "address")
	s.bind("address", "compute public_address")
	s.Click(labelled("Enlarge the inspector"), "")
	s.Screenshot("file")
	s.addEntry("Add policy", "together", "type", "Placement")
	s.sheet("together")
	s.Click(row("targets")+"button", "Add")
	s.choose(row("targets")+"select", "dbms")

	got := s.awaitSaved("service.yaml", "targets: [dbms]")
	if want := read(t, "testdata", "drawn.yaml"); got != want || s.saved("artifacts/install.sh") != script {
		t.Errorf("got:\n%s", got)
	}
	s.Find(".problems", "No problems")
	archive := s.Download("button", "Download CSAR")
	if out, err := exec.Command(harness.Binary(t), "resolve", archive, "--input", "port=8080", "--json").CombinedOutput(); err != nil || !strings.Contains(string(out), "8080") {
		t.Errorf("%v: %s", err, out)
	}
}

const flowing = `tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    server: { type: Compute }
    db: { type: DBMS }
  policies:
    - near: { type: Placement, targets: [ db ] }
  workflows:
    restart:
      description: Stops the database, and starts it again.
      steps:
        stop: { target: db, activities: [ set_state: stopping, call_operation: Standard.stop ], on_success: [ start ] }
        start: { target: db, activities: [ call_operation: Standard.start ] }
        reboot: { target: server, activities: [ call_operation: Standard.start ], on_success: [ start ] }
`

func TestFiltersAndWorkflowsInAnOlderVersion(t *testing.T) {
	s := start(t)
	s.importFile(write(t, "flow.yaml", flowing))
	s.inspect("db")
	s.descend("host")
	s.Click(row("node_filter")+"button", "Add a rule")
	s.choose(labelled("Property of rule 1"), "host · mem_size")
	s.choose(labelled("Test of rule 1"), "is at least")
	s.Fill(labelled("Value of rule 1"), "4 GB"+kb.Enter)
	s.awaitSaved("flow.yaml", "{ mem_size: { greater_or_equal: 4 GB } }")
	s.Screenshot("filter")

	s.Click(".tabs button", "Workflows")
	s.Click(".flow-step", "stopping")
	s.sheet("stop")
	s.Click(row("on_failure")+"button", "Add")
	s.choose(row("on_failure")+"select", "reboot")
	s.Until("the arrow", func() bool { return slices.Contains(s.Texts(".flow-arrow"), "reboot follows if stop fails") })
	s.Screenshot("workflow")
	s.Audit("a workflow")

	s.Click(".tabs button", "Design")
	s.inspect("db")
	s.Click(labelled("Delete db"), "")
	s.Find(".toast", `policy "near". Still depending on what was deleted: workflow "restart".`)
}

// editAndUndo makes edits, undoes them one by one to the very bytes that the server had, and makes them again.
func (s studio) editAndUndo(path, original string, edits ...func()) {
	s.t.Helper()
	states := []string{original}
	if s.saved(path) != original {
		s.t.Fatalf("opening %s changed it", path)
	}
	for _, edit := range edits {
		edit()
		s.Until("the edit", func() bool { return s.saved(path) != states[len(states)-1] })
		states = append(states, s.saved(path))
	}
	s.Click(labelled("Close the inspector"), "")
	for _, want := range slices.Backward(states[:len(edits)]) {
		s.undo()
		s.Until("the undo", func() bool { return s.saved(path) == want })
	}
	for range edits {
		s.Type("z", chromedp.ModifierCtrl, chromedp.ModifierShift)
	}
	s.Until("the redo", func() bool { return s.saved(path) == states[len(edits)] })
}

func TestUndoRestoresEachStateExactly(t *testing.T) {
	s := start(t)
	original := "\ufeff" + strings.ReplaceAll(read(t, "testdata", shop), "\n", "\r\n")
	s.importFile(write(t, shop, original))
	edits := []func(){
		func() { s.Fill(row("title")+"input", "$5"+kb.Enter) },
		func() { s.Fill(row("description")+"input", "a: é"+kb.Enter) },
		func() { s.Click(labelled("Make ports an input"), "") },
		func() { s.Click(row("debug")+"input", "") },
		func() { s.addEntry("Derive a type", "Derived"); s.sheet("Derived"); s.inspect("app") },
		func() { s.Click(`[data-type="Server"]`, ""); s.sheet("server_2"); s.inspect("app") },
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(edits), func(i, j int) { edits[i], edits[j] = edits[j], edits[i] })
	s.inspect("app")
	s.editAndUndo(shop, original, edits...)
}

func TestAWarningDoesNotPassForAnError(t *testing.T) {
	s := start(t)
	s.importFile(write(t, "disk.yaml", `tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    server: { type: Compute, artifacts: { image: { type: tosca.artifacts.File, file: gone.img } } }
`))
	s.Find(".problems", "1 warning")
	s.Click(labelled("Show the problems"), "")
	s.Click(".problem", "gone.img")
	s.Find(row("image")+"[data-warning]", "gone.img")
	s.Click(labelled("Use the dark theme"), "")
	s.Screenshot("dark")
	s.Audit("a warning")
}

func TestGroupsAndRulesAreEdited(t *testing.T) {
	s := start(t)
	s.importFile(write(t, "service.yaml", `tosca_definitions_version: tosca_2_0
imports: [profile: org.oasis-open.simple:2.0]
group_types: { Tier: {} }
service_template:
  inputs:
    size:
      type: integer
      validation:
        $and:
          - $greater_or_equal: [$value, 2] # least
          - $less_or_equal: [$value, 9] # most
  node_templates:
    web: { type: Compute }
    db: { type: Compute }
`))
	s.Click(".inspector-bar", "")
	s.addEntry("Add group", "front", "type", "Tier")
	s.sheet("front")
	for _, member := range []string{"web", "db"} {
		s.Click(row("members")+"button", "Add")
		s.choose(row("members")+"select", member)
		s.Find(card(member)+" .chip", "front")
	}
	s.Click(labelled("Remove Members 1"), "")
	s.Gone(card("web") + " .chip")
	s.Click(labelled("Rename front"), "")
	s.Fill("dialog input", "back"+kb.Enter)
	s.Find(card("db")+" .chip", "back")
	s.awaitSaved("service.yaml", "    back:\n      type: Tier\n      members: [db]\n")
	s.Click(labelled("Delete back"), "")
	s.Gone(".chip")

	s.descend("size")
	s.Click(labelled("Move rule 2 up"), "")
	s.awaitSaved("service.yaml", "9] # most\n          - $greater_or_equal: [$value, 2] # least")
	s.Click(labelled("Bind validation"), "")
	s.Click("[data-function=or]", "")
	s.Click(term("validation", "or 2")+"button", "Add a rule")
	s.choose(term("validation", "or 2")+"select", "is")
	s.Fill(term("validation", "or 2")+"input", "0"+kb.Enter)
	s.awaitSaved("service.yaml", `
        $or:
          - $and:
              - $less_or_equal: [$value, 9] # most
              - $greater_or_equal: [$value, 2] # least
          - $equal: [$value, 0]
`)
	s.Find(".problems", "No problems")
	s.Screenshot("or")
	s.Audit("rules within a function")
}
