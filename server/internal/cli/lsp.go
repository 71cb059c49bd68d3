package cli

import (
	"context"
	"path/filepath"

	"github.com/spf13/cobra"

	"libretto/core/assist"
	"libretto/server/internal/lsp"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

func (a *app) lspCommand() *cobra.Command {
	var source sourceFlags
	var allDeployed bool
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor by the Language Server Protocol",
		Long: `Serve an editor by the Language Server Protocol, on standard input and output: diagnostics,
completion, hover, definitions, references, renaming, quick fixes and an outline.

Renaming a node that a deployment of the data directory has also writes renamed_from.`,
		Example:     "  libretto lsp --profiles profiles",
		Annotations: onlyReads(),
		Args:        cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			dir, err := a.dataDir()
			if err != nil {
				return err
			}
			options := lsp.Options{Sources: a.sourceOptions(source), Copies: filepath.Join(dir, "cache", "definitions"), Version: command.Root().Version, Deployed: a.deployedNodes}
			options.Functions = a.functions(command.Context())
			if allDeployed {
				options.Deployed = func(context.Context) (func(string) bool, error) { return func(string) bool { return true }, nil }
			}
			return lsp.Serve(command.Context(), a.stdin, a.stdout, options)
		},
	}
	source.register(command)
	command.Flags().BoolVar(&allDeployed, "deployed", false, "take every node to be deployed, as when the deployments are on another machine")
	command.Flags().Bool("stdio", true, "accepted because editors pass it")
	return command
}

// deployedNodes tells which node templates have nodes in the data directory, which it does not create.
func (a *app) deployedNodes(ctx context.Context) (func(string) bool, error) {
	if !a.hasStore() {
		return assist.Deployed(nil), nil
	}
	var found wire.DeployedNodes
	err := a.withLocal(ctx, engineFlags{parallel: 1}, func(d local) (err error) {
		found, err = d.DeployedNodes(ctx, func(store.Deployment) bool { return true })
		return err
	})
	return assist.Deployed(found.IDs), err
}
