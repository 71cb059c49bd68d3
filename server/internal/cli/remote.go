package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"

	"libretto/server/internal/client"
	"libretto/server/internal/engine"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// remote is the orchestrator that works on a server, through its API.
type remote struct {
	client.Client
	team   string
	role   wire.Role
	stderr io.Writer
}

func (a *app) openRemote(ctx context.Context, server string, f engineFlags) (remote, error) {
	// --allow is let through, so that a script runs in both places. It grants nothing on a server.
	if _, err := f.grants(); err != nil {
		return remote{}, err
	} else if f.parallel != engine.DefaultParallel {
		return remote{}, usagef(`with a server, --parallel is set by "libretto serve"`)
	}
	c, session, err := connect(ctx, server)
	if err != nil {
		return remote{}, err
	}
	r := remote{Client: c, role: session.User.Role, stderr: a.stderr}
	if i := slices.IndexFunc(session.Teams, func(t wire.Team) bool { return a.team == "" || t.IsCalled(a.team) }); i >= 0 {
		r.team = session.Teams[i].ID
	} else if a.team != "" {
		return r, fmt.Errorf("you are not a member of a team %q", a.team)
	}
	return r, nil
}

func deploymentPath(id string, rest ...string) string {
	return client.Path("deployments", id) + client.Path(rest...)
}

func pageQuery(page store.Page, more ...string) string {
	return client.Query(append(more, "limit", strconv.Itoa(page.Limit), "after", page.After)...)
}

func (r remote) deployments(ctx context.Context) ([]wire.DeploymentSummary, error) {
	return allPages(func(page store.Page) ([]wire.DeploymentSummary, string, error) {
		list, err := client.Get[wire.DeploymentList](ctx, r.Client, "/deployments"+pageQuery(page))
		return slices.DeleteFunc(list.Items, func(d wire.DeploymentSummary) bool { return d.Team != r.team }), list.Next, err
	})
}

func (r remote) find(ctx context.Context, name string, evenDeleted bool) (string, error) {
	query := client.Query("team", r.team, "deleted", strconv.FormatBool(evenDeleted))
	found, err := client.Get[wire.DeploymentSummary](ctx, r.Client, client.Path("deployment-names", name)+query)
	return found.ID, err
}

func (r remote) Status(ctx context.Context, id string) (wire.Deployment, error) {
	return client.Get[wire.Deployment](ctx, r.Client, deploymentPath(id))
}

func (r remote) output(ctx context.Context, id, name string) (json.RawMessage, error) {
	output, err := client.Get[wire.RevealedOutput](ctx, r.Client, deploymentPath(id, "output")+client.Query("name", name))
	return output.Value, err
}

func (r remote) filesOf(ctx context.Context, id string) string {
	if list, _ := client.Get[wire.WorkspaceFileList](ctx, r.Client, deploymentPath(id, "files")+"?limit=1"); len(list.Items) == 0 {
		return ""
	}
	return r.Server + "/#" + deploymentPath(id)
}

func (r remote) runs(ctx context.Context, id string, page store.Page) (wire.RunList, error) {
	return client.Get[wire.RunList](ctx, r.Client, deploymentPath(id, "runs")+pageQuery(page))
}

func (r remote) runWithSteps(ctx context.Context, id string, number int64) (wire.DeploymentRun, error) {
	return client.Get[wire.DeploymentRun](ctx, r.Client, deploymentPath(id, "runs", fmt.Sprint(number)))
}

func (r remote) run(ctx context.Context, id string, number int64) (wire.RunSummary, error) {
	run, err := r.runWithSteps(ctx, id, number)
	return run.RunSummary, err
}

func (r remote) events(ctx context.Context, id string, run wire.RunSummary, page store.Page) (wire.RunEventList, error) {
	return client.Get[wire.RunEventList](ctx, r.Client, deploymentPath(id, "runs", fmt.Sprint(run.Number), "events")+pageQuery(page))
}

func (r remote) inventory(ctx context.Context, page store.Page) (wire.InventoryList, error) {
	return client.Get[wire.InventoryList](ctx, r.Client, "/inventory"+pageQuery(page, "team", r.team))
}

func (r remote) addResource(ctx context.Context, registration wire.Registration) error {
	registration.Team = r.team
	_, err := client.Call[wire.InventoryItem](ctx, r.Client, http.MethodPost, "/inventory", registration)
	return err
}

func (r remote) shareResource(ctx context.Context, name string, sharing wire.Sharing) error {
	_, err := client.Call[any](ctx, r.Client, http.MethodPut, client.Path("inventory", name, "sharing")+client.Query("team", r.team), sharing)
	return err
}

func (r remote) removeResource(ctx context.Context, name string) error {
	return r.Delete(ctx, client.Path("inventory", name)+client.Query("team", r.team))
}

func (r remote) teams(ctx context.Context, page store.Page) (wire.TeamList, error) {
	return client.Get[wire.TeamList](ctx, r.Client, "/teams"+pageQuery(page))
}

func (r remote) Environments(ctx context.Context) ([]wire.Environment, error) {
	return allPages(func(page store.Page) ([]wire.Environment, string, error) {
		list, err := client.Get[wire.EnvironmentList](ctx, r.Client, "/environments"+pageQuery(page))
		return list.Items, list.Next, err
	})
}

func (r remote) SaveEnvironment(ctx context.Context, env wire.Environment) (wire.Environment, error) {
	return client.Call[wire.Environment](ctx, r.Client, http.MethodPut, client.Path("environments", env.Name), env)
}

func (r remote) DeleteEnvironment(ctx context.Context, name string) error {
	return r.Delete(ctx, client.Path("environments", name))
}

func (r remote) Plugins(ctx context.Context) ([]wire.Plugin, error) {
	return allPages(func(page store.Page) ([]wire.Plugin, string, error) {
		list, err := client.Get[wire.PluginList](ctx, r.Client, "/plugins"+pageQuery(page))
		return list.Items, list.Next, err
	})
}

func (r remote) InstallPlugin(ctx context.Context, files wire.NewPlugin) (wire.Plugin, error) {
	return client.Call[wire.Plugin](ctx, r.Client, http.MethodPost, "/plugins", files)
}

func (r remote) removePlugin(ctx context.Context, name string) error {
	return r.Delete(ctx, client.Path("plugins", name))
}
