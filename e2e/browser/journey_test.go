package browser

import (
	"io/fs"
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

// A journey is what one designer and one user do with a design.
type journey struct {
	example string // the folder under examples/ that holds it
	open    func(s studio, path string)

	nodeType, node, requirement, target, property string
	added                                         string // the text that those gestures should give

	input, refused, objection string
	output                    string
	drawnFile, orderedFile    string // what the new node makes, and what holds the input
}

const (
	entry   = "service.yaml"
	drawn   = "About us"
	ordered = "Corner shop"
)

// TestMainJob draws a service, finds it again after a restart, orders it, and downloads its CSAR.
// saving matches the requests of the autosave: it looks for newer revisions, and then sends its own.
var saving = regexp.MustCompile(`/projects/\w+(/revisions)?\?`)

func TestMainJob(t *testing.T) {
	for name, j := range map[string]journey{
		"example": {
			example:  "static-site",
			open:     func(s studio, _ string) { s.Click("[data-example=static-site]", ""); s.ready() },
			nodeType: "Page", node: "page", requirement: "site", target: "site", property: "title",
			added: "\n    page:\n      type: Page\n      properties:\n        title: " + drawn + "\n      requirements:\n      - site: site\n",
			input: "title", output: "address", drawnFile: "www/page.html", orderedFile: "www/index.html",
		},
		"imported": {
			example:  "greeting-1.3",
			open:     studio.importFile,
			nodeType: "TextFile", node: "text_file", requirement: "dependency", target: "greeting", property: "content",
			added: "\n    text_file:\n      type: TextFile\n      properties:\n        content: " + drawn + "\n      requirements:\n      - dependency: greeting\n",
			input: "name", refused: strings.Repeat("x", 41), objection: "at most 40 characters",
			output: "file", drawnFile: "text_file.txt", orderedFile: "greeting.txt",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			text := j.draw(s)
			j.makeAMistake(s, text)

			s.server.Stop()
			s.server.Start()
			s.reload()
			s.Find(link(j.node, j.requirement, j.target)+", "+hosted(j.node, j.target), "")
			if got := s.saved(entry); got != text {
				t.Fatalf("after a restart the file is:\n%s", got)
			}

			archive := s.Download("button", "Download CSAR")
			j.order(s)
			importAgain(s, archive, text)
		})
	}
}

func (j journey) draw(s studio) string {
	path := filepath.Join(harness.Root(), "examples", j.example, entry)
	original := read(s.t, path)
	j.open(s, path)
	s.Find(".problems", "No problems")
	s.Screenshot("opened")
	if s.saved(entry) != original {
		s.t.Fatal("opening changed the file")
	}

	below := s.Find(".canvas", "")
	below.X, below.Y = below.X-145, below.Y+230
	s.Drag(s.Find("[data-type="+j.nodeType+"]", ""), below)
	s.Find(card(j.node), "")
	s.Find(editor+".cm-selectedNode", "type: "+j.nodeType)
	s.Drag(s.Find(card(j.node)+" [data-handleid="+j.requirement+"]", ""), s.Find(card(j.target)+" .card-head", ""))
	s.Find(link(j.node, j.requirement, j.target)+", "+hosted(j.node, j.target), "")
	s.Click(card(j.node)+" .card-head", "")
	s.Fill("[data-property="+j.property+"] input", drawn+kb.Enter)
	s.Find(editor+".cm-line", drawn)
	s.Find(".problems", "No problems")

	// All that was there, comments included, is still there byte for byte.
	text := s.awaitSaved(entry, drawn)
	if !strings.Contains(original, "# ") || strings.Replace(text, j.added, "", 1) != original {
		s.t.Fatalf("the gestures gave:\n%s", text)
	}
	s.Screenshot("drawn")
	return text
}

