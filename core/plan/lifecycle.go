package plan

import (
	"slices"
	"strings"
)

// An Operation is one of the lifecycle's, or else INTERFACE.OPERATION.
type Operation string

// The operations of a node.
const (
	Create    Operation = "create"
	Configure Operation = "configure"
	Start     Operation = "start"
	Modify    Operation = "modify"
	Stop      Operation = "stop"
	Delete    Operation = "delete"
	// Ready follows Start and Modify, and is repeated for as long as its output "ready" is false.
	Ready Operation = "ready"
	// Check reads the real thing, and says in its outputs "differences" and "missing" how that differs.
	Check Operation = "check"
)

// The operations of a relationship.
const (
	PreConfigureSource  Operation = "pre_configure_source"
	PreConfigureTarget  Operation = "pre_configure_target"
	PostConfigureSource Operation = "post_configure_source"
	PostConfigureTarget Operation = "post_configure_target"
	AddTarget           Operation = "add_target"
	AddSource           Operation = "add_source"
	TargetChanged       Operation = "target_changed"
	RemoveTarget        Operation = "remove_target"
	RemoveSource        Operation = "remove_source"
)

// Marks stand in a plan like operations, but run nothing.
const (
	leaving Operation = "(leaving)" // its dependants are gone
	gone    Operation = "(gone)"    // it is taken off the record
	cleared Operation = "(cleared)" // the deletions that may free a name have ended, well or not
	leading Operation = "(leading)" // a workflow goes before the lifecycle
	up      Operation = "(up)"      // its own operations are done, which is recorded
	serving Operation = "(serving)" // so are those of its relationships
)

// A lifecycle lists the operations of nodes, or of relationships.
type lifecycle struct {
	build  []Operation
	change Operation
	remove []Operation
	probes []Operation // these change nothing
}

var (
	nodeLifecycle = lifecycle{[]Operation{Create, Configure, Start}, Modify, []Operation{Stop, Delete}, []Operation{Ready, Check}}
	linkLifecycle = lifecycle{
		[]Operation{PreConfigureSource, PreConfigureTarget, PostConfigureSource, PostConfigureTarget, AddTarget, AddSource},
		TargetChanged,
		[]Operation{RemoveTarget, RemoveSource},
		nil,
	}
)

func lifecycleOf(a Address) *lifecycle {
	if a.IsNode() {
		return &nodeLifecycle
	}
	return &linkLifecycle
}

// Removes reports whether the operation is part of tearing something down.
func (op Operation) Removes() bool {
	return slices.Contains(nodeLifecycle.remove, op) || slices.Contains(linkLifecycle.remove, op)
}

// Name gives the operation without the interface, which one outside the lifecycle has.
func (op Operation) Name() string { return string(op[strings.LastIndexByte(string(op), '.')+1:]) }

// onTarget reports whether a relationship's operation acts on its target, not its source.
func (op Operation) onTarget() bool {
	return op == PreConfigureTarget || op == PostConfigureTarget || op == AddSource || op == RemoveSource
}

func (l *lifecycle) has(op Operation) bool {
	return op == l.change || slices.Contains(l.build, op) || slices.Contains(l.remove, op) || slices.Contains(l.probes, op)
}

// answers gives the outputs that Libretto itself reads.
func (op Operation) answers() []string {
	return map[Operation][]string{Ready: {"ready", "reason"}, Check: {"differences", "missing"}}[op]
}
