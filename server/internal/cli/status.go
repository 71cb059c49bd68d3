package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"libretto/server/internal/wire"
)

func (a *app) statusCommand() *cobra.Command {
	var asJSON bool
	var reveal string
	command := &cobra.Command{
		Use:   "status NAME",
		Short: "Show a deployment's nodes, outputs and last run",
		Long:  "Show a deployment's nodes, its outputs, and what its current or last run has not finished. Secrets are masked.\n\"libretto list\" gives the names of the deployments.",
		Example: `  libretto status blog
  libretto status blog --json
  libretto status shop --reveal admin_password`,
		Args: cobra.ExactArgs(1),
		RunE: a.administering(func(ctx context.Context, d deployer, args []string) error {
			id, err := d.idOf(ctx, args[0], false)
			if err != nil {
				return err
			} else if reveal != "" {
				return d.reveal(ctx, id, reveal, asJSON)
			}
			return d.status(ctx, id, asJSON)
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, jsonHelp)
	command.Flags().StringVar(&reveal, "reveal", "", "print only the `OUTPUT`, with its secrets in the clear; NODE:log names a log that is withheld")
	return command
}

func (d deployer) reveal(ctx context.Context, id, name string, asJSON bool) error {
	raw, err := d.output(ctx, id, name)
	if err != nil {
		return err
	} else if asJSON {
		return d.printJSON(raw)
	}
	_, err = fmt.Fprintln(d.stdout, plainText(raw))
	return err
}

// plainText gives a string as it is, and anything else as JSON.
func plainText(raw json.RawMessage) string {
	text := string(raw)
	_ = json.Unmarshal(raw, &text)
	return text
}

func (d deployer) status(ctx context.Context, id string, asJSON bool) error {
	status, err := d.Status(ctx, id)
	if err != nil {
		return err
	}
	if asJSON {
		return d.printJSON(status)
	}

	out := newTable(d.stdout)
	verb := "is"
	if status.Status == wire.DeploymentFailed {
		verb = "has"
	}
	fmt.Fprintf(out, "Deployment %s %s %s.\n", status.Name, verb, status.Status)
	if status.Run.Error != "" {
		fmt.Fprintln(out, printable("Its last run ended early: "+status.Run.Error))
	}
	for _, step := range status.Run.Steps {
		if step.Status != wire.StepDone && step.Status != wire.StepSkipped {
			fmt.Fprintln(out, printable("  "+stepLine(step)))
		}
	}
	fmt.Fprintln(out, "\nNodes:")
	for _, n := range status.Nodes {
		line := "  " + n.ID + "\t" + n.Type + "\t" + n.State
		switch {
		case n.Borrowed != "":
			line += ", borrowed: " + n.Borrowed
		case n.GivesWayTo != "":
			line += ", to be deleted once " + n.GivesWayTo + " is up"
		case n.Drift != "":
			line += ", drifted: " + n.Drift
		}
		fmt.Fprintln(out, printable(line))
		for _, resource := range n.Resources {
			verb := "owns"
			if resource.Observed {
				verb = "observes"
			}
			if resource.ID != "" && n.Borrowed == "" {
				out.row("  ", "", verb+" "+resource.ID)
			}
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return d.writeResults(ctx, status)
}

// writeResults prints the outputs, and where the deployment's files are.
func (d deployer) writeResults(ctx context.Context, status wire.Deployment) error {
	out := bufio.NewWriter(d.stdout)
	if len(status.Outputs)+len(status.Warnings) > 0 {
		fmt.Fprintln(out, "\nOutputs:")
	}
	for _, note := range status.OutputNotes {
		if raw, known := status.Outputs[note.Name]; known {
			fmt.Fprintln(out, printable("  "+note.Name+" = "+plainText(raw)))
		}
	}
	for _, warning := range status.Warnings {
		fmt.Fprintln(out, printable("  warning: "+warning))
	}
	if place := d.filesOf(context.WithoutCancel(ctx), status.ID); place != "" {
		fmt.Fprintf(out, "\nIts files are in %s\n", printable(place))
	}
	return out.Flush()
}
