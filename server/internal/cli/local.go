package cli

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/export"
	"libretto/server/internal/engine"
	"libretto/server/internal/exporter"
	"libretto/server/internal/sources"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// local is the orchestrator that works on the data directory, as its owner.
type local struct {
	*engine.Engine
	team, user string
}

func (a *app) withLocal(ctx context.Context, f engineFlags, work func(local) error) error {
	st, err := a.openStore(ctx)
	if err != nil {
		return err
	}
	defer st.Close()
	owner, err := st.Owner(ctx)
	if err != nil {
		return err
	}
	e, closeEngine, err := a.openEngine(ctx, st, f)
	if err != nil {
		return err
	}
	defer closeEngine()
	l := local{e, store.MainTeam, owner.User.Name}
	if a.team != "" {
		ids, err := teamIDs(ctx, l, []string{a.team})
		if err != nil {
			return err
		}
		l.team = ids[0]
	}
	return work(l)
}

func (l local) propose(ctx context.Context, request engine.Request, _ bool) (*proposal, findings, error) {
	request.Team, request.Author = l.team, l.user
	p, err := l.Propose(ctx, request)
	if err != nil {
		return nil, causeOf(request.Source, err), err
	}
	carryOut := func(ctx context.Context, confirmed []string, observe func(wire.RunEvent)) (wire.Deployment, error) {
		id, err := l.Apply(ctx, p, confirmed, observe)
		if err != nil {
			return wire.Deployment{}, err
		}
		status, err := l.Status(context.WithoutCancel(ctx), id)
		if err == nil && status.Status == wire.DeploymentDeleted { // there may never be a server to free its files
			err = l.Store.Sweep(ctx)
		}
		return status, err
	}
	return &proposal{p.Describe(), carryOut, p.Close}, findingsOf(request.Source, p.Warnings), nil
}

// causeOf gives the diagnostics of a refusal, if they are its cause.
func causeOf(src *sources.Source, err error) findings {
	if refusal, isRefusal := errors.AsType[*engine.RefusalError](err); isRefusal && refusal.Diagnostics.HasErrors() {
		return findingsOf(src, refusal.Diagnostics)
	}
	return findings{}
}

// findingsOf takes a source that may be the stored copy, and so nil.
func findingsOf(src *sources.Source, list diag.List) findings {
	reports := list.Reports()
	if src != nil {
		list = fromHere(src, list)
	}
	var text strings.Builder
	_ = list.WriteText(&text) // a builder never fails
	return findings{reports, text.String()}
}

func (l local) deployments(ctx context.Context) ([]wire.DeploymentSummary, error) {
	all, err := l.Store.RunningDeployments(ctx)
	ours := []wire.DeploymentSummary{}
	for _, d := range all {
		if d.Team == l.team {
			ours = append(ours, d.DeploymentSummary)
		}
	}
	slices.SortFunc(ours, func(a, b wire.DeploymentSummary) int { return strings.Compare(a.Name, b.Name) })
	return ours, err
}

func (l local) find(ctx context.Context, name string, evenDeleted bool) (string, error) {
	find := l.Store.DeploymentNamed
	if evenDeleted {
		find = l.Store.DeploymentEverNamed
	}
	d, err := find(ctx, l.team, name)
	return d.ID, err
}

func (l local) output(ctx context.Context, id, name string) (json.RawMessage, error) {
	d, err := l.Store.Deployment(ctx, id)
	if err != nil {
		return nil, err
	}
	return l.Reveal(ctx, d, name)
}

func (l local) filesOf(ctx context.Context, id string) string {
	if entries, _ := os.ReadDir(l.WorkspaceDir(id)); len(entries) == 0 || !l.HasWorkspace(ctx, id) {
		return ""
	}
	return l.WorkspaceDir(id)
}

func (l local) exportOf(ctx context.Context, id string, format *export.Format, only []string) (*exporter.Export, findings, error) {
	d, err := l.Store.Deployment(ctx, id)
	if err != nil {
		return nil, findings{}, err
	}
	subject, err := l.Exportable(ctx, d)
	if err != nil {
		return nil, findings{}, err
	}
	subject.Only = only
	made, found := exporter.Make(ctx, subject, format)
	return made, findingsOf(nil, found), nil
}

func (l local) runs(ctx context.Context, id string, page store.Page) (wire.RunList, error) {
	return l.Store.Runs(ctx, id, page)
}

func (l local) run(ctx context.Context, id string, number int64) (wire.RunSummary, error) {
	run, err := l.Store.RunNumbered(ctx, id, number)
	return run.RunSummary, err
}

func (l local) events(ctx context.Context, _ string, run wire.RunSummary, page store.Page) (wire.RunEventList, error) {
	return l.Store.EventPage(ctx, run.ID, page)
}

func (l local) inventory(ctx context.Context, page store.Page) (wire.InventoryList, error) {
	return l.Store.Inventory(ctx, l.team, page)
}

func (l local) addResource(ctx context.Context, registration wire.Registration) error {
	_, err := l.Register(ctx, l.team, registration)
	return err
}

func (l local) shareResource(ctx context.Context, name string, sharing wire.Sharing) error {
	return l.Share(ctx, l.team, name, sharing)
}

func (l local) removeResource(ctx context.Context, name string) error {
	return l.Store.Unregister(ctx, l.team, name)
}

func (l local) teams(ctx context.Context, page store.Page) (wire.TeamList, error) {
	return l.Store.Teams(ctx, page)
}

func (l local) removePlugin(ctx context.Context, name string) error {
	return l.Store.DeletePlugin(ctx, name)
}
