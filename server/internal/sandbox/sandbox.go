// Package sandbox runs plugins in wazero. A plugin sees no file system, network or environment:
// all that it does goes through the calls of package abi, which are checked here.
package sandbox

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"libretto/plugins/abi"
)

const (
	maxMemory = 256 << 20
	pageSize  = 64 << 10
)

// A Sandbox holds plugins, and compiles each when it is first needed. It is safe for concurrent use.
type Sandbox struct {
	plugins []*Plugin
	cache   wazero.CompilationCache
	runtime wazero.Runtime

	// Compiling outlives the step that asks for it, since others may wait for it too.
	life      context.Context
	end       context.CancelFunc
	compiling sync.WaitGroup
}

// A Plugin is one of a sandbox's plugins.
type Plugin struct {
	abi.Manifest
	code func() ([]byte, error)

	start    sync.Once
	compiled chan struct{} // closed once module or err is set
	module   wazero.CompiledModule
	err      error
}

// New makes a sandbox for the plugins in the folders of files. Compiled code is kept in cacheDir.
func New(ctx context.Context, files fs.FS, cacheDir string) (*Sandbox, error) {
	plugins, err := readPlugins(files)
	if err != nil {
		return nil, err
	}
	s := &Sandbox{plugins: plugins}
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

func readPlugins(files fs.FS) ([]*Plugin, error) {
	manifests, err := fs.Glob(files, "*/plugin.json")
	if err != nil {
		return nil, err
	}
	var plugins []*Plugin
	for _, name := range manifests {
		p := &Plugin{compiled: make(chan struct{})}
		p.code = func() ([]byte, error) { return fs.ReadFile(files, path.Join(path.Dir(name), "plugin.wasm")) }
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		if err := json.Unmarshal(data, &p.Manifest); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if p.ABI != abi.Version {
			return nil, fmt.Errorf("%s is for version %d of the plugin ABI, but this Libretto has version %d", name, p.ABI, abi.Version)
		}
		plugins = append(plugins, p)
	}
	return plugins, nil
}

// Close frees the sandbox. No plugin may be running.
func (s *Sandbox) Close() {
	s.end()
	s.compiling.Wait()
	// Both only release memory.
	_ = s.runtime.Close(context.Background())
	_ = s.cache.Close(context.Background())
}

// Handler chooses the plugin for an artifact: by the names of its type and that type's ancestors,
// nearest first, or else by its extensions. It gives nil if there is none.
func (s *Sandbox) Handler(typeNames, extensions []string) *Plugin {
	for _, name := range typeNames {
		for _, p := range s.plugins {
			if slices.Contains(p.ArtifactTypes, name) {
				return p
			}
		}
	}
	for _, extension := range extensions {
		for _, p := range s.plugins {
			if slices.Contains(p.Extensions, strings.ToLower(strings.TrimPrefix(extension, "."))) {
				return p
			}
		}
	}
	return nil
}

// Warm compiles in the background the plugins that can run with the given grants.
func (s *Sandbox) Warm(grants []abi.Grant) {
	for _, p := range s.plugins {
		if len(p.Lacks(grants)) == 0 {
			s.compile(p)
		}
	}
}

// Lacks gives what the plugin needs beyond grants.
func (p *Plugin) Lacks(grants []abi.Grant) []abi.Grant {
	return slices.DeleteFunc(slices.Clone(p.Needs), func(need abi.Grant) bool { return slices.Contains(grants, need) })
}

func (s *Sandbox) compile(p *Plugin) {
	p.start.Do(func() {
		s.compiling.Go(func() {
			defer close(p.compiled)
			code, err := p.code()
			if err != nil {
				p.err = fmt.Errorf("plugin %q is not part of this build; build with make: %w", p.Name, err)
				return
			}
			// Only with several workers does wazero notice that the context has ended.
			ctx := experimental.WithCompilationWorkers(s.life, max(2, runtime.GOMAXPROCS(0)))
			if p.module, err = s.runtime.CompileModule(ctx, code); err != nil {
				p.err = fmt.Errorf("plugin %q cannot be loaded: %w", p.Name, err)
			}
		})
	})
}
