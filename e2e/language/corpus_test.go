//go:build corpus

package language

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/graph"
	"libretto/core/load"
	"libretto/core/types"
)

// These tests read a copy of github.com/oasis-open/tosca-community-contributions under LIBRETTO_CORPUS.
func community(t *testing.T) load.Memory {
	t.Helper()
	tree := os.DirFS(filepath.Join(os.Getenv("LIBRETTO_CORPUS"), "real/oasis-open+tosca-community-contributions"))
	files := load.Memory{}
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(tree, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// structure lists the facts about the types that the files under a prefix define, with what they inherit.
func structure(design *check.Design, prefix string) map[string]bool {
	facts := map[string]bool{}
	for _, t := range design.Types.All {
		if !strings.HasPrefix(t.Span().File.Name, prefix) {
			continue
		}
		add := func(fact ...any) { facts[t.Name+" "+strings.TrimSpace(fmt.Sprintln(fact...))] = true }
		add("from", nameOf(t.Parent), t.FileExt, t.Sources.Names(), t.Targets.Names(), t.ValidCapabilities.Names())
		for _, p := range t.Decl.Properties {
			own := t.Properties.Get(p.Name.Text)
			add("property", own.Name, own.Schema, own.Required, own.Default != nil, len(own.Schema.Rules()) > 0)
		}
		for _, a := range t.Decl.Attributes {
			add("attribute", a.Name.Text, t.Attributes.Get(a.Name.Text).Schema)
		}
		for _, c := range t.Decl.Capabilities {
			add("capability", c.Name.Text, nameOf(t.Capabilities.Get(c.Name.Text).Type))
		}
		for _, r := range t.Decl.Requirements {
			own := t.Requirements.Get(r.Name.Text)
			add("requirement", own.Name, nameOf(own.Capability), nameOf(own.Node), nameOf(own.Relationship), own.Count.Min, own.Count.Max)
		}
		for _, i := range t.Decl.Interfaces {
			add("interface", i.Name.Text, nameOf(t.Interfaces.Get(i.Name.Text).Type))
		}
		for name := range t.Operations.Names() {
			add("operation", name)
		}
	}
	return facts
}

func nameOf(t *types.Type) string {
	if t == nil {
		return "-"
	}
	return t.Name
}

// testdata/differences.txt holds each fact that only OASIS's files (-) or only the built-in ones (+) have.
// docs/conformance.md gives the reasons.
func TestBuiltInTypesAgreeWithOASIS(t *testing.T) {
	files := community(t)
	var differences strings.Builder
	for _, version := range []string{"1.0", "1.1", "1.2", "1.3", "2.0"} {
		folder, user := "profiles/org/oasis-open/simple/"+version+"/", "tosca_definitions_version: tosca_simple_yaml_"+strings.ReplaceAll(version, ".", "_")
		if version == "2.0" {
			user = header + "imports: [ profile: org.oasis-open.simple:2.0 ]"
		}
		theirs, ours := structure(designOf(files, folder+"profile.yaml"), folder), structure(designOfText(user), "builtin:")
		fmt.Fprintf(&differences, "%s: %d facts\n", version, len(theirs))
		all := maps.Clone(theirs)
		maps.Copy(all, ours)
		for _, fact := range slices.Sorted(maps.Keys(all)) {
			if theirs[fact] != ours[fact] {
				fmt.Fprintln(&differences, map[bool]string{true: "-", false: "+"}[theirs[fact]], fact)
			}
		}
	}
	golden(t, "testdata/differences.txt", differences.String())
}

// testdata/profiles.txt holds the errors for which a community profile is refused.
func TestCommunityProfiles(t *testing.T) {
	files := community(t)
	var verdicts strings.Builder
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if load.ProfileName(files[name]) == "" || !strings.Contains(string(files[name]), strings.TrimSpace(header)) {
			continue
		}
		_, diags := graph.Validate(designOf(files, name))
		fmt.Fprintln(&verdicts, name)
		for _, r := range diags.Reports() {
			if r.Severity == diag.Error {
				fmt.Fprintf(&verdicts, "    %s:%d %s\n", filepath.Base(r.File), r.Line, r.Message)
			}
		}
	}
	golden(t, "testdata/profiles.txt", verdicts.String())
}
