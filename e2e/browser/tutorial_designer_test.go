package browser

import (
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"libretto/e2e/harness"
)

// These tests follow docs/tutorial-designer.md, with ports that are free.

// connect drags a requirement to a node.
func (s studio) connect(node, requirement, target string) {
	s.t.Helper()
	release := s.Carry(s.Find(port(node, requirement), ""), s.Find(head(target), ""))
	s.Find(card(target)+"[data-target=legal]", "")
	release()
	s.Until("the line to "+target, func() bool { return len(s.Texts(link(node, requirement, target))) == 1 })
}

func (s studio) clickCard(node string) {
	s.t.Helper()
	s.Click(head(node), "")
	s.sheet(node)
}

func TestTheDesignersTutorialDrawsAndDeploysThreeTiers(t *testing.T) {
	first := harness.FreePorts()
	s := start(t, "--allow", "exec")
	s.Click("button", "New project")
	s.Type("Visits" + kb.Enter)
	s.ready()
	for _, added := range [][2]string{{"ReverseProxy", "reverse_proxy"}, {"Process", "process"}, {"PostgreSQL", "postgresql"}, {"Password", "password"}} {
		s.Click(fmt.Sprintf("[data-type='libretto:%s']", added[0]), "")
		s.sheet(added[1])
	}
	s.connect("reverse_proxy", "backend", "process")
	s.connect("process", "depends_on", "postgresql")
	s.connect("postgresql", "depends_on", "password")
	s.Type("t")
	s.Until("a row of cards", func() bool { return s.Find(head("process"), "").X < s.Find(head("postgresql"), "").X })
	at, beyond := s.Find(head("process"), ""), s.Find(head("postgresql"), "")
	s.Carry(at, harness.Point{X: beyond.X + 150, Y: at.Y + 130})() // a detour, for a line that runs backwards
	s.Until("the move", func() bool { return s.Find(head("process"), "").X > beyond.X })
	s.checkInSight("process", "depends_on", "postgresql")
	s.undo()

	s.clickCard("postgresql")
	s.Fill(row("port")+"input", fmt.Sprint(first+1, kb.Enter))
	s.Fill(row("setup")+"input", "CREATE SEQUENCE visits;"+kb.Enter)
	s.pick(row("password"), "password · value")

	s.addTheProgram()
	s.Click(labelled("Make count an input"), "")
	s.Find(card("process")+"[data-many]", "")
	s.pick(row("port"), "sum")
	s.Fill(term("port", "sum 1")+"input", fmt.Sprint(first+2, kb.Enter))
	s.pick(term("port", "sum 2"), "node index")
	s.clickCard("reverse_proxy")
	s.Fill(row("port")+"input", fmt.Sprint(first, kb.Enter))
	s.descend("backend")
	s.pick(row("count"), "input · process_count")

	s.Click("button", "Preview")
	s.Fill("[data-input=process_count] input", "2"+kb.Tab)
	s.Click(head("process[1]"), "")
	s.Find(".preview-column", fmt.Sprint(first+3))
	s.Screenshot("preview")
	if program := csarFile(t, s.Download("button", "Download CSAR"), "app.py"); !strings.Contains(program, "You are visitor") {
		t.Errorf("the CSAR has this program:\n%s", program)
	}
	s.deployAndVisit(first)
}

func (s studio) addTheProgram() {
	_, program, _ := strings.Cut(read(s.t, harness.Root(), "docs", "tutorial-designer.md"), "```python file=app.py\n")
	program, _, _ = strings.Cut(program, "```")
	s.Click("button", "Files")
	s.Click(".sidebar button", "New")
	s.Type("app.py" + kb.Enter)
	s.Find(".editor-title", "app.py")
	s.Click(editor+".cm-line", "")
	s.Insert(program)

	s.clickCard("process")
	s.Click(".section-head button", "Add artifact")
	s.Fill(answer("file")+"input.input", "app.py"+kb.Enter)
	s.awaitSaved(entry, "app:\n          type: libretto:Python\n          file: app.py\n")
	for i, word := range []string{"python3", "app.py"} {
		s.grow("command", "command")
		s.Fill(term("command", fmt.Sprint("command ", i+1))+"input", word+kb.Enter)
	}
	for i, setting := range [][2]string{{"port", "postgresql · port"}, {"password", "password · value"}} {
		name := fmt.Sprint("settings ", i+1)
		s.grow("settings", "settings")
		s.Fill(labelled("Key of "+name), setting[0])
		s.pick(term("settings", name), setting[1])
	}
	s.Find(".problems", "No problems")
}

