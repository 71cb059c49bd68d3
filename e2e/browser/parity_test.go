package browser

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

// variants gives valid files, the same as people might save them, and seeded damage to them.
func variants(t *testing.T) map[string]string {
	t.Helper()
	const header = "tosca_definitions_version: tosca_2_0\n"
	all := map[string]string{
		"empty":         "",
		"deep":          header + "metadata: { a: " + strings.Repeat("[", 9000) + strings.Repeat("]", 9000) + " }\n",
		"alias cycle":   header + "metadata: &a { b: *a }\n",
		"not UTF-8":     header + "description: caf\xe9\n",
		"wide letters":  header + "node_types: { 🛒é: { derived_from: 𝒩one } }\n",
		"large numbers": header + "service_template: { inputs: { n: { type: integer, default: 9223372036854775808 }, f: { type: float, default: 1e999 } } }\n",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i, text := range []string{read(t, "testdata", shop), read(t, harness.Root(), "examples", "greeting-1.3", "service.yaml")} {
		all[fmt.Sprint(i, " as it is")] = text
		all[fmt.Sprint(i, " with BOM and CRLF")] = "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") + "stray: 1"
		all[fmt.Sprint(i, " in UTF-16")] = utf16LE(text + "stray: 1")
		for n := range 30 {
			at := random.IntN(len(text) - 3)
			all[fmt.Sprint(i, " damaged ", n)] = text[:at] + []string{"", "x", ": ", "[", "\n", "\t"}[n%6] + text[at+random.IntN(3):]
		}
	}
	return all
}

func TestTheBrowserAndTheCommandLineAgree(t *testing.T) {
	workers, err := filepath.Glob(filepath.Join(harness.Root(), "web", "dist", "app", "assets", "core.worker-*.js"))
	if err != nil || len(workers) != 1 {
		t.Fatalf("found the workers %v, %v: run make build", workers, err)
	}
	s := start(t)
	harness.Call[bool](s.Tab, `name => !!(window.core = new Worker('assets/' + name, { type: 'module' }))`, filepath.Base(workers[0]))

	valid, invalid := 0, 0
	for name, content := range variants(t) {
		validate := exec.Command(harness.Binary(t), "validate", "--json", "--offline", "service.yaml")
		validate.Dir = filepath.Dir(write(t, "service.yaml", content))
		out, err := validate.Output()
		if err == nil {
			valid++
		} else {
			invalid++
		}
		var native struct{ Diagnostics []any }
		if err := json.Unmarshal(out, &native); err != nil {
			t.Fatalf("%s: %v in %q", name, err, out)
		}
		inBrowser := harness.Call[[]any](s.Tab, `data => new Promise((resolve, reject) => {
			core.onmessage = ({ data }) => data.error ? reject(new Error(data.error)) : resolve(data.reply.problems.map(problem => problem.report))
			core.postMessage({ method: 'Update', request: { entry: 'service.yaml', files: [{ path: 'service.yaml', data }] } })
		})`, []byte(content))
		if !reflect.DeepEqual(native.Diagnostics, inBrowser) {
			t.Errorf("%s:\ncommand line: %v\nbrowser:      %v", name, native.Diagnostics, inBrowser)
		}
	}
	if valid < 2 || invalid < 20 {
		t.Errorf("%d valid and %d invalid files are too few to compare", valid, invalid)
	}
}
