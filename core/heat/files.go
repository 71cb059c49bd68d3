package heat

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"libretto/core/load"
	"libretto/core/value"
)

// Files gathers the files that go to Heat with a template: those of get_file, and nested templates with all that they refer to.
type Files struct {
	Content load.Memory

	read   Reader
	failed map[string]error
	nested map[string]value.Value
	levels int // how far above the root the highest file lies
}

// NewFiles makes an empty set.
func NewFiles(read Reader) *Files {
	return &Files{Content: load.Memory{}, read: read, failed: map[string]error{}, nested: map[string]value.Value{}}
}

// IsNested reports whether a resource type names a template's file.
func IsNested(heatType string) bool {
	return strings.HasSuffix(heatType, ".yaml") || strings.HasSuffix(heatType, ".template")
}

// isLocal is false of what Heat's client takes from elsewhere than the template's folder.
func isLocal(reference string) bool {
	return reference != "" && !load.HasScheme(reference) && !path.IsAbs(reference) && !strings.ContainsAny(reference, `\:`)
}

// Gather reads all that a part of the template at a location refers to, as Heat's client finds it.
// It gives their locations in order, those that could not be read too.
func (f *Files) Gather(from string, part value.Value) []string {
	seen := map[string]bool{}
	f.gather(from, part, seen)
	return slices.Sorted(maps.Keys(seen))
}

func (f *Files) gather(from string, part value.Value, seen map[string]bool) {
	for key, item := range part.Entries() {
		isTemplate := key == "type" && IsNested(item.Str())
		if key != "get_file" && !isTemplate || item.Kind() != value.StringKind || !isLocal(item.Str()) {
			continue
		}
		location := path.Join(path.Dir(from), item.Str())
		if !seen[location] && f.load(location) && isTemplate {
			seen[location] = true
			f.gather(location, f.template(location), seen)
		}
		seen[location] = true
	}
	for _, item := range part.Items() {
		f.gather(from, item, seen)
	}
}

func (f *Files) load(location string) bool {
	if f.Content[location] == nil && f.failed[location] == nil {
		data, err := f.read(location)
		if len(f.Content) >= load.MaxFiles {
			err = errors.New("the template refers to too many files")
		}
		if f.failed[location] = err; err == nil {
			f.Content[location], f.levels = append([]byte{}, data...), max(f.levels, strings.Count(location, "../"))
		}
	}
	return f.failed[location] == nil
}

// template gives a nested template, which is absent if it cannot be read.
func (f *Files) template(location string) value.Value {
	v, known := f.nested[location]
	if !known && f.load(location) {
		root, _ := parse(location, f.Content[location]) // its mistakes are for Heat to report
		v = value.FromSyntax(root)
		f.nested[location] = v
	}
	return v
}

// Problem says why a file could not be read, or gives "".
func (f *Files) Problem(location string) string {
	switch err := f.failed[location]; {
	case err == nil:
		return ""
	case errors.Is(err, fs.ErrNotExist):
		return "there is no file " + location
	default:
		return location + " cannot be read: " + err.Error()
	}
}

// Place gives a location's path in a folder that has room for the files above the root, so that every reference holds.
func (f *Files) Place(location string) string {
	return path.Join(strings.Repeat("stack/", f.levels), location)
}

// relative gives the reference to a location from a file.
func relative(from, location string) string {
	up := ""
	for dir := path.Dir(from); dir != "."; dir, up = path.Dir(dir), up+"../" {
		if rest, inside := strings.CutPrefix(location, dir+"/"); inside {
			return up + rest
		}
	}
	return up + location
}
