package studio

import (
	"io/fs"
	"maps"

	"libretto/core/catalog"
)

// published is the editor's files as catalog.Load needs them. The editor brings published files as it does downloads.
type published struct{ *files }

// Read implements load.Source. A studio that has no server, or cannot reach it, has an empty catalog.
func (p published) Read(location string) ([]byte, error) {
	data, err := p.files.Read(location)
	if err != nil && location == catalog.IndexLocation {
		return nil, fs.ErrNotExist
	}
	return data, err
}

// Exists implements load.Source. A version was published only if it had all its artifacts.
func (p published) Exists(location string) bool {
	return catalog.Holds(location) || p.files.Exists(location)
}

// Profile implements load.Source. Which published file holds a profile is for the index to say.
func (p published) Profile(name string) (string, error) {
	own := maps.Clone(p.Memory)
	maps.DeleteFunc(own, func(location string, _ []byte) bool { return catalog.Holds(location) })
	return own.Profile(name)
}
