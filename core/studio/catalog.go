package studio

import (
	"io/fs"

	"libretto/core/catalog"
	"libretto/core/load"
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
	return p.ProfileBy(name, func(location string) string {
		if _, known := p.profiles[location]; !known && !catalog.Holds(location) {
			p.profiles[location] = load.ProfileName(p.Memory[location])
		}
		return p.profiles[location]
	})
}
