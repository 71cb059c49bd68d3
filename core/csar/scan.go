package csar

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"path"
	"strings"
)

// scanner gathers the entries of an archive.
type scanner struct {
	Options
	files     []File
	links     []link
	seen      map[string]bool
	held      map[string][]byte
	passed    int // entries that are neither files nor links
	isWrapped bool

	size, smallSize, definitionsSize int64
}

func (s *scanner) errTooLarge() error {
	return fmt.Errorf("%w: it expands to more than %d bytes", ErrTooLarge, s.MaxSize)
}

// count charges one more entry against the limits.
func (s *scanner) count(size int64) error {
	if len(s.seen) >= MaxFiles || s.passed >= MaxFiles {
		return fmt.Errorf("%w: it has more than %d entries", ErrTooLarge, MaxFiles)
	}
	if size > s.MaxSize-s.size {
		return s.errTooLarge()
	}
	s.size += size
	return nil
}

func (s *scanner) add(e entry) error {
	if err := s.count(e.size); err != nil {
		return err
	}
	name := cleanEntryName(e.name)
	if (name != "" || !e.mode.IsDir()) && path.Base(name) != folderIcon {
		if err := CheckPath(name); err != nil {
			return err
		}
	}
	switch {
	case e.mode.IsDir() || IsLitter(name):
		s.passed++
		return nil
	case s.seen[name]:
		return fmt.Errorf("the path %q occurs twice", name)
	}
	s.seen[name] = true
	switch {
	case e.target != "":
		return s.addLink(name, e)
	case !e.mode.IsRegular():
		return fmt.Errorf("%q is not a file, a folder or a link", name)
	}
	if err := s.addFile(File{Path: name, Size: e.size, Executable: e.mode&0o100 != 0}, e.content); err != nil {
		return fmt.Errorf("%s: %w", name, explain(err))
	}
	return nil
}

func (s *scanner) addFile(f File, content io.Reader) error {
	hash := sha256.New()
	if s.Digests {
		content = io.TeeReader(content, hash)
	}
	rest := content
	if s.shouldHold(f) {
		data, err := io.ReadAll(content)
		if err != nil {
			return err
		}
		s.held[f.Path], content = data, bytes.NewReader(data)
	}
	if s.Visit != nil {
		if err := s.Visit(f, content); err != nil {
			return err
		}
	}
	if s.Digests {
		if _, err := io.Copy(io.Discard, rest); err != nil {
			return err
		}
		f.Digest = hex.EncodeToString(hash.Sum(nil))
	}
	s.files = append(s.files, f)
	return nil
}

func (s *scanner) shouldHold(f File) bool {
	used, budget, limit := &s.smallSize, int64(smallBudget), int64(maxSmallSize)
	if isDescriptive(f.Path) {
		used, budget, limit = &s.definitionsSize, definitionsBudget, MaxDefinitionSize
	}
	if f.Size > limit || *used+f.Size > budget {
		return false
	}
	*used += f.Size
	return true
}

func (s *scanner) finish() (*Archive, error) {
	entries := make(map[string]string, len(s.seen))
	for _, f := range s.files {
		entries[f.Path] = f.Path
	}
	if err := s.followLinks(entries); err != nil {
		return nil, err
	}
	s.composeNames(entries)
	Sort(s.files)
	if err := checkClashes(s.files); err != nil {
		return nil, err
	}
	folder := enclosingFolder(s.files)
	archive := &Archive{Files: s.files, entries: make(map[string]string, len(entries)), held: s.held}
	for i, f := range archive.Files {
		archive.Files[i].Path = strings.TrimPrefix(f.Path, folder)
		archive.entries[archive.Files[i].Path] = entries[f.Path]
	}
	return archive, nil
}

// enclosingFolder returns the folder, with its slash, that holds all of a sorted list.
func enclosingFolder(files []File) string {
	if len(files) == 0 {
		return ""
	}
	top, _, _ := strings.Cut(files[0].Path, "/")
	if top == path.Dir(LegacyMetaPath) || len(Under(files, top)) < len(files) {
		return ""
	}
	return top + "/"
}
