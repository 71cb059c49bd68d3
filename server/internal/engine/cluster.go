package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"libretto/plugins/abi"
	"libretto/server/internal/store"
)

const (
	// handoverPatience outlasts the lease of the server that accepted a run, which it holds until it has committed.
	handoverPatience = 2 * time.Second
	// drainPatience is how long a stopping server lets its steps go on, so that the next need not repeat them.
	drainPatience = 15 * time.Second
)

// present gives this process's presence in a shared store. A command that runs nothing needs none.
func (e *Engine) present(ctx context.Context) (_ *store.Presence, err error) {
	e.appearing.Lock()
	defer e.appearing.Unlock()
	if e.presence == nil {
		e.presence, err = e.Store.Appear(ctx, e.ServerName, store.DefaultLifetime, e.Log)
	}
	return e.presence, err
}

func (e *Engine) lease(ctx context.Context, team, name string) (runLock, error) {
	presence, err := e.present(ctx)
	if err != nil {
		return nil, err
	}
	lease, err := presence.Lease(ctx, team, name)
	if lease == nil {
		return nil, err
	}
	return lease, nil
}

// takeJobs has the engine do its share of the work of a shared store, until it is closed.
func (e *Engine) takeJobs() error {
	presence, err := e.present(e.life)
	if err != nil {
		return err
	}
	if err := e.shareWorkspaces(e.life); err != nil {
		return err
	}
	stop, err := presence.Work(e.life, e.doJob)
	if err == nil && !e.spawn(func() { <-e.life.Done(); stop() }) {
		stop()
	}
	return err
}

// doJob does all the work that waits on a deployment. What it leaves gets another job.
func (e *Engine) doJob(deploymentID string) error {
	if !e.enter() {
		return nil
	}
	defer e.background.Done()
	d, err := e.Store.Deployment(e.life, deploymentID)
	if err != nil {
		return err
	}
	lock, err := e.lock(e.life, d.Team, d.Name, handoverPatience)
	if lock != nil {
		defer lock.Close()
		err = e.catchUp(lock, d)
	}
	if elsewhere, ok := errors.AsType[elsewhereError](err); ok {
		return e.Store.Route(e.life, d.ID, string(elsewhere))
	}
	return e.logInterruption(d.ID, err)
}

// pin keeps a deployment that starts processes without a pinned environment on the server that first allowed them.
func (e *Engine) pin(p *Proposal) {
	switch {
	case !slices.Contains(p.grants, string(abi.GrantExec)):
	case !e.Store.Shared():
		p.terms.Local = true
	case p.server() == "":
		p.terms.Server = e.ServerName
	}
}

// adopt pins a deployment that has come from SQLite with its processes to this server, which has its folder.
// Otherwise any server that planned it first would take it.
func (e *Engine) adopt(ctx context.Context, deploymentID string) error {
	var t terms
	_, last, err := e.lastRun(ctx, deploymentID)
	if err == nil {
		err = e.box.Unseal(last.Sealed, &t)
	}
	if err != nil || !t.Local {
		return err
	}
	t.Local, t.Server = false, e.ServerName
	return e.Store.AmendRun(ctx, last.ID, t)
}

// server names the only one that may carry out a proposal, if there is one.
func (p *Proposal) server() string {
	if p.access == nil { // it has been refused
		return p.terms.Server
	}
	return cmp.Or(p.access.Server, p.terms.Server)
}

// isElsewhere reports whether a name is that of another server.
func (e *Engine) isElsewhere(server string) bool {
	return e.Store.Shared() && server != "" && server != e.ServerName
}

// elsewhereError names the other server that some work is for.
type elsewhereError string

func (e elsewhereError) Error() string {
	return "the deployment starts processes on the server " + string(e) + ", so run this command there, or send it to any server with --server"
}

func (e *Engine) checkHere(p *Proposal) error {
	if e.isElsewhere(p.server()) {
		return elsewhereError(p.server())
	}
	return nil
}
