package sources

import (
	"context"

	"libretto/core/check"
	"libretto/server/internal/store"
)

// Drafted is Stored for a copy that has not been saved.
func Drafted(ctx context.Context, draft *store.Draft, opt Options) (*Source, error) {
	s, err := newSource(ctx, opt)
	if err != nil {
		return nil, err
	}
	p := draft.Package()
	s.root = listed{files: p.Files, content: p.Open}
	s.restore(&store.Tree{Meta: p.Meta, Files: p.Files})
	return s, nil
}

// NamedArtifacts returns the locations of the artifacts that are there, and whose names need no input.
func (s *Source) NamedArtifacts() []string {
	var locations []string
	program := s.Load()
	for _, a := range check.Check(program, check.Options{}).Artifacts() {
		if location := fileOf(program, a); location != "" && s.Exists(location) {
			locations = append(locations, location)
		}
	}
	return locations
}
