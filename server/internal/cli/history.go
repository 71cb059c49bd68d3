package cli

import (
	"context"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

func (a *app) historyCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "history NAME [RUN]",
		Short: "List a deployment's runs, or show the log of one",
		Example: `  libretto history shop
  libretto history shop 3
  libretto apply shop --revert 3`,
		Args: cobra.RangeArgs(1, 2),
		RunE: a.administering(func(ctx context.Context, d deployer, args []string) error {
			id, err := d.idOf(ctx, args[0], true)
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
		}),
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
	out := newTable(d.stdout, "RUN", "STARTED", "STATUS", "KIND", "WHAT")
	for _, run := range runs {
		out.row(run.Number, run.StartedAt.Local().Format(time.DateTime), run.Status, run.Kind, run.Title)
	}
	return out.Flush()
}

func (d deployer) replay(ctx context.Context, id string, number int64, asJSON bool) error {
	run, err := d.run(ctx, id, number)
	if err != nil {
		return err
	}
	events := newEventPrinter(d.stdout)
	all, err := allPages(func(page store.Page) ([]wire.RunEvent, string, error) {
		list, err := d.events(ctx, id, run, page)
		if asJSON {
			return list.Items, list.Next, err
		}
		for _, event := range list.Items {
			events.print(event)
		}
		return nil, list.Next, err
	})
	if err != nil || !asJSON {
		return err
	}
	return d.printJSON(map[string]any{"run": run, "events": all})
}
