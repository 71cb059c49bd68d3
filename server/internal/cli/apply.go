package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"libretto/server/internal/engine"
	"libretto/server/internal/wire"
)

// applyFlags are the flags of the commands that carry out a plan.
type applyFlags struct {
	planFlags
	yes     bool
	confirm []string
}

func (a *app) applyCommand() *cobra.Command {
	return a.applying(&applyFlags{}, &cobra.Command{
		Use:        "apply NAME [SOURCE]",
		Short:      "Create, change or continue a deployment",
		SuggestFor: []string{"deploy", "create", "update"},
		Long: `Create a deployment, change it to new inputs or a new template, or continue one whose last run
failed or was interrupted. The plan is shown first. Ctrl-C cancels the run.

` + keptHelp + "\n\n" + sourceHelp + "\n\n" + inputsHelp,
		Example: `  libretto apply blog examples/static-site --input title="My blog"
  libretto apply blog --input theme=dark --yes
  libretto apply shop shop.tar.gz --inputs production.yaml --allow exec`,
		Args: cobra.RangeArgs(1, 2),
	})
}

func (a *app) destroyCommand() *cobra.Command {
	return a.applying(&applyFlags{planFlags: planFlags{destroy: true}}, &cobra.Command{
		Use:        "destroy NAME",
		Short:      "Delete a deployment and all that it made",
		SuggestFor: []string{"delete", "undeploy", "remove"},
		Long: `Stop and delete every node of a deployment, with the values and artifacts that it was made from,
and remove its workspace. The plan is shown first.`,
		Example: `  libretto destroy blog
  libretto destroy shop --yes --allow exec --confirm database`,
		Args: cobra.ExactArgs(1),
	})
}

// applying completes a command that makes a plan and carries it out.
func (a *app) applying(f *applyFlags, command *cobra.Command) *cobra.Command {
	f.register(command)
	command.Flags().BoolVarP(&f.yes, "yes", "y", false, "do not ask before starting")
	command.Flags().StringArrayVar(&f.confirm, "confirm", nil, "allow the protected `NODE` to be replaced or deleted (repeatable)")
	command.RunE = func(command *cobra.Command, args []string) error {
		ctx := command.Context()
		return a.withProposal(ctx, args, f.planFlags, func(d deployer, p *proposal) error { return d.apply(ctx, p, *f) })
	}
	return command
}

func (d deployer) apply(ctx context.Context, p *proposal, f applyFlags) error {
	if err := errors.Join(writePlan(d.stderr, p.DeploymentPlan), engine.CheckConfirmed(p.Confirm, f.confirm)); err != nil {
		return err
	}
	if !f.yes && !d.agrees(ctx) {
		return errDeclined
	}
	status, err := d.carryOut(ctx, p, f.confirm)
	if err != nil {
		return err
	}
	if f.json {
		err = d.printJSON(status)
	} else if status.Run.Status == wire.RunSucceeded {
		fmt.Fprintf(d.stdout, "Deployment %s is %s.\n", status.Name, status.Status)
		err = d.writeResults(ctx, status)
	}
	if status.Run.Status != wire.RunSucceeded {
		return fmt.Errorf("%s; what was done is kept, and the same command continues from there", printable(status.Run.Error))
	}
	return err
}

// carryOut shows the progress of a proposal's run, and gives the deployment as that leaves it.
func (d deployer) carryOut(ctx context.Context, p *proposal, confirmed []string) (wire.Deployment, error) {
	// Ctrl-C also ends the tee or grep that reads this, and writing to that must not kill a run that is stopping.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	events := newEventPrinter(d.stderr)
	return p.carryOut(ctx, confirmed, events.print)
}

var errDeclined = errors.New(`nothing was done, as the answer was not "yes"; --yes answers it`)

func (a *app) agrees(ctx context.Context) bool {
	fmt.Fprint(a.stderr, "Go ahead? [y/N] ")
	answers := make(chan string, 1)
	go func() {
		answer, _ := bufio.NewReader(a.stdin).ReadString('\n') // no answer is a no
		if !strings.HasSuffix(answer, "\n") {
			fmt.Fprintln(a.stderr)
		}
		answers <- strings.ToLower(strings.TrimSpace(answer))
	}()
	select {
	case answer := <-answers:
		return answer == "y" || answer == "yes"
	case <-ctx.Done():
		return false
	}
}
