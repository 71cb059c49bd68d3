package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"libretto/e2e/harness"
)

const (
	suggestion = editor + ".cm-tooltip-autocomplete li"
	sharedFile = `tosca_definitions_version: tosca_2_0
imports:
  - profile: org.oasis-open.simple:2.0
node_types:
  Store:
    derived_from: Root
    description: Keeps the orders.
    properties:
      port: { type: integer, description: Where it listens. }
`
	importingFile = `tosca_definitions_version: tosca_2_0
description: 🛒🛒
imports:
  - types.yaml
service_template:
  node_templates:
    db:
      type: Store
      properties:
        port: 5432
    app:
      type: Root
      requirements:
        - dependency: db
  outputs:
    port: { value: { $get_property: [ db, port ] } }
`
)

// wordAt gives the middle of a word in the editor's first line in view that contains a text.
func (s studio) wordAt(line, word string) harness.Point {
	s.t.Helper()
	s.Find(editor+".cm-line", line)
	at := harness.Call[[2]float64](s.Tab, `(line, word) => {
		const holder = [...document.querySelector('.editor').shadowRoot.querySelectorAll('.cm-line')].find(e => e.textContent.includes(line))
		const texts = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT)
		while (texts.nextNode() && !texts.currentNode.data.includes(word));
		const range = new Range(), start = texts.currentNode.data.indexOf(word)
		range.setStart(texts.currentNode, start)
		range.setEnd(texts.currentNode, start + word.length)
		const { x, y, width, height } = range.getBoundingClientRect()
		return [x + width / 2, y + height / 2]
	}`, line, word)
	return harness.Point{X: at[0], Y: at[1]}
}

func (s studio) clickWord(line, word string) {
	s.t.Helper()
	at := s.wordAt(line, word)
	s.Do(chromedp.MouseClickXY(at.X, at.Y))
}

// accept takes a suggestion.
func (s studio) accept(label string) {
	s.t.Helper()
	s.Click(suggestion, label)
}

func (s studio) awaitExactly(path, want string) {
	s.t.Helper()
	s.Until(path+" to be\n"+want, func() bool { return s.saved(path) == want })
}

func TestTheEditorAssistsAcrossFiles(t *testing.T) {
	const service, types = "service.yaml", "types.yaml"
	original := strings.ReplaceAll(importingFile, "\n", "\r\n")
	s := start(t)
	s.importFile(write(t, service, original))
	s.Click("button", "Files")
	s.Pick("aside input[type=file]", write(t, types, sharedFile))
	s.Find(".problems", "No problems")

	t.Log("selection follows the cursor")
	s.clickWord("type: Store", "Store")
	s.Find(".selected "+card("db"), "")

	t.Log("hover")
	at := s.wordAt("port: 5432", "port")
	s.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at.X, at.Y))
	s.Find(editor+".cm-term", "Where it listens.")
	s.Screenshot("hover")
	s.Click(".editor-pane h2", "")
	s.Gone(editor + ".cm-term")

	t.Log("definitions, in another file and in a built-in profile")
	s.clickWord("type: Store", "Store")
	s.Type(kb.F12)
	s.Find(".editor-pane h2", types)
	s.clickWord("derived_from: Root", "Root")
	s.Type(kb.F12)
	s.Find(".editor-pane", "read-only")
	s.Find(editor+".cm-line", "Root:")
	s.Type("x")
	s.Screenshot("built-in")
	s.Click("[aria-label^='Go back']", "")
	s.Find(".editor-pane h2", types)

	t.Log("references")
	s.clickWord("port: {", "port")
	s.Type(kb.F12, chromedp.ModifierShift)
	s.Find(".usages", "3 places")
	s.Screenshot("references")
	s.Audit("the references")
	s.Click(".usages button", "$get_property")
	s.Find(".editor-pane h2", service)

	t.Log("rename, as one step of the history")
	s.Type(kb.F2)
	s.Find("dialog", "Rename the property")
	s.Type("listener" + kb.Enter)
	s.awaitExactly(types, strings.Replace(sharedFile, "port:", "listener:", 1))
	s.awaitExactly(service, strings.NewReplacer("port: 5432", "listener: 5432", "db, port", "db, listener").Replace(original))
	s.Click(labelled("Undo"), "")
	s.awaitExactly(types, sharedFile)

	t.Log("a refused name changes nothing")
	s.clickWord("dependency: db", "db")
	s.Type(kb.F2)
	s.Find("dialog", "Rename the node template")
	s.Type("app" + kb.Enter)
	s.Find("dialog", "already a node template")
	s.Fill("dialog input", "orders"+kb.Enter)
	s.Find(card("orders"), "")
	s.awaitExactly(service, strings.ReplaceAll(original, "db", "orders"))

	t.Log("completion of keynames, types and properties")
	s.typeAfter("port: 5432", kb.Enter+kb.Backspace+kb.Backspace+"cache:"+kb.Enter+"ty")
	s.accept("type")
	s.Find(suggestion, "Compute")
	s.Screenshot("completion")
	s.Audit("the suggestions")
	s.Type("Sto")
	s.accept("Store")
	s.Find(".problems", `required property "port"`)

	t.Log("a quick fix")
	s.clickWord("cache:", "cache")
	s.Type(".", chromedp.ModifierCtrl)
	s.accept("Take port from a new input")
	s.Find(".problems", "No problems")
	s.awaitSaved(service, "      type: Store\r\n      properties:\r\n        port: { $get_input: cache_port }\r\n")

	t.Log("one history for the text and the canvas")
	s.Click(card("app")+" .card-head", "")
	s.Type(kb.Delete)
	s.Gone(card("app"))
	for len(s.Texts("[data-file='types.yaml']")) > 0 {
		s.Click(labelled("Undo"), "")
	}
	s.awaitExactly(service, original)
}

