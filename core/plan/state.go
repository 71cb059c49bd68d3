package plan

import (
	"cmp"
	"maps"
	"slices"
)

// A Record is a node or relationship that exists, in whole or in part.
type Record struct {
	Address
	// Instance stays the same through renames and modifications. A replacement gets another.
	Instance string `json:"instance"`
	// FormerIDs are those that it had before it was renamed.
	FormerIDs []string `json:"formerIds,omitempty"`
	Spec      *Spec    `json:"spec"`
	Origin    Origin   `json:"origin"`

	// Begun has the operations that may have had an effect, and Done those that succeeded.
	// Neither has those that change in place.
	Begun    []Operation `json:"begun,omitempty"`
	Done     []Operation `json:"done,omitempty"`
	Complete bool        `json:"complete,omitempty"`
	// Revision counts a node's modifications. That of a relationship is the one its target had when
	// it was last told.
	Revision int `json:"revision,omitempty"`
	// Attempt is what a modification that has not succeeded was aiming at.
	Attempt *Spec `json:"attempt,omitempty"`
	// Unready is set from a change until Ready has succeeded.
	Unready bool `json:"unready,omitempty"`
	// Stated is the state that a workflow has set since the last operation of the lifecycle.
	Stated string `json:"stated,omitempty"`
	// Drift is what the last Check found, until that is repaired.
	Drift *Drift `json:"drift,omitempty"`

	// Samples has, by trigger, the notifications that still count.
	Samples map[string][]Sample `json:"samples,omitempty"`
	// Withheld is the log of its last operation that failed before it had delivered a secret.
	Withheld string `json:"withheld,omitempty"`

	Attributes []Attribute `json:"attributes,omitempty"`
	// Files are those of the deployment's workspace that belong to it.
	Files []string `json:"files,omitempty"`
	// Resources holds what its handlers have recorded, by name. The values may be secret.
	Resources map[string]string `json:"resources,omitempty"`
	// Tracked has the ids that its handlers have given for people to see.
	Tracked []Resource `json:"tracked,omitempty"`
}

// Drift is how the real thing differs from its record.
type Drift struct {
	Text    string `json:"text"`
	Missing bool   `json:"missing,omitempty"`
}

// An Origin says which design a spec came from, and so where its artifacts are.
type Origin struct {
	Design  string  `json:"design"`
	Address Address `json:"address"`
}

// touched reports whether anything may exist of it outside the record.
func (r *Record) touched() bool { return r.Complete || len(r.Begun) > 0 }

func (r *Record) began(op Operation) bool { return slices.Contains(r.Begun, op) }

func (r *Record) did(op Operation) bool { return slices.Contains(r.Done, op) }

func (r *Record) isLeaving() bool { return slices.ContainsFunc(r.Begun, Operation.Removes) }

// removal gives the call of an operation that tears down, or nil if there is nothing to run.
func (r *Record) removal(op Operation) *Call {
	if r.Spec.Calls[op] == nil && op == Delete && len(r.Resources) > 0 {
		return &Call{}
	}
	return r.Spec.Calls[op]
}

// NodeState gives the state of a node in TOSCA's words.
func (r *Record) NodeState() string {
	if r.Stated != "" {
		return r.Stated
	}
	for _, stage := range []struct {
		op            Operation
		during, after string
	}{
		{Delete, "deleting", "deleted"},
		{Stop, "stopping", "configured"},
		{Start, "starting", "started"},
		{Configure, "configuring", "configured"},
		{Create, "creating", "created"},
	} {
		switch {
		case r.Complete && !stage.op.Removes():
			return "started"
		case r.did(stage.op):
			return stage.after
		case r.began(stage.op):
			return stage.during
		}
	}
	return "initial"
}

// State is all that is deployed.
type State map[Address]*Record

// Sorted gives the records by address, with web[2] before web[10].
func (s State) Sorted() []*Record {
	byID := func(a, b string) int {
		return cmp.Or(cmp.Compare(family(a), family(b)), len(a)-len(b), cmp.Compare(a, b))
	}
	return slices.SortedFunc(maps.Values(s), func(a, b *Record) int {
		return cmp.Or(byID(a.Node, b.Node), cmp.Compare(a.Requirement, b.Requirement), byID(a.Target, b.Target), a.Twin-b.Twin)
	})
}

// family drops the index from the end of a node's id.
func family(id string) string {
	for i := len(id) - 2; i > 0 && id[len(id)-1] == ']'; i-- {
		if id[i] == '[' {
			return id[:i]
		}
	}
	return id
}

// renamed gives the state with nodes under their new ids. Records that this changes are copies.
func (s State) renamed(newIDs map[string]string) State {
	if len(newIDs) == 0 {
		return maps.Clone(s)
	}
	out := State{}
	for _, old := range s {
		changed := false
		rename := func(id *string) {
			if newID, found := newIDs[*id]; found {
				*id, changed = newID, true
			}
		}
		record, spec := *old, *old.Spec
		spec.Links, spec.Waits, spec.Reads, record.Spec = slices.Clone(spec.Links), slices.Clone(spec.Waits), slices.Clone(spec.Reads), &spec
		rename(&record.Node)
		rename(&record.Target)
		for i := range spec.Links {
			rename(&spec.Links[i].Target)
		}
		for _, ids := range [][]string{spec.Waits, spec.Reads} {
			for i := range ids {
				rename(&ids[i])
			}
		}
		if out[record.Address] = old; changed {
			out[record.Address] = &record
		}
	}
	return out
}
