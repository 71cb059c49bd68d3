// Package sandbox runs plugins in wazero. A plugin sees no file system, network or environment:
// all that it does goes through the calls of package abi, which are checked here.
package sandbox

import (
	"context"
	"fmt"
	"io/fs"
	"runtime"
	"sync"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

const (
	maxMemory = 256 << 20
	pageSize  = 64 << 10
	// MaxCode is the greatest size of a plugin's code.
	MaxCode = 32 << 20
)

// A Sandbox holds plugins, and compiles each when it is first needed. It is safe for concurrent use.
type Sandbox struct {
	cache   wazero.CompilationCache
	runtime wazero.Runtime

	builtin   []*Plugin
	mu        sync.Mutex
	installed []*Plugin
	shipped   map[string]*Plugin // by name and digest

	// Compiling outlives the step that asks for it, since others may wait for it too.
	life      context.Context
	end       context.CancelFunc
	compiling sync.WaitGroup
}

// New makes a sandbox with the built-in plugins in the folders of files. Compiled code is kept in cacheDir.
func New(ctx context.Context, files fs.FS, cacheDir string) (*Sandbox, error) {
	builtin, err := readBuiltin(files)
	if err != nil {
		return nil, err
	}
	s := &Sandbox{builtin: builtin, shipped: map[string]*Plugin{}}
	if s.cache, err = wazero.NewCompilationCacheWithDir(cacheDir); err != nil {
		return nil, err
	}
	s.runtime = wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().
		WithCompilationCache(s.cache).
		WithCloseOnContextDone(true). // or a plugin that loops would never return
		WithMemoryLimitPages(maxMemory/pageSize).
		WithDebugInfoEnabled(false))
	s.life, s.end = context.WithCancel(context.WithoutCancel(ctx))
	if _, err := wasi_snapshot_preview1.Instantiate(ctx, s.runtime); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close frees the sandbox. No plugin may be running.
func (s *Sandbox) Close() {
	s.end()
	s.compiling.Wait()
	// Both only release memory.
	_ = s.runtime.Close(context.Background())
	_ = s.cache.Close(context.Background())
}

// Warm starts to compile a plugin in the background, unless that has been done.
func (s *Sandbox) Warm(p *Plugin) {
	p.start.Do(func() {
		s.compiling.Go(func() {
			defer close(p.compiled)
			if p.module, p.err = s.compile(s.life, p); p.err == nil {
				// Shipped and replaced plugins are dropped while steps may still be running them.
				runtime.AddCleanup(p, func(module wazero.CompiledModule) { _ = module.Close(context.Background()) }, p.module)
			}
		})
	})
}

// load waits until a plugin is compiled.
func (s *Sandbox) load(ctx context.Context, p *Plugin) error {
	s.Warm(p)
	select {
	case <-p.compiled:
		return p.err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (s *Sandbox) compile(ctx context.Context, p *Plugin) (module wazero.CompiledModule, err error) {
	code, err := p.code()
	if err == nil && len(code) > MaxCode {
		err = fmt.Errorf("it is larger than %d MiB", MaxCode>>20)
	}
	if err == nil {
		// Only with several workers does wazero notice that the context has ended.
		module, err = s.runtime.CompileModule(experimental.WithCompilationWorkers(ctx, max(2, runtime.GOMAXPROCS(0))), code)
	}
	if err != nil {
		return nil, fmt.Errorf("plugin %q cannot be loaded: %w", p.Name, err)
	}
	return module, nil
}

// Verify says why a plugin's code cannot be run, if it cannot.
func (s *Sandbox) Verify(ctx context.Context, p *Plugin) error {
	module, err := s.compile(ctx, p)
	if err != nil {
		return err
	}
	defer module.Close(ctx)
	if module.ExportedFunctions()["_start"] == nil {
		return fmt.Errorf("plugin %q is not a WASI command: it exports no _start", p.Name)
	}
	for _, function := range module.ImportedFunctions() {
		if from, name, _ := function.Import(); from != wasi_snapshot_preview1.ModuleName {
			return fmt.Errorf("plugin %q imports %s from %s, but it can have only WASI preview 1", p.Name, name, from)
		}
	}
	return nil
}