func TestRenamingADeployedNodeKeepsIt(t *testing.T) {
	s := start(t)
	s.importFile(write(t, shop, strings.Replace(read(t, "testdata", shop), "{ sensitive: true }", "{}\n      default: x", 1)))
	s.Click("button", "Deploy")
	s.Click("button", "Review the plan")
	s.Click(".panel button.primary", "")
	s.Find(".pill", "Ready")
	s.Click("a", "Projects")
	s.Click(".row-link", "shop")
	s.ready()

	s.Click(card("server")+" .card-head", "")
	s.clickWord("server:", "server")
	s.Type(kb.F2)
	s.Fill("dialog input", "machine"+kb.Enter)
	s.Find(".selected "+card("machine"), "")
	if got := s.awaitSaved(shop, "- host: machine"); !strings.Contains(got, "# rented\n      metadata:\n        renamed_from: server\n") {
		t.Errorf("the former name is not kept:\n%s", got)
	}

	t.Log("a name that is retyped by hand is warned of, also after a reload")
	s.Click(labelled("Undo"), "")
	s.Click(card("server")+" .card-head", "")
	s.clickWord("server:", "server")
	s.Type(kb.Home + "old_")
	s.Find("[data-code=retyped-node]", `"server" may be deployed`)
	s.awaitSaved(shop, "old_server:")
	s.reload()
	s.Find("[data-code=retyped-node]", `"old_server"`)
	s.Screenshot("retyped")
	s.Click("[data-code=retyped-node] .button", "Keep what runs as server")
	s.awaitSaved(shop, "renamed_from: server")
	s.Find(".problems", "No problems")

	t.Log("the warning can be dismissed, and then stays away")
	s.Click(labelled("Undo"), "")
	s.Click(labelled("Dismiss: it is a new node"), "")
	s.Gone("[data-code=retyped-node]")
	s.typeAfter("old_server:", " # new")
	s.awaitSaved(shop, "# new")
	s.ready()
	if warnings := s.Texts("[data-code=retyped-node]"); len(warnings) > 0 {
		t.Errorf("got %q", warnings)
	}
}

func TestRenamingAPublishedNodeKeepsIt(t *testing.T) {
	s := start(t)
	s.importFile(write(t, shop, read(t, "testdata", shop)))
	s.publish("The first.", "Version 1")
	s.Click(head("server"), "")
	s.Type(kb.F2)
	s.Fill("dialog input", "machine"+kb.Enter)
	s.awaitSaved(shop, "renamed_from: server")
}
