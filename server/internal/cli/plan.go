package cli

import (
	"bufio"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"libretto/core/diag"
	"libretto/server/internal/wire"
)

const keptHelp = `An input that is left out keeps the value that it was last given, and without a SOURCE the
deployment's stored copy is used.`

func (a *app) planCommand() *cobra.Command {
	f := planFlags{onlyShows: true}
	command := &cobra.Command{
		Use:   "plan NAME [SOURCE]",
		Short: "Show what apply would do",
		Long:  "Show what apply would do to a deployment, and why. Nothing is run or stored.\n\n" + keptHelp + "\n\n" + sourceHelp + "\n\n" + inputsHelp,
		Example: `  libretto plan blog examples/static-site --input title="My blog"
  libretto plan blog --input theme=dark --json`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(command *cobra.Command, args []string) error {
			return a.withProposal(command.Context(), args, f, func(_ deployer, p *proposal) error {
				if !f.json {
					return writePlan(a.stdout, p.DeploymentPlan)
				}
				return a.printJSON(struct {
					Diagnostics []diag.Report `json:"diagnostics"`
					wire.DeploymentPlan
				}{p.Diagnostics, p.DeploymentPlan})
			})
		},
	}
	f.register(command)
	return command
}

func writePlan(w io.Writer, plan wire.DeploymentPlan) error {
	out := bufio.NewWriter(w)
	actions := map[string]wire.ChangeAction{}
	for _, change := range plan.Changes {
		actions[change.Node] = change.Action
		line := fmt.Sprintf("%-7s %s (%s)", change.Action, change.Node, change.Type)
		if change.From != "" {
			line += ", formerly " + change.From
		}
		if change.Idle {
			line += ", with no operation"
		}
		if change.Reason != "" {
			line += ": " + change.Reason
		}
		fmt.Fprintln(out, printable(line))
		for _, v := range change.Values {
			fmt.Fprintln(out, printable("          "+v.Name+": "+beforeAndAfter(v, change.Action)))
		}
	}
	for _, link := range plan.Relationships {
		if actions[link.Node] != link.Action { // or else that goes without saying
			fmt.Fprintln(out, printable(fmt.Sprintf("%-7s %s -> %s (%s)", link.Action, link.Node, link.Target, link.Requirement)))
		}
	}
	if len(plan.Changes) == 0 {
		fmt.Fprintln(out, "No node changes.")
	} else {
		fmt.Fprintf(out, "\nPlan: %s, %d unchanged; %s.\n", wire.Totals(plan.Changes), plan.Unchanged, count(len(plan.Steps), "operation"))
	}
	if len(plan.Borrows) > 0 {
		fmt.Fprintln(out, printable("It borrows "+diag.Join(plan.Borrows, "and")+"."))
	}
	if len(plan.Grants) > 0 {
		fmt.Fprintf(out, "It uses the grant %s.\n", diag.Join(plan.Grants, "and"))
	}
	if len(plan.Confirm) > 0 {
		fmt.Fprintln(out, printable("It destroys what is protected: "+diag.Join(plan.Confirm, "and")+"."))
	}
	return out.Flush()
}

func beforeAndAfter(v wire.ValueChange, action wire.ChangeAction) string {
	show := func(text []byte) string {
		if text == nil {
			return "(none)"
		}
		return string(text)
	}
	if action == wire.ActionCreate {
		return show(v.New)
	}
	return show(v.Old) + " -> " + show(v.New)
}
