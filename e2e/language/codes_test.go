package language

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"libretto/core/diag"
	"libretto/core/explore"
	"libretto/core/graph"
	"libretto/core/load"
	"libretto/core/upgrade"
)

// examples gives for each code the shortest message that the cases bring about.
func examples(t *testing.T) map[*diag.Code]string {
	all, found := projects(t), map[*diag.Code]string{}
	for _, project := range slices.Sorted(maps.Keys(all)) {
		for _, entry := range mainFiles(all[project]) {
			design := designOf(all[project], entry)
			_, diags := graph.Validate(design)
			for _, run := range runsOf(string(all[project][entry])) {
				_, refused := graph.Resolve(design, graph.Options{Inputs: inputsOf(t, design, run["run"])})
				diags = slices.Concat(diags, refused)
			}
			if found[diag.BrokenVariant] == "" {
				_, broken := explore.Explore(design, graph.Options{})
				diags = slices.Concat(diags, broken)
			}
			if design.Program.Normative != nil && !diags.HasErrors() {
				diags = append(diags, upgrade.Upgrade(all[project], load.Options{Entry: entry}).Diagnostics...)
			}
			for _, d := range diags {
				if found[d.Code] == "" || len(d.Message) < len(found[d.Code]) {
					found[d.Code] = d.Message
				}
			}
		}
	}
	return found
}

// The tables of docs/diagnostics.md are made from diag.Codes.
func TestEveryCodeIsDocumented(t *testing.T) {
	const name, start = "../../docs/diagnostics.md", "\n## Errors\n"
	old, _ := os.ReadFile(name)
	text, _, _ := strings.Cut(string(old), start)
	found := examples(t)
	for level, heading := range []string{start, "\n## Tolerated deviations\n", "\n## Warnings\n"} {
		text += heading + "\n| Code | Meaning | Example |\n|---|---|---|\n"
		for _, code := range diag.Codes {
			if code.Level != diag.Level(level) {
				continue
			}
			example := "`" + found[code] + "`"
			if slices.Contains([]*diag.Code{diag.CannotExport, diag.ExportNeeds, diag.CommandFailed, diag.Encoding, diag.LimitExceeded, diag.NotPublishable, diag.NotSelected, diag.SeveralRoots}, code) { // tested elsewhere
				example = ""
			} else if found[code] == "" {
				t.Errorf("no case brings about %s", code.Name)
			}
			text += fmt.Sprintf("| `%s` | %s | %s |\n", code.Name, code.Summary, example)
		}
	}
	golden(t, name, text)
}
