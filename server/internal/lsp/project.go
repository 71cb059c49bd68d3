package lsp

import (
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"libretto/core/assist"
	"libretto/core/csar"
	"libretto/core/load"
	"libretto/server/internal/fetch"
	"libretto/server/internal/sources"
)

// A project is a folder whose files may import each other. As a load.Source it gives the editor's text of an
// open file, and the disk's of any other.
type project struct {
	*sources.Source
	root      string
	fetcher   *fetch.Fetcher
	open      map[string]*document // by location
	workspace *assist.Workspace
}

func pathOf(uri string) (string, bool) {
	u, err := url.Parse(uri)
	if err != nil || u.Scheme != "file" {
		return "", false
	}
	return filepath.Clean(u.Path), true
}

func uriOf(path string) string { return (&url.URL{Scheme: "file", Path: path}).String() }

func within(dir, path string) (string, bool) {
	inner, err := filepath.Rel(dir, path)
	return inner, err == nil && filepath.IsLocal(inner)
}

func metaOf(dir string) csar.Meta {
	// A broken TOSCA.meta is for "csar verify" to report. The files are then checked one by one.
	meta, _ := csar.ReadMeta(func(name string) ([]byte, error) { return fs.ReadFile(os.DirFS(dir), name) })
	return meta
}

// rootOf gives the nearest unpacked CSAR around a file, else the editor's folder that holds it, else its own folder.
func (s *server) rootOf(path string) string {
	for dir := filepath.Dir(path); ; dir = filepath.Dir(dir) {
		if slices.Contains(s.folders, dir) || metaOf(dir).Entry != "" {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return filepath.Dir(path)
		}
	}
}

func (s *server) projectAt(root string) (*project, error) {
	if p := s.projects[root]; p != nil {
		return p, nil
	}
	p := &project{root: root, open: map[string]*document{}, workspace: &assist.Workspace{}}
	if err := s.reopen(p); err != nil {
		return nil, err
	}
	s.projects[root] = p
	return p, nil
}

// reopen has a project look at the disk anew, and try its downloads again.
func (s *server) reopen(p *project) error {
	options := s.Sources
	if _, err := os.Stat(p.root); err == nil {
		options.Profiles = append([]string{p.root}, options.Profiles...)
	}
	p.fetcher = new(*options.Fetcher)
	options.Fetcher = p.fetcher
	src, err := sources.OpenFolder(s.ctx, p.root, options)
	if err != nil {
		return err
	}
	p.Source = src
	p.changed()
	return nil
}

// changed drops what was worked out from the files.
func (p *project) changed() {
	p.Forget()
	meta := metaOf(p.root)
	main := load.Options{Entry: meta.Entry, Others: meta.Others, Cache: p.workspace.Cache()}
	p.workspace = &assist.Workspace{Source: p, Main: main, Files: sync.OnceValue(p.files)}
}

func (p *project) files() []string {
	all := slices.Collect(maps.Keys(p.open))
	_ = fs.WalkDir(os.DirFS(p.root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // what cannot be listed cannot be edited either
		case len(all) > csar.MaxFiles:
			return fs.SkipAll
		case entry.IsDir() && name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		case entry.Type().IsRegular():
			all = append(all, name)
		}
		return nil
	})
	slices.Sort(all)
	return slices.Compact(all)
}

// Read implements load.Source.
func (p *project) Read(location string) ([]byte, error) {
	if d := p.open[location]; d != nil {
		return append([]byte{}, d.text...), nil
	}
	return p.Source.Read(location)
}

// Exists implements load.Source.
func (p *project) Exists(location string) bool {
	return p.open[location] != nil || p.Source.Exists(location)
}

// Profile implements load.Source. A profile of the project keeps the location that it is edited under.
func (p *project) Profile(name string) (string, error) {
	location, err := p.Source.Profile(name)
	if path, isFile := pathOf(location); isFile {
		if inner, inside := within(p.root, path); inside {
			return inner, err
		}
	}
	return location, err
}
