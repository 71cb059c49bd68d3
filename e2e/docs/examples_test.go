package docs

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/format"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestExamples(t *testing.T) {
	eachPage(t, func(t *testing.T, p *page) {
		if err := follow(t, p); err != nil {
			t.Error(err)
		}
	})
}

// A reader does what a page says.
type reader struct {
	*shell
	isTutorial bool
	context    string // for the next fragment
}

// follow takes a page's blocks in order, up to the first that is wrong.
func follow(t *testing.T, p *page) error {
	if len(p.blocks) == 0 {
		return nil
	}
	ports := freePorts(t, p.blocks)
	r := reader{shell: startShell(t), isTutorial: p.name == "README.md" || strings.HasPrefix(p.name, "docs/tutorial-")}
	for _, b := range p.blocks {
		b.text = ports(b.text)
		if err := r.take(b); err != nil {
			return fmt.Errorf("%s:%d: %w", p.name, b.line, err)
		}
	}
	return nil
}

var knownMarks = []string{"file", "in", "context", "data", "run", "fails", "background", "skip"}

func (r *reader) take(b block) error {
	for mark := range maps.Keys(b.marks) {
		if !slices.Contains(knownMarks, mark) {
			return fmt.Errorf("there is no mark %q: see e2e/docs/doc.go", mark)
		}
	}
	switch {
	case b.marks["skip"] != "":
		return nil
	case b.language == "yaml":
		return r.takeYAML(b)
	case b.has("file"):
		return errors.Join(checkSyntax(b), r.write(b.marks["file"], b.text))
	case b.language == "console", b.language == "sh" && (r.isTutorial || b.has("run")):
		return r.runBlock(b)
	case b.language == "sh", b.language == "json", b.language == "go":
		return checkSyntax(b)
	}
	return fmt.Errorf(`a block of language %q cannot be checked, so it needs skip="REASON": see e2e/docs/doc.go`, b.language)
}

func checkSyntax(b block) error {
	switch b.language {
	case "go":
		_, err := format.Source([]byte(b.text))
		return err
	case "json":
		for decoder := json.NewDecoder(strings.NewReader(b.text)); ; {
			if err := decoder.Decode(new(any)); errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
		}
	}
	return nil // TestCommandsAreReal parses the shell
}

func TestWrongExamplesAreCaught(t *testing.T) {
	for want, markdown := range map[string]string{
		"it printed":           "```console\n$ echo one\ntwo\n```",
		"status is 1":          "```sh run\nfalse\ntrue\n```",
		"status is 0":          "```console fails\n$ true\n```",
		"unknown-type":         "<!--\n```yaml in=service_template.node_templates\nweb: { type: Nothing }\n```\n-->",
		"invalid character":    "```json\n{ a }\n```",
		"needs skip":           "```text skip\nanything\n```",
		`there is no mark "x"`: "```yaml x\n{}\n```",
	} {
		var p page
		p.read([]byte(markdown), 0)
		if err := follow(t, &p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngave %v, not %q", markdown, err, want)
		}
	}
	for _, script := range []string{"libretto deploy x", "true | libretto csar zip x", "libretto validate x --strictly"} {
		if checkScript(t, script) == nil {
			t.Errorf("%q passed", script)
		}
	}
}