// makeAMistake stops the server first, so that only the browser can have found the mistake.
func (j journey) makeAMistake(s studio, text string) {
	s.server.Stop()
	s.TakeRequests()
	s.Click(editor+".cm-selectedNode", "- "+j.requirement+": "+j.target)
	s.Type(kb.End + "x")
	s.Find(editor+".cm-lintRange-error", j.target+"x")
	s.Find(card(j.node)+"[data-severity=error]", "")
	s.Find("[data-save=failed]", "")
	s.Screenshot("mistake")
	for _, request := range s.TakeRequests() {
		if strings.Contains(request, "/api/") && !saving.MatchString(request) {
			s.t.Errorf("besides saving, the page asked for %s", request)
		}
	}
	s.Click(".problems .button", "Change to "+j.target)
	s.Gone("[data-severity=error]")
	s.undo()
	s.Find(editor+".cm-lintRange-error", j.target+"x")
	s.undo()
	s.Find(".problems", "No problems")

	s.server.Start()
	if got := s.saved(entry); got != text {
		s.t.Fatalf("undoing the mistake gave:\n%s", got)
	}
	s.forgive("ERR_CONNECTION_REFUSED")
}

func (j journey) order(s studio) {
	s.Click("button", "Deploy")
	s.Find("button", "Review the plan")
	s.TakeRequests()
	s.Do(chromedp.Reload())
	field := "[data-input=" + j.input + "] "
	if j.refused != "" {
		s.Fill(field+"input", j.refused)
		s.Find(field+".field-error", j.objection)
		s.Screenshot("refused")
	}
	s.Fill(field+"input", ordered)
	s.Gone(".field-error")
	s.Screenshot("form")
	if requests := s.TakeRequests(); !slices.ContainsFunc(requests, regexp.MustCompile("DeployPage").MatchString) ||
		slices.ContainsFunc(requests, regexp.MustCompile("StudioPage").MatchString) {
		s.t.Errorf("the form should load its own code and not the designer's: %v", requests)
	}

	s.Click("button", "Review the plan")
	s.Find(".changes li", "Create "+strings.ReplaceAll(j.node, "_", " "))
	s.Screenshot("plan")
	s.Click("button.primary", "Deploy")
	s.Find("[data-status=ready]", "")
	s.Find("[data-output="+j.output+"]", "")
	s.Find("[data-step=done] .log", j.drawnFile)
	s.Screenshot("deployed")
	for file, want := range map[string]string{j.drawnFile: drawn, j.orderedFile: ordered} {
		if got := read(s.t, s.Download(".row-link", file)); !strings.Contains(got, want) {
			s.t.Errorf("%s lacks %q:\n%s", file, want, got)
		}
	}

	s.Click("a", "Deployments")
	s.Find(labelled("Deployments"), "Ready")
	s.Screenshot("list")
	s.Click(".row-link", "")
	if !holds(s, j.drawnFile) {
		s.t.Fatalf("%s is not in the data directory", j.drawnFile)
	}
	s.Click("button", "Delete")
	s.Find("dialog", "cannot be undone")
	s.Screenshot("deleting")
	s.Click("dialog button.danger", "")
	s.Find("[data-status=deleted]", "")
	if holds(s, j.drawnFile) || holds(s, j.orderedFile) {
		s.t.Error("deleting the deployment left its files")
	}
}

// holds reports whether a file lies anywhere in the server's data directory.
func holds(s studio, file string) (found bool) {
	err := filepath.WalkDir(s.server.Data, func(path string, _ fs.DirEntry, err error) error {
		found = found || strings.HasSuffix(filepath.ToSlash(path), "/"+file)
		return err
	})
	if err != nil {
		s.t.Fatal(err)
	}
	return found
}

func importAgain(s studio, archive, text string) {
	dir := s.t.TempDir()
	if out, err := exec.Command("tar", "-xzf", archive, "-C", dir).CombinedOutput(); err != nil || len(out) > 0 {
		s.t.Fatalf("tar: %v: %s", err, out)
	}
	if read(s.t, dir, entry) != text || !strings.Contains(read(s.t, dir, "TOSCA.meta"), "CSAR-Version: 2.0") {
		s.t.Error("the archive does not hold the design as a CSAR 2.0")
	}
	s.Click("a", "Projects")
	s.importFile(archive)
	if again := s.Download("button", "Download CSAR"); read(s.t, again) != read(s.t, archive) {
		s.t.Error("importing the CSAR and downloading it again changed it")
	}
}
