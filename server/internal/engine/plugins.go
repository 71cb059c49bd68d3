package engine

import (
	"context"
	"slices"

	"libretto/plugins/abi"
	"libretto/server/internal/blob"
	"libretto/server/internal/sandbox"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// loadPlugins tells the sandbox what is installed now, which another process may have changed.
func (e *Engine) loadPlugins(ctx context.Context) error {
	rows, err := e.Store.Plugins(ctx)
	if err != nil {
		return err
	}
	var installed []*sandbox.Plugin
	lasting := context.WithoutCancel(ctx) // the code is read when it is needed
	for _, row := range rows {
		installed = append(installed, sandbox.NewPlugin(row.Manifest, row.Digest, func() ([]byte, error) { return e.Store.PluginCode(lasting, row.Digest) }))
	}
	e.Sandbox.SetInstalled(installed)
	return nil
}

// Compute gives the result of an installed plugin's function.
func (e *Engine) Compute(ctx context.Context, call wire.FunctionCall) (answer wire.FunctionAnswer, err error) {
	if err := e.loadPlugins(ctx); err != nil {
		return answer, err
	}
	if answer.Result.Value, err = e.Sandbox.Functions(ctx)(call.Function, nil, call.Arguments); err != nil {
		answer.Result = wire.FunctionResult{Error: err.Error()}
	} else if answer.Result.Value == nil {
		return answer, store.ErrNotFound
	}
	return answer, nil
}

// Plugins lists the built-in plugins, and then the installed ones.
func (e *Engine) Plugins(ctx context.Context) ([]wire.Plugin, error) {
	err := e.loadPlugins(ctx)
	var list []wire.Plugin
	for _, p := range e.Sandbox.Plugins() {
		list = append(list, describePlugin(p))
	}
	return list, err
}

func describePlugin(p *sandbox.Plugin) wire.Plugin {
	described := wire.Plugin{
		Name: p.Name, Description: p.Description, ArtifactTypes: p.ArtifactTypes, Extensions: p.Extensions, Functions: p.Functions,
		Builtin: p.Digest == "",
	}
	for _, need := range p.Needs {
		described.Needs = append(described.Needs, string(need))
	}
	return described
}

// InstallPlugin adds a plugin, or replaces the installed one of its name. It cannot take over what another handles.
func (e *Engine) InstallPlugin(ctx context.Context, in wire.NewPlugin) (none wire.Plugin, err error) {
	manifest, err := sandbox.ParseManifest([]byte(in.Manifest))
	if err != nil {
		return none, refuse("%v", err)
	}
	if err := e.loadPlugins(ctx); err != nil {
		return none, err
	}
	for _, other := range e.Sandbox.Plugins() {
		if other.Name == manifest.Name && other.Digest == "" {
			return none, refuse("a built-in plugin is named %q; choose another name", other.Name)
		}
		if shared := overlap(manifest, other.Manifest); shared != "" && other.Name != manifest.Name {
			return none, refuse("plugin %q handles %q already", other.Name, shared)
		}
	}
	digest := blob.Digest([]byte(in.Manifest + blob.Digest(in.Code)))
	p := sandbox.NewPlugin(manifest, digest, func() ([]byte, error) { return in.Code, nil })
	if err := e.Sandbox.Verify(ctx, p); err != nil {
		return none, refuse("%v", err)
	}
	return describePlugin(p), e.Store.SavePlugin(ctx, store.Plugin{Digest: digest, Manifest: manifest}, in.Code)
}

// overlap names something that two plugins both handle, or gives "".
func overlap(a, b abi.Manifest) string {
	for _, lists := range [][2][]string{{a.ArtifactTypes, b.ArtifactTypes}, {a.Extensions, b.Extensions}, {a.Functions, b.Functions}} {
		for _, name := range lists[0] {
			if slices.Contains(lists[1], name) {
				return name
			}
		}
	}
	return ""
}
