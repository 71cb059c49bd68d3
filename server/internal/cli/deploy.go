package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"libretto/plugins/abi"
	"libretto/server/internal/engine"
	"libretto/server/internal/fetch"
	"libretto/server/internal/sources"
	"libretto/server/internal/store"
)

// engineFlags are the flags of every command that runs operations, or plans to.
type engineFlags struct {
	allow    []string
	parallel int
	log      *slog.Logger
	// fetcher downloads artifacts.
	fetcher fetch.Fetcher
}

func (f *engineFlags) register(command *cobra.Command) {
	command.Flags().StringSliceVar(&f.allow, "allow", nil, "give handlers a `GRANT`: exec lets them start processes on this machine, with your rights")
	command.Flags().IntVar(&f.parallel, "parallel", engine.DefaultParallel, "run at most `N` steps of a deployment at once")
}

func (f *engineFlags) grants() ([]abi.Grant, error) {
	var grants []abi.Grant
	for _, name := range f.allow {
		if abi.Grant(name) != abi.GrantExec {
			return nil, usagef("--allow knows only %s, not %q", abi.GrantExec, name)
		}
		grants = append(grants, abi.Grant(name))
	}
	if f.parallel < 1 {
		return nil, usagef("--parallel must be at least 1")
	}
	return grants, nil
}

// openEngine makes the engine of an open store. The caller must call the function that it returns.
func (a *app) openEngine(ctx context.Context, st *store.Store, f engineFlags) (*engine.Engine, func(), error) {
	config := engine.Config{Store: st, Parallel: f.parallel, Log: cmp.Or(f.log, newLogger(a.stderr, false, slog.LevelInfo))}
	var err error
	if config.Grants, err = f.grants(); err != nil {
		return nil, nil, err
	}
	if config.Dir, err = a.dataDir(); err != nil {
		return nil, nil, err
	}
	if config.ServerName, err = a.place.serverName(); err != nil {
		return nil, nil, err
	}
	if config.Sandbox, err = a.openSandbox(ctx); err != nil {
		return nil, nil, err
	}
	e, err := engine.New(ctx, config)
	if err != nil {
		config.Sandbox.Close()
		return nil, nil, err
	}
	e.Fetcher = f.fetcher
	return e, func() { e.Close(); config.Sandbox.Close() }, nil
}

// planFlags are the flags of the commands that make a plan.
type planFlags struct {
	// errand, if set, is done in place of a change.
	errand      *engine.Errand
	revert      int64
	replace     []string
	engine      engineFlags
	source      sourceFlags
	inputs      inputFlags
	json        bool
	destroy     bool
	onlyShows   bool // the plan is not applied, so the deployment may be busy
	environment string
}

func (f *planFlags) register(command *cobra.Command) {
	f.engine.register(command)
	if !f.destroy {
		f.source.register(command)
		f.inputs.register(command)
		command.Flags().Int64Var(&f.revert, "revert", 0, "go back to the template and inputs of run number `N`, as history lists it")
		command.Flags().StringArrayVar(&f.replace, "replace", nil, "replace `NODE` even if it has not changed (repeatable)")
		command.Flags().StringVar(&f.environment, "environment", "", "deploy with the grants of the environment `NAME`; later commands keep it")
	}
	command.Flags().BoolVar(&f.json, "json", false, jsonHelp)
}

// withProposal plans for the arguments NAME [SOURCE].
func (a *app) withProposal(ctx context.Context, args []string, f planFlags, work func(deployer, *proposal) error) error {
	if !f.destroy && f.errand == nil && startsWithSource(args) {
		return usagef("the deployment's NAME comes first, as in: libretto apply blog %s", args[0])
	}
	given, err := f.inputs.given()
	if err != nil {
		return err
	}
	request := engine.Request{Name: args[0], Destroy: f.destroy, Environment: f.environment, Private: f.inputs.files, Inputs: map[string]engine.Input{}}
	request.Errand, request.Revert, request.Replace = f.errand, f.revert, f.replace
	request.IfFree = !f.onlyShows
	for name, input := range given {
		request.Inputs[name] = engine.Input{Value: input.value, Text: input.text}
	}
	if len(args) > 1 {
		options := a.sourceOptions(f.source)
		options.Artifacts = true
		if request.Source, err = sources.Open(ctx, args[1], options); err != nil {
			return err
		}
		defer request.Source.Close()
	}
	f.engine.fetcher = *a.sourceOptions(f.source).Fetcher
	return a.withEngineFlags(ctx, f.engine, func(d deployer) error {
		for range maxRaces {
			if err = d.plan(ctx, request, f, work); !errors.Is(err, store.ErrTaken) && !hasCode(err, "taken") {
				break
			}
			fmt.Fprintln(a.stderr, "Another deployment has just taken something that this plan borrows. Planning again.")
		}
		return err
	})
}

// startsWithSource reports whether the arguments NAME [SOURCE] lack the NAME, or have it last.
func startsWithSource(args []string) bool {
	exists := func(name string) bool {
		_, err := os.Stat(name)
		return err == nil
	}
	isSwapped := len(args) == 2 && !exists(args[1]) && !strings.ContainsAny(args[1], "/.-")
	return exists(args[0]) && (isSwapped || strings.ContainsRune(args[0], '/'))
}

// maxRaces is how often a command plans again after losing a node of the inventory to another.
const maxRaces = 100

func (d deployer) plan(ctx context.Context, request engine.Request, f planFlags, work func(deployer, *proposal) error) error {
	p, found, err := d.propose(ctx, request, f.onlyShows)
	fmt.Fprint(d.stderr, found.text)
	switch {
	case err == nil:
		defer p.close()
		p.Diagnostics = found.reports
		return work(d, p)
	case len(found.reports) > 0 && f.json:
		return errors.Join(d.printJSON(map[string]any{"diagnostics": found.reports}), err)
	case isAbsent(err) && !f.destroy && f.errand == nil && f.revert == 0:
		return fmt.Errorf("%w; to create it, name a SOURCE too", err)
	case isAbsent(err):
		if _, unknown := d.idOf(ctx, request.Name, false); unknown != nil {
			return unknown // with a suggestion
		}
	}
	return err
}
