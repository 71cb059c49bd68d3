package plan

import "slices"

// A vertex is a step while the steps are being ordered.
type vertex struct {
	Step
	after []*vertex
}

// An edge has one vertex wait for another.
type edge struct{ first, then *vertex }

func (v *vertex) waitsFor() []*vertex { return v.after }

// chain has each vertex wait for the one before. Those that are nil are passed over.
func chain(vertices ...*vertex) {
	vertices = slices.DeleteFunc(vertices, func(v *vertex) bool { return v == nil })
	for i := 1; i < len(vertices); i++ {
		vertices[i].after = append(vertices[i].after, vertices[i-1])
	}
}

// prefer adds edges to a graph that has no cycle, but for those that would lie on one.
func prefer(vertices []*vertex, edges []edge) {
	edges = slices.DeleteFunc(edges, func(e edge) bool { return e.first == nil || e.then == nil })
	if len(edges) == 0 {
		return
	}
	tried := map[*vertex][]*vertex{}
	for _, e := range edges {
		tried[e.then] = append(tried[e.then], e.first)
	}
	component := components(vertices, func(v *vertex) []*vertex { return slices.Concat(v.after, tried[v]) })
	for _, e := range edges {
		if component[e.first] != component[e.then] {
			chain(e.first, e.then)
		}
	}
}

// components gives each vertex a member of its strongly connected component, by Kosaraju's algorithm.
func components[V comparable](vertices []V, next func(V) []V) map[V]V {
	previous := map[V][]V{}
	for _, v := range vertices {
		for _, w := range next(v) {
			previous[w] = append(previous[w], v)
		}
	}
	component := make(map[V]V, len(vertices))
	var assign func(v, root V)
	assign = func(v, root V) {
		if _, assigned := component[v]; !assigned {
			component[v] = root
			for _, w := range previous[v] {
				assign(w, root)
			}
		}
	}
	for _, v := range slices.Backward(postorder(vertices, next)) {
		assign(v, v)
	}
	return component
}

// postorder lists each vertex after those that it leads to, and otherwise keeps their order.
func postorder[V comparable](vertices []V, next func(V) []V) []V {
	seen, order := make(map[V]bool, len(vertices)), make([]V, 0, len(vertices))
	var visit func(V)
	visit = func(v V) {
		if !seen[v] {
			seen[v] = true
			for _, w := range next(v) {
				visit(w)
			}
			order = append(order, v)
		}
	}
	for _, v := range vertices {
		visit(v)
	}
	return order
}
