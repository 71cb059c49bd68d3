package cluster_test

import (
	"testing"

	"libretto/e2e/harness"
)

func TestAnAdministratorMovesAnEnvironmentInThePage(t *testing.T) {
	c := newCluster(t)
	a := c.serve("a")
	harness.Ask[any](a.user, "PUT", "environments/local", object{"teams": []string{"main"}, "exec": true})
	tab := a.AddUser("operator", "administrator", "Main").Open("#/environments")
	tab.Click(`[aria-label="Edit local"]`, "")
	tab.Fill(`[aria-label="The server that runs them"]`, "b")
	tab.Screenshot("environment-pinned")
	tab.Click("button", "Save")
	tab.Until("it is moved", func() bool {
		return harness.Ask[struct{ Items []struct{ Server string } }](a.user, "GET", "environments", nil).Items[0].Server == "b"
	})
}
