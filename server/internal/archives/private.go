package archives

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// maxLinks is how many links Linux follows in one path.
const maxLinks = 40

// isPrivate is true of .git, .env and the likes of .env.local, but not of a pattern for one.
func isPrivate(name string) bool {
	isPattern := slices.Contains([]string{".example", ".sample", ".template", ".tmpl", ".j2"}, path.Ext(name))
	return name == ".git" || name == ".env" || strings.HasPrefix(name, ".env.") && !isPattern
}

// leadsToPrivate reports whether a link leads to something private, which a copy of its target would give away.
func leadsToPrivate(fsys fs.FS, name string) bool {
	reached, parts := ".", strings.Split(name, "/")
	for links := 0; len(parts) > 0 && links < maxLinks; {
		next := path.Join(reached, parts[0])
		if links > 0 && isPrivate(parts[0]) {
			return true
		}
		if target, err := fs.ReadLink(fsys, next); err == nil {
			parts, links = append(strings.Split(target, "/"), parts[1:]...), links+1
		} else {
			reached, parts = next, parts[1:]
		}
	}
	return false
}

// HasPrivate reports whether a path is, or lies in, something that is left out of an archive.
func HasPrivate(name string) bool { return slices.ContainsFunc(strings.Split(name, "/"), isPrivate) }
