package deploy_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	"libretto/e2e/harness"
)

func TestThePageShowsARunThatACommandHasStarted(t *testing.T) {
	p := newProject(t, pair)
	visit := p.open()
	p.run(0, apply)
	tab := visit("/deployments/" + p.status().ID)
	tab.Find("[data-status=ready]", "")
	p.mark("fail-app-delete")
	p.run(1, reapply+"--replace app")
	tab.Find("[data-status=failed]", "")
}

// open signs in to a server on the project's data directory, which must be empty as yet.
func (p *project) open() (visit func(route string) *harness.Tab) {
	server := harness.Serve(p.t, "--allow", "exec")
	p.data = server.Data
	tab := harness.Open(p.t, server.SignIn)
	tab.Find("button", "New project")
	return func(route string) *harness.Tab {
		tab.Do(chromedp.Navigate(server.URL + "/#" + route))
		return tab
	}
}

func TestThePageRepairsReplacesAndForgets(t *testing.T) {
	p := newProject(t, watched)
	p.answering()
	visit := p.open()
	p.run(0, apply)
	tab := visit("/deployments/" + p.status().ID)
	p.say("a-check", "differences: [ the port is 81 ]")
	tab.Click("button", "Check for drift")
	tab.Find(".notice", "the port is 81")
	tab.Screenshot("drift")
	tab.Click("button", "Review the repair")
	tab.Find("dialog .changes", "it has drifted")
	tab.Click("dialog button.primary", "")
	tab.Find("[aria-label=History] li", "1 to modify")
	tab.Find("[data-status=ready]", "")
	tab.Gone(".notice")
	p.wantCalls("a-create a-check a-modify")

	p.mark("fail-a-delete")
	tab.Click("summary", "Show the diagram")
	tab.Click("[data-card=a]", "")
	tab.Click("button", "Replace")
	tab.Find("dialog .changes", "that was asked for")
	tab.Click("dialog button.primary", "")
	tab.Find("[data-status=failed]", "")
	tab.Click("button", "Forget")
	tab.Screenshot("forget")
	tab.Click("dialog button", "Forget")
	tab.Find("[data-step=done]", "a had id = a/")
	tab.Click("button", "Try again")
	tab.Click("dialog button.primary", "")
	tab.Find("[data-status=ready]", "")
	p.wantCalls("a-delete a-create")
}

func TestANodeThatAwaitsItsReplacementSaysSo(t *testing.T) {
	p := newProject(t, "node_templates: { web: { type: Part, metadata: { create_before_delete: true } } }")
	visit := p.open()
	p.run(0, apply)
	p.mark("fail-web-create")
	p.run(1, reapply+"--replace web")
	p.run(0, "status s", "started, to be deleted once web is up")
	tab := visit("/deployments/" + p.status().ID)
	tab.Find("[data-step=failed]", "the setting is")
	tab.Click("summary", "Show the diagram")
	tab.Click(`[data-card^="web (old"]`, "Being replaced")
	tab.Find(".part", "deleted once web")
	tab.Screenshot("two")
}

func TestAResourceIsRegisteredAndSharedOnThePage(t *testing.T) {
	p := newProject(t, borrower)
	visit := p.open()
	tab := visit("/inventory")
	tab.Click("button", "Register a resource")
	tab.Fill(`[aria-label="Resource’s name"]`, "old")
	tab.Fill(`[aria-label="Resource’s types"]`, "Part, Component")
	for i, entry := range [][2]string{{"setting", "main"}, {"id", "007"}} {
		tab.Click("button", "Add a value")
		row := fmt.Sprintf("fieldset > .entry:nth-of-type(%d) ", i+1)
		tab.Fill(row+"[aria-label=Name]", entry[0])
		tab.Fill(row+"[aria-label=Value]", entry[1])
	}
	tab.Click(".entry:nth-of-type(2) .check", "Attribute")
	tab.Click(".entry:nth-of-type(2) .check", "Secret")
	tab.Click("button", "Add a capability")
	tab.Fill(`[aria-label="Capability’s name"]`, "feature")
	tab.Fill(`[aria-label="Capability’s types"]`, "Feature")
	tab.Audit("the form")
	tab.Screenshot("form")
	tab.Click("button.primary", "Register")
	tab.Find("[aria-label=Inventory] li", "Shared with this team")

	p.run(0, apply, "borrows :old", `setting: "********"`)
	p.wantCalls("app-create=007")
	tab.Click(`[aria-label="Share old"]`, "")
	tab.Click("dialog .check", "one deployment at a time")
	tab.Click("dialog button", "Save")
	tab.Find("[aria-label=Inventory] li", "One at a time")
	tab.Find("[aria-label=Inventory] li", "Used by s")
	tab.Audit("the list")
	tab.Screenshot("list")
	p.run(0, "inventory list", "team, pool")

	tab.Click(`[aria-label="Remove old"]`, "")
	tab.Click("dialog button", "Remove")
	tab.Find("dialog", "in use by the deployment s")
	tab.TakeErrors() // the browser logs the refusal
	p.run(0, destroy)
	tab.Click("dialog button", "Remove")
	tab.Find("main", "There is nothing to borrow")
}

func TestThePlanOnThePageListsRenamesAndLinks(t *testing.T) {
	p := newProject(t, pair)
	visit := p.open()
	p.run(0, apply)
	p.design("node_templates: { app: { type: Part }, store: { type: Part, metadata: { renamed_from: db } } }")
	p.run(0, apply)
	p.design("node_templates: { app: { type: Part, requirements: [ depends_on: db ] }, db: { type: Part, metadata: { renamed_from: store } } }")
	p.run(0, apply)
	tab := visit("/deployments/" + p.status().ID)
	tab.Click("[aria-label=History] li:nth-child(2) button", "")
	tab.Click("dialog button", "Go back")
	tab.Find("dialog .changes", "Delete the link from app to store")
	tab.Click("dialog summary", "Rename")
	tab.Find("dialog del", "db")
	tab.Screenshot("plan")
}
