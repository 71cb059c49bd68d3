package browser

import (
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"libretto/e2e/harness"
)

func TestInspectorControls(t *testing.T) {
	s := start(t)
	s.importFile(write(t, shop, read(t, "testdata", shop)))
	s.Click(card("app")+" .card-head", "")
	s.Find("[data-property=title] input[placeholder=Shop]", "")
	s.Screenshot("inspector")

	s.Fill("[data-property=title] input", "$5 <b>deals</b>"+kb.Enter)
	s.Type(kb.Tab)
	s.Click("[data-property=tier] label", "")
	s.Type("l")
	s.Fill("[data-property=memory] input", "4"+kb.Enter)
	s.Click("[data-property=debug] input", "")
	s.Fill(labelled("Ports 1"), "8080"+kb.Enter)
	s.Click(labelled("Add to labels"), "")
	s.Fill(labelled("Key of labels 1"), "team"+kb.Tab+"007"+kb.Enter)
	s.awaitSaved(shop, `team: "007"`)
	s.Click(labelled("Fill in owner"), "")
	s.Fill("[data-property=owner] [data-property=name] input", "Sales"+kb.Enter)
	s.awaitSaved(shop, `
      properties:
        ports:
          - 8080 # plain
          - 443 # secure
        title: $$5 <b>deals</b>
        tier: large
        memory: 4 GB
        debug: true
        labels:
          team: "007"
        owner:
          name: Sales
      requirements:
`)
	s.Find(".problems", "No problems")
	s.Screenshot("filled")

	s.Click(labelled("Move ports 2 up"), "")
	s.awaitSaved(shop, "- 443 # secure\n          - 8080 # plain\n")

	s.Fill(labelled("Ports 2"), "many"+kb.Enter)
	s.Find("[data-property=ports] .field-error", "")
	s.Click(labelled("Reset ports"), "")
	s.Find(".problems", "No problems")

	s.Fill("[data-property=title] input", "two")
	s.Type(kb.Enter, chromedp.ModifierShift)
	s.Type("lines" + kb.Tab)
	s.awaitSaved(shop, "title: |-\n          two\n          lines\n")
	s.Click(labelled("Use the dark theme"), "")
	s.Screenshot("dark")
}

func TestTheFormHidesSecretsAndInsistsOnThem(t *testing.T) {
	s := start(t)
	s.importFile(write(t, shop, read(t, "testdata", shop)))
	s.Click("button", "Deploy")
	s.Click("button", "Review the plan")
	s.Find("[data-input=password] .field-error", "Needs a value")
	s.Fill(`[data-input=""] input`, "my shop")
	s.Find(`[data-input=""] .field-error`, "at most 64 letters")
	s.Fill(`[data-input=""] input`, "shop")
	const secret = "correct horse"
	s.Fill("[data-input=password] input[type=password]", secret)
	s.Fill("[data-input=replicas] input", "0")
	s.Find("[data-input=replicas] .field-error", "at least 1")
	s.Fill("[data-input=replicas] input", "3"+kb.Enter)
	s.Find(".changes", "Create app")
	s.Click("button", "Back")
	s.Click(labelled("Show Password"), "")
	if got := harness.Run(s.Tab, chromedp.Value(chromedp.CSS("[data-input=password] input[type=text]"))); got != secret {
		t.Errorf("going back left the password as %q", got)
	}
}

func TestCanvasGestures(t *testing.T) {
	s := start(t)
	original := read(t, "testdata", shop)
	s.importFile(write(t, shop, original))

	// An illegal target is refused with the reason. The inspector offers only the legal one.
	s.Click(".palette-entry", "App")
	s.Find(card("app_2"), "")
	s.Click(labelled("Tidy the layout"), "")
	s.Drag(s.Find(card("app_2")+" [data-handleid=host]", ""), s.Find(card("app")+" .card-head", ""))
	s.Find(".toast", "Host")
	s.Click("[data-property=host] label", "")
	s.Type("s")
	s.Find(hosted("app_2", "server"), "")
	s.Click(card("app_2")+" .card-head", "")
	s.Type(kb.Delete)
	s.Gone(card("app_2"))

	// A moved node stays where it was put, and the text does not change.
	before := s.saved(".libretto/layout.json")
	from := s.Find(card("server")+" .card-head", "")
	s.Drag(from, harness.Point{X: from.X, Y: from.Y + 200})
	s.Until("the move to be saved", func() bool { return s.saved(".libretto/layout.json") != before })
	const place = `() => document.querySelector('[data-id=server]').style.transform`
	moved := harness.Call[string](s.Tab, place)
	if got := s.saved(shop); got != original {
		t.Fatalf("adding, deleting and moving left:\n%s", got)
	}
	s.reload()
	if got := harness.Call[string](s.Tab, place); got != moved {
		t.Errorf("the server was moved to %s, but after a reload it is at %s", moved, got)
	}

	s.Click(".legend button", "Flat")
	s.Click(link("app", "host", "server"), "")
	s.Click(labelled("Disconnect"), "")
	s.Gone(link("app", "host", "server"))
	s.undo()
	s.Find(link("app", "host", "server"), "")
	s.Click(".legend button", "Nested")

	// Deleting a node takes the requirements that name it along.
	s.Click(card("server")+" .card-head", "")
	s.Type(kb.Backspace)
	s.Gone(card("server"))
	s.Find(".problems", "No problems")
	s.undo()
	s.Find(card("server"), "")

	// Broken text keeps the last good picture.
	s.Click(card("server")+" .card-head", "")
	s.typeAfter("type: Server", kb.Enter+"oops: [")
	s.Find(".stale", "")
	s.Find(card("app"), "")
	s.Screenshot("broken")
	s.Type(kb.Backspace)
	s.Gone(".stale")
}

