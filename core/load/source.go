package load

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"libretto/core/csar"
	"libretto/core/diag"
)

// A Source supplies files by location. A location is a slash-separated path from the root of the
// project, an http, https or file URL, or ARCHIVE!/PATH, which the loader serves itself.
// It is the Source that decides what may be read, such as "../x" or a URL.
type Source interface {
	// Read gives a file's content, or an error that is fs.ErrNotExist.
	Read(location string) ([]byte, error)
	// Exists reports whether a file or directory is there. It is asked of artifacts, which are not read.
	Exists(location string) bool
	// Profile gives the location of the file that defines a profile, or an error that is fs.ErrNotExist.
	Profile(name string) (location string, err error)
}

// Memory is a Source of files by location. One with nil content is there, but not loaded.
type Memory map[string][]byte

// Read implements Source.
func (m Memory) Read(location string) ([]byte, error) {
	data, found := m[location]
	switch {
	case !found:
		return nil, csar.NotFound(location, maps.Keys(m))
	case data == nil:
		return nil, fmt.Errorf("%s is too large to be read as definitions, or is not text", location)
	}
	return data, nil
}

// Exists implements Source.
func (m Memory) Exists(location string) bool {
	if _, found := m[location]; found {
		return true
	}
	folder := location + "/"
	for name := range m {
		if strings.HasPrefix(name, folder) {
			return true
		}
	}
	return false
}

// Profile implements Source.
func (m Memory) Profile(name string) (string, error) {
	return m.ProfileBy(name, func(location string) string { return ProfileName(m[location]) })
}

// ProfileBy is Profile for a caller that remembers which profile each file declares.
func (m Memory) ProfileBy(name string, declaredIn func(location string) string) (string, error) {
	var found []string
	for _, location := range slices.Sorted(maps.Keys(m)) {
		if declaredIn(location) == name {
			found = append(found, location)
		}
	}
	switch len(found) {
	case 0:
		return "", fs.ErrNotExist
	case 1:
		return found[0], nil
	}
	return "", fmt.Errorf("it is defined more than once, in %s", diag.Join(found, "and"))
}
