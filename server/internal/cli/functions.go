package cli

import (
	"context"
	"encoding/json"
	"path/filepath"

	"libretto/core/check"
	"libretto/core/eval"
	"libretto/plugins"
	"libretto/server/internal/sandbox"
)

func (a *app) openSandbox(ctx context.Context) (*sandbox.Sandbox, error) {
	dir, err := a.dataDir()
	if err != nil {
		return nil, err
	}
	return sandbox.New(ctx, plugins.Builtin, filepath.Join(dir, "cache", "plugins"))
}

// checkOptions are those of a command that only reads. Few designs bring a .wasm function, so the
// sandbox is made when one is first called, and lasts until the process ends.
func (a *app) checkOptions(ctx context.Context, strict bool) check.Options {
	var run eval.Runner
	return check.Options{Strict: strict, Run: func(name string, code []byte, arguments []json.RawMessage) (json.RawMessage, error) {
		if code == nil {
			return nil, nil
		} else if run == nil {
			box, err := a.openSandbox(ctx)
			if err != nil {
				return nil, err
			}
			run = box.Functions(ctx)
		}
		return run(name, code, arguments)
	}}
}
