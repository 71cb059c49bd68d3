package sources

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"libretto/core/catalog"
	"libretto/core/csar"
	"libretto/core/diag"
	"libretto/core/load"
	"libretto/server/internal/archives"
)

// profileIndex gives the files of one root that define each profile. It is
// built when a profile is first asked for.
type profileIndex map[string][]string

func (index *profileIndex) find(r root, profile string) (string, error) {
	if *index == nil {
		files, err := r.list(".")
		if err != nil {
			return "", err
		}
		*index = profileIndex{}
		for _, f := range files {
			if !csar.IsDefinition(f.Path) || catalog.Holds(f.Path) { // of those, the kept index says which counts
				continue
			}
			// A file that cannot be read matters only to those who import it.
			if data, err := readDefinition(r, f.Path); err == nil {
				name := load.ProfileName(data)
				(*index)[name] = append((*index)[name], f.Path)
			}
		}
	}
	switch paths := (*index)[profile]; len(paths) {
	case 0:
		return "", fs.ErrNotExist
	case 1:
		return paths[0], nil
	default:
		return "", fmt.Errorf("it is defined more than once, in %s", diag.Join(paths, "and"))
	}
}

// profileTree is a directory that was given with --profiles.
type profileTree struct {
	path  string // absolute
	root  root
	index profileIndex
}

func openProfileTree(dir string) (*profileTree, error) {
	path, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	// The tree's owner may have linked profiles into it, so links are followed.
	// Locations are still held to the tree, by Source.locate.
	if _, err := os.ReadDir(dir); err != nil {
		return nil, err
	}
	return &profileTree{path: path, root: disk{archives.Dir{FS: os.DirFS(path)}}}, nil
}

// Profile returns the location of the file whose profile keyname is name. It
// looks among the source's own files, then in each --profiles tree in turn.
func (s *Source) Profile(name string) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	location, isKnown := s.found[name]
	if !isKnown {
		var err error
		if location, err = s.findProfile(name); err != nil {
			return "", err
		}
		s.found[name] = location
	}
	return location, nil
}

func (s *Source) findProfile(name string) (string, error) {
	if !s.isLone {
		if location, err := s.own.find(s.root, name); !errors.Is(err, fs.ErrNotExist) {
			return location, err
		}
	}
	for _, tree := range s.profiles {
		if inner, err := tree.index.find(tree.root, name); !errors.Is(err, fs.ErrNotExist) {
			return fileURL(filepath.Join(tree.path, inner)), err
		}
	}
	return "", fs.ErrNotExist
}
