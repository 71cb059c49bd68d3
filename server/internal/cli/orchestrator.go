package cli

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/spf13/cobra"

	"libretto/core/diag"
	"libretto/core/export"
	"libretto/server/internal/engine"
	"libretto/server/internal/exporter"
	"libretto/server/internal/sources"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// An orchestrator does the work of the deployment commands, for one team. It is
// the data directory or a server, and the commands are written once for both.
type orchestrator interface {
	// propose plans a request. If it is only shown, it cannot be carried out. A refusal may come with findings.
	propose(ctx context.Context, request engine.Request, onlyShown bool) (*proposal, findings, error)
	// deployments lists by name those that are not deleted.
	deployments(ctx context.Context) ([]wire.DeploymentSummary, error)
	// find gives the id of the deployment with a name.
	find(ctx context.Context, name string, evenDeleted bool) (string, error)
	Status(ctx context.Context, id string) (wire.Deployment, error)
	output(ctx context.Context, id, name string) (json.RawMessage, error)
	// filesOf says where a deployment's files are, if it has any.
	filesOf(ctx context.Context, id string) string
	exportOf(ctx context.Context, id string, format *export.Format, only []string) (*exporter.Export, findings, error)
	runs(ctx context.Context, id string, page store.Page) (wire.RunList, error)
	run(ctx context.Context, id string, number int64) (wire.RunSummary, error)
	events(ctx context.Context, id string, run wire.RunSummary, page store.Page) (wire.RunEventList, error)

	publish(ctx context.Context, src *sources.Source, in wire.UploadedPublication) (wire.Published, findings, error)
	services(ctx context.Context, search string, page store.Page) (wire.ServiceList, error)
	inventory(ctx context.Context, page store.Page) (wire.InventoryList, error)
	addResource(ctx context.Context, registration wire.Registration) error
	shareResource(ctx context.Context, name string, sharing wire.Sharing) error
	removeResource(ctx context.Context, name string) error

	teams(ctx context.Context, page store.Page) (wire.TeamList, error)
	Environments(ctx context.Context) ([]wire.Environment, error)
	SaveEnvironment(ctx context.Context, env wire.Environment) (wire.Environment, error)
	DeleteEnvironment(ctx context.Context, name string) error

	Plugins(ctx context.Context) ([]wire.Plugin, error)
	InstallPlugin(ctx context.Context, files wire.NewPlugin) (wire.Plugin, error)
	removePlugin(ctx context.Context, name string) error
}

// A proposal is a plan that can be carried out once. It must be closed.
type proposal struct {
	wire.DeploymentPlan
	// carryOut gives the deployment as its run leaves it. Ending the context cancels the run.
	carryOut func(ctx context.Context, confirmed []string, observe func(wire.RunEvent)) (wire.Deployment, error)
	close    func()
}

// findings are diagnostics, for programs and for people.
type findings struct {
	reports []diag.Report
	text    string
}

func (f findings) hasErrors() bool {
	return slices.ContainsFunc(f.reports, func(r diag.Report) bool { return r.Severity == diag.Error })
}

// deployer is what the deployment commands work with.
type deployer struct {
	*app
	orchestrator
	team string
}

// administering makes the RunE of a command that runs no operation.
func (a *app) administering(work func(context.Context, deployer, []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		ctx := command.Context()
		return a.withDeployer(ctx, func(d deployer) error { return work(ctx, d, args) })
	}
}

// withDeployer is for work that runs no operation.
func (a *app) withDeployer(ctx context.Context, work func(deployer) error) error {
	return a.withEngineFlags(ctx, engineFlags{parallel: engine.DefaultParallel}, work)
}

func (a *app) withEngineFlags(ctx context.Context, f engineFlags, work func(deployer) error) error {
	server, err := a.serverAddress()
	if err != nil {
		return err
	}
	if server == "" {
		return a.withLocal(ctx, f, func(l local) error { return work(deployer{a, audited{l, a.stderr}, l.team}) })
	}
	r, err := a.openRemote(ctx, server, f)
	if err != nil {
		return err
	}
	return work(deployer{a, r, r.team})
}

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
