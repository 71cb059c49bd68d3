package plan

import (
	"slices"
	"strings"

	"libretto/core/check"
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
	Label       string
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
	Links     []LinkChange
	// Removed has the records of the nodes that are deleted or replaced.
	Removed []*Record
	// Supplies says what the nodes that stay will have to lend.
	Supplies []Supply
	// Steps come after those that they wait for.
	Steps []Step
	Options

	// activities are the operations that its workflows may run.
	activities []*Step
	unsure     map[Address]bool // the nodes whose supplies are not yet known
	design     *Design
	before     State
	state      State // with the renames made
}

// State gives the records under their new ids and, during a walk, as they now are.
func (p *Plan) State() State { return p.state }

// Operations lists all that the plan may run.
func (p *Plan) Operations() []*Step {
	operations := slices.Clone(p.activities)
	for i := range p.Steps {
		if p.Steps[i].Call != nil {
			operations = append(operations, &p.Steps[i])
		}
	}
	return operations
}

// A CycleError names nodes that wait for each other, each for the next and the last for the first.
type CycleError struct{ Path []string }

func (e *CycleError) Error() string {
	return "these nodes wait for each other in a circle, so none can be first: " + strings.Join(append(slices.Clone(e.Path), e.Path[0]), " → ")
}

// Options are what a plan depends on, beside the design and the state.
type Options struct {
	// Replace gives the instances that are to be replaced whether or not they have changed, and why.
	Replace map[string]string
	// Marks are those that earlier walks have left.
	Marks map[string]Mark
	// Former gives a design that an Origin names, or for "" the one that was applied last. It is asked
	// for only if something is torn down by a workflow, or by an operation that has outputs.
	Former func(name string) (*Design, error)
}

// Make plans the way from a state to a design. With no design, it plans to delete everything.
// It changes nothing but what the design knows of attributes.
func Make(design *Design, state State, options Options) (*Plan, error) {
	plan := &Plan{Options: options, design: design, before: state, state: state.Reinstated()}
	p, err := plan.compare()
	if err == nil {
		p, err = p.preferPredecessors()
	}
	if err != nil {
		return nil, err
	}
	plan.Changes, plan.Unchanged = p.changes()
	plan.Links, plan.Removed = p.linkChanges(), p.removed()
	plan.Supplies, plan.unsure = p.supplies()
	if retiring := p.retiring(); len(retiring) > 0 {
		// Under another id, a node that goes can exist beside the one that takes its place.
		plan.state = plan.state.renamed(retiring)
		if p, err = plan.compare(); err != nil {
			return nil, err
		}
	}
	plan.Steps, err = p.steps()
	return plan, err
}

// compare makes the renames, and decides what is to be done with each item.
func (plan *Plan) compare() (*planner, error) {
	p := &planner{Plan: plan, items: map[Address]*item{}}
	if p.design != nil {
		for _, a := range p.design.Addresses() {
			p.add(&item{Address: a, wanted: p.design.Describe(a)})
		}
	}
	p.rename()
	if err := p.sort(); err != nil {
		return nil, err
	}
	p.match(plan.state)
	p.decide()
	return p, nil
}

type planner struct {
	*Plan
	items map[Address]*item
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

func (p *planner) match(state State) {
	for _, record := range state.Sorted() {
		if it := p.items[record.Address]; it != nil {
			it.record = record
		} else if !record.IsWorkflow() || p.design == nil {
			p.add(&item{Address: record.Address, record: record})
		}
	}
}