func (s studio) deployAndVisit(port int) {
	s.t.Cleanup(func() { // so that a failure leaves no process behind
		s.server.Stop()
		_ = exec.Command(harness.Binary(s.t), "destroy", "visits", "--yes", "--allow", "exec", "--confirm", "postgresql", "--data", s.server.Data).Run()
	})
	s.Click("button", "Deploy")
	s.Find("button", "Review the plan")
	s.Fill("[data-input=process_count] input", "2")
	s.Screenshot("form")
	s.Click("button", "Review the plan")
	s.Find(".changes li", "")
	s.Screenshot("plan")
	s.Click("button.primary", "Deploy")
	s.Find("[data-status=ready]", "")
	s.Screenshot("deployed")

	response, err := http.Get(fmt.Sprint("http://127.0.0.1:", port))
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	if page, _ := io.ReadAll(response.Body); string(page) != "You are visitor 1\n" {
		s.t.Errorf("the service answers %q", page)
	}

	s.Click("button", "Delete")
	s.Click("dialog input[type=checkbox]", "")
	s.Click("dialog button.danger", "")
	s.Find("[data-status=deleted]", "")
}

func TestTheDesignersTutorialChangesAVNF(t *testing.T) {
	dir, example := t.TempDir(), filepath.Join(harness.Root(), "examples", "firewall-vnf")
	shell(t, dir, `"$LIBRETTO" csar pack "$1" --csar-version 1.1 -o firewall.zip`, example)
	s := start(t)
	s.importFile(filepath.Join(dir, "firewall.zip"))
	s.Find(card("VNF"), "")
	s.choose(labelled("File on the canvas"), "Definitions/small.yaml")
	s.Find(".palette-section:first-child", "VduCp")
	s.clickCard("filter")
	s.descend("virtual_compute")
	s.Fill(row("num_virtual_cpu")+"input", "4"+kb.Enter)
	s.Screenshot("capability")

	s.Click("[data-type$=VduCp]", "")
	s.sheet("vdu_cp")
	s.Type(kb.F2)
	s.Fill("dialog input", "management"+kb.Enter)
	s.sheet("management")
	s.connect("management", "virtual_binding", "filter")

	s.Click("button", "Files")
	s.fileCommand("Definitions/small.yaml", "Rename or move")
	s.Audit("renaming a file")
	s.Fill("dialog input", "Definitions/medium.yaml"+kb.Enter)
	s.Find(".editor-title", "medium.yaml")
	s.Find(card("management"), "")
	s.Screenshot("renamed")

	s.Click(labelled("Download in another format"), "")
	s.Click("dialog label", "Zip for older tools")
	archive := s.Download("dialog button", "Download")
	flavour := strings.Replace(read(t, example, "Definitions", "small.yaml"), "num_virtual_cpu: 1", "num_virtual_cpu: 4", 1)
	for path, want := range map[string]string{
		"Definitions/vnfd.yaml":   strings.Replace(read(t, example, "Definitions", "vnfd.yaml"), "small.yaml", "medium.yaml", 1),
		"Definitions/medium.yaml": flavour + "\n    management:\n      type: tosca.nodes.nfv.VduCp\n      requirements:\n        - virtual_binding: filter\n",
	} {
		if got := csarFile(t, archive, path); got != want {
			t.Errorf("%s is\n%s\nand not\n%s", path, got, want)
		}
	}
	if meta := csarFile(t, archive, "TOSCA-Metadata/TOSCA.meta"); !strings.Contains(meta, "Entry-Definitions: Definitions/vnfd.yaml") {
		t.Errorf("drawing a flavour changed the entry:\n%s", meta)
	}

	t.Log("a mistake in a flavour is listed while the entry is drawn")
	s.Click(editor+".cm-line", "")
	s.Type(kb.End, chromedp.ModifierCtrl)
	s.Insert("    spare: { type: Gone }\n")
	s.choose(labelled("File on the canvas"), "Definitions/vnfd.yaml")
	s.Find(card("VNF"), "")
	s.Find(".problems[aria-busy=false]", "Gone")
	s.Screenshot("broken")
}
