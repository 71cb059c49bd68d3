package assist_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"libretto/core/assist"
	"libretto/core/load"
	"libretto/core/source"
)

const entry = "service.yaml"

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func project(t failer, name string) load.Memory {
	t.Helper()
	files, dir := load.Memory{}, os.DirFS("testdata/"+name)
	paths, err := fs.Glob(dir, "*")
	for _, path := range paths {
		if err == nil {
			files[path], err = fs.ReadFile(dir, path)
		}
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
	return files
}

func workspace(files load.Memory) *assist.Workspace {
	return &assist.Workspace{Source: files, Main: load.Options{Entry: entry}, Files: func() []string { return slices.Sorted(maps.Keys(files)) }}
}

// A spot is a place in a test project, at which a ‸ stands in the text that follows "PROJECT/FILE ".
// With " → ", the text after the arrow first replaces that before it.
func spot(t failer, description string) (w *assist.Workspace, files load.Memory, file string, offset int) {
	t.Helper()
	path, text, _ := strings.Cut(description, " ")
	name, file, _ := strings.Cut(path, "/")
	files = project(t, name)
	old, marked, replaces := strings.Cut(text, " → ")
	if !replaces {
		old, marked = strings.Replace(text, "‸", "", 1), text
	}
	start := strings.Index(string(files[file]), old)
	if start < 0 {
		t.Fatalf("%s has no %q", path, old)
	}
	files[file] = []byte(strings.Replace(string(files[file]), old, strings.Replace(marked, "‸", "", 1), 1))
	return workspace(files), files, file, start + strings.Index(marked, "‸")
}

func changed(files load.Memory, edits []source.Edit) load.Memory {
	files = maps.Clone(files)
	for path, data := range files {
		own := slices.DeleteFunc(slices.Clone(edits), func(e source.Edit) bool { return e.Span.File.Name != path })
		files[path] = []byte(source.Apply(string(data), own))
	}
	return files
}

func line(span source.Span) string {
	if span.File == nil {
		return "nowhere"
	}
	return fmt.Sprintf("%s %s", span.File.Name, strings.TrimSpace(span.File.Line(span.Start).Text()))
}

func TestTheProjectsAreValid(t *testing.T) {
	for _, name := range []string{"shop", "legacy"} {
		files := project(t, name)
		for file := range files {
			for _, d := range workspace(files).Diagnostics(file) {
				t.Errorf("%s: %s", line(d.Span), d.Message)
			}
		}
	}
}

func TestComplete(t *testing.T) {
	// The first word is the first suggestion, and a word after ! must not be suggested.
	for description, want := range map[string]string{
		"shop/service.yaml copy: db → ‸":                                           "type:_ copy:_ count:_ !instance_count:_",
		"shop/service.yaml copy: db → copy: db\n      pro‸":                        "type:_ properties:_ !copy:_",
		"shop/service.yaml cop‸y: db":                                              "type copy",
		"shop/service.yaml type: t:App → type: ‸":                                  "t:Store t:App t:Compute !t:Feed",
		"shop/service.yaml \"t:Fast‸Store\"":                                       "t:Store t:FastStore",
		"shop/service.yaml port: { $get_input: port } → ‸":                         "port:_ tier:_ !limits:_",
		"shop/service.yaml limits: { soft: 1 } → tier: ‸":                          "small large {_$get_input:_region_} !{_$get_input:_port_}",
		"shop/service.yaml limits: { soft: 1 } → secure: ‸":                        "true false",
		"shop/service.yaml { soft: 1 } → { soft: 1, ‸ }":                           "hard:_ !soft:_",
		"shop/service.yaml { $get_input: port } → { $get_‸":                        "$and:_ $get_input:_ !$get_nodes_of_type:_",
		"shop/service.yaml { $get_input: port } → { $get_input: ‸ }":               "region port",
		"shop/service.yaml [ db, limits, soft ] → [ ‸":                             "SELF db app",
		"shop/service.yaml [ db, limits, soft ] → [ db, ‸ ]":                       "port limits CAPABILITY !address",
		"shop/service.yaml [ db, limits, soft ] → [ db, CAPABILITY, ‸ ]":           "feature feed",
		"shop/service.yaml [ db, limits, ‸soft ]":                                  "soft hard",
		"shop/service.yaml - orders: db → - ‸":                                     "dependency:_ orders:_",
		"shop/service.yaml - orders: ‸db":                                          "db cache !app",
		"shop/service.yaml members: [ db, ‸cache ]":                                "db app",
		"shop/service.yaml call_operation: ‸Standard.start":                        "Standard.create Standard.start",
		"shop/service.yaml - set_state: started → - ‸":                             "delegate:_ call_operation:_",
		"shop/service.yaml [ ‸second ]":                                            "second !first",
		"shop/service.yaml copy: db → copy: db\n      directives: [ ‸ ]":           "create select",
		"shop/service.yaml url: ‸types.yaml":                                       "other.yaml types.yaml !service.yaml",
		"shop/service.yaml : ‸tosca_2_0":                                           "tosca_2_0 tosca_simple_yaml_1_3",
		"shop/service.yaml   outputs: → \n  ‸\n  outputs:":                         "relationship_templates:_ !outputs:_",
		"shop/types.yaml hard: { type: integer, required: false } → x:\n        ‸": "type:_ validation:_ !constraints:_ !$and:_",
		"shop/types.yaml required: ‸false":                                         "true false",
		"shop/types.yaml type: ‸Limits":                                            "string Limits",
		"legacy/service.yaml type: ‸Site":                                          "Site Compute tosca.nodes.Compute",
		"legacy/service.yaml type: Site → type: Site\n      ‸":                     "properties:_ instance_count:_ !count:_",
		"legacy/service.yaml [ ‸greater_than: 0 ]":                                 "equal in_range",
		"legacy/service.yaml { ‸get_input: cpus }":                                 "get_input concat !$get_input",
		"legacy/service.yaml num_cpus: { get_input: cpus } → mem_size: 4 ‸":        "B GB !{_get_input:_cpus_}",
		"shop/service.yaml # the ‸db":                                              "",
		"shop/service.yaml     ‸spare:":                                            "",
	} {
		w, _, file, offset := spot(t, description)
		suggestions, _ := w.Complete(file, offset)
		var got []string
		for _, s := range suggestions {
			got = append(got, strings.ReplaceAll(s.Text, " ", "_"))
		}
		words := strings.Fields(want)
		ok := (len(got) == 0) == (len(words) == 0)
		for i, word := range words {
			word, banned := strings.CutPrefix(word, "!")
			ok = ok && slices.Contains(got, word) != banned && (i > 0 || got[0] == word)
		}
		if !ok {
			t.Errorf("%s\n got %v\nwant %s", description, got, want)
		}
	}
}

func TestHoverAndDefinition(t *testing.T) {
	for description, want := range map[string][2]string{
		"shop/service.yaml type: t:St‸ore":      {"Keeps the orders.", "types.yaml Store:"},
		"shop/service.yaml ‸port: { $get_input": {"Where it listens.", "types.yaml port: { type: integer"},
		"shop/service.yaml $get_input: po‸rt }": {"Default: 80", "service.yaml port: { type: integer, default: 80 }"},
		"shop/service.yaml ‸port }, 1":          {"input", "service.yaml port: { type: integer }"},
		"shop/service.yaml feed, ra‸te":         {"Default: 1", "types.yaml rate:"},
		"shop/service.yaml Standard.st‸art":     {"operation", "builtin:simple/profile.yaml start:"},
		"shop/service.yaml $con‸cat":            {"one after another", "nowhere"},
		"shop/service.yaml req‸uirements":       {"needs from others", "nowhere"},
		"shop/service.yaml url: ty‸pes.yaml":    {"tosca_2_0", "types.yaml tosca_definitions_version"},
		"shop/types.yaml ‸port: { default":      {"Default: 6379", "types.yaml port: { type: integer"},
		"shop/types.yaml $get_input: re‸gion":   {"Default: north", "service.yaml region:"},
		"shop/types.yaml derived_from: Ro‸ot":   {"node type", "builtin:simple/profile.yaml Root:"},
		"legacy/service.yaml from: Web‸Server":  {"Derives from", "builtin:normative/1.3.yaml tosca.nodes.WebServer:"},
		"legacy/service.yaml num_‸cpus":         {"integer", "builtin:normative/1.3.yaml num_cpus:"},
	} {
		w, _, file, offset := spot(t, description)
		symbol, _ := w.At(file, offset)
		if symbol == nil || !strings.Contains(fmt.Sprint(symbol.Kind, symbol.Detail, symbol.Description, symbol.Facts), want[0]) {
			t.Errorf("%s: the hover %v lacks %q", description, symbol, want[0])
		}
		if got := line(w.Definition(file, offset)); !strings.HasPrefix(got, want[1]) {
			t.Errorf("%s is defined at %s, want %s", description, got, want[1])
		}
	}
}

func TestFixes(t *testing.T) {
	for description, want := range map[string]string{
		"shop/service.yaml type: t:App → type: t:Ap‸":                             "type: t:App\n",
		"shop/service.yaml { $get_input: port } → { $get_input: ‸listener }":      "    listener:\n      type: integer\n",
		"shop/service.yaml spare:\n      copy: db → ‸spare:\n      type: t:Store": "port: { $get_input: spare_port }",
	} {
		w, files, file, offset := spot(t, description)
		fixes := w.Fixes(file, offset, offset)
		if len(fixes) == 0 {
			t.Errorf("%s has no fix", description)
			continue
		}
		files = changed(files, fixes[0].Edits)
		if problems := workspace(files).Diagnostics(file); len(problems) > 0 || !strings.Contains(string(files[file]), want) {
			t.Errorf("%s: %q left %v in\n%s", description, fixes[0].Title, problems, files[file])
		}
	}
}

func FuzzQuestions(f *testing.F) {
	for _, name := range []string{"shop", "legacy"} {
		text := string(project(f, name)[entry])
		for offset := 0; offset < len(text); offset += 53 {
			f.Add(text, offset)
			f.Add(text[:offset], offset)
		}
	}
	files := project(f, "shop")
	f.Fuzz(func(t *testing.T, text string, offset int) {
		files[entry] = []byte(text)
		w := workspace(files)
		file, _ := w.File(entry)
		offset = file.FromUTF16(offset)
		if _, replaced := w.Complete(entry, offset); replaced.Start > offset || replaced.End < offset {
			t.Errorf("completion at %d replaces %d to %d", offset, replaced.Start, replaced.End)
		}
		symbol, _ := w.At(entry, offset)
		w.References(symbol)
		w.Fixes(entry, 0, len(text))
		w.Outline(entry)
		_, _ = w.Rename(symbol, "other", assist.Deployed([]string{"db"})) // it may well refuse
	})
}
