package plan

import (
	"fmt"
	"time"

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
func (e *event) concerns(t *model.Trigger) bool {
	if node := t.Syntax.Get("target_filter").Get("node"); node != nil {
		if name := value.FromSyntax(node).Str(); e.target.node.Template.Name != name && !e.target.node.Type.IsNamed(name) {
			return false
		}
	}
	s, _ := scheduleOf(t) // CheckPolicies has refused a faulty one
	return s.has(e.At)
}
