package studio

import (
	"cmp"
	"errors"
	"slices"

	"libretto/core/load"
)

// files is the editor's project as a load.Source. It notes which contents it was asked for and lacks.
type files struct {
	load.Memory
	failures map[string]string
	origins  map[string]string
	profiles map[string]string // the one that each file declares, or "", as far as that was needed
	wanted   []string
}

func newFiles() files {
	return files{Memory: load.Memory{}, failures: map[string]string{}, origins: map[string]string{}, profiles: map[string]string{}}
}

func (f *files) apply(update Update) {
	for _, path := range update.Removed {
		delete(f.Memory, path)
		delete(f.failures, path)
		delete(f.profiles, path)
	}
	for _, file := range update.Files {
		delete(f.failures, file.Path)
		delete(f.profiles, file.Path)
		if load.HasScheme(file.Path) {
			f.origins[file.Path] = file.Origin
		}
		switch {
		case file.Error != "":
			f.failures[file.Path] = file.Error
		case file.Text != nil:
			f.Memory[file.Path] = file.Kept.around(*file.Text, f.Memory[file.Path])
		default:
			f.Memory[file.Path] = file.Data
		}
	}
	f.wanted = []string{}
}

// Read implements load.Source.
func (f *files) Read(location string) ([]byte, error) {
	if reason, failed := f.failures[location]; failed {
		return nil, errors.New(reason)
	}
	data, exists := f.Memory[location]
	if data == nil && (exists || load.HasScheme(location)) && !slices.Contains(f.wanted, location) {
		f.wanted = append(f.wanted, location)
	}
	return f.Memory.Read(location)
}

// Origin implements load.Redirecting.
func (f *files) Origin(location string) string { return cmp.Or(f.origins[location], location) }
