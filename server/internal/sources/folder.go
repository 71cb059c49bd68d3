package sources

import (
	"context"

	"libretto/server/internal/archives"
)

// OpenFolder opens a folder in which an editor works. It has no entry, and as with a lone file, imports may leave it.
func OpenFolder(ctx context.Context, dir string, opt Options) (*Source, error) {
	s, err := newSource(ctx, opt)
	if err != nil {
		return nil, err
	}
	s.dir, s.root, s.isLone = dir, disk{archives.Dir{FS: unconfined(dir)}}, true
	return s, nil
}

// Forget has files read again when they are next asked for. Downloads are kept.
func (s *Source) Forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for location := range s.read {
		if !s.isDownload(location) {
			delete(s.read, location)
		}
	}
}
