package sandbox

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"libretto/plugins/abi"
	"libretto/server/internal/blob"
)

const (
	functionTimeout = 5 * time.Second
	// A design is evaluated many times, so small results are remembered.
	maxResults     = 4096
	maxResultBytes = 16 << 10
)

// Function gives the plugin whose manifest lists a function, or nil.
func (s *Sandbox) Function(name string) *Plugin {
	for _, p := range s.Plugins() {
		if slices.Contains(p.Functions, name) {
			return p
		}
	}
	return nil
}

// Compute calls a custom function of a plugin that has a Digest. It can make no call, and has no
// real clock or randomness, so the same arguments give the same result.
func (s *Sandbox) Compute(ctx context.Context, p *Plugin, name string, arguments []json.RawMessage) (json.RawMessage, error) {
	key := blob.Digest(fmt.Appendf(nil, "%s %q %q", p.Digest, name, arguments))
	s.mu.Lock()
	known := s.results[key]
	s.mu.Unlock()
	if known != nil {
		return known, nil
	}
	job := Job{Request: abi.Request{Function: name, Arguments: arguments}, Timeout: functionTimeout, Log: func(string) {}}
	result, err := s.run(ctx, p, job)
	switch {
	case err != nil:
		return nil, err
	case result.Value == nil:
		return nil, fmt.Errorf("plugin %q gave no value", p.Name)
	case len(result.Value) <= maxResultBytes:
		s.mu.Lock()
		defer s.mu.Unlock()
		if len(s.results) >= maxResults {
			clear(s.results)
		}
		s.results[key] = result.Value
	}
	return result.Value, nil
}
