package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"libretto/core/plan"
	"libretto/core/value"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

func (a *app) inventoryCommand() *cobra.Command {
	var asJSON bool
	list := &cobra.Command{
		Use: "list", Short: "List the nodes that can be borrowed, and who uses them",
		Example: "  libretto inventory list", Args: cobra.NoArgs,
		RunE: a.administering(func(ctx context.Context, d deployer, _ []string) error { return d.listInventory(ctx, asJSON) }),
	}
	list.Flags().BoolVar(&asJSON, "json", false, jsonHelp)
	command := &cobra.Command{
		Use: "inventory", Short: "List the nodes that deployments can borrow, and register others",
		Example: "  libretto inventory list",
	}
	command.AddCommand(list, a.shareCommand(), &cobra.Command{
		Use: "add NAME FILE", Short: "Register a resource that exists already",
		Long: `Register a resource that exists already, and that Libretto will never change. FILE is YAML or JSON with
types, and with any of properties, attributes, capabilities, secrets, share and pool.`,
		Example: "  libretto inventory add rack-7 rack-7.yaml", Args: cobra.ExactArgs(2),
		RunE: a.administering(func(ctx context.Context, d deployer, args []string) error { return d.register(ctx, args[0], args[1]) }),
	}, &cobra.Command{
		Use: "remove NAME", Short: "Remove a registered resource that is not in use",
		Example: "  libretto inventory remove rack-7", Args: cobra.ExactArgs(1),
		RunE: a.administering(func(ctx context.Context, d deployer, args []string) error {
			return d.removeResource(ctx, args[0])
		}),
	})
	return command
}

func (a *app) shareCommand() *cobra.Command {
	var pool bool
	command := &cobra.Command{
		Use: "share NAME none|team|all", Short: "Say who may borrow a registered resource",
		Example: "  libretto inventory share rack-7 all --pool", Args: cobra.ExactArgs(2),
		RunE: a.administering(func(ctx context.Context, d deployer, args []string) error {
			if !slices.Contains([]string{plan.ShareNone, plan.ShareTeam, plan.ShareAll}, args[1]) {
				return usagef("a resource is shared with none, team or all, not %q", args[1])
			}
			return d.shareResource(ctx, args[0], wire.Sharing{Share: args[1], Pool: pool})
		}),
	}
	command.Flags().BoolVar(&pool, "pool", false, "lend it to one borrower at a time")
	return command
}

func (d deployer) register(ctx context.Context, name, file string) error {
	root, err := readValues(file)
	if err != nil {
		return err
	}
	var registration wire.Registration
	decoder := json.NewDecoder(bytes.NewReader(value.FromSyntax(root).AppendJSON(nil)))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&registration); err != nil {
		return fmt.Errorf("%s: %s", file, strings.TrimPrefix(err.Error(), "json: "))
	}
	registration.Name = name
	return d.addResource(ctx, registration)
}

func (d deployer) listInventory(ctx context.Context, asJSON bool) error {
	items, err := allPages(func(page store.Page) ([]wire.InventoryItem, string, error) {
		list, err := d.inventory(ctx, page)
		return list.Items, list.Next, err
	})
	if err != nil {
		return err
	}
	if asJSON {
		return d.printJSON(wire.InventoryList{Items: items})
	}
	out := newTable(d.stdout, "NODE", "TYPE", "SHARED WITH", "USED BY")
	for _, item := range items {
		share := item.Share
		if item.Pool {
			share += ", pool"
		}
		out.row(item.Deployment+":"+item.Name, item.Type, share, strings.Join(item.Borrowers, ", "))
	}
	return out.Flush()
}
