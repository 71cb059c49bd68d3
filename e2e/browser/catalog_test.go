package browser

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"libretto/e2e/harness"
)

const wikiPassword = "correct horse"

func formRow(name string) string { return "[data-input=" + name + "] " }

// publish presses the studio's button, and waits for the version.
func (s studio) publish(notes, version string) {
	s.t.Helper()
	s.Click("button", "Publish")
	s.Fill("dialog textarea", notes)
	s.Audit("publishing")
	s.Screenshot("publish")
	s.Click("dialog button.primary", "Publish")
	s.Find("dialog [role=status]", version)
	s.Click("dialog button", "Close")
}

// look audits the page on a desktop and on a phone, in the light and in the dark.
func (s studio) look(what string) {
	s.t.Helper()
	for _, view := range []struct {
		name, theme string
		width       int64
	}{{"phone-dark", "dark", 375}, {"desktop-light", "light", 1280}, {"phone-light", "light", 375}, {"desktop-dark", "dark", 1280}} {
		s.Do(chromedp.EmulateViewport(view.width, 800))
		overflow := harness.Call[int](s.Tab, `theme => {
			document.documentElement.dataset.theme = theme
			return document.documentElement.scrollWidth - innerWidth
		}`, view.theme)
		if overflow > 0 {
			s.t.Errorf("%s is %d pixels too wide for a %s", what, overflow, view.name)
		}
		if view.name == "phone-dark" || view.name == "desktop-light" {
			s.Audit(what + ", " + view.name)
		}
		if os.Getenv("SCREENSHOTS") != "" {
			s.Do(chromedp.EmulateViewport(view.width, harness.Call[int64](s.Tab, `() => document.querySelector('dialog') ? innerHeight : document.body.scrollHeight`)))
			s.Screenshot(what + "-" + view.name)
		}
	}
	s.Do(chromedp.EmulateViewport(375, 800))
}

func (s studio) holds(selector, want string) {
	s.t.Helper()
	s.Until(selector+" holds "+want, func() bool {
		return harness.Call[string](s.Tab, `selector => document.querySelector(selector)?.value ?? ''`, selector) == want
	})
}

// The user is on a phone throughout.
func TestAServiceIsPublishedOrderedChangedUpgradedAndDeleted(t *testing.T) {
	designer := start(t)
	designer.importFile(filepath.Join(harness.Root(), "e2e", "browser", "testdata", "wiki.yaml"))
	designer.Click("button", "Publish")
	designer.Fill("dialog [name=name]", "Team wiki")
	designer.Click("dialog button.primary", "Publish")
	designer.Find("dialog [role=status]", "Version 1 of Team wiki")
	designer.Click("dialog button", "Close")

	user := studio{designer.server.AddUser("customer", "user", "Main").Open("#/catalog"), t, designer.server}
	user.chooseTheWiki()
	user.fillInTheWiki()
	user.Click("button.primary", "Set up")
	user.Find("[data-status=ready]", "")
	user.Find("[data-output=address] a", "https://wiki.example.org/")
	user.Find("[data-setting=readers]", "1500")
	user.changeTheWiki()

	designer.typeAfter("inputs:", kb.Enter+"language: { type: string }")
	designer.Find("[data-save=saved]", "")
	designer.publish("Pages now have a language.", "Version 2")
	user.upgradeTheWiki()

	user.Click(labelled("Run Rebuild the search"), "")
	user.Fill("dialog "+formRow("depth")+"input", "12")
	user.Find("dialog .field-error", "at most 9")
	user.Fill("dialog "+formRow("depth")+"input", "2")
	user.Click("dialog button.primary", "Start")
	user.Find(".history li", "customer ran “Rebuild the search”")
	user.Find("[data-run=succeeded]", "Rebuild the search")
	if actions := user.Texts(labelled("Actions") + " li"); len(actions) != 1 {
		t.Errorf("the actions are %q", actions)
	}

	archive := user.Download("[data-option='Take it with you'] a", "")
	inputs, err := exec.Command(harness.Binary(t), "csar", "cat", archive, "inputs.yaml").Output()
	if text := string(inputs); err != nil || !strings.Contains(text, "title: Handbook\n") || strings.Contains(text, wikiPassword) {
		t.Errorf("the archive has the inputs %s (%v)", inputs, err)
	}

	user.Find("[data-option=Cancel]", "Nothing is in progress")
	user.Click("[data-option=Delete] button", "")
	user.Click("dialog .check", "Storage")
	user.look("delete")
	user.Click("dialog button.danger", "Delete team-wiki")
	user.Find("[data-status=deleted]", "")
	user.Find("[data-option=Delete]", "It has been deleted")
	user.Click("a.back", "My services")
	user.Find(".empty", "Nothing is set up yet")

	designersCode := regexp.MustCompile(`StudioPage|StatusGraph|Diagram|/projects`)
	if asked := slices.DeleteFunc(user.TakeRequests(), func(request string) bool { return !designersCode.MatchString(request) }); len(asked) > 0 {
		t.Errorf("the user's pages asked for %q", asked)
	}
}

