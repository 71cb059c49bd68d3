package plan

import (
	"cmp"
	"slices"
	"strings"
)

// A Resource is something outside that a node stands for.
type Resource struct {
	Name string `json:"name"`
	// ID says where to find it, if its handler has.
	ID string `json:"id,omitempty"`
	// Observed is set if the node only reads it, and so never changes or deletes it.
	Observed bool `json:"observed,omitempty"`
}

// servicePrefix starts the names of the processes among a record's Resources. The rest is its handlers' private state.
const servicePrefix = "service "

// External lists a node's resources by name. It has nothing secret.
func (r *Record) External() []Resource {
	if r.Spec.Borrowed != "" {
		return []Resource{{Name: "node", ID: r.Spec.Borrowed, Observed: true}}
	}
	all := slices.Clone(r.Tracked)
	for name := range r.Resources {
		if strings.HasPrefix(name, servicePrefix) {
			all = append(all, Resource{Name: name})
		}
	}
	slices.SortFunc(all, func(a, b Resource) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

func (r Resource) trace() string {
	text := "owned the resource " + r.Name
	if r.Observed {
		text = "observed the resource " + r.Name
	}
	if r.ID != "" && r.ID != r.Name {
		text += " = " + r.ID
	}
	return text
}
