package accounts_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"libretto/e2e/harness"
)

// look checks a page for accessibility, and that it fits a phone.
func look(tab *harness.Tab, t *testing.T, name string) {
	t.Helper()
	tab.Audit(name)
	tab.Screenshot(name)
	tab.Do(chromedp.EmulateViewport(375, 720))
	if harness.Call[bool](tab, `() => document.documentElement.scrollWidth > innerWidth`) {
		t.Errorf("%s is wider than a phone", name)
	}
	tab.Screenshot(name + "-phone")
	tab.Do(chromedp.EmulateViewport(1280, 800))
}

// forgiveRefusals takes the console's notes on replies from 400 to 499, and fails on any other.
func forgiveRefusals(tab *harness.Tab, t *testing.T) {
	t.Cleanup(func() {
		for _, text := range tab.TakeErrors() {
			if !strings.Contains(text, "status of 4") {
				t.Error(text)
			}
		}
	})
}

func signIn(tab *harness.Tab, name, password string) {
	tab.Fill("[name=name]", name)
	tab.Fill("[name=password]", password+kb.Enter)
}

func choosePassword(tab *harness.Tab, within, chosen string) {
	tab.Find(within+" [name=again]", "")
	tab.Fill(within+" [name=password]", chosen)
	tab.Fill(within+" [name=again]", chosen+kb.Enter)
}

func signOut(tab *harness.Tab) {
	tab.Click(".account-button", "")
	tab.Click("[role=menuitem]", "Sign out")
	tab.Find("h1", "Sign in")
}

func TestAnAdministratorManagesUsers(t *testing.T) {
	server := harness.Serve(t)
	tab := harness.Open(t, server.SignIn)
	forgiveRefusals(tab, t)
	tab.Click("nav a", "Administration")
	tab.Click("nav a", "Teams")
	tab.Click("button", "New team")
	const team = "<b>Sales</b>"
	tab.Fill("dialog input", team+kb.Enter)
	tab.Find("li", team)
	look(tab, t, "teams")

	tab.Click("nav a", "Users")
	tab.Click("button", "New user")
	tab.Fill("dialog [name=name]", "newcomer")
	tab.Fill("dialog [name=email]", "newcomer@example.com")
	tab.Click("dialog label", team)
	tab.Fill("dialog [name=password]", "short"+kb.Enter)
	tab.Find("dialog [role=alert]", "at least 10")
	look(tab, t, "new-user")
	tab.Fill("dialog [name=password]", harness.Password+kb.Enter)
	tab.Find("li", "newcomer@example.com · "+team)

	tab.Click("[aria-label='Edit admin']", "")
	tab.Click("dialog label", "Disabled")
	tab.Click("dialog button", "Save")
	tab.Find("dialog [role=alert]", "no administrator")
	tab.Click("dialog button", "Cancel")
	look(tab, t, "users")

	tab.Click("nav a", "Audit log")
	tab.Find("li", "newcomer: email newcomer@example.com, role user, joined "+team)
	tab.Find("li", "Refused")
	look(tab, t, "audit")
	tab.Fill("[type=search]", "add a team")
	tab.Until("the search", func() bool { return len(tab.Texts(".rows li")) == 1 })

	signOut(tab)
	signIn(tab, "newcomer", "not the password")
	tab.Find("[role=alert]", "name or the password is wrong")
	look(tab, t, "sign-in")
	signIn(tab, "Newcomer", harness.Password)
	tab.Find("p", "Choose your own")
	look(tab, t, "choose-password")
	choosePassword(tab, "main", "a password of her own")
	tab.Find(".account-button", "newcomer")
}

func TestAUserKeepsTheirAccount(t *testing.T) {
	server := harness.Serve(t)
	newcomer := server.AddUser("newcomer", "user", "Sales")
	tab := newcomer.Open("")
	forgiveRefusals(tab, t)
	tab.Find("[aria-current=true]", "Catalog")
	if tabs := tab.Texts("nav[aria-label=Main] a"); !slices.Equal(tabs, []string{"Catalog", "My services"}) {
		t.Errorf("a user has the tabs %v", tabs)
	}
	for _, page := range []string{"#/projects/x", "#/admin/users", "#/deployments"} {
		harness.Call[string](tab, `page => location.hash = page`, page)
		tab.Until("the catalog", func() bool { return harness.Call[string](tab, `() => location.hash`) == "#/catalog" })
	}
	if designers := regexp.MustCompile(`(Studio|Projects|Deployments?|Admin)Page|Uploads|service-worker`); slices.ContainsFunc(tab.TakeRequests(), designers.MatchString) {
		t.Error("a user has loaded the designer's code")
	}

	tab.Click(".account-button", "")
	tab.Click("[role=menuitem]", "Your account")
	tab.Click("button", "New token")
	tab.Fill("dialog [name=name]", "nightly job"+kb.Enter)
	tab.Find("dialog .secret", "libretto_")
	script := *newcomer
	script.Token = tab.Texts("dialog .secret")[0]
	harness.Ask[any](&script, "GET", "session", nil)
	look(tab, t, "token")
	tab.Click("dialog button", "Done")
	tab.Find("li", "nightly job")
	look(tab, t, "account")
	tab.Click("button", "Revoke")
	tab.Click("dialog button", "Revoke token")
	tab.Find("h2", "No tokens")

	const changed = "another long password"
	tab.Fill("section [name=current]", harness.Password)
	choosePassword(tab, "section", changed)
	tab.Find(".toast", "password is set")
	for _, ended := range []*harness.User{newcomer, &script} {
		if status, _ := ended.Send("GET", "session", nil); status != 401 {
			t.Errorf("an ended session or token gives %d", status)
		}
	}

	// What was typed outlasts the session.
	harness.Ask[any](server.Administrator(), "PATCH", "users/"+newcomer.ID, map[string]string{"password": harness.Password})
	tab.Click("button", "New token")
	tab.Fill("dialog [name=name]", "typed before"+kb.Enter)
	tab.Find("dialog h2", "session has ended")
	look(tab, t, "ended")
	tab.Fill("dialog [name=password]", harness.Password+kb.Enter)
	choosePassword(tab, "dialog", changed)
	tab.Gone("dialog [name=password]")
	tab.Click("dialog button", "Create token")
	tab.Find("li", "typed before")
}

func TestADesignerChoosesATeamAndLeavesNothingBehind(t *testing.T) {
	server := harness.Serve(t)
	architect := server.AddUser("architect", "designer", "Web", "Data")
	tab := architect.Open("")
	forgiveRefusals(tab, t)
	tab.Find(".team-choice", "")
	tab.Do(chromedp.Focus(chromedp.CSS(".team-choice")))
	tab.Type(kb.ArrowDown)
	tab.Click("button", "New project")
	tab.Fill("dialog input", "private"+kb.Enter)
	copies := func() int {
		return harness.Call[int](tab, `async () => {
			if (!(await indexedDB.databases()).some(({ name }) => name === 'libretto-copies')) return 0
			const done = request => new Promise(resolve => request.onsuccess = () => resolve(request.result))
			return done((await done(indexedDB.open('libretto-copies'))).transaction('projects').objectStore('projects').count())
		}`)
	}
	tab.Until("the copy", func() bool { return copies() == 1 })
	harness.Call[string](tab, `() => location.hash = '#/'`)
	tab.Find("li .tag", "Data")
	look(tab, t, "projects")
	signOut(tab)
	if copies() != 0 {
		t.Error("the project is still in the browser")
	}
}
