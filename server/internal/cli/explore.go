package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/explore"
	"libretto/core/graph"
)

// exploration is the document of explore --json.
type exploration struct {
	Diagnostics []diag.Report `json:"diagnostics"`
	explore.Result
}

func (a *app) exploreCommand() *cobra.Command {
	var f resolveFlags
	command := &cobra.Command{
		Use:   "explore SOURCE",
		Short: "Check that a design works with every allowed input",
		Long: `Resolve a design with every combination of the inputs that can affect it or, if those
are too many, with their boundary values and every pair of them. For each way in which it
breaks, report the smallest inputs that show it. An input that is given is not varied.

` + sourceHelp,
		Example: `  libretto explore service.yaml
  libretto explore service.yaml --input region=eu --json`,
		Annotations: onlyReads(),
		Args:        cobra.ExactArgs(1),
		RunE:        func(command *cobra.Command, args []string) error { return a.explore(command.Context(), args[0], f) },
	}
	f.register(command)
	return command
}

func (a *app) explore(ctx context.Context, name string, f resolveFlags) error {
	src, err := a.openSource(ctx, name, f.source)
	if err != nil {
		return err
	}
	defer src.Close()
	design := check.Check(src.Load(), a.checkOptions(ctx, f.strict))
	inputs, unreadable, err := f.inputs.read(design.Service)
	if err != nil {
		return err
	}
	result, list := explore.Result{}, design.With(unreadable)
	if !unreadable.HasErrors() {
		result, list = explore.Explore(design, graph.Options{Inputs: inputs})
	}
	if f.json {
		err = a.printJSON(exploration{list.Reports(), result})
	} else if err = a.printDiagnostics(src, list); err == nil && result.Variants > 0 {
		err = a.printText(describeSearch(result) + "\n")
	}
	return cmp.Or(err, verdict(list))
}

func describeSearch(r explore.Result) string {
	var names []string
	for _, input := range r.Inputs {
		names = append(names, input.Name)
	}
	tried := "No open input can affect the design, so there is 1 variant"
	if names != nil {
		tried = fmt.Sprintf("Tried %s of %s", count(r.Variants, "variant"), diag.Join(names, "and"))
	}
	coverage := map[string]string{
		"exhaustive": "The search stopped at its bound, so it is not complete.",
		"boundaries": "The search is not complete: of some inputs, only boundary values were tried.",
		"pairwise":   "The search is not complete: only every pair of values was tried.",
	}[r.Method]
	if r.Complete {
		coverage = "The search is complete."
	}
	return fmt.Sprintf("%s. Working topologies: %d. Failures: %d.\n%s", tried, r.Topologies, len(r.Failures), coverage)
}
