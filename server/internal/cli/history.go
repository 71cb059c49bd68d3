package cli

import (
	"context"
	"fmt"
	"strconv"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"libretto/server/internal/engine"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// listPage is how many rows a command that lists all reads at a time.
const listPage = 1000

// allPages gathers a list. Read gives the items of one page, and where the next begins.
func allPages[T any](read func(store.Page) (items []T, next string, err error)) ([]T, error) {
	all := []T{}
	for page := (store.Page{Limit: listPage}); ; {
		items, next, err := read(page)
		if all, page.After = append(all, items...), next; err != nil || next == "" {
			return all, err
		}
	}
}

func (a *app) historyCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "history NAME [RUN]",
		Short: "List a deployment's runs, or show the log of one",
		Example: `  libretto history shop
  libretto history shop 3
  libretto apply shop --revert 3`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			return a.withDeployer(ctx, engineFlags{parallel: engine.DefaultParallel}, func(d deployer) error {
				found, err := d.Store.DeploymentEverNamed(ctx, d.team, args[0])
				if err != nil {
					return err
				} else if len(args) == 1 {
					return d.listRuns(ctx, found, asJSON)
				}
				number, err := strconv.ParseInt(args[1], 10, 64)
				if err != nil {
					return usagef("RUN must be a number, not %q", args[1])
				}
				return d.replay(ctx, found, number, asJSON)
			})
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, jsonHelp)
	return command
}

func (d deployer) listRuns(ctx context.Context, found store.Deployment, asJSON bool) error {
	runs, err := allPages(func(page store.Page) ([]wire.RunSummary, string, error) {
		list, err := d.Store.Runs(ctx, found.ID, page)
		return list.Items, list.Next, err
	})
	if err != nil {
		return err
	}
	if asJSON {
		return d.printJSON(wire.RunList{Items: runs})
	}
	out := tabwriter.NewWriter(d.stdout, 0, 0, 2, ' ', 0)
	for _, run := range runs {
		fmt.Fprintln(out, printable(fmt.Sprintf("%d\t%s\t%s\t%s\t%s", run.Number, run.StartedAt.Local().Format(time.DateTime), run.Status, run.Kind, run.Title)))
	}
	return out.Flush()
}

func (d deployer) replay(ctx context.Context, found store.Deployment, number int64, asJSON bool) error {
	run, err := d.Store.RunNumbered(ctx, found.ID, number)
	all, labels, shown := []wire.RunEvent{}, map[string]string{}, &app{stderr: d.stdout}
	for after, more := int64(0), true; more && err == nil; {
		var events []wire.RunEvent
		events, err = d.Store.Events(ctx, run.ID, after, listPage)
		for _, event := range events {
			if after = event.Seq; asJSON {
				all = append(all, event)
			} else {
				shown.printEvent(event, labels)
			}
		}
		more = len(events) == listPage
	}
	if err != nil || !asJSON {
		return err
	}
	return d.printJSON(map[string]any{"run": run.RunSummary, "events": all})
}
