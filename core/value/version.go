package value

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
)

type version struct {
	numbers   [3]uint64
	qualifier string
	build     uint64
}

// Version reads major.minor[.fix[.qualifier[-build]]] (TOSCA 2.0 §9.1.2.3).
func Version(text string) (Value, error) {
	if _, ok := parseVersion(text); !ok {
		return Value{}, errors.New("a version looks like 1.2, 1.2.3 or 1.2.3.beta-4")
	}
	return Value{kind: VersionKind, text: text}, nil
}

func parseVersion(text string) (v version, ok bool) {
	parts := strings.SplitN(text, ".", 4)
	for i, part := range parts[:min(len(parts), 3)] {
		number, err := strconv.ParseUint(part, 10, 64)
		if err != nil {
			return v, false
		}
		v.numbers[i] = number
	}
	if len(parts) < 4 {
		return v, len(parts) >= 2
	}
	v.qualifier = parts[3]
	if dash := strings.LastIndexByte(v.qualifier, '-'); dash >= 0 {
		build, err := strconv.ParseUint(v.qualifier[dash+1:], 10, 64)
		if err != nil {
			return v, false
		}
		v.qualifier, v.build = v.qualifier[:dash], build
	}
	return v, v.qualifier != "" && !strings.ContainsAny(v.qualifier, " \t\n")
}

// compareVersions puts a qualified version before the plain one. The standard leaves the order of
// different qualifiers open; here it is alphabetical.
func compareVersions(a, b string) int {
	x, _ := parseVersion(a)
	y, _ := parseVersion(b)
	qualifiers := cmp.Compare(x.qualifier, y.qualifier)
	if x.qualifier == "" || y.qualifier == "" {
		qualifiers = -qualifiers
	}
	return cmp.Or(slices.Compare(x.numbers[:], y.numbers[:]), qualifiers, cmp.Compare(x.build, y.build))
}