func (s studio) chooseTheWiki() {
	s.Find(".tile", "Team wiki")
	s.look("catalog")
	s.Fill("[type=search]", "shop")
	s.Find(".empty", "Nothing matches")
	s.Fill("[type=search]", "BACKUPS wiki")
	s.Click(".tile a", "Team wiki")
	s.Find(".outline text", "Search index")
	s.look("service")
	s.Click("a.button", "Set up")
}

func (s studio) fillInTheWiki() {
	s.Click("button", "Review")
	s.Find(formRow("title")+".field-error", "Needs a value")
	s.Pick(".values-menu input", write(s.t, "values.json", "\ufeff"+`{"title": "Our wiki", "titel": 1, "contacts": [{"name": "Support", "email": "support"}]}`))
	s.Find(".toast", "did you mean “title”")
	s.Click(labelled("Dismiss"), "")
	s.Find(formRow("contacts")+".field:last-child .field-error", "Must be an email address")
	s.Fill(formRow("storage")+"input", "1")
	s.Find(formRow("storage")+".field-error", "at least 2 GB")
	s.Fill(formRow("readers")+"input", "3")
	s.Find(formRow("editors")+".field-error", "at most “Readers” (3)")
	s.Fill(formRow("readers")+"input", "1,500")
	s.Find(formRow("readers")+".field-error", "Do you mean 1500?")
	s.look("form")

	s.Click(formRow("readers")+"button", "1500")
	s.Fill(formRow("storage")+"input", " 2tb")
	s.Fill(formRow("contacts")+".field:last-child input", "support@example.org")
	s.holds(formRow("storage")+"select", "TB")
	s.Fill(formRow("password")+"input", wikiPassword)
	s.Gone(".field-error")
	s.Click("button", "Save values")
	saved, err := os.ReadFile(s.Download("[role=menuitem]", "YAML"))
	if text := string(saved); err != nil || !strings.Contains(text, "storage: 2 TB\n") || strings.Contains(text, wikiPassword) {
		s.t.Errorf("the saved values are %s (%v)", saved, err)
	}
	s.Click("button", "Review")
	s.Find("[data-line=storage]", "2 TB")
	s.look("review")
}

func (s studio) changeTheWiki() {
	s.Click("a.button", "Change")
	s.holds(formRow("title")+"input", "Our wiki")
	s.Find(formRow("region")+".tag", "Locked")
	s.Find(formRow("password")+".kept", "kept secret")
	s.Fill(formRow("title")+"input", "Handbook")
	s.Fill(formRow("storage")+"input", "3")
	s.look("change")
	s.Click("button", "Review")
	s.Find(".summary .notice", "Replaced: Storage")
	s.look("losses")
	s.Click("button", "Back")
	s.Fill(formRow("storage")+"input", "2")
	s.Click("button", "Review")
	s.Find(".harmless", "Nothing is replaced or deleted")
	s.Click("button.primary", "Apply")
	s.Find("[data-output=title]", "Handbook")
	s.Find(".history li:first-child", "customer changed its settings")
	if changes := s.Texts(".history .shift"); len(changes) != 1 || !strings.Contains(changes[0], "Wiki title: Our wiki") {
		s.t.Errorf("the history says %q", changes)
	}
}

