package load

import (
	"maps"
	"slices"
)

// BuiltinProfiles lists the names under which the built-in profiles are imported.
func BuiltinProfiles() []string { return slices.Sorted(maps.Keys(builtinProfiles())) }
