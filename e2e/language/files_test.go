package language

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/graph"
	"libretto/core/load"
	"libretto/core/source"
	"libretto/e2e/harness"
)

func outcome(files load.Memory, entry string) string {
	g, diags := graph.Resolve(designOf(files, entry), graph.Options{})
	var text strings.Builder
	for _, r := range diags.Reports() {
		fmt.Fprintln(&text, r.Place, r.Code, r.Message)
	}
	return text.String() + edgesOf(g) + g.Report().Outputs.Text()
}

func TestHowAFileIsSavedChangesNothing(t *testing.T) {
	utf16 := func(order unicode.Endianness) func([]byte) []byte {
		return func(data []byte) []byte {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(data)
			return encoded
		}
	}
	for name, save := range map[string]func([]byte) []byte{
		"BOM":        func(data []byte) []byte { return append([]byte("\ufeff"), data...) },
		"CRLF":       func(data []byte) []byte { return bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n")) },
		"no newline": func(data []byte) []byte { return bytes.TrimSuffix(data, []byte("\n")) },
		"UTF-16LE":   utf16(unicode.LittleEndian), "UTF-16BE": utf16(unicode.BigEndian),
	} {
		for _, files := range projects(t) {
			saved := load.Memory{}
			for location, data := range files {
				saved[location] = save(data)
			}
			for _, entry := range mainFiles(files) {
				if want, got := outcome(files, entry), outcome(saved, entry); got != want && !strings.Contains(want, "digest") {
					t.Errorf("%s, %s:\n got %s\nwant %s", name, entry, got, want)
				}
			}
		}
	}
}

// Each fix removes the diagnostic that offers it.
func TestFixes(t *testing.T) {
	for _, files := range projects(t) {
		for _, entry := range mainFiles(files) {
			_, diags := graph.Validate(designOf(files, entry))
			for _, d := range diags {
				if d.Fix == nil {
					continue
				}
				fixed := maps.Clone(files)
				fixed[d.Span.File.Name] = []byte(source.Apply(d.Span.File.Text, d.Fix.Edits))
				_, after := graph.Validate(designOf(fixed, entry))
				if slices.ContainsFunc(after, func(other diag.Diagnostic) bool {
					return other.Message == d.Message && other.Span.Start == d.Span.Start
				}) {
					t.Errorf("%s: the fix does not mend:\n%s", entry, show(diag.List{d}))
				}
			}
		}
	}
}

func TestStrictTurnsOnlyDeviationsIntoErrors(t *testing.T) {
	for _, files := range projects(t) {
		for _, entry := range mainFiles(files) {
			program := load.Load(files, load.Options{Entry: entry})
			_, lenient := graph.Validate(check.Check(program, check.Options{}))
			_, strict := graph.Validate(check.Check(program, check.Options{Strict: true}))
			if show(strict) != show(lenient.Strict()) {
				t.Errorf("%s:\n%s", entry, show(strict))
			}
		}
	}
}

const header = "tosca_definitions_version: tosca_2_0\n"

func TestImportsFromArchivesAndURLs(t *testing.T) {
	var archive bytes.Buffer
	zipped := zip.NewWriter(&archive)
	for name, text := range map[string]string{"main.yaml": header + "imports: [ /types/a.yaml, profile: inner ]", "types/a.yaml": header + "node_types: { A: {} }",
		"types/b.yaml": header + "profile: inner"} {
		w, _ := zipped.Create(name)
		_, _ = w.Write([]byte(text))
	}
	_ = zipped.Close()
	remote := []byte(header + "imports: [ ../b.yaml ]")
	pinned := fmt.Sprintf("https://example.com/v1/all.yaml#sha256=%x", sha256.Sum256(remote))
	files := load.Memory{
		"types.csar": archive.Bytes(), pinned: remote, "https://example.com/b.yaml": []byte(header + "node_types: { B: {} }"),
		"https://example.com/sly.yaml": []byte(header + "imports: [ 'file:///secret.yaml' ]"), "file:///secret.yaml": []byte(header),
		"good.yaml": []byte(header + "imports: [ types.csar, '" + pinned + "' ]\nnode_types: { C: { derived_from: A }, D: { derived_from: B } }"),
		"bad.yaml":  []byte(header + "imports: [ 'https://example.com/sly.yaml' ]"),
	}
	design := designOf(files, "good.yaml")
	if len(design.Diagnostics) > 0 {
		t.Error(show(design.Diagnostics))
	}
	if again := designOf(design.Program.Files, "good.yaml"); len(again.Diagnostics) > 0 {
		t.Errorf("from the files that were read:\n%s", show(again.Diagnostics))
	}
	if said := show(designOf(files, "bad.yaml").Diagnostics); !strings.Contains(said, "cannot refer to one on this machine") {
		t.Errorf("got %q", said)
	}
}

func TestLimits(t *testing.T) {
	chain := load.Memory{}
	for i := range load.MaxFiles + 1 {
		chain[fmt.Sprint(i, ".yaml")] = fmt.Appendf(nil, "%simports: [ %d.yaml ]", header, i+1)
	}
	deep, doubling, defaults := header+"node_types:\n  T0: {}\n", "", header+"data_types:\n  D0: { properties: { x: { type: integer, default: 1 } } }\n"
	for i := 1; i < 1100; i++ {
		deep += fmt.Sprintf("  T%d: { derived_from: T%d }\n", i, i-1)
		if i < 40 {
			doubling += fmt.Sprintf("    n%d: { type: A, properties: { s: { $concat: [ $get_property: [ n%d, s ], $get_property: [ n%[2]d, s ] ] } } }\n", i, i-1)
			defaults += fmt.Sprintf("  D%d: { properties: { a: { type: D%d, default: {} }, b: { type: D%[2]d, default: {} } } }\n", i, i-1)
		}
	}
	doubling = header + "node_types: { A: { properties: { s: { type: string, default: x } } } }\nservice_template:\n  node_templates:\n    n0: { type: A }\n" + doubling
	for name, design := range map[string]*check.Design{
		"imports": designOf(chain, "0.yaml"), "ancestors": designOfText(deep), "values": designOfText(doubling), "defaults": designOfText(defaults),
	} {
		if _, diags := graph.Validate(design); len(diags) == 0 || slices.ContainsFunc(diags, func(d diag.Diagnostic) bool { return d.Code != diag.LimitExceeded }) {
			t.Errorf("%s:\n%.500s", name, show(diags))
		}
	}
}

func TestBuiltInTypesAreStrictlyValid(t *testing.T) {
	for _, location := range []string{"builtin:normative/1.3.yaml", "builtin:simple/profile.yaml", "builtin:libretto/profile.yaml"} {
		data, err := load.ReadBuiltin(location)
		if err != nil {
			t.Fatal(err)
		}
		diags := slices.DeleteFunc(designOfText(string(data)).Diagnostics, func(d diag.Diagnostic) bool { return d.Code == diag.RedefinedType })
		if len(diags) > 0 {
			t.Errorf("%s:\n%s", location, show(diags))
		}
	}
}

func TestASecretIsMaskedInItsSourceLine(t *testing.T) {
	diags := designOfText(header + "service_template:\n  node_templates: {}\n  inputs:\n    key: { type: string, default: 424242, metadata: { sensitive: true }, descripton: x }" +
		"\n    login: { type: Login, default: { word: '424242', port: x } }\ndata_types:\n  Login: { properties: { word: { type: string, metadata: { sensitive: true } } } }").Diagnostics
	if said := show(diags) + fmt.Sprint(diags.Reports()); !diags.HasErrors() || strings.Contains(said, "424242") || !strings.Contains(said, "default: ******,") {
		t.Error(said)
	}
}

func TestAPathCannotBranchWithoutEnd(t *testing.T) {
	_, diags := graph.Resolve(designOfText(hostsAndApps+`
    h: { type: Host, count: 40 }
    a: { type: App, count: 40, requirements: [ host: { count: 40 } ] }
  outputs:
    all: { value: { $get_property: [ a, ALL, `+strings.Repeat("RELATIONSHIP, host, ALL, CAPABILITY, RELATIONSHIP, ALL, SOURCE, ", 9)+`near ] } }`), graph.Options{})
	if len(diags) != 1 || diags[0].Code != diag.LimitExceeded {
		t.Error(show(diags))
	}
}

type redirected struct{ load.Memory }

func (redirected) Origin(location string) string {
	return strings.Replace(location, "latest", "v2/all", 1)
}

func TestARedirectedFileImportsFromWhereItLies(t *testing.T) {
	files := load.Memory{
		"main.yaml": []byte(header + "imports: [ 'https://example.com/latest.yaml' ]"), "https://example.com/v2/b.yaml": []byte(header),
		"https://example.com/latest.yaml": []byte(header + "imports: [ b.yaml ]"),
	}
	if diags := load.Load(redirected{files}, load.Options{Entry: "main.yaml"}).Diagnostics; len(diags) > 0 {
		t.Error(show(diags))
	}
}

func TestGroupsNestOnlyUpToTheirLimit(t *testing.T) {
	for _, step := range []int{-1, 1} { // the outermost comes last, or first
		for depth, want := range map[int]int{check.MaxGroupNesting: 0, check.MaxGroupNesting + 1: 1, 5000: 1} {
			text := header + "node_types: { N: {} }\ngroup_types: { G: {} }\nservice_template:\n  node_templates: { n: { type: N } }\n  groups:\n"
			for i := range depth {
				member := fmt.Sprint("g", i+step)
				if i+step < 0 || i+step == depth {
					member = "n"
				}
				text += fmt.Sprintf("    g%d: { type: G, members: [ %s ] }\n", i, member)
			}
			if _, diags := graph.Validate(designOfText(text)); len(diags) != want || want > 0 && diags[0].Code != diag.LimitExceeded {
				t.Errorf("%d levels: %.300s", depth, show(diags))
			}
		}
	}
}

func TestALargeServiceIsReadAlikeOnAnyNumberOfCores(t *testing.T) {
	text := strings.Replace(harness.Cells("1.3", 600, 1), "title: Program 509\n", "title: Program 509\n      stray: 1\n", 1)
	outcome := func(cores int) string {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		design := designOfText(text)
		g, diags := graph.Validate(design)
		return fmt.Sprint(show(diags), edgesOf(g), len(design.Program.Entry.File.Reads))
	}
	if one, several := outcome(1), outcome(4); one != several || !strings.Contains(one, `"stray"`) {
		t.Errorf("%.300s\nand on several cores\n%.300s", one, several)
	}
}
