package heat

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func roundTrip(t *testing.T, template string) (project, back string) {
	t.Helper()
	project, back = filepath.Join(t.TempDir(), "project"), filepath.Join(t.TempDir(), "back.yaml")
	succeed(t, "import", template, "-o", project)
	succeed(t, "validate", "--strict", project)
	succeed(t, "export", project, "--to", "hot", "-o", back)
	return project, back
}

func TestTemplatesSurviveAndHeatAcceptsThem(t *testing.T) {
	t.Parallel()
	var paths []string
	for _, name := range []string{"shop/stack.yaml", "loose.yaml", "first.yaml"} {
		template, err := filepath.Abs(filepath.Join("testdata", name))
		must(t, err)
		_, back := roundTrip(t, template)
		paths = append(paths, template, back)
	}
	if back := string(read(t, paths[1])); !strings.Contains(back, "  # Kept as a snapshot when the stack goes.\n  data:\n") {
		t.Errorf("the comment is lost:\n%s", back)
	}
	verdicts := askHeat(t, "validate", paths...)
	// The one difference, which means nothing to Heat.
	verdicts[0].Parsed["parameters"].(map[string]any)["dns"].(map[string]any)["default"] = []any{"192.0.2.1", "192.0.2.2"}
	for i := 0; i < len(paths); i += 2 {
		same(t, "Heat's objections to "+paths[i], []string{verdicts[i].Error, verdicts[i+1].Error}, []string{"", ""})
		same(t, paths[i], verdicts[i+1], verdicts[i])
	}
}

func TestWhatTheProfileLacksSurvives(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, dir, "stack/set up.sh", []byte("echo\n"))
	write(t, dir, "app/service.yaml", []byte("heat_template_version: rocky\noutputs: { script: { value: { get_file: ../stack/set up.sh } } }\n"))
	template := write(t, dir, "app/main.yaml", []byte(`heat_template_version: rocky
resources:
  plugin: { type: "My::Cloud::Thing", properties: { size: 3, tags: [ a ] } }
  other: { type: "My::Cloud::Thing", properties: { size: large, peer: { get_attr: [ plugin, url ] } } }
  newer: { type: "OS::Neutron::Port", properties: { network: n, numa: soft, fixed_ips: [ weight: 1 ] } }
  nested: { type: service.yaml }
  remote: { type: "https://example.com/remote.yaml" }
`))
	_, back := roundTrip(t, template)
	verdicts := askHeat(t, "parse", template, back)
	verdicts[0].Parsed["resources"].(map[string]any)["nested"] = map[string]any{"type": "stack_2/service.yaml"}
	same(t, "the template", verdicts[1], verdicts[0])
	for _, name := range []string{"stack_2/service.yaml", "stack/set up.sh"} {
		_, err := os.Stat(filepath.Join(filepath.Dir(back), name))
		must(t, err)
	}
}

func TestImportRefusesAndWritesNothing(t *testing.T) {
	t.Parallel()
	const head = "heat_template_version: rocky\n"
	for template, want := range map[string]string{
		"resources: {}\n":                   "it has no heat_template_version",
		"heat_template_version: 2031-01-01": `HOT has no version "2031-01-01"`,
		head + "resouces: {}\n":             `did you mean "resources"?`,
		head + "resources: { a: {} }\n":     `resource "a" needs a type`,
		head + "resources: { server: { type: X, depends_on: sever } }\n": `there is no resource "sever"`,
		head + "outputs: { a: { value: { get_param: b } } }\n":           `there is no parameter "b"`,
		head + "outputs: { a: { value: { if: [ c, 1, 2 ] } } }\n":        `there is no condition "c"`,
		head + "outputs: { a: { value: { on: 1, yes: 2 } } }\n":          `Heat reads this key as "true"`,
	} {
		dir := t.TempDir()
		out, status := libretto(t, "import", write(t, dir, "stack.yaml", []byte(template)), "-o", filepath.Join(dir, "project"))
		if _, err := os.Stat(filepath.Join(dir, "project")); status != 1 || err == nil || !strings.Contains(out, want) {
			t.Errorf("%s: status %d, and no %q in:\n%s", template, status, want, out)
		}
	}
}

func TestImportChecksWhatHeatWould(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	template := write(t, dir, "stack.yaml", []byte("heat_template_version: rocky\nresources: { v: { type: OS::Cinder::Volume, properties: { size: 0 } } }\n"))
	out, status := libretto(t, "import", template, "-o", filepath.Join(dir, "project"))
	if status != 1 || !strings.Contains(out, "validation-failed") || !strings.Contains(out, "Wrote") {
		t.Errorf("status %d:\n%s", status, out)
	}
	if out, status = libretto(t, "import", template, "-o", filepath.Join(dir, "project")); status != 1 || !strings.Contains(out, "exists already") {
		t.Errorf("status %d:\n%s", status, out)
	}
}

func TestHeatStillRefusesWithoutItsCloud(t *testing.T) {
	t.Parallel()
	var paths []string
	for _, properties := range []string{"{ size: 0 }", "{ size: 1, colour: red }", "{ size: 1, name: { get_resource: nothing } }"} {
		paths = append(paths, write(t, t.TempDir(), "stack.yaml", []byte("heat_template_version: rocky\nresources: { v: { type: OS::Cinder::Volume, properties: "+properties+" } }\n")))
	}
	for i, v := range askHeat(t, "validate", paths...) {
		if want := []string{"out of range", "Unknown Property colour", "nothing"}[i]; !strings.Contains(v.Error, want) {
			t.Errorf("no %q in Heat's verdict: %s", want, v.Error)
		}
	}
}

func TestADefaultNeedNotFitAResourceThatItTurnsOff(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	template := write(t, dir, "stack.yaml", []byte(`heat_template_version: rocky
parameters: { size: { type: number, default: 0 } }
conditions: { wanted: { not: { equals: [ get_param: size, 0 ] } } }
resources:
  disk: { type: OS::Cinder::Volume, condition: wanted, properties: { size: { get_param: size } } }
`))
	succeed(t, "import", template, "-o", dir+"/project")
	succeed(t, "export", dir+"/project", "--to", "hot", "-o", dir+"/again.yaml")
	verdicts := askHeat(t, "validate", template, dir+"/again.yaml")
	same(t, "Heat's objection", verdicts[0].Error, "")
	same(t, "the template", verdicts[1], verdicts[0])
}
