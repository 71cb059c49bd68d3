package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/graph"
)

type validateFlags struct {
	source              sourceFlags
	strict, json, sarif bool
}

func (a *app) validateCommand() *cobra.Command {
	var f validateFlags
	command := &cobra.Command{
		Use:   "validate SOURCE",
		Short: "Check a design, and report every mistake",
		Long: `Check a design, and report every mistake in one run. Inputs need no values.

` + sourceHelp,
		Example: `  libretto validate service.yaml
  libretto validate shop.tar.gz --strict --profiles ./profiles
  libretto validate . --sarif > libretto.sarif`,
		Annotations: onlyReads(),
		Args:        cobra.ExactArgs(1),
		RunE:        func(command *cobra.Command, args []string) error { return a.validate(command.Context(), args[0], f) },
	}
	f.source.register(command)
	command.Flags().BoolVar(&f.strict, "strict", false, strictHelp)
	command.Flags().BoolVar(&f.json, "json", false, jsonHelp)
	command.Flags().BoolVar(&f.sarif, "sarif", false, "print a SARIF 2.1.0 log, for code scanners")
	command.MarkFlagsMutuallyExclusive("json", "sarif")
	return command
}

func (a *app) validate(ctx context.Context, name string, f validateFlags) error {
	src, err := a.openSource(ctx, name, f.source)
	if err != nil && f.sarif {
		return errors.Join(err, failure(err).WriteSARIF(a.stdout))
	}
	if err != nil {
		return err
	}
	defer src.Close()
	_, list := graph.Validate(check.Check(src.Load(), a.checkOptions(ctx, f.strict)))

	switch {
	case f.json:
		err = a.printJSON(map[string]any{"diagnostics": list.Reports()})
	case f.sarif:
		err = fromHere(src, list).WriteSARIF(a.stdout)
	default:
		if err = a.printDiagnostics(src, list); err == nil {
			_, err = fmt.Fprintln(a.stdout, summary(src.Display(src.Entry), list))
		}
	}
	return cmp.Or(err, verdict(list))
}

func summary(name string, list diag.List) string {
	n := map[diag.Severity]int{}
	for _, d := range list {
		n[d.Severity]++
	}
	switch errs, warnings := count(n[diag.Error], "error"), count(n[diag.Warning], "warning"); {
	case len(list) == 0:
		return name + " is valid."
	case n[diag.Error] == 0:
		return fmt.Sprintf("%s is valid, with %s.", name, warnings)
	case n[diag.Warning] == 0:
		return fmt.Sprintf("%s has %s.", name, errs)
	default:
		return fmt.Sprintf("%s has %s and %s.", name, errs, warnings)
	}
}
