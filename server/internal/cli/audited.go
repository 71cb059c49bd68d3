package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"libretto/core/export"
	"libretto/server/internal/engine"
	"libretto/server/internal/exporter"
	"libretto/server/internal/sources"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// localAddress stands in the audit log for a command that works on the data directory.
const localAddress = "the server's machine"

// audited puts into the audit log what a server would, under the same actions.
type audited struct {
	local
	stderr io.Writer
}

func (a audited) record(ctx context.Context, action, summary, subject string, err error) error {
	return audit(ctx, a.Store, a.stderr, wire.AuditEntry{User: a.user, Action: action, Summary: summary, Subject: subject}, err)
}

// audit passes on the error of what was done. That is done, so a failure to record it only warns.
func audit(ctx context.Context, st *store.Store, stderr io.Writer, entry wire.AuditEntry, err error) error {
	if entry.Address, entry.Status = localAddress, http.StatusOK; err != nil {
		entry.Status = http.StatusBadRequest
	}
	if err := st.Record(context.WithoutCancel(ctx), entry); err != nil {
		fmt.Fprintln(stderr, "warning: the audit log lacks an entry:", err)
	}
	return err
}

// nameOf gives a deployment's name, or else its id.
func (a audited) nameOf(ctx context.Context, id string) string {
	if d, err := a.Store.Deployment(ctx, id); err == nil {
		return d.Name
	}
	return id
}

func (a audited) propose(ctx context.Context, request engine.Request, onlyShown bool) (*proposal, findings, error) {
	p, found, err := a.local.propose(ctx, request, onlyShown)
	if err == nil {
		carryOut := p.carryOut
		p.carryOut = func(ctx context.Context, confirmed []string, observe func(wire.RunEvent)) (wire.Deployment, error) {
			d, err := carryOut(ctx, confirmed, observe)
			return d, a.record(ctx, "applyPlan", "Apply a plan", request.Name, err)
		}
	}
	return p, found, err
}

func (a audited) output(ctx context.Context, id, name string) (json.RawMessage, error) {
	value, err := a.local.output(ctx, id, name)
	return value, a.record(ctx, "revealOutput", "Get an output with its secrets in the clear", a.nameOf(ctx, id)+": "+name, err)
}

func (a audited) exportOf(ctx context.Context, id string, format *export.Format, only []string) (*exporter.Export, findings, error) {
	made, found, err := a.local.exportOf(ctx, id, format, only)
	return made, found, a.record(ctx, "exportDeployment", "Export a deployment as it runs", a.nameOf(ctx, id), err)
}

func (a audited) publish(ctx context.Context, src *sources.Source, in wire.UploadedPublication) (wire.Published, findings, error) {
	published, found, err := a.local.publish(ctx, src, in)
	return published, found, a.record(ctx, "publishUpload", "Publish a template", in.Name, err)
}

func (a audited) addResource(ctx context.Context, in wire.Registration) error {
	return a.record(ctx, "registerResource", "Register a resource that exists already", in.Name, a.local.addResource(ctx, in))
}

func (a audited) shareResource(ctx context.Context, name string, sharing wire.Sharing) error {
	return a.record(ctx, "shareResource", "Say who may borrow a registered resource", name, a.local.shareResource(ctx, name, sharing))
}

func (a audited) removeResource(ctx context.Context, name string) error {
	return a.record(ctx, "unregisterResource", "Remove a registered resource", name, a.local.removeResource(ctx, name))
}

func (a audited) SaveEnvironment(ctx context.Context, in wire.Environment) (wire.Environment, error) {
	saved, err := a.local.SaveEnvironment(ctx, in)
	return saved, a.record(ctx, "saveEnvironment", "Add or replace an environment", in.Name, err)
}

func (a audited) DeleteEnvironment(ctx context.Context, name string) error {
	return a.record(ctx, "deleteEnvironment", "Remove an unused environment", name, a.local.DeleteEnvironment(ctx, name))
}

func (a audited) InstallPlugin(ctx context.Context, files wire.NewPlugin) (wire.Plugin, error) {
	plugin, err := a.local.InstallPlugin(ctx, files)
	return plugin, a.record(ctx, "installPlugin", "Install or replace a plugin", plugin.Name, err)
}

func (a audited) removePlugin(ctx context.Context, name string) error {
	return a.record(ctx, "removePlugin", "Remove an installed plugin", name, a.local.removePlugin(ctx, name))
}
