package browser

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestAccessibility(t *testing.T) {
	s := openStore(t)
	s.Click(head("balancer"), "")
	s.Find("[data-property=domain]", "")
	s.Audit("the design")
	s.Type("/")
	s.Find("[role=option]", "")
	s.Audit("the search")
	s.Type(kb.Escape)
	s.Click(labelled("Export the picture"), "")
	s.Find("[role=menuitem]", "")
	s.Audit("a menu")
	s.Type(kb.Escape)
	s.Click(labelled("Use the dark theme"), "")
	s.typeAfter("type: LoadBalancer", "s")
	s.Find(".problem", "")
	s.Audit("the dark design with a mistake")
	s.Screenshot("dark")
	s.Type(kb.Backspace)

	s.Click(".stage .tabs button", "Preview")
	s.Click("button", "Explore")
	s.Click(".variant", "")
	s.Find(card("web_server[4]"), "")
	s.Click(head("reports"), "")
	s.Find(".reason", "")
	s.Audit("the dark preview")
	s.Click(labelled("Use the light theme"), "")
	s.Audit("the preview")

	s.Click("button", "Deploy")
	s.Find("button", "Review the plan")
	s.Audit("the order form")
	s.Click("a", "Projects")
	s.Find(".row-link", "")
	s.Audit("the projects")
	s.Click("button", "New project")
	s.Audit("a dialog")
	s.Type("Empty" + kb.Enter)
	s.ready()
	s.Audit("a new project")
}
