package deploy_test

import (
	"testing"

	"github.com/chromedp/chromedp"

	"libretto/e2e/harness"
)

func TestThePageShowsARunThatACommandHasStarted(t *testing.T) {
	p := newProject(t, pair)
	server := harness.Serve(t)
	p.data = server.Data
	p.run(0, apply)
	tab := harness.Open(t, server.SignIn)
	tab.Find("button", "New project")
	tab.Do(chromedp.Navigate(server.URL + "/#/deployments/" + p.status().ID))
	tab.Find("[data-status=ready]", "")
	p.mark("fail-app-delete")
	p.run(1, reapply+"--replace app")
	tab.Find("[data-status=failed]", "")
}
