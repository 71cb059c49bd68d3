package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"libretto/core/check"
	"libretto/core/csar"
	"libretto/core/diag"
	"libretto/core/graph"
	"libretto/core/heat"
	"libretto/core/load"
	"libretto/server/internal/archives"
)

func (a *app) importCommand() *cobra.Command {
	var out string
	var json bool
	command := &cobra.Command{
		Use:   "import TEMPLATE -o DIR",
		Short: "Turn a HOT template of OpenStack Heat into a TOSCA 2.0 project",
		Long: `Write a TOSCA 2.0 project that says all that a HOT template does, with copies of the files and
nested templates that it refers to. "libretto export --to hot" gives the template back.

The project is then checked. If it has errors, it is still written, and the exit status is 1.
TEMPLATE is a file, or - for standard input.`,
		Example: "  libretto import stack.yaml -o project",
		Args:    cobra.ExactArgs(1),
		RunE:    func(_ *cobra.Command, args []string) error { return a.importTemplate(args[0], out, json) },
	}
	command.Flags().StringVarP(&out, "output", "o", "", "write to `DIR`, which must not exist yet")
	command.Flags().BoolVar(&json, "json", false, "print the diagnostics and the files as JSON")
	_ = command.MarkFlagRequired("output") // fails only for an unknown flag
	return command
}

func (a *app) importTemplate(name, out string, json bool) error {
	dir, main := filepath.Split(name)
	project, found := heat.Import(main, func(location string) ([]byte, error) {
		if name == "-" && location == main {
			return archives.ReadDefinition("it", a.stdin, 0)
		}
		return readPlainFile(filepath.Join(dir, location))
	})
	found = renamed(found, func(location string) string { return filepath.Join(dir, location) })
	report := filesReport{Files: []string{}}
	if project != nil {
		if err := writeProject(project, out); err != nil {
			return err
		}
		_, checked := graph.Validate(check.Check(load.Load(project.Files, load.Options{Entry: project.Entry}), check.Options{}))
		checked = slices.DeleteFunc(checked, func(d diag.Diagnostic) bool { return d.Code == diag.MissingArtifact }) // the import has said so
		found = append(found, renamed(checked, func(location string) string { return filepath.Join(out, location) })...)
		report.Files = slices.Sorted(maps.Keys(project.Files))
	}
	if report.Diagnostics = found.Reports(); json {
		return cmp.Or(a.printJSON(report), verdict(found))
	}
	err := found.WriteText(a.stderr)
	for _, file := range report.Files {
		fmt.Fprintln(a.stdout, "Wrote", filepath.Join(out, file))
	}
	return cmp.Or(err, verdict(found))
}

func readPlainFile(name string) ([]byte, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return nil, errors.New("it is a folder")
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return archives.ReadDefinition("it", file, 0)
}

// writeProject leaves nothing behind if it fails.
func writeProject(project *heat.Project, dir string) (err error) {
	if err := os.Mkdir(dir, 0o777); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already; name a new directory", dir)
	} else if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, os.RemoveAll(dir))
		}
	}()
	files := maps.Clone(project.Files)
	files[csar.MetaPath] = csar.Meta{Version: "2.0", CreatedBy: "Libretto", Entry: project.Entry}.Bytes()
	for location, data := range files {
		name := filepath.Join(dir, location)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return err
		}
		if err := archives.WriteNew(name, 0o666, bytes.NewReader(data)); err != nil {
			return err
		}
	}
	return nil
}
