package plan

import (
	"cmp"
	"fmt"
	"slices"
)

// A verdict is what is to be done with an item. The zero value leaves it alone.
type verdict struct {
	action Action
	reason string
}

func (v verdict) builds() bool { return v.action == ActionCreate || v.action == ActionReplace }

func (v verdict) removes() bool { return v.action == ActionDelete || v.action == ActionReplace }

func replace(format string, args ...any) verdict {
	return verdict{ActionReplace, fmt.Sprintf(format, args...)}
}

// decide starts from the hope that everything deployed can stay. Each change makes some attributes
// unknown, which may change the nodes that read them, so it looks again until nothing more follows.
func (p *planner) decide() {
	for _, it := range p.order {
		switch {
		case it.wanted == nil:
			it.verdict = verdict{action: ActionDelete}
		case it.record == nil:
			it.verdict = verdict{action: ActionCreate}
			p.design.Restore(it.Address, nil, false)
		default:
			p.design.Restore(it.Address, it.record, it.record.Complete)
		}
	}
	for again := true; again; {
		again = false
		for _, it := range p.order {
			if it.wanted != nil && p.reconsider(it) {
				again = true
			}
		}
	}
}

// reconsider describes an item afresh, and reports whether its action has changed. Nothing that is
// unknown becomes known again, so an action only ever grows.
func (p *planner) reconsider(it *item) bool {
	it.wanted = p.design.Describe(it.Address)
	if it.record == nil || it.action == ActionReplace {
		return false
	}
	wanted := it.wanted
	if !it.record.Complete {
		// Its operations ran with its own missing attributes absent, not unknown.
		p.design.Restore(it.Address, it.record, true)
		wanted = p.design.Describe(it.Address)
		p.design.Restore(it.Address, it.record, false)
	}
	before := it.action
	if it.verdict = p.judge(it, wanted); it.action == before {
		return false
	}
	switch it.action {
	case ActionReplace:
		p.design.Restore(it.Address, nil, false)
	case ActionModify:
		p.design.Expect(it.Address, lifecycleOf(it.Address).change)
	}
	return true
}

func (p *planner) judge(it *item, wanted *Spec) verdict {
	record := it.record
	if !record.touched() {
		return verdict{action: ActionCreate}
	}
	if v := p.mustReplace(it, wanted); v.action != "" {
		return v
	}
	changed := compare(record, wanted)
	immutable := slices.IndexFunc(changed, func(d Difference) bool { return slices.Contains(wanted.Immutable, d.Name) })
	switch {
	case record.Drift != nil && wanted.Calls[Modify] == nil:
		return replace("it has drifted, and has no %q operation: %s", Modify, record.Drift.Text)
	case !record.Complete && len(changed) == 0:
		return verdict{ActionCreate, "an earlier run left it unfinished"}
	case !record.Complete:
		return replace("an earlier run left it unfinished, and it has changed since")
	case len(changed) == 0 && record.Attempt == nil && record.Drift == nil:
		return p.judgeUnchanged(it, wanted)
	case wanted.Passive:
		return verdict{action: ActionModify}
	case immutable >= 0:
		return replace("%q cannot be changed in place", changed[immutable].Name)
	case wanted.Calls[Modify] == nil:
		return replace("it has changed, and has no %q operation", Modify)
	case record.Attempt != nil:
		return verdict{ActionModify, "an earlier run left a change unfinished"}
	case record.Drift != nil:
		return verdict{ActionModify, "it has drifted: " + record.Drift.Text}
	}
	return verdict{action: ActionModify}
}

// mustReplace finds what no change in place can bridge.
func (p *planner) mustReplace(it *item, wanted *Spec) verdict {
	old := it.record.Spec
	switch {
	case it.record.isLeaving():
		return replace("an earlier run began to delete it")
	case p.Replace[it.record.Instance] != "":
		return replace("%s", p.Replace[it.record.Instance])
	case it.record.Drift != nil && it.record.Drift.Missing:
		return replace("it no longer exists")
	case old.Type != wanted.Type:
		return replace("its type was %s", old.Type)
	case old.Passive != wanted.Passive:
		return replace("its directives have changed")
	case old.Borrowed != wanted.Borrowed:
		return replace("it was %s, and is to be %s", cmp.Or(old.Borrowed, "its own"), cmp.Or(wanted.Borrowed, "its own"))
	case !slices.Equal(old.hosts(), wanted.hosts()):
		return replace("its host has changed")
	}
	supports := wanted.hosts()
	if !it.IsNode() {
		supports = []string{it.Node, it.Target}
	}
	for _, id := range supports {
		switch support := p.items[node(id)]; {
		case support.action == ActionReplace:
			return replace("its host %s is replaced", id)
		case support.record == nil && it.IsNode() && !support.wanted.Passive: // it was forgotten
			return replace("its host %s is made anew", id)
		}
	}
	return verdict{}
}

// judgeUnchanged has a relationship told that its target is modified, or was and the run ended there.
func (p *planner) judgeUnchanged(it *item, wanted *Spec) verdict {
	if it.record.Unready && wanted.Calls[Ready] != nil {
		return verdict{ActionModify, "it has not been ready since its last change"}
	}
	if wanted.Calls[TargetChanged] != nil {
		target := p.items[node(it.Target)]
		if target.action == ActionModify || target.record != nil && target.record.Revision != it.record.Revision {
			return verdict{action: ActionModify}
		}
	}
	return verdict{}
}
