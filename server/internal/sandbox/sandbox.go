// Package sandbox runs plugins in wazero. A plugin sees no file system, network or environment:
// all that it does goes through the calls of package abi, which are checked here.
package sandbox

import (
	"context"
	"io/fs"
	"sync"
	"time"
)

const (
	maxMemory = 256 << 20
	pageSize  = 64 << 10
	// MaxCode is the greatest size of a plugin's code.
	MaxCode = 32 << 20
)

// A Sandbox holds plugins, and loads each while it is needed. It is safe for concurrent use.
type Sandbox struct {
	cacheDir  string
	compilers chan struct{} // one place for each that may run
	idleTime  time.Duration

	builtin   []*Plugin
	mu        sync.Mutex
	installed []*Plugin
	loaded    map[string]*module // by Plugin.key

	// Loading outlives the step that asks for it, since others may wait for it too.
	life    context.Context
	end     context.CancelFunc
	loading sync.WaitGroup
}

// New makes a sandbox with the built-in plugins in the folders of files. Compiled code is kept in cacheDir.
func New(ctx context.Context, files fs.FS, cacheDir string) (*Sandbox, error) {
	builtin, err := readBuiltin(files)
	if err != nil {
		return nil, err
	}
	s := &Sandbox{
		cacheDir: cacheDir, compilers: make(chan struct{}, maxCompilers), idleTime: idleTime,
		builtin: builtin, loaded: map[string]*module{},
	}
	s.life, s.end = context.WithCancel(context.WithoutCancel(ctx))
	return s, nil
}

// Close frees the sandbox. No plugin may be running.
func (s *Sandbox) Close() {
	s.end()
	s.loading.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, m := range s.loaded {
		m.close()
	}
	clear(s.loaded)
}

// Verify says why a plugin's code cannot be run, if it cannot.
func (s *Sandbox) Verify(ctx context.Context, p *Plugin) error {
	m := s.acquire(p)
	defer s.release(m)
	return m.wait(ctx)
}