func (s studio) upgradeTheWiki() {
	s.Click("a.back", "My services")
	s.Find(".rows li", "version 2 is available")
	s.look("services")
	s.Click(".row-link", "team-wiki")
	s.Find(".masthead", "version 1")
	s.Find(".offer", "Version 2")
	s.look("running")
	s.Click(".offer a", "")
	s.Find(".order-form", "Pages now have a language.")
	s.Find(formRow("language")+".pill", "New")
	if asked := s.Texts(".order-form > .inputs [data-input]"); len(asked) != 1 {
		s.t.Errorf("the upgrade asks for %q", asked)
	}
	s.Fill(formRow("language")+"input", "Dutch")
	s.look("upgrade")
	s.Click("button", "Review")
	s.Click("button.primary", "Upgrade")
	s.Find(".history li:first-child", "moved it from version 1 to 2")
	s.Find("[data-status=ready]", "")
	s.Find("[data-setting=title]", "Handbook")
	s.Find("[data-setting=language]", "Dutch")
	s.Gone(".offer")
}

func TestTheStudioUsesWhatIsPublished(t *testing.T) {
	const preamble = "tosca_definitions_version: tosca_2_0\n"
	s := start(t)
	s.Find("button", "New project")
	s.Pick("input[type=file]", write(t, "types.yaml", preamble+"profile: acme:1\nnode_types: { Board: {}, Sheet: {} }\n"))
	s.publish("Types", "Version 1")
	s.Click("a", "Projects")
	s.importFile(write(t, "boards.yaml", preamble+`imports: [ profile: "acme:1" ]
service_template:
  substitution_mappings: { node_type: Board }
  node_templates: { sheet: { type: Sheet } }
`))
	s.Click("button", "Publish")
	s.Click("dialog button.primary", "Publish")
	s.Click("dialog a", "See it in the catalog")
	s.Find("[data-option=Substitution]", "Board")
	s.look("library")
	s.Do(chromedp.EmulateViewport(1440, 900))
	s.Click("a", "Projects")
	s.importFile(write(t, "shop.yaml", preamble+`imports: [ profile: "acme:1" ]
service_template:
  node_templates: { board: { type: Board, directives: [ substitute ] } }
`))
	s.Click(".stage .tabs button", "Preview")
	s.Find(".canvas", "sheet")
	s.Gone(".problem")
}

func TestAUserCancelsTriesAgainAndIsToldWhyNot(t *testing.T) {
	gate := filepath.Join(t.TempDir(), "gate")
	exitWith := func(status string) {
		if err := os.WriteFile(gate, []byte(status), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	server := harness.Serve(t, "--allow", "exec")
	admin := server.Administrator()
	project := "projects/" + harness.Ask[struct{ ID string }](admin, "POST", "projects", map[string]string{"name": "Worker"}).ID
	harness.Ask[any](admin, "POST", project+"/revisions", map[string]any{"base": 1, "changes": []map[string]string{
		{"path": entry, "text": waitingDesign}, {"path": "create.sh", "text": waitingScript},
	}})
	service := harness.Ask[struct{ Service struct{ ID string } }](admin, "POST", project+"/publication", struct{}{}).Service.ID

	s := studio{server.AddUser("customer", "user", "Main").Open("#/catalog/" + service + "/order"), t, server}
	s.Fill(formRow("gate")+"input", gate)
	s.Click("button", "Review")
	s.Click("button.primary", "Set up")
	s.Find("[data-run=running]", "Setting up is in progress")
	s.Find("[data-option=Delete]", "Wait for its end, or cancel it")
	s.look("progress")
	s.Click(".progress button", "Cancel")
	s.Find("[data-run=cancelled]", "was cancelled")

	tryAgain := func(status string) {
		s.Click(".progress button", "Try again")
		s.Click("dialog .summary .actions button:last-child", "Try again")
		s.Find("[data-run=running]", "")
		exitWith(status)
	}
	tryAgain("3")
	s.Find("[data-run=failed]", "did not finish")
	if page := harness.Call[string](s.Tab, `() => document.body.innerText`); strings.Contains(page, "waiting") || strings.Contains(page, "create") {
		t.Errorf("the page shows the log unasked:\n%s", page)
	}
	s.Click(".progress summary", "Details")
	s.Find("[data-step=failed] .log", "<b>waiting</b>")
	s.look("failed")
	tryAgain("0")
	s.Find(".history li:first-child", "customer tried again")
	s.Find("[data-status=ready]", "")
}
