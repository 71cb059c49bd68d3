package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"libretto/core/plan"
	"libretto/core/value"
	"libretto/server/internal/engine"
	"libretto/server/internal/wire"
)

// An errand is a command that works on a deployment without changing its design.
type errand struct {
	planFlags
	yes bool
	// of reads the arguments that follow NAME.
	of func(args []string) (*engine.Errand, error)
	// asks is set if it shows its plan and waits for a yes.
	asks bool
	// conclude says how it has ended, if that is well.
	conclude func(deployer, wire.Deployment) error
}

func (a *app) errandCommand(e *errand, command *cobra.Command) *cobra.Command {
	e.engine.register(command)
	command.Flags().BoolVar(&e.json, "json", false, jsonHelp)
	command.Flags().BoolVarP(&e.yes, "yes", "y", false, "do not ask before starting")
	command.Flags().Lookup("yes").Hidden = !e.asks // scripts can give it to every command
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		if e.errand, err = e.of(args[1:]); err != nil {
			return err
		}
		ctx := command.Context()
		return a.withProposal(ctx, args[:1], e.planFlags, func(d deployer, p *proposal) error { return e.run(ctx, d, p) })
	}
	return command
}

func (e *errand) run(ctx context.Context, d deployer, p *proposal) error {
	if e.asks {
		if err := writePlan(d.stderr, p.DeploymentPlan); err != nil {
			return err
		} else if !e.yes && !d.agrees(ctx) {
			return errDeclined
		}
	}
	status, err := d.carryOut(ctx, p, nil)
	if err == nil && e.json {
		err = d.printJSON(status)
	}
	switch {
	case err != nil:
		return err
	case status.Run.Status != wire.RunSucceeded:
		return errors.New(printable(status.Run.Error))
	case e.json:
		d.app = &app{stdout: d.stderr, stderr: d.stderr}
	}
	return e.conclude(d, status)
}

func saying(format string) func(deployer, wire.Deployment) error {
	return func(d deployer, status wire.Deployment) error {
		if status.Run.Kind == wire.RunApply { // a policy has acted
			format = "Done: %s.\n"
		}
		_, err := fmt.Fprintf(d.stdout, format, printable(status.Run.Title))
		return err
	}
}

func (a *app) runCommand() *cobra.Command {
	e := &errand{conclude: saying("Workflow %s has succeeded.\n")}
	e.of = func(args []string) (*engine.Errand, error) { return &engine.Errand{Workflow: args[0]}, nil }
	command := &cobra.Command{
		Use:     "run NAME WORKFLOW",
		Short:   "Run a workflow of a deployment",
		Long:    "Run one of the workflows of a deployment's template. The inputs are the workflow's.\n\n" + inputsHelp,
		Example: `  libretto run shop backup --input label=nightly --allow exec`,
		Args:    cobra.ExactArgs(2),
	}
	e.inputs.register(command)
	return a.errandCommand(e, command)
}

func (a *app) notifyCommand() *cobra.Command {
	var pairs []string
	e := &errand{conclude: saying("%s is recorded.\n")}
	e.of = func(args []string) (*engine.Errand, error) {
		values := value.Map()
		for i, pair := range pairs {
			name, text, found := strings.Cut(pair, "=")
			if !found || name == "" {
				return nil, usagef("--value number %d is not KEY=VALUE", i+1) // it may be a secret, so it is not shown
			}
			values = values.With(name, value.String(text))
		}
		return &engine.Errand{Notification: &plan.Notification{Node: args[0], Name: args[1], Values: plan.Kept{Value: values}}}, nil
	}
	command := &cobra.Command{
		Use:   "notify NAME NODE INTERFACE.NOTIFICATION",
		Short: "Tell a deployment of an event",
		Long: `Record a notification of a node, set the attributes that its outputs are mapped to, and run the
triggers and policies that answer to it.`,
		Example: `  libretto notify shop 'web[0]' Metrics.load --value percent=93 --allow exec`,
		Args:    cobra.ExactArgs(3),
	}
	command.Flags().StringArrayVar(&pairs, "value", nil, "give an output of the notification as `KEY=VALUE` (repeatable)")
	return a.errandCommand(e, command)
}

func (a *app) driftCommand() *cobra.Command {
	e := &errand{conclude: deployer.reportDrift}
	e.of = func([]string) (*engine.Errand, error) { return &engine.Errand{Check: true}, nil }
	return a.errandCommand(e, &cobra.Command{
		Use:   "drift NAME",
		Short: "Compare a deployment with the real things",
		Long: `Run the check operation of every node that has one, and record what differs. The next plan
repairs that. The exit status is 1 if anything differs.`,
		Example: `  libretto drift shop --allow exec`,
		Args:    cobra.ExactArgs(1),
	})
}

func (d deployer) reportDrift(status wire.Deployment) error {
	drifted := 0
	for _, n := range status.Nodes {
		if n.Drift != "" {
			drifted++
			fmt.Fprintln(d.stdout, printable(n.ID+": "+n.Drift))
		}
	}
	if drifted > 0 {
		return fmt.Errorf("drift was found in %s; apply shows the repair and makes it", count(drifted, "node"))
	}
	_, err := fmt.Fprintf(d.stdout, "No drift was found; %d of %s can be checked.\n", len(status.Run.Steps), count(len(status.Nodes), "node"))
	return err
}

func (a *app) forgetCommand() *cobra.Command {
	e := &errand{asks: true, conclude: saying("%s is forgotten. The history keeps what was known of it.\n")}
	e.of = func(args []string) (*engine.Errand, error) {
		if args[0] == "" {
			return nil, usagef("NODE is empty")
		}
		return &engine.Errand{Forget: args[0]}, nil
	}
	return a.errandCommand(e, &cobra.Command{
		Use:   "forget NAME NODE",
		Short: "Take a node off the record without deleting it",
		Long: `Take a node whose delete cannot succeed off the record, with its relationships. Nothing is run, so
what it made stays. Its properties, attributes and resources are kept in the log of this run.`,
		Example: `  libretto forget shop database`,
		Args:    cobra.ExactArgs(2),
	})
}
