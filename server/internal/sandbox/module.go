package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

// idleTime is how long a plugin stays in memory after its last use. One takes 20 to 40 MB there,
// and about a tenth of a second to come back from the disk.
const idleTime = 5 * time.Second

// A module is a plugin's compiled code in memory.
type module struct {
	key   string
	ready chan struct{} // closed once the program or err is set
	program
	err error

	// The sandbox's lock guards these.
	users int
	idle  *time.Timer
}

// Warm starts to load a plugin in the background, unless it is loaded.
func (s *Sandbox) Warm(p *Plugin) { s.release(s.acquire(p)) }

// acquire gives a plugin's module, which may not be ready yet, and which must be released.
func (s *Sandbox) acquire(p *Plugin) *module {
	s.mu.Lock()
	defer s.mu.Unlock()
	m := s.loaded[p.key()]
	if m == nil {
		m = &module{key: p.key(), ready: make(chan struct{}), users: 1}
		m.idle = time.AfterFunc(s.idleTime, func() { s.unload(m) })
		s.loaded[m.key] = m
		s.loading.Go(func() {
			defer s.release(m)
			defer close(m.ready)
			if m.program, m.err = s.load(p); m.err != nil {
				m.err = fmt.Errorf("plugin %q cannot be loaded: %w", p.Name, m.err)
			}
		})
	}
	m.users++
	return m
}

func (m *module) wait(ctx context.Context) error {
	select {
	case <-m.ready:
		return m.err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (s *Sandbox) release(m *module) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m.users--; m.users == 0 {
		m.idle.Reset(s.idleTime)
	}
}

func (s *Sandbox) unload(m *module) {
	s.mu.Lock()
	unused := m.users == 0 && s.loaded[m.key] == m
	if unused {
		delete(s.loaded, m.key)
		m.close()
	}
	s.mu.Unlock()
	if unused {
		runtime.GC() // wazero unmaps code in a finalizer, and what that refers to takes a second collection
		debug.FreeOSMemory()
	}
}

// A program is compiled code with the runtime that it lies in.
type program struct {
	cache    wazero.CompilationCache
	runtime  wazero.Runtime
	compiled wazero.CompiledModule
}

// openProgram reads code's compiled form from a folder, or else compiles it into that. The program
// must be closed, even after an error.
func openProgram(ctx context.Context, dir string, code []byte) (p program, err error) {
	if p.cache, err = wazero.NewCompilationCacheWithDir(dir); err != nil {
		return program{}, err
	}
	p.runtime = wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().
		WithCompilationCache(p.cache).
		WithCoreFeatures(features).
		WithCloseOnContextDone(true). // or a plugin that loops would never return
		WithMemoryLimitPages(maxMemory/pageSize).
		WithDebugInfoEnabled(false))
	if _, err := wasi_snapshot_preview1.Instantiate(ctx, p.runtime); err != nil {
		return p, err
	}
	if p.compiled, err = p.runtime.CompileModule(ctx, code); err != nil {
		return p, err
	}
	return p, cmp.Or(p.check(), checkTable(code))
}

const howToBuild = "in Go, build it with GOOS=wasip1 GOARCH=wasm"

func (p *program) check() error {
	if p.compiled.ExportedFunctions()["_start"] == nil {
		return errors.New("it is not a WASI command, as it exports no _start; " + howToBuild)
	}
	for _, function := range p.compiled.ImportedFunctions() {
		if from, name, _ := function.Import(); from != wasi_snapshot_preview1.ModuleName {
			return fmt.Errorf("it imports %s from %s, but it can have only WASI preview 1", name, from)
		}
	}
	return nil
}

func (p *program) close() {
	if p.runtime != nil {
		// Both only release memory.
		_ = p.runtime.Close(context.Background())
		_ = p.cache.Close(context.Background())
	}
	*p = program{}
}
