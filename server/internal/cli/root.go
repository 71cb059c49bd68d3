// Package cli is the command line.
package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"libretto/server/internal/store"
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

// usageError is a mistake in a command's arguments that only the command can see.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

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
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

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
  libretto validate service.yaml`,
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
	root.PersistentFlags().StringVar(&a.data, "data", "", "keep projects, deployments and cached imports in `DIR` (default $LIBRETTO_DATA, or else ~/.local/share/libretto)")
	root.PersistentFlags().String(configFlag, "", "read these flags, and those of serve, from the YAML map in `FILE` (default $LIBRETTO_CONFIG)")
	a.place.register(root)
	root.AddCommand(
		a.serveCommand(),
		a.recoverCommand(),
		a.loginCommand(),
		a.logoutCommand(),
		a.validateCommand(),
		a.resolveCommand(),
		a.exploreCommand(),
		a.upgradeCommand(),
		a.importCommand(),
		a.exportCommand(),
		a.planCommand(),
		a.applyCommand(),
		a.statusCommand(),
		a.destroyCommand(),
		a.runCommand(),
		a.notifyCommand(),
		a.driftCommand(),
		a.forgetCommand(),
		a.historyCommand(),
		a.publishCommand(),
		a.catalogCommand(),
		a.inventoryCommand(),
		a.environmentCommand(),
		a.pluginCommand(),
		a.csarCommand(),
		a.backupCommand(),
		a.restoreCommand(),
		a.keyCommand(),
		a.lspCommand(),
	)
	a.offerServer(root)
	explainArguments(root)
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

// printJSON writes the one document of --json.
func (a *app) printJSON(document any) error {
	a.printed = true
	encoder := json.NewEncoder(a.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

func (a *app) dataDir() (string, error) {
	if dir := cmp.Or(a.data, os.Getenv("LIBRETTO_DATA")); dir != "" {
		return dir, nil
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "libretto"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("name a data directory with --data or LIBRETTO_DATA: %w", err)
	}
	return filepath.Join(home, ".local", "share", "libretto"), nil
}

// openStore opens the data directory. The caller must close it.
func (a *app) openStore(ctx context.Context) (*store.Store, error) {
	config, err := a.storeConfig()
	if err != nil {
		return nil, err
	}
	return store.Open(ctx, config)
}

// version is the tag or the commit. The Makefile sets it.
var version = "dev"
