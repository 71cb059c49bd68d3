package sources

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"sync"

	"libretto/core/catalog"
	"libretto/core/csar"
	"libretto/core/load"
	"libretto/server/internal/store"
)

// A Catalog is what has been published, as one team may use it. It is safe for concurrent use, and nil is an empty one.
type Catalog struct {
	// Open is called once something is needed, which for most designs is never.
	Open func() (st *store.Store, team string, err error)

	mu       sync.Mutex
	versions map[string]root
}

// CatalogOf gives the catalog of a team.
func CatalogOf(st *store.Store, team string) *Catalog {
	return &Catalog{Open: func() (*store.Store, string, error) { return st, team, nil }}
}

// Read gives the index or a published definition.
func (c *Catalog) Read(ctx context.Context, location string) ([]byte, error) {
	if c == nil || location != catalog.IndexLocation {
		r, err := c.root(ctx, location)
		if err != nil {
			return nil, err
		}
		return readDefinition(r, location)
	}
	st, team, err := c.Open()
	if err != nil {
		return nil, err
	}
	index, err := st.Offers(ctx, team)
	if err != nil {
		return nil, err
	}
	return json.Marshal(index)
}

// root gives the files of the version in which a location lies, each with its whole location as its path.
func (c *Catalog) root(ctx context.Context, location string) (root, error) {
	entry, _, ok := catalog.Parse(location)
	if c == nil || !ok {
		return nil, fs.ErrNotExist
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if r := c.versions[entry.Location("")]; r != nil {
		return r, nil
	}
	st, team, err := c.Open()
	if err != nil {
		return nil, err
	}
	tree, err := versionTree(ctx, st, team, entry)
	if errors.Is(err, store.ErrNotFound) {
		return nil, fs.ErrNotExist
	} else if err != nil {
		return nil, err
	}
	for i, f := range tree.Files {
		tree.Files[i].Path = entry.Location(f.Path)
	}
	if c.versions == nil {
		c.versions = map[string]root{}
	}
	c.versions[entry.Location("")] = listed{files: tree.Files, content: st.Package(ctx, tree).Open}
	return c.versions[entry.Location("")], nil
}

func versionTree(ctx context.Context, st *store.Store, team string, entry catalog.Entry) (*store.Tree, error) {
	if _, err := st.ServiceFor(ctx, team, entry.Service); err != nil {
		return nil, err
	}
	version, err := st.Version(ctx, entry.Service, entry.Version)
	if err != nil {
		return nil, err
	}
	return st.Tree(ctx, version.Tree)
}

// isPublished reports whether a location is to be looked for in the catalog. A stored copy has its own of such files.
func (s *Source) isPublished(location string) bool {
	return catalog.Holds(location) && s.catalog != nil && !s.kept[location]
}

// versionFiles lists all the files of the version in which a location lies, since scripts use what lies beside them.
func (s *Source) versionFiles(location string) ([]csar.File, error) {
	r, err := s.catalog.root(s.ctx, location)
	if err != nil {
		return nil, err
	}
	return r.list(".")
}

// publishedPlace gives the path that a published file has in a bundle, or "" for any other location.
func publishedPlace(location string) string {
	entry, inner, ok := catalog.Parse(location)
	if !ok {
		return ""
	}
	return path.Join(bundleFolder, "catalog", fmt.Sprintf("%s.%d", entry.Service, entry.Version), inner)
}

// copyPublished copies the rest of each version that the program has a file of, and notes the substitutions.
// A profile that the program takes from elsewhere stays out, or the bundle would define it twice.
func (b *bundler) copyPublished() error {
	versions := map[string]bool{}
	for location := range b.program.Files {
		if entry, _, ok := catalog.Parse(location); ok {
			versions[entry.Location("")] = true
		}
	}
	for _, version := range slices.Sorted(maps.Keys(versions)) {
		files, err := b.versionFiles(version)
		if err != nil {
			return err
		}
		for _, f := range files {
			if _, isLoaded := b.program.Files[f.Path]; isLoaded || csar.IsDefinition(f.Path) && b.definesProfile(f.Path) {
				continue
			}
			if err := b.copyFile(f); err != nil {
				return err
			}
		}
	}
	for _, unit := range b.program.Others[len(b.Others):] {
		b.Substitutions = append(b.Substitutions, b.place(unit.Location))
	}
	return nil
}

func (b *bundler) definesProfile(location string) bool {
	data, _ := b.catalog.Read(b.ctx, location) // what cannot be read as definitions defines nothing
	return load.ProfileName(data) != ""
}

// IsLone reports whether the source is a single file, which has no folder of its own.
func (s *Source) IsLone() bool { return s.isLone || load.HasScheme(s.Entry) }

// Definitions gives all that has been read, by location.
func (s *Source) Definitions() map[string][]byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.read)
}
