package lsp

import (
	"errors"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"libretto/core/assist"
	"libretto/core/catalog"
	"libretto/core/csar"
	"libretto/core/eval"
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
	functions func() eval.Runner
	// isLone is set for the folder of a file that is in no project. As on the command line, it is not searched for profiles.
	isLone   bool
	files    func() []string
	profiles func() load.Memory
}

func pathOf(uri string) (string, bool) {
	u, err := url.Parse(uri)
	if err != nil || u.Scheme != "file" {
		return "", false
	}
	return filepath.Clean(u.Path), true
}

func uriOf(path string) string { return (&url.URL{Scheme: "file", Path: path}).String() }

func metaOf(dir string) csar.Meta {
	// A broken TOSCA.meta is for "csar verify" to report. The files are then checked one by one.
	meta, _ := csar.ReadMeta(func(name string) ([]byte, error) { return fs.ReadFile(os.DirFS(dir), name) })
	return meta
}

func (s *server) isRoot(dir string) bool {
	return slices.Contains(s.folders, dir) || metaOf(dir).Entry != ""
}

// rootOf gives the nearest unpacked CSAR around a file, else the editor's folder that holds it, else its own folder.
func (s *server) rootOf(path string) string {
	for dir := filepath.Dir(path); ; dir = filepath.Dir(dir) {
		if s.isRoot(dir) {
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
	p := &project{root: root, open: map[string]*document{}, workspace: &assist.Workspace{}, functions: s.Functions, isLone: !s.isRoot(root)}
	if err := s.reopen(p); err != nil {
		return nil, err
	}
	s.projects[root] = p
	return p, nil
}

// reopen has a project look at the disk anew, and try its downloads again.
func (s *server) reopen(p *project) error {
	options := s.Sources
	p.fetcher = new(*options.Fetcher)
	options.Fetcher = p.fetcher
	src, err := sources.OpenFolder(s.ctx, p.root, options)
	if err != nil {
		return err
	}
	p.Source, p.profiles = src, sync.OnceValue(p.findProfiles)
	p.relist()
	return nil
}

// relist is changed, for when files may also have come and gone.
func (p *project) relist() {
	p.files = sync.OnceValue(p.list)
	p.changed()
}

// changed drops what was worked out from the files.
func (p *project) changed() {
	p.Forget()
	meta := metaOf(p.root)
	main := load.Options{Entry: meta.Entry, Others: meta.Others, Cache: p.workspace.Cache(), SignIn: p.SignIn}
	p.workspace = &assist.Workspace{Source: catalog.WithProfiles(p), Main: main, Files: p.files, Run: p.functions()}
}

func (p *project) list() []string {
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

// findProfiles gives the project's files that define a profile.
func (p *project) findProfiles() load.Memory {
	found := load.Memory{}
	if p.isLone {
		return found
	}
	for _, location := range p.files() {
		if !csar.IsDefinition(location) {
			continue
		}
		if data, err := p.Read(location); err == nil && load.ProfileName(data) != "" {
			found[location] = data
		}
	}
	return found
}

// Profile implements load.Source.
func (p *project) Profile(name string) (string, error) {
	if location, err := p.profiles().Profile(name); !errors.Is(err, fs.ErrNotExist) {
		return location, err
	}
	return p.Source.Profile(name)
}
