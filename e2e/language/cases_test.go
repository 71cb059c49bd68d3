package language

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/graph"
	"libretto/core/load"
	"libretto/core/source"
	"libretto/core/value"
)

func projects(t testing.TB) map[string]load.Memory {
	t.Helper()
	names, _ := filepath.Glob("testdata/cases/*.txtar")
	all := map[string]load.Memory{}
	for _, name := range names {
		all[strings.TrimSuffix(filepath.Base(name), ".txtar")] = readProject(t, name)
	}
	return all
}

func readProject(t testing.TB, name string) load.Memory {
	t.Helper()
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	files := load.Memory{}
	for _, f := range archive.Files {
		files[f.Name] = append([]byte{}, f.Data...)
	}
	return files
}

func mainFiles(files load.Memory) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool {
		return path.Ext(name) != ".yaml" || strings.HasPrefix(path.Base(name), "_") || strings.Contains(name, "/")
	})
}

func designOf(files load.Memory, entry string) *check.Design {
	opt := load.Options{Entry: entry}
	if strings.Contains(source.NewFile(entry, files[entry]).Text, "[ substitut") {
		for _, name := range slices.Sorted(maps.Keys(files)) {
			if strings.HasPrefix(name, "sub/") {
				opt.Others = append(opt.Others, name)
			}
		}
	}
	return check.Check(load.Load(files, opt), check.Options{})
}

func designOfText(text string) *check.Design {
	return designOf(load.Memory{"service.yaml": []byte(text)}, "service.yaml")
}

func show(diags diag.List) string {
	var text strings.Builder
	_ = diags.WriteText(&text)
	return text.String()
}

func TestCases(t *testing.T) {
	for project, files := range projects(t) {
		for _, entry := range mainFiles(files) {
			t.Run(project+"/"+entry, func(t *testing.T) {
				design := designOf(files, entry)
				_, diags := graph.Validate(design)
				checkMarks(t, design, diags)
				for _, run := range runsOf(string(files[entry])) {
					checkRun(t, design, run)
				}
			})
		}
	}
}

var markPattern = regexp.MustCompile(`# ([EW] .*)$`)

func checkMarks(t *testing.T, design *check.Design, diags diag.List) {
	t.Helper()
	reports := diags.Reports()
	for location, data := range design.Program.Files {
		for i, line := range strings.Split(string(data), "\n") {
			found := markPattern.FindStringSubmatch(line)
			if found == nil {
				continue
			}
			for mark := range strings.SplitSeq(found[1], " ;; ") {
				code, words, _ := strings.Cut(mark[2:], " ")
				at := slices.IndexFunc(reports, func(r diag.Report) bool {
					return r.File == location && r.Line == i+1 && r.Code == code && strings.Contains(r.Message, words) && (r.Severity == diag.Error) == (mark[0] == 'E')
				})
				if at < 0 {
					t.Errorf("%s:%d: missing %s", location, i+1, mark)
				} else {
					reports = slices.Delete(reports, at, at+1)
				}
			}
		}
	}
	for _, r := range reports {
		t.Errorf("%s:%d: unexpected %s %s: %s", r.File, r.Line, r.Severity, r.Code, r.Message)
	}
}

func runsOf(text string) []map[string]string {
	var runs []map[string]string
	for _, found := range regexp.MustCompile(`(?m)^# (run|nodes|edges|outputs|deferred|refused|warns): ?(.*)$`).FindAllStringSubmatch(text, -1) {
		if found[1] == "run" {
			runs = append(runs, map[string]string{})
		}
		runs[len(runs)-1][found[1]] = found[2]
	}
	return runs
}

func inputsOf(t testing.TB, design *check.Design, pairs string) map[string]value.Value {
	t.Helper()
	inputs := map[string]value.Value{}
	for pair := range strings.FieldsSeq(pairs) {
		name, text, _ := strings.Cut(pair, "=")
		v, err := design.Service.ReadInput(name, text)
		if err != nil {
			t.Fatal(err)
		}
		inputs[name] = v
	}
	return inputs
}

func edgesOf(g *graph.Graph) string {
	var edges []string
	for _, n := range g.Nodes {
		for _, r := range n.Relationships {
			edges = append(edges, fmt.Sprintf("%s.%s>%s", n.ID, r.Requirement, r.Target.ID))
		}
	}
	return strings.Join(edges, " ")
}

func checkRun(t *testing.T, design *check.Design, run map[string]string) {
	t.Helper()
	g, diags := graph.Resolve(design, graph.Options{Inputs: inputsOf(t, design, run["run"])})
	if refusal, refused := run["refused"]; refused {
		code, words, _ := strings.Cut(refusal, " ")
		errors := slices.DeleteFunc(slices.Clone(diags), func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
		if len(errors) != 1 || errors[0].Code.Name != code || !strings.Contains(errors[0].Message, words) {
			t.Errorf("run %q: want just the error %s, got:\n%s", run["run"], refusal, show(diags))
		}
		return
	}
	if diags.HasErrors() {
		t.Errorf("run %q:\n%s", run["run"], show(diags))
		return
	}
	if !strings.Contains(show(diags), run["warns"]) {
		t.Errorf("run %q: nothing says %q in:\n%s", run["run"], run["warns"], show(diags))
	}
	report := g.Report()
	var nodes, deferred []string
	for _, n := range report.Nodes {
		nodes = append(nodes, n.ID)
	}
	for _, d := range report.Deferred {
		deferred = append(deferred, strings.TrimSuffix(d.Node+"."+d.Requirement, "."))
	}
	if _, stated := run["deferred"]; !stated {
		run["deferred"] = ""
	}
	if outputs, stated := run["outputs"]; stated {
		want, _ := value.FromJSON([]byte(outputs))
		run["outputs"] = want.Text()
	}
	outputs, _ := json.Marshal(report.Outputs)
	for key, got := range map[string]string{"nodes": strings.Join(nodes, " "), "edges": edgesOf(g), "outputs": string(outputs), "deferred": strings.Join(deferred, " ")} {
		if want, stated := run[key]; stated && got != want {
			t.Errorf("run %q: %s:\n got %s\nwant %s", run["run"], key, got, want)
		}
	}
}
