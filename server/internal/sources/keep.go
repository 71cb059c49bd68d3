package sources

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

	"libretto/core/csar"
	"libretto/core/load"
	"libretto/server/internal/store"
)

// A kept copy notes in its metadata what a tree's paths alone cannot say.
const (
	entryKey    = "Libretto-Entry" // an entry that is a URL
	profileKey  = "Libretto-Profile"
	originKey   = "Libretto-Origin"
	locationKey = "Libretto-Location"
)

// Keep copies into a draft every definition that has been read, from wherever
// it came, and the files or folders at the given locations. Stored then loads
// the same program from that tree, with no disk and no network. Artifacts that
// are downloads or built in are not copied. A signed source is copied whole, so
// that the copy verifies too.
func (s *Source) Keep(draft *store.Draft, artifacts []string) (err error) {
	draft.Meta, err = s.Copy(artifacts, draft.Add)
	return err
}

// adder takes one file of a copy.
type adder = func(location string, executable bool, content io.Reader) error

// Copy gives add the files that Keep keeps, and returns their metadata.
func (s *Source) Copy(artifacts []string, add adder) (csar.Meta, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.keptMeta(), s.copyFiles(artifacts, add)
}

func (s *Source) copyFiles(artifacts []string, add adder) error {
	files := map[string]csar.File{}
	for _, location := range slices.Concat(artifacts, s.signedFiles()) {
		if s.isDownload(location) || load.IsBuiltin(location) {
			continue
		}
		list, err := s.withNeighbours(location)
		if err != nil {
			return fmt.Errorf("%s: %w", location, err)
		}
		for _, f := range list {
			files[f.Path] = f
		}
	}
	for location, data := range s.read {
		if err := add(location, files[location].Executable, bytes.NewReader(data)); err != nil {
			return err
		}
		delete(files, location)
	}
	for location, f := range files {
		if err := s.keepFile(add, f); err != nil {
			return fmt.Errorf("%s: %w", location, err)
		}
	}
	return nil
}

// withNeighbours is List, but for a file in an imported archive it gives all of that, since scripts use what lies beside them.
func (s *Source) withNeighbours(location string) ([]csar.File, error) {
	if s.isPublished(location) {
		return s.versionFiles(location)
	}
	if !s.mounts.holds(location) {
		return s.List(location)
	}
	r, err := s.mounts.root(location)
	if err != nil {
		return nil, err
	}
	return r.list(".")
}

func (s *Source) keepFile(add adder, f csar.File) error {
	content, err := s.Open(f.Path)
	if err != nil {
		return err
	}
	defer content.Close()
	return add(f.Path, f.Executable, content)
}

func (s *Source) keptMeta() csar.Meta {
	meta := s.meta
	meta.Blocks = slices.Clone(meta.Blocks)
	if load.HasScheme(s.Entry) {
		meta.Blocks = append(meta.Blocks, csar.Block{{Key: entryKey, Value: strconv.Quote(s.Entry)}})
	}
	for _, name := range slices.Sorted(maps.Keys(s.found)) {
		meta.Blocks = append(meta.Blocks, csar.Block{
			{Key: profileKey, Value: strconv.Quote(name)}, {Key: locationKey, Value: strconv.Quote(s.found[name])},
		})
	}
	for _, location := range slices.Sorted(maps.Keys(s.origins)) {
		meta.Blocks = append(meta.Blocks, csar.Block{
			{Key: originKey, Value: strconv.Quote(s.origins[location])}, {Key: locationKey, Value: strconv.Quote(location)},
		})
	}
	return meta
}

// restore takes from a stored tree what Keep noted.
func (s *Source) restore(tree *store.Tree) {
	for _, f := range tree.Files {
		if csar.CheckPath(f.Path) != nil {
			s.kept[f.Path] = true
		}
	}
	meta := tree.Meta
	meta.Blocks = nil
	for _, block := range tree.Meta.Blocks {
		// A project's own metadata could have these keys too, so they count only if they name a kept file.
		text, _ := strconv.Unquote(block[len(block)-1].Value)
		_, isFile := csar.Find(tree.Files, text)
		switch {
		case block[0].Key == entryKey && s.kept[text]:
			meta.Entry = text
		case block[0].Key == profileKey && isFile && len(s.kept) > 0:
			name, _ := strconv.Unquote(block[0].Value)
			s.found[name] = text
		case block[0].Key == originKey && s.kept[text]:
			s.origins[text], _ = strconv.Unquote(block[0].Value)
		case block[0].Key != profileKey:
			meta.Blocks = append(meta.Blocks, block)
		}
	}
	s.setMeta(meta)
}
