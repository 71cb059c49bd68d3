package exporter

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"libretto/core/export"
	"libretto/core/plan"
	"libretto/core/value"
	"libretto/plugins/abi"
	"libretto/plugins/sdk"
	"libretto/server/internal/sandbox"
)

// handlers implements export.Handlers with a sandbox, which few exports need.
type handlers struct {
	ctx     context.Context //nolint:containedctx // it lasts for one export, and the core has no contexts
	export  *Export
	sandbox func() (*sandbox.Sandbox, error)
}

func (h handlers) Of(call *plan.Call) (string, error) {
	box, err := h.sandbox()
	if err != nil {
		return "", err
	}
	plugin := box.Handler(call.Primary.Types, call.Primary.Extensions)
	if plugin == nil {
		return "", fmt.Errorf("no plugin that an export can stand in for handles %s", call.Primary)
	}
	for name := range call.Inputs.Keys() {
		if err := abi.CheckVariable(name); err != nil && plugin.InputsAreVariables {
			return "", fmt.Errorf("its input %w", err)
		}
	}
	return plugin.Name, nil
}

func request(node string, inputs value.Value) abi.Request {
	r := abi.Request{Node: node, Operation: string(plan.Create), Inputs: map[string]json.RawMessage{}}
	for name, input := range inputs.Entries() {
		if input.Kind() != value.NullKind {
			r.Inputs[name] = input.AppendJSON(nil)
		}
	}
	return r
}

func (handlers) Place(node string, inputs value.Value) (string, error) {
	place, err := (&sdk.Step{Request: request(node, inputs)}).Place("")
	return place.Path(), err
}

func (h handlers) Render(node, location string, inputs value.Value) (file export.File, err error) {
	box, err := h.sandbox()
	if err != nil {
		return file, err
	}
	dir, err := os.MkdirTemp("", "libretto-export-")
	if err != nil {
		return file, err
	}
	defer os.RemoveAll(dir)
	workspace, err := sandbox.OpenWorkspace(dir)
	if err != nil {
		return file, err
	}
	defer workspace.Close()
	job := sandbox.Job{Request: request(node, inputs), Workspace: workspace, Owner: claims{&file.Path}, Log: func(string) {}}
	job.Request.Artifact, job.OpenArtifact = location, func(string) (io.ReadCloser, error) { return h.export.open(export.File{From: location}) }
	if _, err := box.Run(h.ctx, box.Handler(nil, []string{"tmpl"}), job); err != nil {
		return file, err
	}
	file.Data, err = os.ReadFile(filepath.Join(dir, file.Path))
	return file, err
}

// claims notes the file that a template writes.
type claims struct{ path *string }

func (c claims) Claim(path string) error       { *c.path = path; return nil }
func (claims) Release(string) error            { return nil }
func (claims) Keep(_, _ string) error          { return nil }
func (claims) Track(_, _ string, _ bool) error { return nil }
