package plan

import (
	"fmt"
	"slices"
	"time"

	"libretto/core/graph"
	"libretto/core/value"
)

// The behaviours that a policy type can have, by its metadata.
const (
	scaling  = "scaling"
	healing  = "healing"
	watching = "drift"
)

func behaviourOf(policy *graph.Collective) string { return policy.Type.Meta("behaviour").Str() }

// A Reaction is a change that a built-in policy asks for: an input's new value, or a node's replacement.
type Reaction struct {
	Policy, Reason string
	Input          string
	Value          int64
	Replace        string
}

// Acts holds, by policy, when it has lately acted.
type Acts map[string][]time.Time

// Note adds an act, and keeps no more of a policy's than any bound can count.
func (a Acts) Note(policy string, now time.Time) {
	a[policy] = append(a[policy][max(len(a[policy])-maxRepairs, 0):], now)
}

func (a Acts) since(policy string, start time.Time) int64 {
	return int64(len(slices.DeleteFunc(slices.Clone(a[policy]), func(act time.Time) bool { return !act.After(start) })))
}

const maxRepairs = 100

// React gives what the built-in policies make of the attributes, after news of a node. Inputs are the service's.
func (d *Design) React(id string, inputs map[string]Kept, acts Acts, now time.Time) (reactions []Reaction) {
	n := d.subjects[node(id)].node
	for _, policy := range d.policiesOf(n) {
		settings := policy.Properties()
		reaction := Reaction{Policy: policy.ID}
		switch behaviourOf(policy) {
		case scaling:
			if reaction.Input = settings.Get("input").Str(); acts.since(policy.ID, now.Add(-seconds(settings.Get("cooldown")))) == 0 {
				reaction.Value, reaction.Reason = scale(policy, inputs[reaction.Input].Int())
			}
		case healing:
			name, allowed := settings.Get("attribute").Str(), min(settings.Get("max_repairs").Int(), maxRepairs)
			health := n.Attribute(name)
			if health.Kind() == value.BoolKind && !health.Bool() && acts.since(policy.ID, now.Add(-seconds(settings.Get("period")))) < allowed {
				reaction.Replace, reaction.Reason = id, fmt.Sprintf("policy %s replaces %s, whose %s is false", policy.ID, id, name)
			}
		}
		if reaction.Reason != "" {
			reactions = append(reactions, reaction)
		}
	}
	return reactions
}

func seconds(v value.Value) time.Duration {
	const year = 365 * 24 * 60 * 60
	return time.Duration(min(v.Int(), year)) * time.Second
}

// scale takes one step if the mean of the metric, over the targets that have it, is past a threshold.
// It gives no reason if the count is to stay.
func scale(policy *graph.Collective, count int64) (int64, string) {
	settings := policy.Properties()
	metric, sum, reported := settings.Get("metric").Str(), 0.0, 0.0
	for _, n := range policy.Members {
		if v := n.Attribute(metric); v.IsNumber() || v.Kind() == value.ScalarKind {
			sum, reported = sum+v.Float(), reported+1
		}
	}
	above, below, step := settings.Get("above"), settings.Get("below"), max(settings.Get("step").Int(), 1)
	next, word, threshold := count, "above", above
	switch mean := sum / reported; {
	case reported == 0:
	case above.IsNumber() && mean > above.Float():
		next = max(count, min(count+step, settings.Get("max").Int()))
	case below.IsNumber() && mean < below.Float():
		next, word, threshold = min(count, max(count-step, settings.Get("min").Int())), "below", below
	}
	if next == count {
		return count, ""
	}
	return next, fmt.Sprintf("policy %s sets %s from %d to %d, as %s is %s %s", policy.ID, settings.Get("input").Str(), count, next, metric, word, threshold.Text())
}

// CheckInterval gives how often a policy wants drift looked for, or 0.
func (d *Design) CheckInterval() (interval time.Duration) {
	for _, policy := range d.graph.Policies {
		if every := seconds(policy.Properties().Get("interval")); behaviourOf(policy) == watching && every > 0 && (interval == 0 || every < interval) {
			interval = every
		}
	}
	return interval
}

// CheckPolicies refuses a trigger or a built-in policy that could never act as it says.
func (d *Design) CheckPolicies() error {
	for _, policy := range d.graph.Policies {
		for _, trigger := range triggersOf(policy) {
			if _, err := scheduleOf(trigger); err != nil {
				return err
			} else if _, err := windowOf(trigger); err != nil {
				return err
			}
		}
		settings, attribute := policy.Properties(), "attribute"
		switch behaviourOf(policy) {
		case scaling:
			name := settings.Get("input").Str()
			input := d.graph.Design.Service.Inputs.Get(name)
			switch attribute = "metric"; {
			case policy.Template.Service != d.graph.Design.Service:
				return fmt.Errorf("policy %s scales by an input, so it must lie in the main service", policy.ID)
			case input == nil || input.Schema.ValueKind() != value.IntKind || input.Flag("immutable"):
				return fmt.Errorf("policy %s scales by %q, which must be an input that is an integer and can change", policy.ID, name)
			case settings.Get("min").Int() > settings.Get("max").Int():
				return fmt.Errorf("policy %s has a min above its max", policy.ID)
			}
		case healing:
		default:
			continue
		}
		name := settings.Get(attribute).Str()
		if len(policy.Template.Members) == 0 || len(policy.Members) > 0 && !slices.ContainsFunc(policy.Members, func(n *graph.Node) bool { return n.Type.Attribute(name) != nil }) {
			return fmt.Errorf("policy %s needs a target that has the attribute %q", policy.ID, name)
		}
	}
	return nil
}
