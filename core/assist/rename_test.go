package assist_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"libretto/core/assist"
	"libretto/core/load"
)

var nothingDeployed = assist.Deployed(nil)

func TestRenameChangesEveryUse(t *testing.T) {
	// How often the new name then stands in service.yaml, types.yaml and other.yaml.
	for description, want := range map[string][3]int{
		"shop/service.yaml copy: ‸db":           {8, 0, 0},
		"shop/service.yaml t:‸Store":            {1, 3, 1},
		"shop/service.yaml \"t:‸FastStore":      {1, 1, 0},
		"shop/types.yaml ‸port: { default":      {1, 2, 1},
		"shop/service.yaml $get_input: ‸port }": {2, 0, 0},
		"shop/service.yaml ‸port }, 1":          {2, 0, 0},
		"shop/types.yaml ‸soft":                 {2, 1, 0},
		"shop/types.yaml ‸feed":                 {2, 1, 0},
		"shop/types.yaml - ‸orders":             {2, 1, 0},
		"shop/service.yaml [ ‸data":             {2, 0, 0},
		"shop/service.yaml [ ‸second":           {2, 0, 0},
		"legacy/service.yaml node: ‸server":     {4, 0, 0},
	} {
		w, files, file, offset := spot(t, description)
		symbol, _ := w.At(file, offset)
		edits, err := w.Rename(symbol, "Zebra", nothingDeployed)
		if err != nil {
			t.Errorf("%s: %v", description, err)
			continue
		}
		var got [3]int
		after := changed(files, edits)
		for i, path := range []string{entry, "types.yaml", "other.yaml"} {
			got[i] = strings.Count(string(after[path]), "Zebra")
			if strings.ReplaceAll(string(after[path]), "Zebra", symbol.Name) != string(files[path]) {
				t.Errorf("%s changed more than the name:\n%s", description, after[path])
			}
		}
		if got != want || len(w.References(symbol)) != len(edits) {
			t.Errorf("%s changed %v places, want %v", description, got, want)
		}
	}
}

func TestRenameRefuses(t *testing.T) {
	for _, c := range []struct{ spot, to, want string }{
		{"shop/service.yaml copy: ‸db", "app", "already a node template"},
		{"shop/service.yaml copy: ‸db", "SELF", "not renamed"},
		{"shop/service.yaml copy: ‸db", "a\nb", "one line"},
		{"shop/service.yaml [ ‸data", "cache", "not renamed"},
		{"shop/service.yaml ‸region: {", "zone", "the input in other.yaml"}, // other.yaml shares the type that reads it
		{"shop/service.yaml ‸inputs", "x", "word of TOSCA"},
		{"shop/service.yaml Standard.‸start", "x", "scripts"},
		{"shop/types.yaml derived_from: ‸Root", "x", "not a file of this project"},
		{"shop/service.yaml copy: db → copy: &name ‸db\n      description: *name", "x", "anchor"},
		{"shop/service.yaml copy: db → copy: ‸db\n      count: [", "x", "not valid YAML"},
		{"shop/service.yaml copy: db → copy: ‸db\n      metadata: { renamed_from: old }", "old", "take over"},
	} {
		w, _, file, offset := spot(t, c.spot)
		symbol, _ := w.At(file, offset)
		if edits, err := w.Rename(symbol, c.to, nothingDeployed); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s to %q gave %d edits and the error %v, want %q", c.spot, c.to, len(edits), err, c.want)
		}
	}
}

func renameNode(t failer, files load.Memory, from, to string, deployed ...string) load.Memory {
	t.Helper()
	w := workspace(files)
	edits, err := w.Rename(w.Declaration(assist.Node, from), to, assist.Deployed(deployed))
	if err != nil {
		t.Fatalf("%s to %s: %v", from, to, err)
	}
	return changed(files, edits)
}

func TestRenameKeepsDeployedNodes(t *testing.T) {
	original := project(t, "shop")
	files := original
	for _, step := range []struct{ from, to, deployed, want string }{
		{"db", "a", "db[0]", "      metadata:\n        renamed_from: db\n"},
		{"a", "b", "db", "renamed_from: db\n"},
		{"b", "c", "outer/b", "renamed_from: [ db, b ]\n"},
		{"c", "b", "", "renamed_from: db\n"},
		{"b", "db", "db", string(original[entry])},
		{"cache", "d", "cache", `d: { type: "t:FastStore", metadata: { renamed_from: cache } }`},
	} {
		if files = renameNode(t, files, step.from, step.to, step.deployed); !strings.Contains(string(files[entry]), step.want) {
			t.Fatalf("after %v:\n%s", step, files[entry])
		}
	}
}

func TestRenamingBackRestoresTheMeaning(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		files := project(t, rapid.SampledFrom([]string{"shop", "legacy"}).Draw(t, "project"))
		file := rapid.SampledFrom(slices.Sorted(maps.Keys(files))).Draw(t, "file")
		w := workspace(files)
		symbol := rapid.SampledFrom(w.Outline(file)).Draw(t, "symbol")
		to := rapid.OneOf(rapid.StringMatching(`[a-zé:#,'"\]{ -]{1,5}`), rapid.SampledFrom([]string{"no", "12", "null", "db", "Compute"})).Draw(t, "to")
		edits, err := w.Rename(symbol, to, nothingDeployed)
		if err != nil || len(edits) == 0 {
			return
		}
		renamed := changed(files, edits)
		w = workspace(renamed)
		if problems := w.Diagnostics(file); len(problems) > 0 {
			t.Fatalf("%s\n%s", problems[0].Message, renamed[file])
		}
		all := w.Outline(file)
		i := slices.IndexFunc(all, func(s *assist.Symbol) bool { return s.Name == to && s.Kind == symbol.Kind })
		if edits, err = w.Rename(all[i], symbol.Name, nothingDeployed); err != nil {
			t.Fatalf("%v", err)
		}
		for path, data := range changed(renamed, edits) { // quotes that became necessary stay
			if strings.ReplaceAll(string(data), `"`, "") != strings.ReplaceAll(string(files[path]), `"`, "") {
				t.Fatalf("%s is now\n%s", path, data)
			}
		}
	})
}
