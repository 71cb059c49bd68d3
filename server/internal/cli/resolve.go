package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/graph"
	"libretto/core/value"
	"libretto/server/internal/sources"
)

type resolveFlags struct {
	source       sourceFlags
	inputs       inputFlags
	strict, json bool
	explain      []string
}

// resolution is the document of resolve --json.
type resolution struct {
	Diagnostics []diag.Report `json:"diagnostics"`
	graph.Report
	Explanations []graph.Explanation `json:"explanations,omitempty"`
}

func (a *app) resolveCommand() *cobra.Command {
	var f resolveFlags
	command := &cobra.Command{
		Use:   "resolve SOURCE",
		Short: "Show the graph that a design and its inputs give",
		Long: `Show the representation graph that a design and its inputs give: every node with its
properties and relationships, and the outputs. Nothing is deployed, and secrets are masked.

` + sourceHelp + "\n\n" + inputsHelp,
		Example: `  libretto resolve service.yaml --input replicas=3
  libretto resolve shop.tar.gz --inputs production.yaml --json
  libretto resolve service.yaml --explain 'web[0]'`,
		Annotations: onlyReads(),
		Args:        cobra.ExactArgs(1),
		RunE:        func(command *cobra.Command, args []string) error { return a.resolve(command.Context(), args[0], f) },
	}
	f.register(command)
	command.Flags().StringArrayVar(&f.explain, "explain", nil, "say why `NODE` has its targets, and why each other node was passed over (repeatable)")
	return command
}

func (f *resolveFlags) register(command *cobra.Command) {
	f.source.register(command)
	f.inputs.register(command)
	command.Flags().BoolVar(&f.strict, "strict", false, strictHelp)
	command.Flags().BoolVar(&f.json, "json", false, jsonHelp)
}

func (a *app) resolve(ctx context.Context, name string, f resolveFlags) error {
	src, err := a.openSource(ctx, name, f.source)
	if err != nil {
		return err
	}
	defer src.Close()
	g, list, err := a.resolveSource(ctx, src, f)
	if err != nil {
		return err
	}

	report := graph.Report{Nodes: []graph.NodeReport{}, Outputs: value.Map(), Deferred: []graph.Deferral{}}
	if !list.HasErrors() { // part of a graph would pass for the whole
		report = g.Report()
	}
	explanations, err := explain(g, f.explain)
	switch {
	case err != nil:
	case f.json:
		err = a.printJSON(resolution{list.Reports(), report, explanations})
	case f.explain != nil:
		err = cmp.Or(a.printDiagnostics(src, list), a.printText(describeChoices(explanations)))
	default:
		err = cmp.Or(a.printDiagnostics(src, list), a.printText(describeGraph(report)))
	}
	return cmp.Or(err, verdict(list))
}

// resolveSource returns a graph, which is nil or incomplete if the diagnostics have errors.
func (a *app) resolveSource(ctx context.Context, src *sources.Source, f resolveFlags) (*graph.Graph, diag.List, error) {
	design := check.Check(src.Load(), a.checkOptions(ctx, f.strict))
	inputs, unreadable, err := f.inputs.read(design.Service)
	if err != nil || unreadable.HasErrors() {
		return nil, design.With(unreadable), err
	}
	g, list := graph.Resolve(design, graph.Options{Inputs: inputs})
	return g, list, nil
}

func describeGraph(report graph.Report) string {
	out := &strings.Builder{}
	for _, n := range report.Nodes {
		fmt.Fprintf(out, "%s: %s", n.ID, n.Type)
		if n.Directive != check.Create {
			fmt.Fprintf(out, " (%s)", n.Directive)
		}
		fmt.Fprintln(out)
		writeValues(out, n.Properties)
		for _, r := range n.Relationships {
			fmt.Fprintf(out, "  %s -> %s\n", r.Requirement, r.Target)
		}
	}
	if len(report.Deferred) > 0 {
		fmt.Fprintln(out, "\nLeft to the deployment:")
		for _, d := range report.Deferred {
			fmt.Fprintf(out, "  %s: %d of type %s", strings.TrimSuffix(d.Node+"."+d.Requirement, "."), d.Count, cmp.Or(d.Type, d.Capability))
			if d.Otherwise != "" {
				fmt.Fprintf(out, "; shown as it is if the inventory has none (%s)", d.Otherwise)
			}
			fmt.Fprintln(out)
		}
	}
	if report.Outputs.Len() > 0 {
		fmt.Fprintln(out, "\nOutputs:")
		writeValues(out, report.Outputs)
	}
	return out.String()
}

func writeValues(w io.Writer, values value.Value) {
	for name, v := range values.Entries() {
		fmt.Fprintf(w, "  %s = %s\n", name, v.AppendJSON(nil))
	}
}
