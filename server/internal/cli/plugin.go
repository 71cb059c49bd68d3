package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"libretto/plugins"
	"libretto/server/internal/wire"
)

func (a *app) pluginCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "plugin",
		Example: `  libretto plugin new greeter
  libretto plugin list`,
		Short: "Write, try, install, list and remove plugins",
	}
	command.AddCommand(&cobra.Command{
		Use:     "new DIR",
		Example: `  libretto plugin new greeter`,
		Short:   "Start a plugin in Go, named after its folder",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := plugins.Scaffold(args[0]); err != nil {
				return err
			}
			fmt.Fprintf(a.stdout, "Wrote %s. Its README.md says how to build, try and install it.\n", args[0])
			return nil
		},
	}, a.pluginRunCommand(), &cobra.Command{
		Use:     "install DIR",
		Example: `  libretto plugin install greeter`,
		Short:   "Install the plugin.json and plugin.wasm of a folder, or replace the plugin of that name",
		Args:    cobra.ExactArgs(1),
		RunE: a.administering(func(ctx context.Context, d deployer, args []string) error {
			files, err := readPlugin(args[0])
			if err != nil {
				return err
			}
			installed, err := d.InstallPlugin(ctx, files)
			if err != nil {
				return err
			}
			return a.writePlugins([]wire.Plugin{installed})
		}),
	}, a.pluginListCommand(), &cobra.Command{
		Use:     "remove NAME",
		Example: `  libretto plugin remove greeter`,
		Short:   "Remove an installed plugin",
		Long:    "Remove an installed plugin. A deployment that uses it cannot be changed or deleted until it is installed again.",
		Args:    cobra.ExactArgs(1),
		RunE: a.administering(func(ctx context.Context, d deployer, args []string) error {
			return d.removePlugin(ctx, args[0])
		}),
	})
	return command
}

func readPlugin(dir string) (wire.NewPlugin, error) {
	manifest, err := os.ReadFile(filepath.Join(dir, "plugin.json"))
	if err != nil {
		return wire.NewPlugin{}, fmt.Errorf("name the folder that has plugin.json and plugin.wasm: %w", err)
	}
	code, err := os.ReadFile(filepath.Join(dir, "plugin.wasm"))
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w; in Go, build it with: GOOS=wasip1 GOARCH=wasm go build -o plugin.wasm", err)
	}
	return wire.NewPlugin{Manifest: string(manifest), Code: code}, err
}

func (a *app) pluginListCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:     "list",
		Example: `  libretto plugin list --json`,
		Short:   "List the built-in and the installed plugins",
		Args:    cobra.NoArgs,
		RunE: a.administering(func(ctx context.Context, d deployer, _ []string) error {
			list, err := d.Plugins(ctx)
			if err != nil {
				return err
			} else if asJSON {
				return a.printJSON(wire.PluginList{Items: list})
			}
			return a.writePlugins(list)
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, jsonHelp)
	return command
}

func (a *app) writePlugins(list []wire.Plugin) error {
	out := newTable(a.stdout, "NAME", "ORIGIN", "NEEDS", "HANDLES")
	for _, p := range list {
		origin := "installed"
		if p.Builtin {
			origin = "built in"
		}
		handles := slices.Clone(p.ArtifactTypes)
		for _, extension := range p.Extensions {
			handles = append(handles, "*."+extension)
		}
		for _, function := range p.Functions {
			handles = append(handles, "$"+function)
		}
		out.row(p.Name, origin, strings.Join(p.Needs, ", "), printable(strings.Join(handles, ", ")))
	}
	return out.Flush()
}
