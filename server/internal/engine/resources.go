package engine

import (
	"fmt"
	"slices"

	"libretto/core/plan"
)

// The most that a node may track: resources, and bytes in a name and id.
const maxTracked, maxTrackedSize = 10_000, 4096

// Track records a resource's id for people to see, or with no id drops it.
func (o owner) Track(name, id string, observed bool) error {
	return o.change(func() error {
		tracked := slices.DeleteFunc(slices.Clone(o.record.Tracked), func(r plan.Resource) bool { return r.Name == name })
		if id != "" {
			tracked = append(tracked, plan.Resource{Name: name, ID: o.run.masker.Mask(id), Observed: observed})
		}
		if len(tracked) > maxTracked || len(name)+len(id) > maxTrackedSize {
			return fmt.Errorf("a node may have at most %d resources, each with a name and id of %d bytes", maxTracked, maxTrackedSize)
		}
		o.record.Tracked = tracked
		return nil
	})
}
