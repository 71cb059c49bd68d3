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
				id, err := d.find(ctx, args[0], true)
				if err != nil {
					return err
				} else if len(args) == 1 {
					return d.listRuns(ctx, id, asJSON)
				}
				number, err := strconv.ParseInt(args[1], 10, 64)
				if err != nil {
					return usagef("RUN must be a number, not %q", args[1])
				}
				return d.replay(ctx, id, number, asJSON)
			})
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, jsonHelp)
	return command
}

func (d deployer) listRuns(ctx context.Context, id string, asJSON bool) error {
	runs, err := allPages(func(page store.Page) ([]wire.RunSummary, string, error) {
		list, err := d.runs(ctx, id, page)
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

func (d deployer) replay(ctx context.Context, id string, number int64, asJSON bool) error {
	run, err := d.run(ctx, id, number)
	if err != nil {
		return err
	}
	labels, shown := map[string]string{}, &app{stderr: d.stdout}
	all, err := allPages(func(page store.Page) ([]wire.RunEvent, string, error) {
		list, err := d.events(ctx, id, run, page)
		if asJSON {
			return list.Items, list.Next, err
		}
		for _, event := range list.Items {
			shown.printEvent(event, labels)
		}
		return nil, list.Next, err
	})
	if err != nil || !asJSON {
		return err
	}
	return d.printJSON(map[string]any{"run": run, "events": all})
}
