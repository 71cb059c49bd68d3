package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/value"
)

// An Action is what a plan does to a node.
type Action string

// The actions. A node that is renamed and changed too has the action of its change.
const (
	ActionCreate  Action = "create"
	ActionModify  Action = "modify"
	ActionReplace Action = "replace"
	ActionDelete  Action = "delete"
	ActionRename  Action = "rename"
)

// A Change is what a plan does to a node, and why.
type Change struct {
	Node, Type  string
	Action      Action
	From        string // its former id
	Reason      string
	Differences []Difference
	// Protected is set if the change destroys a node that is protected.
	Protected bool
}

// A Plan leads from a state to a design.
type Plan struct {
	Changes   []Change
	Unchanged int
	// Steps come after those that they wait for.
	Steps []Step

	design Design
	before State
	state  State // with the renames made
}

// State gives the records under their new ids and, during a walk, as they now are.
func (p *Plan) State() State { return p.state }

// A CycleError names nodes that wait for each other, each for the next and the last for the first.
type CycleError struct{ Path []string }

func (e *CycleError) Error() string {
	return "these nodes wait for each other in a circle, so none can be first: " + strings.Join(append(slices.Clone(e.Path), e.Path[0]), " → ")
}

// Make plans the way from a state to a design. With no design, it plans to delete everything.
// It changes nothing but what the design knows of attributes.
func Make(design Design, state State) (*Plan, error) {
	p := &planner{design: design, items: map[Address]*item{}}
	if design != nil {
		for _, a := range design.Addresses() {
			p.add(&item{Address: a, wanted: design.Describe(a)})
		}
	}
	renamed := state.renamed(p.findRenames(state))
	if err := p.sort(); err != nil {
		return nil, err
	}
	p.match(renamed)
	p.decide()

	plan := &Plan{Steps: p.steps(), design: design, before: state, state: renamed}
	plan.Changes, plan.Unchanged = p.changes()
	return plan, nil
}

type planner struct {
	design Design
	items  map[Address]*item
	// order has the wanted nodes, each after those that it waits for; then the wanted
	// relationships; then what is no longer wanted.
	order []*item
}

// An item is a node or relationship that is wanted, deployed, or both.
type item struct {
	Address
	wanted *Spec
	record *Record
	from   string
	verdict
}

func (p *planner) add(it *item) {
	p.items[it.Address] = it
	p.order = append(p.order, it)
}

func (p *planner) sort() error {
	waits := func(it *item) []*item {
		var targets []*item
		for _, id := range it.wanted.Waits {
			targets = append(targets, p.items[node(id)])
		}
		return targets
	}
	if cycles := check.Cycles(p.order, waits); len(cycles) > 0 {
		var path []string
		for _, it := range cycles[0] {
			path = append(path, it.Node)
		}
		return &CycleError{path}
	}
	var nodes, links []*item
	for _, it := range postorder(p.order, waits) {
		if it.IsNode() {
			nodes = append(nodes, it)
		} else {
			links = append(links, it)
		}
	}
	p.order = slices.Concat(nodes, links)
	return nil
}

// findRenames gives the new ids of deployed nodes, by their old ones. A design lists
// a substituted node before those inside it, which follow its rename.
func (p *planner) findRenames(state State) map[string]string {
	newIDs := map[string]string{}
	for _, it := range p.order {
		if state[it.Address] != nil {
			continue
		}
		prefix := ""
		if parent := p.items[node(it.wanted.Parent)]; parent != nil {
			prefix = cmp.Or(parent.from, parent.Node) + "/"
		}
		for _, id := range it.wanted.Former {
			if id = prefix + id; state[node(id)] != nil && newIDs[id] == "" {
				newIDs[id], it.from = it.Node, id
				break
			}
		}
	}
	return newIDs
}

func (p *planner) match(state State) {
	for _, record := range state.Sorted() {
		if it := p.items[record.Address]; it != nil {
			it.record = record
		} else {
			p.add(&item{Address: record.Address, record: record})
		}
	}
}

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
		if !it.IsNode() {
			continue
		}
		change := it.change()
		switch {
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

func (it *item) change() Change {
	change := Change{Node: it.Node, Action: it.action, From: it.from, Reason: it.reason}
	var old *Spec
	if it.record != nil {
		old = it.record.Spec
	}
	latest := cmp.Or(it.wanted, old)
	change.Type = latest.Type
	change.Protected = it.removes() && it.record.touched() && !old.Passive && (old.Protected || latest.Protected)
	switch it.action {
	case ActionCreate:
		change.Differences = differences("", value.Value{}, it.wanted.Properties.Value)
	case ActionModify, ActionReplace:
		change.Differences = compare(it.record, it.wanted)
	}
	return change
}
