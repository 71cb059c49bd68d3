package cli

import (
	"context"
	"encoding/json"
	"path/filepath"
	"slices"
	"sync"

	"libretto/core/check"
	"libretto/core/eval"
	"libretto/plugins"
	"libretto/server/internal/engine"
	"libretto/server/internal/sandbox"
)

func (a *app) openSandbox(ctx context.Context) (*sandbox.Sandbox, error) {
	dir, err := a.dataDir()
	if err != nil {
		return nil, err
	}
	return sandbox.New(ctx, plugins.Builtin, filepath.Join(dir, "cache", "plugins"))
}

// checkOptions are those of a command that only reads. Few designs have a custom function, so the
// sandbox is made when one is first called, and lasts until the process ends.
func (a *app) checkOptions(ctx context.Context, strict bool) check.Options {
	installed := sync.OnceValue(func() []*sandbox.Plugin { return a.installedPlugins(ctx) })
	var box *sandbox.Sandbox
	var run eval.Runner
	return check.Options{Strict: strict, Run: func(name string, code []byte, arguments []json.RawMessage) (_ json.RawMessage, err error) {
		if code == nil && !slices.ContainsFunc(installed(), func(p *sandbox.Plugin) bool { return slices.Contains(p.Functions, name) }) {
			return nil, nil
		}
		if box == nil {
			if box, err = a.openSandbox(ctx); err != nil {
				return nil, err
			}
			run = box.Functions(ctx)
		}
		if code == nil {
			box.SetInstalled(installed())
		}
		return run(name, code, arguments)
	}}
}

// installedPlugins makes no data directory. Checking needs none, so one that cannot be read has no plugins.
func (a *app) installedPlugins(ctx context.Context) []*sandbox.Plugin {
	if dir, err := a.dataDir(); err != nil || !a.place.config(dir).Exists() {
		return nil
	}
	st, err := a.openStore(ctx)
	if err != nil {
		return nil
	}
	installed, _ := engine.InstalledPlugins(ctx, st)
	return installed
}
