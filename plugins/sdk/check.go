package sdk

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
)

// Missing is what a Handler returns from a check that finds the thing gone.
func Missing() (any, error) { return map[string]any{"missing": true}, nil }

// Differs is what a Handler returns from a check that finds these differences, or none.
func Differs(differences ...string) (any, error) {
	if len(differences) == 0 {
		return nil, nil
	}
	return map[string]any{"differences": differences}, nil
}

// NotReady is what a Handler returns from ready to be asked again.
func NotReady(reason string) (any, error) {
	return map[string]any{"ready": false, "reason": reason}, nil
}

// Compare gives the paths, such as spec.ports.0.name, at which decoded JSON is not what is wanted.
// An object may have more fields than those that are wanted. No value is given, as it may be secret.
func Compare(wanted, found any) []string { return compare("", wanted, found) }

func compare(path string, wanted, found any) (paths []string) {
	inner := func(step string) string {
		if path == "" {
			return step
		}
		return path + "." + step
	}
	switch wanted := wanted.(type) {
	case map[string]any:
		if found, same := found.(map[string]any); same {
			for _, name := range slices.Sorted(maps.Keys(wanted)) {
				paths = append(paths, compare(inner(name), wanted[name], found[name])...)
			}
			return paths
		}
	case []any:
		if found, same := found.([]any); same && len(found) == len(wanted) {
			for i := range wanted {
				paths = append(paths, compare(inner(strconv.Itoa(i)), wanted[i], found[i])...)
			}
			return paths
		}
	}
	if reflect.DeepEqual(wanted, found) {
		return nil
	}
	return []string{path}
}
