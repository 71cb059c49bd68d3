package export

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"libretto/core/graph"
)

// IsDownload reports whether an artifact is at a URL.
func IsDownload(a *graph.Artifact) bool {
	return strings.HasPrefix(a.Location, "http://") || strings.HasPrefix(a.Location, "https://")
}

// Inside gives a path for a location that stays inside whatever folder it is joined to.
// That of a file of the design is its location.
func Inside(location string) string {
	if address, err := url.Parse(location); err == nil && address.Host != "" {
		location = path.Join("downloads", address.Hostname(), address.Path)
	}
	parts := strings.Split(strings.NewReplacer(":", "/", "!/", "/").Replace(location), "/")
	for i, part := range parts {
		if part == ".." {
			parts[i] = "up"
		}
	}
	return strings.TrimPrefix(path.Join(parts...), "/")
}

// Usable reports whether an artifact's file is there and may be named, and says so if not.
func (j *Job) Usable(at Place, a *graph.Artifact) bool {
	switch {
	case a.File.HasSecret():
		j.Fail(at, "the address of one of its artifacts is secret")
	case !j.Known(at, a.File):
	case a.Missing || a.Location == "":
		j.Fail(at, "there is no file %s", a.File)
	default:
		return true
	}
	return false
}

// Copy adds the file or folder at a location of the design to the export, at a path.
func (j *Job) Copy(at Place, location, to string) {
	files, err := j.List(location)
	if err != nil {
		j.Fail(at, "%s cannot be read: %v", location, err)
	}
	for _, f := range files {
		if f.Path = path.Join(to, f.From); location != "." {
			f.Path = to + strings.TrimPrefix(f.From, location)
		}
		if !slices.ContainsFunc(j.files, func(other File) bool { return other.Path == f.Path }) {
			j.files = append(j.files, f)
		}
	}
}
