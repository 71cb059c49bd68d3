package check

import (
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/model"
)

// Cycles finds circles in a directed graph, no two of which share a vertex. It finds one if there
// is any. It does not recurse, as a chain may be longer than a browser's stack.
func Cycles[T comparable](vertices []T, next func(T) []T) [][]T {
	const done = -1
	var cycles [][]T
	var path []T
	var untried [][]T
	depth := make(map[T]int, len(vertices)) // one more than the position on the path
	clean := 0                              // no circle that has been found lies on the path from here on
	enter := func(v T) {
		path, untried = append(path, v), append(untried, next(v))
		depth[v] = len(path)
	}
	for _, root := range vertices {
		if depth[root] == 0 {
			enter(root)
		}
		for len(path) > 0 {
			top := len(path) - 1
			if len(untried[top]) == 0 {
				depth[path[top]], path, untried, clean = done, path[:top], untried[:top], min(clean, top)
				continue
			}
			v := untried[top][0]
			untried[top] = untried[top][1:]
			if at := depth[v]; at == 0 {
				enter(v)
			} else if at > clean {
				cycles, clean = append(cycles, slices.Clone(path[at-1:])), len(path)
			}
		}
	}
	return cycles
}

// acyclic reports each circle among names, where it closes.
func (c *checker) acyclic(code *diag.Code, names []string, next map[string][]model.Name, what string) {
	following := func(name string) []string {
		var all []string
		for _, n := range next[name] {
			all = append(all, n.Text)
		}
		return all
	}
	for _, cycle := range Cycles(names, following) {
		last := next[cycle[len(cycle)-1]]
		closing := last[slices.IndexFunc(last, func(n model.Name) bool { return n.Text == cycle[0] })]
		c.diags.Add(code, closing.Span, "these %s in a circle: %s → %s", what, strings.Join(cycle, " → "), cycle[0])
	}
}
