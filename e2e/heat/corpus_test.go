//go:build corpus

package heat

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/heat"
	"libretto/core/load"
	"libretto/core/value"
)

// samples reads the corpus in place. That leaves scripts out, so each is a stand-in. A file of types that it lacks is not.
type samples struct{ load.Memory }

func (samples) Exists(string) bool { return true }

func (s samples) Read(location string) ([]byte, error) {
	if data, err := s.Memory.Read(location); err == nil || strings.Contains(location, "_defs.") || strings.Contains(location, "://") {
		return data, err
	}
	return []byte("#!/bin/sh\n"), nil
}

// inputsOf gives values to the inputs that have no default and decide a flavor or a size.
func inputsOf(src load.Source, entry string) map[string]value.Value {
	inputs := map[string]value.Value{}
	for _, p := range check.Check(load.Load(src, load.Options{Entry: entry}), check.Options{}).Service.Inputs.Items() {
		if p.Given() == nil && p.Name == "cpus" {
			inputs[p.Name] = value.Int(2)
		} else if p.Given() == nil && p.Schema.Units() != nil {
			inputs[p.Name] = value.String("2 GB")
		}
	}
	return inputs
}

func TestCorpusOfHeatTranslator(t *testing.T) {
	root, src := filepath.Join(os.Getenv("LIBRETTO_CORPUS"), "real/openstack+heat-translator/samples/tests/data"), samples{load.Memory{}}
	var entries []string
	must(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			if src.Memory[name] = read(t, filepath.Join(root, name)); strings.Contains(string(src.Memory[name]), "\ntopology_template:") {
				entries = append(entries, name)
			}
		}
		return err
	}))
	var lines, paths, names []string
	for _, entry := range entries {
		files, found := exported(src, entry, inputsOf(src, entry))
		if files == nil {
			first := found[slices.IndexFunc(found, func(d diag.Diagnostic) bool { return d.Severity == diag.Error })]
			lines = append(lines, path.Base(entry)+" "+first.Code.Name)
			t.Logf("%s: %s", entry, first.Message)
			continue
		}
		paths, names = append(paths, save(t, files)), append(names, entry)

		// What is exported is a template like any other, so it must survive too.
		saved := load.Memory{}
		for _, f := range files {
			saved[f.Path] = f.Data
		}
		project, found := heat.Import(files[0].Path, saved.Read)
		if project == nil {
			t.Fatalf("%s: %s", entry, textOf(found))
		}
		if files, found = exported(project.Files, project.Entry, nil); files == nil {
			t.Fatalf("%s: %s", entry, textOf(found))
		}
		paths = append(paths, save(t, files))
	}
	verdicts := askHeat(t, "validate", paths...)
	for i, name := range names {
		if verdicts[2*i].Error != "" {
			t.Errorf("Heat refuses the export of %s: %s", name, verdicts[2*i].Error)
		}
		same(t, name+" after import and export", verdicts[2*i+1].Parsed, verdicts[2*i].Parsed)
	}
	t.Logf("%d of %d samples export", len(names), len(entries))
	refused := []byte(strings.Join(lines, "\n") + "\n")
	if *update {
		write(t, "testdata", "refused.txt", refused)
	}
	same(t, "the samples that are refused", string(refused), string(read(t, "testdata/refused.txt")))
}
