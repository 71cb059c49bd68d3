package browser

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"libretto/e2e/harness"
)

// term selects a row among the terms of another, and of those in turn.
func term(name string, within ...string) string {
	selector := row(name)
	for _, inner := range within {
		selector += fmt.Sprintf("[data-property=%q] ", inner)
	}
	return selector
}

// pick opens the sources of a row, takes one, and waits for the row to show it.
func (s studio) pick(row, source string) {
	s.t.Helper()
	s.Click(row+"> .binding, "+row+"> .row-actions > [aria-label^=Bind]", "")
	s.Fill(".sources input", source)
	s.Click(".sources button > span:not(.faint)", source)
	s.Find(row+"> .binding", source)
}

func (s studio) grow(name, terms string) {
	s.t.Helper()
	s.Click(row(name)+fmt.Sprintf(".spare [aria-label$=%q]", terms), "")
}

func (s studio) enter(row, text, written string) {
	s.t.Helper()
	s.Fill(row+"> input:last-of-type", text+kb.Enter)
	s.awaitSaved("service.yaml", written)
}

func (s studio) limit(least, most string) {
	s.t.Helper()
	for i, rule := range [][2]string{{"is at least", least}, {"is at most", most}} {
		s.Click(row("validation")+"button", "Add a rule")
		s.choose(labelled(fmt.Sprint("Test of rule ", i+1)), rule[0])
		s.Fill(labelled(fmt.Sprint("Value of rule ", i+1)), rule[1]+kb.Enter)
		s.awaitSaved("service.yaml", "[$value, "+rule[1]+"]")
	}
}

// resolved gives the nodes and outputs of a design, with the types' names as their profile has them.
func resolved(t *testing.T, source string, flags ...string) (graph struct{ Nodes, Outputs any }) {
	t.Helper()
	out, err := exec.Command(harness.Binary(t), append([]string{"resolve", source, "--json"}, flags...)...).Output()
	if err == nil {
		err = json.Unmarshal([]byte(strings.ReplaceAll(string(out), `"libretto:`, `"`)), &graph)
	}
	if err != nil || graph.Nodes == nil {
		t.Fatalf("%v: %s", err, out)
	}
	return graph
}

// Nothing here touches the text editor, and no box is given YAML.
func TestTheWebApplicationIsDrawnFromAnEmptyProject(t *testing.T) {
	example := filepath.Join(harness.Root(), "examples", "web-application")
	s := start(t)
	s.Click("button", "New project")
	s.Type("Operas" + kb.Enter)
	s.ready()
	place := func(nodeType, suggested, name string) {
		s.Click(fmt.Sprintf("[data-type='libretto:%s']", nodeType), "")
		if s.sheet(suggested); name != suggested {
			s.Click(labelled("Rename "+suggested), "")
			s.Fill("dialog input", name+kb.Enter)
			s.sheet(name)
		}
	}

	s.Click(".inspector-bar", "")
	s.Click(labelled("Enlarge the inspector"), "")
	for _, input := range [][3]string{{"greeting", "string", "Hello"}, {"processes", "integer", "1"}, {"port", "integer", "8300"}} {
		s.addEntry("Add input", input[0], "type", input[1])
		s.enter(row(input[0]), input[2], "default: "+input[2])
	}
	s.descend("processes")
	s.limit("1", "16")
	s.ascend("service.yaml")
	s.descend("port")
	s.limit("1024", "65000")
	s.choose(row("immutable")+"select", "true")

	place("Password", "password", "password")
	place("PostgreSQL", "postgresql", "database")
	s.pick(row("port"), "input · port")
	s.pick(row("port"), "sum")
	s.enter(term("port", "sum 2"), "1", "{ $sum: [{ $get_input: port }, 1] }")
	s.pick(row("password"), "password · value")
	s.Fill(row("setup")+"input", "CREATE TABLE operas (title text, composer text);")
	s.Type(kb.Enter, chromedp.ModifierShift)
	s.Type("INSERT INTO operas VALUES ('Tosca', 'Giacomo Puccini');" + kb.Enter + kb.Tab)
	s.choose(row("depends_on")+"select", "password")
	s.awaitSaved("service.yaml", "depends_on: password")

	place("Process", "process", "application")
	s.pick(row("count"), "input · processes")
	for i, word := range []string{"app.py", "python3"} {
		s.grow("command", "command")
		s.enter(term("command", fmt.Sprint("command ", i+1)), word, word)
	}
	s.Click(labelled("Move command 2 up"), "")
	s.awaitSaved("service.yaml", "python3\n          - app.py")
	s.pick(row("port"), "sum")
	s.pick(term("port", "sum 1"), "input · port")
	s.enter(term("port", "sum 2"), "2", "port }, 2]")
	s.grow("port", "sum")
	s.pick(term("port", "sum 3"), "node index")
	for i, entry := range [][2]string{{"greeting", "input · greeting"}, {"database_port", "database · port"}, {"database_password", "password · value"}} {
		name := fmt.Sprint("settings ", i+1)
		s.grow("settings", "settings")
		s.Fill(labelled("Key of "+name), entry[0])
		s.pick(term("settings", name), entry[1])
	}
	s.Screenshot("process")
	s.Audit("lists and functions")
	s.choose(row("depends_on")+"select", "database")
	s.awaitSaved("service.yaml", "depends_on: database")
	s.Click(".section-head button", "Add artifact")
	s.Fill(answer("name")+"input", "program")
	s.choose(answer("type")+"select", "libretto:Python")
	s.Fill(answer("file")+"input.input", "app.py")
	s.Pick(answer("file")+"input[type=file]", filepath.Join(example, "app.py"))
	s.Click(".adder button.primary", "")
	s.Gone(".adder")

	place("ReverseProxy", "reverse_proxy", "proxy")
	s.pick(row("port"), "input · port")
	s.choose(row("backend")+"select", "application")
	s.awaitSaved("service.yaml", "backend: application")
	s.descend("backend")
	s.pick(row("count"), "input · processes")
	s.ascend("proxy")

	s.ascend("service.yaml")
	s.addEntry("Add output", "address")
	s.pick(row("address"), "concat")
	s.enter(term("address", "concat 1"), "http://127.0.0.1:", "127.0.0.1")
	s.pick(term("address", "concat 2"), "input · port")
	s.grow("address", "concat")
	s.enter(term("address", "concat 3"), "/", "port }, /]")
	s.Click(term("address", "concat 3")+"[aria-label^=Bind]", "")
	s.Find("[data-function=join]", "")
	s.Screenshot("output")
	s.Audit("the functions on offer")
	s.Find(".problems", "No problems")

	s.awaitSaved("app.py", "import")
	drawn := s.Download("button", "Download CSAR")
	for _, inputs := range [][]string{nil, {"--input", "processes=3", "--input", "port=9000", "--input", "greeting=Ciao"}} {
		if got, want := resolved(t, drawn, inputs...), resolved(t, example, inputs...); !reflect.DeepEqual(got, want) {
			t.Errorf("got %v\nand not %v\nfrom:\n%s", got, want, s.saved("service.yaml"))
		}
	}
}
