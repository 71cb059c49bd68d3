package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

func (a *app) listDeploymentsCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:     "list",
		Short:   "List the deployments",
		Example: "  libretto list\n  libretto list --team Sales --json",
		Args:    cobra.NoArgs,
		RunE: a.administering(func(ctx context.Context, d deployer, _ []string) error {
			all, err := d.deployments(ctx)
			if err != nil {
				return err
			} else if asJSON {
				return d.printJSON(wire.DeploymentList{Items: all})
			}
			out := newTable(d.stdout, "NAME", "STATUS", "CHANGED")
			for _, item := range all {
				out.row(item.Name, item.Status, item.UpdatedAt.Local().Format(time.DateTime))
			}
			return out.Flush()
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, jsonHelp)
	return command
}

func (d deployer) deploymentNames(ctx context.Context) []string {
	all, _ := d.deployments(ctx) // they are only suggestions
	return namesOf(all, func(item wire.DeploymentSummary) string { return item.Name })
}

// idOf finds a deployment by its name, or else suggests another.
func (d deployer) idOf(ctx context.Context, name string, evenDeleted bool) (string, error) {
	id, err := d.find(ctx, name, evenDeleted)
	if isAbsent(err) {
		err = fmt.Errorf("%w%s", err, didYouMean(name, d.deploymentNames(ctx)))
	}
	return id, err
}

func isAbsent(err error) bool { return errors.Is(err, store.ErrNotFound) || hasCode(err, "not-found") }
