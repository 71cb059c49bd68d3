package browser

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"libretto/e2e/harness"
)

const poster = `tosca_definitions_version: tosca_2_0
imports: [ profile: "libretto:1.0" ]
service_template:
  inputs:
    logo: { type: bytes }
    opens: { type: timestamp, default: "2030-03-01T08:30:00+01:00" }
  outputs:
    logo: { type: bytes, value: { $get_input: logo } }
    opens: { type: timestamp, value: { $get_input: opens } }
  node_templates:
    sheet: { type: File }
`

func TestAFileAndAZonedTimeAreGivenAndAnUpgradeFindsTheEnvironmentThatItNeeds(t *testing.T) {
	server := harness.Serve(t)
	admin := server.Administrator()
	s := studio{server.AddUser("customer", "user", "Main").Open("#/catalog/" + publishText(server, "Poster", poster) + "/order"), t, server}
	s.Find(formRow("logo"), "No file")
	s.Pick(formRow("logo")+"input", write(t, "logo.png", "\x89PNG\x00"))
	s.Find(formRow("logo"), "A file of 5 B")
	s.Do(chromedp.Focus(chromedp.CSS(formRow("opens") + "[type=time]")))
	s.Type("09")
	s.Screenshot("form")
	s.Click("button", "Review")
	s.Find("[data-line=opens]", "2030-03-01 09:30 +01:00")
	s.Click("button.primary", "Set up")
	s.Find("[data-output=logo]", "iVBORwA=")
	s.Find("[data-output=opens]", "2030-03-01T09:30:00+01:00")
	s.Find("[data-setting=opens]", "2030-03-01 09:30 +01:00")
	s.Find("[data-setting=logo]", "A file")
	s.Find("[data-status=ready]", "")

	project := "projects/" + harness.Ask[struct{ Items []struct{ ID string } }](admin, "GET", "projects", nil).Items[0].ID
	harness.Ask[any](admin, "POST", project+"/revisions", map[string]any{"base": 2, "changes": []map[string]string{
		{"path": entry, "text": poster + "    press: { type: Process, properties: { command: [ print ] } }\n"},
	}})
	harness.Ask[any](admin, "POST", project+"/publication", struct{}{})
	harness.Ask[any](admin, "PUT", "environments/lab", map[string]any{"exec": true, "teams": []string{"main"}})
	s.Do(chromedp.Reload())
	s.Click(".offer a", "")
	s.Find(labelled("Environment"), "")
	s.Click("button", "Review")
	s.Find(".notice", "needs a permission that it does not have here. Nothing has been changed. Choose another environment")
	s.forgive("422")
	if page := harness.Call[string](s.Tab, `() => document.body.innerText`); strings.Contains(page, "exec") {
		t.Errorf("the page shows the details unasked:\n%s", page)
	}
	s.Screenshot("not-granted")
	s.Do(chromedp.Focus(chromedp.CSS(labelled("Environment"))))
	s.Type("l")
	s.Click("button", "Review")
	s.Find(".summary .headline", "to version 2. It moves into the environment lab")

	s.Click("nav a", "Catalog")
	s.Click(".tile a", "Poster")
	s.Click("a.button", "Set up")
	s.Find(formRow("logo"), "No file")
	s.Pick(formRow("logo")+"input", write(t, "logo.png", "again"))
	s.Find(formRow("logo"), "A file of")
	s.Click("button", "Review")
	s.Find(formRow(`""`)+".field-error", "Your team has a service of that name already")
	s.forgive("409")
	s.Fill(formRow(`""`)+"input", "another")
	s.Gone(".field-error")
}

func TestASummaryShowsWhatAColleagueHasSetMeanwhile(t *testing.T) {
	const notice = `tosca_definitions_version: tosca_2_0
service_template:
  inputs: { motto: { type: string, default: first } }
  node_templates: { board: { type: Board } }
node_types: { Board: {} }
`
	server := harness.Serve(t)
	s := studio{server.AddUser("customer", "user", "Main").Open("#/catalog/" + publishText(server, "Notice", notice) + "/order"), t, server}
	s.Fill(formRow(`""`)+"input", "hall")
	s.Click("button", "Review")
	s.Click("button.primary", "Set up")
	s.Click("a.button", "Change")
	s.Fill(formRow("motto")+"input", "mine")
	s.Click("button", "Review")
	s.Find("[data-line=motto]", "first")

	apply := exec.CommandContext(t.Context(), harness.Binary(t), "apply", "hall", "--input", "motto=theirs", "--yes", "--data", server.Data)
	if printed, err := apply.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	s.Click("button.primary", "Apply")
	s.Find(".notice", "Something has changed since this summary was made")
	s.forgive("409")
	s.Click("button", "Back")
	s.Click("button", "Review")
	s.Find("[data-line=motto]", "theirs")
}
