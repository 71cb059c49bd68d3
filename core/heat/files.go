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
	above  map[string]bool // the first names on the ways down from above the root
	levels int             // how far above the root the highest file lies
}

// NewFiles makes an empty set.
func NewFiles(read Reader) *Files {
	return &Files{Content: load.Memory{}, read: read, failed: map[string]error{}, nested: map[string]value.Value{}, above: map[string]bool{}}
}

// IsNested reports whether a resource type names a template's file.
func IsNested(heatType string) bool {
	return strings.HasSuffix(heatType, ".yaml") || strings.HasSuffix(heatType, ".template")
}

// IsLocal is false of what Heat's client takes from elsewhere than the template's folder.
func IsLocal(reference string) bool {
	return reference != "" && !load.HasScheme(reference) && !path.IsAbs(reference) && !strings.ContainsAny(reference, `\:`)
}

// Gather reads all that a part of the template at a location refers to, as Heat's client finds it.
// It gives their locations in order, those that could not be read too.
func (f *Files) Gather(from string, part value.Value) []string {
	seen := map[string]bool{}
	f.gather(from, part, seen)
	return slices.Sorted(maps.Keys(seen))
}

func isReference(key string, v value.Value) bool {
	return (key == "get_file" || key == "type" && IsNested(v.Str())) && v.Kind() == value.StringKind && IsLocal(v.Str())
}

// gather notes each location in seen, as true if it has been read as a template.
func (f *Files) gather(from string, part value.Value, seen map[string]bool) {
	for key, item := range part.Entries() {
		if !isReference(key, item) {
			continue
		}
		location := path.Join(path.Dir(from), item.Str())
		walked := seen[location]
		if seen[location] = walked || key == "type"; f.load(location) && key == "type" && !walked {
			f.gather(location, f.template(location), seen)
		}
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
			steps := strings.Split(location, "/")
			up := slices.IndexFunc(steps, func(step string) bool { return step != ".." })
			if f.Content[location], f.levels = append([]byte{}, data...), max(f.levels, up); up > 0 {
				f.above[steps[up]] = true
			}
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
	folder := Unused("stack", func(name string) bool { return f.above[name] })
	return path.Join(strings.Repeat(folder+"/", f.levels), location)
}

// Moved gives the main template as it must be if it lies at the top of that folder.
func (f *Files) Moved(template value.Value) value.Value {
	if f.levels == 0 || template.Len() == 0 {
		return template
	} else if template.Kind() == value.ListKind {
		return each(template, f.Moved)
	}
	var moved fields
	for key, item := range template.Entries() {
		if isReference(key, item) {
			item = value.String(f.Place(item.Str()))
		}
		moved.put(key, f.Moved(item))
	}
	return moved.value()
}

// Relative gives the reference to a location from a file.
func Relative(from, location string) string {
	up := ""
	for dir := path.Dir(from); dir != "."; dir, up = path.Dir(dir), up+"../" {
		if rest, inside := strings.CutPrefix(location, dir+"/"); inside {
			return up + rest
		}
	}
	return up + location
}
