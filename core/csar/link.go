package csar

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// maxLinkDepth bounds chains of links, and links in linked folders.
const maxLinkDepth = 8

// link is an entry that stands for another, which may come later in the stream.
type link struct{ name, target string }

func (s *scanner) addLink(name string, e entry) error {
	target := path.Clean(e.target)
	if e.mode&fs.ModeSymlink != 0 && !path.IsAbs(target) {
		target = path.Join(path.Dir(name), target)
	}
	if target != "." && CheckPath(target) != nil {
		return fmt.Errorf("the link %q leaves the archive: it points to %.200q", name, e.target)
	}
	s.links = append(s.links, link{name, target})
	return nil
}

// followLinks turns each link into files like the ones that it points to. So
// no reader of an archive ever meets a link, or writes one to a disk.
func (s *scanner) followLinks(entries map[string]string) error {
	waiting := s.links
	for range maxLinkDepth {
		unresolved := make([]File, len(waiting))
		for i, l := range waiting {
			unresolved[i].Path = l.name
		}
		Sort(unresolved)
		Sort(s.files)
		known := slices.Clip(s.files)

		var later []link
		for _, l := range waiting {
			targets := Under(known, l.target)
			if f, ok := Find(known, l.target); ok {
				targets = []File{f}
			}
			if len(targets) == 0 || len(Under(unresolved, l.target)) > 0 {
				later = append(later, l)
			} else if err := s.copyFiles(l, targets, entries); err != nil {
				return err
			}
		}
		if waiting = later; len(waiting) == 0 {
			return nil
		}
	}
	return fmt.Errorf("the link %q points to %q, which is not in the archive or leads in a circle", waiting[0].name, waiting[0].target)
}

func (s *scanner) copyFiles(l link, targets []File, entries map[string]string) error {
	delete(s.seen, l.name)
	for _, f := range targets {
		if err := s.count(f.Size); err != nil {
			return err
		}
		entry := entries[f.Path]
		f.Path = l.name + strings.TrimPrefix(f.Path, l.target)
		if err := CheckPath(f.Path); err != nil {
			return err
		}
		s.seen[f.Path], entries[f.Path] = true, entry
		s.files = append(s.files, f)
	}
	return nil
}
