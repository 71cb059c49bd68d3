package plan

import (
	"slices"

	"libretto/core/value"
)

// A Difference is a value before and after. Either may be absent, and the new one unknown.
type Difference struct {
	Name     string
	Old, New value.Value
}

// compare says how a wanted spec differs from the one that a record has, in what its operations
// have acted on. How something is to be torn down never counts, so that a broken delete script can
// be mended without first being run. Nor does the script of an operation that has yet to succeed.
func compare(r *Record, wanted *Spec) []Difference {
	old, cycle := r.Spec, lifecycleOf(r.Address)
	found := slices.Concat(
		differences("", old.Properties.Value, wanted.Properties.Value),
		differences("", old.Extras.Value, wanted.Extras.Value),
	)
	var inputs, artifacts []Difference
	if r.Complete || len(r.Done) > 0 {
		artifacts = artifactDifferences("artifacts", old.Artifacts, wanted.Artifacts)
	}
	for _, op := range cycle.build {
		before, after := old.Calls[op], wanted.Calls[op]
		if r.Complete || r.began(op) {
			inputs = append(inputs, differences("input ", before.inputs(), after.inputs())...)
		}
		if r.Complete || r.did(op) {
			artifacts = append(artifacts, artifactDifferences(string(op), before.artifacts(), after.artifacts())...)
		}
	}
	if before, after := old.Calls[Modify], wanted.Calls[Modify]; r.Complete && before != nil && after != nil {
		inputs = append(inputs, differences("input ", before.inputs(), after.inputs())...)
	}
	// Inputs mostly repeat the properties and each other.
	for _, input := range inputs {
		if !slices.ContainsFunc(found, input.repeats) {
			found = append(found, input)
		}
	}
	return append(found, artifacts...)
}

func (d Difference) repeats(other Difference) bool {
	if d.Name == other.Name {
		return true
	}
	return Same(d.Old, other.Old) && Same(d.New, other.New)
}

// differences compares two maps.
func differences(prefix string, old, wanted value.Value) []Difference {
	var found []Difference
	add := func(name string, before, after value.Value) {
		// What either side keeps secret may be on the other too.
		secret := before.HasSecret() || after.HasSecret()
		if !Same(before, after) {
			found = append(found, Difference{prefix + name, before.SecretIf(secret), after.SecretIf(secret)})
		}
	}
	for name, after := range wanted.Entries() {
		add(name, old.Get(name), after)
	}
	for name, before := range old.Entries() {
		if wanted.Get(name).IsAbsent() {
			add(name, before, value.Value{})
		}
	}
	return found
}

// artifactDifferences goes by content, so that moving a script changes nothing.
func artifactDifferences(name string, old, wanted []Artifact) []Difference {
	if slices.EqualFunc(old, wanted, func(a, b Artifact) bool { return a.Digest == b.Digest }) {
		return nil
	}
	list := func(artifacts []Artifact) (shown value.Value) {
		const shortDigest = 8
		var items []value.Value
		for _, a := range artifacts {
			items = append(items, value.String(a.String()+"@"+a.Digest[:min(len(a.Digest), shortDigest)]))
			shown = value.List(items...)
		}
		if len(items) == 1 {
			return items[0]
		}
		return shown
	}
	return []Difference{{name, list(old), list(wanted)}}
}

func (c *Call) inputs() value.Value {
	if c == nil {
		return value.Value{}
	}
	return c.Inputs.Value
}

func (c *Call) artifacts() []Artifact {
	if c == nil {
		return nil
	}
	return append([]Artifact{c.Primary}, c.Dependencies...)
}
