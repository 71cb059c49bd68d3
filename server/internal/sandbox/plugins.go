package sandbox

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"

	"libretto/core/source"
	"libretto/plugins/abi"
	"libretto/server/internal/blob"
)

// A Plugin is a manifest with its code.
type Plugin struct {
	abi.Manifest
	// Digest tells a plugin from its other versions. A built-in one has none.
	Digest string
	code   func() ([]byte, error)
}

// key is the same for plugins that can share their loaded code.
func (p *Plugin) key() string { return p.Name + " " + p.Digest }

// NewPlugin makes a plugin whose code is read when it is first needed.
func NewPlugin(manifest abi.Manifest, digest string, code func() ([]byte, error)) *Plugin {
	return &Plugin{Manifest: manifest, Digest: digest, code: code}
}

// Ship gives the plugin of a design's .wasm file. No administrator has seen it, so it asks for no grant.
func Ship(name string, code []byte) *Plugin {
	return NewPlugin(abi.Manifest{Name: name}, blob.Digest(code), func() ([]byte, error) { return code, nil })
}

// ParseManifest reads and checks a plugin.json.
func ParseManifest(data []byte) (manifest abi.Manifest, err error) {
	decoder := json.NewDecoder(strings.NewReader(source.Decode(data)))
	decoder.DisallowUnknownFields()
	// A later version may have other fields, and the decoder goes on past those.
	if err = decoder.Decode(&manifest); err == nil || manifest.ABI > abi.Version {
		err = manifest.Check()
	}
	if err != nil {
		return manifest, fmt.Errorf("plugin.json cannot be used: %w", err)
	}
	return manifest, nil
}

func readBuiltin(files fs.FS) ([]*Plugin, error) {
	manifests, err := fs.Glob(files, "*/plugin.json")
	if err != nil {
		return nil, err
	}
	var plugins []*Plugin
	for _, name := range manifests {
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		manifest, err := ParseManifest(data)
		if err != nil {
			return nil, err
		}
		plugins = append(plugins, NewPlugin(manifest, "", func() ([]byte, error) { return unzip(files, path.Dir(name)+"/plugin.gz") }))
	}
	return plugins, nil
}

func unzip(files fs.FS, name string) ([]byte, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, fmt.Errorf("it is not part of this build; build with make: %w", err)
	}
	defer file.Close()
	code, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(code)
}

// SetInstalled replaces the installed plugins.
func (s *Sandbox) SetInstalled(plugins []*Plugin) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.installed = plugins
}

// Plugins lists the built-in plugins, and then the installed ones.
func (s *Sandbox) Plugins() []*Plugin {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Concat(s.builtin, s.installed)
}

// Handler chooses the plugin for an artifact: by the names of its type and that type's ancestors,
// nearest first, or else by its extensions. It gives nil if there is none.
func (s *Sandbox) Handler(typeNames, extensions []string) *Plugin {
	plugins := s.Plugins()
	for _, name := range typeNames {
		for _, p := range plugins {
			if slices.Contains(p.ArtifactTypes, name) {
				return p
			}
		}
	}
	for _, extension := range extensions {
		for _, p := range plugins {
			if slices.Contains(p.Extensions, strings.ToLower(strings.TrimPrefix(extension, "."))) {
				return p
			}
		}
	}
	return nil
}

// Execs reports whether the plugin starts processes, here or on another machine.
func (p *Plugin) Execs() bool { return p.Asks(abi.GrantExec) || p.Asks(abi.GrantHost) }

// ExecsHere reports whether it starts them on this machine, for a node whose host is reached by SSH or not.
func (p *Plugin) ExecsHere(overSSH bool) bool {
	return p.Asks(abi.GrantExec) || p.Asks(abi.GrantHost) && !overSSH
}
