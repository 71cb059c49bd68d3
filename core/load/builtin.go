package load

import (
	"embed"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"libretto/core/dialect"
	"libretto/core/model"
)

// Each folder under profiles is a profile, named by its profile.yaml. The normative types of 1.x
// are one file for 1.3, and for each earlier version a file of the types that differ from the next.
//
//go:embed profiles normative
var builtinFiles embed.FS

const (
	builtinMark     = "builtin:"
	normativeFolder = "normative/"
)

// SimpleProfile is the name of the Simple Profile for TOSCA 2.0.
const SimpleProfile = "org.oasis-open.tosca.simple:2.0"

// IsBuiltin reports whether a location is that of a file inside Libretto.
func IsBuiltin(location string) bool { return strings.HasPrefix(location, builtinMark) }

func builtinPath(location string) string {
	path := strings.TrimPrefix(location, builtinMark)
	if strings.HasPrefix(path, normativeFolder) {
		return path
	}
	return "profiles/" + path
}

// ReadBuiltin reads a file of a built-in profile, whose location starts with "builtin:".
func ReadBuiltin(location string) ([]byte, error) {
	return builtinFiles.ReadFile(builtinPath(location))
}

var builtinProfiles = sync.OnceValue(func() map[string]string {
	locations := map[string]string{}
	folders, _ := fs.ReadDir(builtinFiles, "profiles")
	for _, folder := range folders {
		location := builtinMark + folder.Name() + "/profile.yaml"
		data, _ := ReadBuiltin(location)
		locations[ProfileName(data)] = location
	}
	locations["org.oasis-open.simple:2.0"] = locations[SimpleProfile] // the OASIS community uses both names
	return locations
})

// BuiltinProfiles lists the names under which the built-in profiles are imported.
func BuiltinProfiles() []string { return slices.Sorted(maps.Keys(builtinProfiles())) }

var parsedBuiltins sync.Map

func parseBuiltin(location string) *parsed {
	p, found := parsedBuiltins.Load(location)
	if !found {
		data, _ := ReadBuiltin(location)
		p, _ = parsedBuiltins.LoadOrStore(location, parse(location, data, nil))
	}
	return p.(*parsed)
}

// addNormative loads the normative types if any file is of 1.x. Files of several versions must
// share them, so they are those of the latest.
func (l *loader) addNormative() {
	var latest *model.Dialect
	for _, unit := range l.Units {
		if unit.File.Dialect.Normative {
			latest = dialect.Later(latest, unit.File.Dialect)
		}
	}
	if latest == nil {
		return
	}
	unit := &Unit{Builtin: true}
	for _, number := range []string{"1.3", "1.2", "1.1", "1.0"} {
		location := builtinMark + normativeFolder + number + ".yaml"
		layer := parseBuiltin(location).file
		l.byFile[layer.Source] = unit
		if unit.File == nil {
			file := *layer
			unit.Location, unit.File = location, &file
		} else {
			unit.File.Types = overlay(unit.File.Types, layer.Types)
		}
		if number == latest.Number {
			break
		}
	}
	unit.declare()
	for _, t := range unit.File.Types {
		for _, alias := range Aliases(t.Name.Text) {
			if k := (key{t.Kind, alias}); unit.own[k] == nil {
				unit.own[k] = unit.own[key{t.Kind, t.Name.Text}]
			}
		}
	}
	l.Normative, l.Units = unit, slices.Insert(l.Units, 0, unit)
}

func overlay(types, replacements []*model.Type) []*model.Type {
	types = slices.Clone(types)
	for _, t := range replacements {
		types[slices.IndexFunc(types, func(other *model.Type) bool { return other.Name.Text == t.Name.Text })] = t
	}
	return types
}

// Aliases gives the other names of a normative type: Compute and tosca:Compute for
// tosca.nodes.Compute, and the names that the storage types had before 1.2.
func Aliases(name string) []string {
	parts := strings.SplitN(name, ".", 3)
	if len(parts) < 3 || parts[0] != "tosca" {
		return nil
	}
	aliases := []string{parts[2], "tosca:" + parts[2]}
	for _, group := range []string{"network.", "node.lifecycle.", "relationship.", "Implementation.", "Storage."} {
		if short, found := strings.CutPrefix(parts[2], group); found {
			aliases = append(aliases, short, "tosca:"+short)
			if group == "Storage." {
				aliases = append(aliases, "tosca.nodes."+short)
			}
		}
	}
	return aliases
}
