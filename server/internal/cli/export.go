package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/export"
	"libretto/core/export/formats"
	"libretto/server/internal/exporter"
	"libretto/server/internal/sandbox"
	"libretto/server/internal/sources"
)

type exportFlags struct {
	resolveFlags
	to, output, deployment string
	only                   []string
	mappings               bool
}

// filesReport is the document of export --json and import --json.
type filesReport struct {
	Diagnostics []diag.Report `json:"diagnostics"`
	Files       []string      `json:"files"`
}

func (a *app) exportCommand() *cobra.Command {
	var f exportFlags
	var list strings.Builder
	var names []string
	for _, format := range formats.All {
		fmt.Fprintf(&list, "  %-11s %s\n", format.Name, format.Summary)
		names = append(names, format.Name)
	}
	command := &cobra.Command{
		Use:   "export (SOURCE | --deployment NAME) --to FORMAT -o PATH",
		Short: "Compile a design for another orchestrator, or draw it",
		Long: `Compile the graph that a design and its inputs give. What a format cannot express is an
error, and then nothing is written. Secrets become the platform's variables.

` + list.String() + "\n" + sourceHelp + "\n\n" + inputsHelp,
		Example: `  libretto export service.yaml --input replicas=3 --to ansible -o playbooks
  libretto export service.yaml --to dot -o - | dot -Tsvg > topology.svg
  libretto export --deployment shop --only database --to tosca -o database.yaml
  libretto export --to hot --mappings > mappings.yaml`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			switch {
			case formats.Named(f.to) == nil:
				return usagef("--to knows %s, not %q", diag.Join(names, "and"), f.to)
			case f.mappings:
				return a.printMappings(formats.Named(f.to))
			case f.output == "":
				return usagef("give -o PATH, or -o - to print the export")
			case f.output == "-" && f.json:
				return usagef("--json and -o - cannot share standard output")
			case (len(args) == 0) == (f.deployment == ""):
				return usagef("give either a SOURCE or --deployment NAME")
			case f.deployment != "":
				return a.exportDeployment(command.Context(), f)
			case a.server != "" || a.team != "":
				return usagef("--server and --team go with --deployment; a SOURCE is exported here")
			}
			return a.export(command.Context(), args[0], f)
		},
	}
	f.register(command)
	command.Flags().StringVar(&f.to, "to", "", "export in `FORMAT`, one of those above")
	command.Flags().StringVarP(&f.output, "output", "o", "", "write the file or folder at `PATH`, or print a single file for -")
	command.Flags().StringVar(&f.deployment, "deployment", "", "export the deployment `NAME` as it runs, with its inputs and attributes")
	command.Flags().StringArrayVar(&f.only, "only", nil, "for tosca: export only `NODE` and all that it needs (repeatable)")
	command.Flags().BoolVar(&f.mappings, "mappings", false, "export nothing, but print the format's built-in mappings, as a TOSCA file that you can change and import")
	command.MarkFlagsMutuallyExclusive("deployment", "input")
	command.MarkFlagsMutuallyExclusive("deployment", "inputs")
	command.MarkFlagsMutuallyExclusive("output", "mappings")
	_ = command.MarkFlagRequired("to") // it fails only for an unknown flag
	_ = command.RegisterFlagCompletionFunc("to", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
	return command
}

func (a *app) printMappings(format *export.Format) error {
	if format.Mappings == "" {
		return usagef("the format %s has no mappings", format.Name)
	}
	_, err := fmt.Fprint(a.stdout, format.Mappings)
	return err
}

func (a *app) export(ctx context.Context, name string, f exportFlags) error {
	options := a.sourceOptions(f.source)
	options.Artifacts = true
	src, err := sources.Open(ctx, name, options)
	if err != nil {
		return err
	}
	defer src.Close()
	design := check.Check(src.Load(), a.checkOptions(ctx, f.strict))
	inputs, found, err := f.inputs.read(design.Service)
	if err != nil {
		return err
	}
	made := &exporter.Export{}
	if found.HasErrors() {
		found = design.With(found)
	} else {
		box := func() (*sandbox.Sandbox, error) { return a.openSandbox(ctx) } // it ends with the process
		subject := exporter.Subject{Source: src, Design: design, Options: export.Options{Inputs: inputs, Only: f.only}, Sandbox: box}
		made, found = exporter.Make(ctx, subject, formats.Named(f.to))
	}
	if target, err := os.Stat(f.output); err == nil && !target.IsDir() {
		for location := range design.Program.Files {
			if read, err := os.Stat(src.Display(location)); err == nil && os.SameFile(read, target) {
				return fmt.Errorf("%s is part of the design; export to another file", f.output)
			}
		}
	}
	return a.deliver(made, f, findingsOf(src, found))
}

func (a *app) exportDeployment(ctx context.Context, f exportFlags) error {
	return a.withDeployer(ctx, func(d deployer) error {
		id, err := d.idOf(ctx, f.deployment, false)
		if err != nil {
			return err
		}
		made, found, err := d.exportOf(ctx, id, formats.Named(f.to), f.only)
		if err != nil {
			return err
		}
		return a.deliver(made, f, found)
	})
}

// deliver writes an export unless it has errors, and reports.
func (a *app) deliver(made *exporter.Export, f exportFlags, found findings) (err error) {
	var verdict error
	switch {
	case found.hasErrors():
		verdict = errReported
	case f.output != "-":
		err = made.Write(f.output)
	case len(made.Files) > 1:
		err = fmt.Errorf("this export has %d files, so -o must give a path", len(made.Files))
	default:
		_, err = a.stdout.Write(made.Files[0].Data)
	}
	if err != nil {
		return err
	}
	if !f.json {
		fmt.Fprint(a.stderr, found.text)
		return verdict
	}
	report := filesReport{found.reports, []string{}}
	for _, file := range made.Files {
		report.Files = append(report.Files, file.Path)
	}
	return cmp.Or(a.printJSON(report), verdict)
}
