package plan

import (
	"cmp"
	"fmt"

	"libretto/core/value"
)

func (p *planner) changes() (changes []Change, unchanged int) {
	// A change of a relationship that has operations shows as one of its source.
	linkReasons := map[string]string{}
	for _, it := range p.order {
		if !it.IsNode() && it.action != "" && linkReasons[it.Node] == "" {
			linkReasons[it.Node] = fmt.Sprintf("its %q relationship to %s is %s", it.Requirement, it.Target, map[Action]string{
				ActionCreate: "added", ActionModify: "told of a change", ActionReplace: "made again", ActionDelete: "removed",
			}[it.action])
		}
	}
	for _, it := range p.order {
		if !it.IsNode() || it.record != nil && it.record.IsWorkflow() && len(it.record.Resources) == 0 {
			continue
		}
		change := it.change()
		switch {
		case it.isOnlyBorrowed() && it.from == "":
			continue
		case it.isOnlyBorrowed():
			change.Action, change.Differences = ActionRename, nil
		case change.Action != "":
		case linkReasons[it.Node] != "":
			change.Action, change.Reason = ActionModify, linkReasons[it.Node]
		case it.from != "":
			change.Action = ActionRename
		default:
			unchanged++
			continue
		}
		changes = append(changes, change)
	}
	return changes, unchanged
}

// isOnlyBorrowed reports whether a node is another's before and after, so that nothing is done to it.
func (it *item) isOnlyBorrowed() bool {
	return (it.wanted == nil || it.wanted.Borrowed != "") && (it.record == nil || it.record.Spec.Borrowed != "")
}

func (it *item) change() Change {
	change := Change{Action: it.action, From: it.from, Reason: it.reason}
	if change.Node = Original(it.Node); change.Node != it.Node {
		change.Reason = "an earlier run has left two of it, and this is the one that is no longer wanted"
		if !it.record.Complete {
			change.Reason = "an earlier run has left two of it, and this is the unfinished one"
		}
	}
	var old *Spec
	if it.record != nil {
		old = it.record.Spec
	}
	latest := cmp.Or(it.wanted, old)
	change.Type, change.Label = latest.Type, latest.Label
	change.Protected = it.removes() && it.record.touched() && !old.Passive && (old.Protected || latest.Protected)
	switch it.action {
	case ActionCreate:
		change.Differences = differences("", value.Value{}, it.wanted.Properties.Value)
	case ActionModify, ActionReplace:
		change.Differences = compare(it.record, it.wanted)
	}
	return change
}

// A LinkChange is what a plan does to a relationship.
type LinkChange struct {
	Address
	Action Action
}

// linkChanges lists the relationships that come, go or change, whether or not they have operations.
func (p *planner) linkChanges() (changes []LinkChange) {
	for _, it := range p.order {
		if !it.IsNode() {
			continue
		}
		old := map[Link]int{}
		if it.record != nil {
			for _, link := range it.record.Spec.Links {
				old[link]++
			}
		}
		add := func(link Link, action Action) {
			changes = append(changes, LinkChange{Address{Node: it.Node, Requirement: link.Requirement, Target: link.Target}, action})
		}
		for _, link := range it.wanted.links() {
			own := p.items[Address{Node: it.Node, Requirement: link.Requirement, Target: link.Target}]
			switch old[link]--; {
			case old[link] < 0:
				add(link, ActionCreate)
			case it.action == ActionReplace || p.items[node(link.Target)].action == ActionReplace:
				add(link, ActionReplace)
			case own != nil && own.action != "":
				add(link, own.action)
			}
		}
		if it.record != nil {
			for _, link := range it.record.Spec.Links {
				if old[link]--; old[link] >= 0 {
					add(link, ActionDelete)
				}
			}
		}
	}
	return changes
}

func (p *planner) removed() (records []*Record) {
	for _, it := range p.order {
		if it.IsNode() && it.removes() {
			records = append(records, it.record)
		}
	}
	return records
}
