package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/maphash"
	"path/filepath"
	"slices"
	"sync"

	"libretto/core/check"
	"libretto/core/eval"
	"libretto/plugins"
	"libretto/server/internal/sandbox"
)

// maxAnswers bounds what the language server remembers of functions' results.
const maxAnswers = 10_000

func (a *app) openSandbox(ctx context.Context) (*sandbox.Sandbox, error) {
	dir, err := a.dataDir()
	if err != nil {
		return nil, err
	}
	return sandbox.New(ctx, plugins.Builtin, filepath.Join(dir, "cache", "plugins"))
}

// checkOptions are those of a command that only reads.
func (a *app) checkOptions(ctx context.Context, strict bool) check.Options {
	return check.Options{Strict: strict, Run: a.functions(ctx)()}
}

// functions gives what makes the Runner of one check. Few designs have a custom function, so the sandbox is made
// when one is first called, and lasts until the process ends. Results are remembered from check to check.
func (a *app) functions(ctx context.Context) func() eval.Runner {
	type answer struct {
		result json.RawMessage
		err    error
	}
	answers, seed := map[string]answer{}, maphash.MakeSeed()
	openSandbox := sync.OnceValues(func() (*sandbox.Sandbox, error) { return a.openSandbox(ctx) })
	return func() eval.Runner {
		installed := sync.OnceValue(func() []*sandbox.Plugin { return a.installedPlugins(ctx) })
		var run eval.Runner
		return func(name string, code []byte, arguments []json.RawMessage) (json.RawMessage, error) {
			box, err := openSandbox()
			call := fmt.Sprintf("%q %q %x", name, arguments, maphash.Bytes(seed, code))
			if code == nil {
				i := slices.IndexFunc(installed(), func(p *sandbox.Plugin) bool { return slices.Contains(p.Functions, name) })
				if i < 0 {
					return nil, nil
				}
				call += installed()[i].Digest
			}
			if known, found := answers[call]; found || err != nil {
				return known.result, errors.Join(known.err, err)
			}
			if run == nil {
				run = box.Functions(ctx)
			}
			if code == nil {
				box.SetInstalled(installed())
			}
			if len(answers) == maxAnswers {
				clear(answers)
			}
			result, err := run(name, code, arguments)
			if !errors.Is(err, sandbox.ErrOutOfTime) {
				answers[call] = answer{result, err}
			}
			return result, err
		}
	}
}

// installedPlugins makes no data directory. Checking needs none, so one that cannot be read has no plugins.
// The store is not left open, since the language server lasts for days.
func (a *app) installedPlugins(ctx context.Context) (installed []*sandbox.Plugin) {
	if !a.hasStore() {
		return nil
	}
	st, err := a.openStore(ctx)
	if err != nil {
		return nil
	}
	defer st.Close()
	rows, _ := st.Plugins(ctx)
	for _, row := range rows {
		installed = append(installed, sandbox.NewPlugin(row.Manifest, row.Digest, func() ([]byte, error) {
			st, err := a.openStore(ctx)
			if err != nil {
				return nil, err
			}
			defer st.Close()
			return st.PluginCode(ctx, row.Digest)
		}))
	}
	return installed
}
