// Package cli is the command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
)

// The exit statuses.
const (
	statusDone   = 0
	statusFailed = 1 // the input is invalid, or the work was refused or failed
	statusUsage  = 2
)

// The help of flags that several commands have.
const (
	jsonHelp   = "print one JSON document"
	strictHelp = "make errors of the tolerated deviations from the standard"
)

// readOnly annotates the commands that have nothing to clear up, and which the first signal therefore ends.
const readOnly = "read-only"

func onlyReads() map[string]string { return map[string]string{readOnly: "true"} }

// errReported ends a command that has already said why it failed.
var errReported = errors.New("failed")

// app is what the commands share.
type app struct {
	stdin              io.Reader
	stdout, stderr     io.Writer
	data, server, team string // --data, --server and --team
	place              placeFlags
	// started tells a command's own failure from a command line that cobra refused.
	started bool
	closers []io.Closer // what stays open until the command ends
	printed bool        // a JSON document is on standard output
}

// Run runs one command and returns its exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	root := a.rootCommand()
	root.SetArgs(args)
	if len(args) > 0 && strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) { // other commands start faster without
		a.offerCompletion(root)
	}

	command, err := root.ExecuteContextC(ctx)
	for _, closer := range a.closers {
		_ = closer.Close() // it was only read
	}
	_, isUsage := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return statusDone
	case isUsage || !a.started:
		fmt.Fprintf(stderr, "libretto: %v\nRun \"%s --help\" for usage.\n", err, command.CommandPath())
		return statusUsage
	case !errors.Is(err, errReported):
		a.reportFailure(command, err)
	}
	return statusFailed
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "libretto",
		Short: "A design studio and orchestrator for TOSCA",
		Long: `Libretto designs, checks, packs and deploys services in TOSCA 2.0 and Simple Profile 1.0 to 1.3.

The exit status is 0 when the work is done, 1 when the input is invalid or the
work was refused or failed, and 2 for wrong usage.`,
		Example: `  libretto serve
  libretto validate service.yaml
  libretto apply shop service.yaml --input replicas=3`,
		Version:       version,
		SilenceErrors: true,
		SilenceUsage:  true,
		// cobra checks these two only after this hook, and they are matters of usage.
		PersistentPreRunE: func(command *cobra.Command, _ []string) error {
			err := errors.Join(applyConfig(command), checkRequiredFlags(command), command.ValidateFlagGroups())
			a.started = err == nil
			if command.Annotations[readOnly] == "" {
				command.SetContext(untilSignal(command.Context()))
			}
			return err
		},
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.PersistentFlags().StringVar(&a.data, "data", "", "keep projects, deployments and cached imports in `DIR` (default $LIBRETTO_DATA, or else ~/.local/share/libretto)")
	root.PersistentFlags().String(configFlag, "", "read the global flags, and those of serve, from the YAML map in `FILE` (default $LIBRETTO_CONFIG)")
	a.place.register(root)
	addGroup(root, "Designs",
		a.validateCommand(), a.resolveCommand(), a.exploreCommand(), a.upgradeCommand(),
		a.importCommand(), a.exportCommand(), a.csarCommand(), a.lspCommand())
	addGroup(root, "Deployments",
		a.planCommand(), a.applyCommand(), a.listDeploymentsCommand(), a.statusCommand(), a.historyCommand(),
		a.destroyCommand(), a.runCommand(), a.notifyCommand(), a.driftCommand(), a.forgetCommand())
	addGroup(root, "What deployments draw on",
		a.publishCommand(), a.catalogCommand(), a.inventoryCommand(), a.environmentCommand(), a.pluginCommand())
	addGroup(root, "Servers",
		a.serveCommand(), a.loginCommand(), a.logoutCommand(), a.recoverCommand(),
		a.backupCommand(), a.restoreCommand(), a.keyCommand())
	addHelp(root)
	a.offerServer(root)
	eachCommand(root, explainArguments)
	root.SetFlagErrorFunc(explainFlagError)
	return root
}

// untilSignal returns a context that the first signal ends, so that a command
// can stop in good order. A second signal ends the process.
func untilSignal(ctx context.Context) context.Context {
	ctx, restore := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, restore)
	return ctx
}

// reportFailure prints an error. With --json, standard output still gets its one document.
func (a *app) reportFailure(command *cobra.Command, err error) {
	fmt.Fprintln(a.stderr, "libretto:", printableLines(err.Error()))
	if asJSON, _ := command.Flags().GetBool("json"); asJSON && !a.printed {
		_ = a.printJSON(map[string]any{"diagnostics": failure(err).Reports()}) // standard error has the cause already
	}
}

// version is the tag or the commit. The Makefile sets it.
var version = "dev"