func TestProfilesAndImports(t *testing.T) {
	const header = "tosca_definitions_version: tosca_2_0\n"
	published := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/types.yaml": // what it imports lies beside the file that it leads to
			http.Redirect(w, r, "/v2/types.yaml", http.StatusFound)
		case "/v2/types.yaml":
			_, _ = w.Write([]byte(header + "imports: [ more.yaml ]\n"))
		case "/v2/more.yaml":
			_, _ = w.Write([]byte(header + "node_types:\n  Downloaded: {}\n"))
		default:
			http.NotFound(w, r)
		}
	}))
	defer published.Close()
	profile := write(t, "profile.yaml", header+"profile: example.queues:1.0\nnode_types:\n  Queue: { description: Holds messages. }\n")
	archive := filepath.Join(t.TempDir(), "queues.tar.gz")
	if out, err := exec.Command(harness.Binary(t), "csar", "pack", filepath.Dir(profile), "-o", archive).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}

	s := start(t, "--allow-import-host", strings.TrimPrefix(published.URL, "http://"))
	s.Click("button", "New project")
	s.Type("Messaging" + kb.Enter)
	s.ready()
	s.Find(".canvas .empty", "Add the first node")
	s.Screenshot("new")

	s.Click("button", "Publish")
	s.Click("dialog button.primary", "Publish")
	s.Find("dialog", "nothing to publish")
	s.forgive("422")
	s.Type(kb.Escape) // which the canvas behind must not take
	s.Gone("dialog")

	s.Click("button", "Files")
	const picture = "\x89PNG\x00\xff"
	s.Pick(".sidebar input[type=file]", archive, write(t, "logo.png", picture))
	s.Find("[data-file='queues/profile.yaml']", "")
	if got := s.saved("logo.png"); got != picture {
		t.Errorf("the upload became %q", got)
	}
	s.Screenshot("files")

	s.Click(editor+".cm-line", "")
	s.Type("a", chromedp.ModifierCtrl)
	s.Type(strings.ReplaceAll(header, "\n", kb.Enter) + "imports: [ { profile: 'example.queues:1.0' }, { url: '" + published.URL + "/types.yaml' } ]")
	s.Click("button", "Node types")
	s.Find(".palette-entry", "Downloaded")
	s.Fill(labelled("Search node types"), "messages")
	s.Gone("[data-type=Downloaded]")
	s.Click(".palette-entry", "Queue")
	s.awaitSaved("service.yaml", "service_template:\n  node_templates:\n    queue:\n      type: Queue")
	s.Find(".problems", "No problems")
}

func TestProjectsPage(t *testing.T) {
	server := harness.Serve(t)
	s := studio{harness.Open(t, server.URL), t, server}
	s.Find("h1", "Sign in")
	s.Screenshot("signed-out")
	s.forgive("401")

	s.Do(chromedp.Navigate(server.SignIn))
	s.Find(".empty", "No projects yet")
	s.Screenshot("empty")
	s.Pick("input[type=file]", write(t, "damaged.zip", "PK\x03\x04 and no more"))
	s.Find(".notice", "")
	s.forgive("/projects/import")

	const name = "<img src=x onerror=alert(1)>"
	s.Click("button", "New project")
	s.Type(name + kb.Enter)
	s.ready()
	s.Click("a", "Projects")
	s.Find(".row-link", name)
	s.Screenshot("list")
	s.Click(labelled("Delete "+name), "")
	s.Click("dialog button", "Delete project")
	s.Find(".empty", "No projects yet")
}
