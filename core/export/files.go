package export

import (
	"errors"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"libretto/core/graph"
	"libretto/core/load"
)

// IsDownload reports whether an artifact is at a URL.
func IsDownload(a *graph.Artifact) bool {
	return strings.HasPrefix(a.Location, "http://") || strings.HasPrefix(a.Location, "https://")
}

// IsElsewhere reports whether a location is none that Copy can read, such as a download or an image in a registry.
func IsElsewhere(location string) bool {
	return load.HasScheme(location) && !strings.HasPrefix(location, "file:") && !strings.HasPrefix(location, "builtin:")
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
	if errors.Is(err, fs.ErrNotExist) {
		j.Fail(at, "there is no file %q", location)
	} else if err != nil {
		j.Fail(at, "%s cannot be read: %v", location, err)
	}
	for _, f := range files {
		if f.Path = path.Join(to, f.From); location != "." {
			f.Path = to + strings.TrimPrefix(f.From, location)
		}
		if other, taken := j.copies[f.Path]; taken && other.From != f.From {
			j.Fail(at, "%s and %s would both be copied to %s", other.From, f.From, f.Path)
		}
		j.copies[f.Path] = f
	}
}

// Artifacts is the folder of an export that has the files of the design that operations and mappings need.
const Artifacts = "files"

// relocate gives what $get_artifact gives. An operation runs among the copies, but a mapping names them from the top of the export.
func (j *Job) relocate(e *graph.Entity, location string) string {
	to := j.format.Relocate(location)
	if j.mappings.depth > 0 && e.Calling() == nil {
		to = path.Join(Artifacts, to)
		j.Copy(At(e), location, to)
	}
	return to
}
