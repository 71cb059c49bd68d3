package browser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"libretto/e2e/harness"
)

// newProject makes a project of some files, and gives its path in the API, which is also that of its page.
func newProject(server *harness.Server, name string, files map[string]string) string {
	admin := server.Administrator()
	project := "projects/" + harness.Ask[struct{ ID string }](admin, "POST", "projects", map[string]string{"name": name}).ID
	var changes []map[string]string
	for path, text := range files {
		changes = append(changes, map[string]string{"path": path, "text": text})
	}
	harness.Ask[any](admin, "POST", project+"/revisions", map[string]any{"base": 1, "changes": changes})
	return project
}

// publishText publishes a design of one file, and gives the id of the service.
func publishText(server *harness.Server, name, text string) string {
	admin, project := server.Administrator(), newProject(server, name, map[string]string{entry: text})
	return harness.Ask[struct{ Service struct{ ID string } }](admin, "POST", project+"/publication", struct{}{}).Service.ID
}

func (s studio) loadValues(text string) {
	s.t.Helper()
	s.Pick(".values-menu input", write(s.t, "values.yaml", text))
	s.Find(".toast", "Filled in")
	s.Click(labelled("Dismiss"), "")
}

func (s studio) showsNoSecret() {
	s.t.Helper()
	if page := harness.Call[string](s.Tab, `() => document.body.innerText`); strings.Contains(page, "hunter") {
		s.t.Errorf("the page shows a secret:\n%s", page)
	}
}

func TestNestedDataEmptyValuesAndSecretPartsInAForm(t *testing.T) {
	design, err := os.ReadFile(filepath.Join(harness.Root(), "e2e", "browser", "testdata", "newsletter.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	server := harness.Serve(t)
	service := publishText(server, "Newsletter", string(design))
	s := studio{server.AddUser("customer", "user", "Main").Open("#/catalog/" + service + "/order"), t, server}
	port, secondUser := formRow("relay")+".field:nth-child(2) ", formRow("accounts")+".collection-item:nth-child(2) .field:first-child "

	s.Find(formRow("sender"), "")
	s.loadValues("sender: acme\napi_key: hunter1\nrelay: { host_name: smtp, port: 0, password: hunter2 }\naccounts: [ { user: a, token: hunter3 }, { quota: 3gb } ]\n")
	s.Click("button", "Review")
	s.Find(port+".field-error", "Must be more than 0")
	s.Find(secondUser+".field-error", "Needs a value")
	s.Find(port+"input:focus", "")
	s.Fill(port+"input", "2,525")
	s.Find(port+".field-error", "Do you mean 2525?")
	s.Fill(formRow("footer")+"input", "x")
	s.Type(kb.Backspace)
	s.look("nested")
	s.Click(port+"button", "2525")
	s.Fill(secondUser+"input", "b")
	s.Click(formRow("footer")+".link", "Leave it empty")
	s.Click(labelled("Remove Topics 2"), "")
	s.Click(labelled("Remove Topics 1"), "")
	s.Click("button", "Review")
	s.Find("[data-line=footer]", "Empty")
	s.showsNoSecret()
	s.Click("button.primary", "Set up")
	s.Find("[data-status=ready]", "")
	s.Find("[data-setting=footer]", "Empty")
	s.Find("[data-setting=topics]", "Empty")
	s.Find("[data-setting=relay]", "Server: smtp")
	s.showsNoSecret()

	s.Click("a.button", "Change")
	s.Find(formRow("topics")+"button", "Add")
	s.Click("button", "Save values")
	saved, err := os.ReadFile(s.Download("[role=menuitem]", "YAML"))
	if err != nil || strings.Contains(string(saved), "kept") {
		t.Errorf("the saved values are %s (%v)", saved, err)
	}
	s.loadValues(strings.NewReplacer("smtp", "mail", "5 GB", "9 GB", "workers: 2", "workers: 1").Replace(string(saved)))
	s.Find(formRow("relay")+".kept", "kept secret")
	s.Find(formRow("accounts")+".kept", "kept secret")
	s.look("secret-parts")
	s.Click("button", "Review")
	s.Find(".headline", "3 settings")
	s.Find(".summary .notice", "Replaced: Mail queue.")
	s.Find(".summary .notice", "Deleted: Mail sender 2.")
	s.Click(".summary .check", "Mail queue")
	s.Click("button.danger", "Apply")
	s.Find("[data-output=relay_used]", "host_name: mail")
	s.Find(".history .shift del", "Server: smtp")
	if page := strings.Join(s.Texts(".history .shift"), " "); strings.Contains(page, "Port") {
		t.Errorf("the history tells of what has not changed: %s", page)
	}
	s.showsNoSecret()
	s.Click(labelled("Show Relay used"), "")
	s.Find("[data-output=relay_used]", "password: hunter2")
	s.look("outputs")
}

func TestAnOpenStudioFindsWhatIsPublishedMeanwhile(t *testing.T) {
	const preamble = "tosca_definitions_version: tosca_2_0\n"
	s := start(t)
	s.importFile(write(t, "shop.yaml", preamble+"imports: [ profile: acme ]\nservice_template: { node_templates: { board: { type: Board } } }\n"))
	s.Until("the catalog is read", func() bool { return strings.Contains(strings.Join(s.TakeRequests(), " "), "catalog%3A") })
	s.Find(".problem", "acme")
	publishText(s.server, "Boards", preamble+"profile: acme\nnode_types: { Board: {} }\n")
	harness.Call[bool](s.Tab, `() => dispatchEvent(new Event('focus'))`)
	s.Gone(".problem")
}
