package plan

import (
	"fmt"
	"slices"
	"time"

	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/value"
)

// A schedule is the time during which a 1.x trigger is valid. A bound that is zero is open.
type schedule struct{ start, end time.Time }

func scheduleOf(t *model.Trigger) (s schedule, err error) {
	written := t.Syntax.Get("schedule")
	if written == nil {
		return s, nil
	}
	bounds := value.FromSyntax(written)
	if bounds.Kind() != value.MapKind {
		return s, fmt.Errorf("the schedule of trigger %q must be a map of start_time and end_time", t.Name.Text)
	}
	for name, bound := range bounds.Entries() {
		into := map[string]*time.Time{"start_time": &s.start, "end_time": &s.end}[name]
		instant, err := value.YAMLTimestamp(bound.Text())
		if into == nil || err != nil {
			return s, fmt.Errorf("the schedule of trigger %q takes the timestamps start_time and end_time, not %s: %s", t.Name.Text, name, bound)
		}
		*into = instant.Time()
	}
	if !s.end.IsZero() && s.end.Before(s.start) {
		return s, fmt.Errorf("the schedule of trigger %q ends before it starts", t.Name.Text)
	}
	return s, nil
}

func (s schedule) has(instant time.Time) bool {
	return !instant.Before(s.start) && (s.end.IsZero() || !instant.After(s.end))
}

// concerns reports whether an event falls in a trigger's schedule, and comes from the node that its target_filter names.
func (d *Design) concerns(e *event, t *model.Trigger) bool {
	s, _ := scheduleOf(t) // CheckPolicies has refused a faulty one
	return s.has(e.At) && d.watched(t, e.target.node) != nil
}

// watched gives what a trigger's condition is about after news of a node: the node, or the capability
// that its target_filter names. It gives nil if the filter does not lead to the node.
func (d *Design) watched(t *model.Trigger, n *graph.Node) *graph.Entity {
	part := func(key string) string {
		if written := t.Syntax.Get("target_filter").Get(key); written != nil {
			return written.Text
		}
		return ""
	}
	name, requirement, capability := part("node"), part("requirement"), part("capability")
	isNamed := func(n *graph.Node) bool {
		return name == "" || n.Template != nil && n.Template.Name == name || n.Type.IsNamed(name)
	}
	requires := func(source *graph.Node) bool {
		return isNamed(source) && slices.ContainsFunc(source.Relationships, func(r *graph.Relationship) bool { return r.Requirement == requirement && r.Target == n })
	}
	switch {
	case requirement == "" && !isNamed(n), requirement != "" && !slices.ContainsFunc(d.graph.Nodes, requires):
		return nil
	case capability == "":
		return &n.Entity
	case n.Capability(capability) == nil:
		return nil
	}
	return &n.Capability(capability).Entity
}
