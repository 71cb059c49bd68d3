package plan

import (
	"slices"

	"libretto/core/value"
)

// A Step is an operation to run, or a point in the order at which nothing runs.
type Step struct {
	Address
	Operation Operation
	// Call is nil if nothing runs. Its inputs are as far as they are known before the plan is applied.
	Call *Call
	// After has the positions of the steps that must succeed first.
	After []int
	// Activity says where in a workflow or trigger the operation is called, if it is.
	Activity string

	script script // what it does in place of a Call
}

// ID is unique within a plan, and the same in a plan that continues it.
func (s *Step) ID() string {
	id := s.String() + ":" + string(s.Operation)
	if s.Activity != "" {
		return s.Activity + " " + id
	}
	return id
}

type stepKey struct {
	Address
	Operation
}

// A weaver orders the steps. Every item has its whole lifecycle, whether or not that is implemented,
// so that other items always find the places to join.
type weaver struct {
	*planner
	vertices []*vertex
	byKey    map[stepKey]*vertex
	// modifiedFirst has a workflow that goes on after a change build on nodes that have been modified.
	modifiedFirst []edge
}

func (p *planner) steps() ([]Step, error) {
	w := &weaver{planner: p, byKey: map[stepKey]*vertex{}}
	for _, it := range p.order {
		if it.removes() {
			w.addRemoval(it)
		}
	}
	for _, it := range p.order {
		switch {
		case it.wanted == nil:
		case it.IsNode():
			w.addNode(it)
		default:
			w.addLink(it)
		}
	}
	for _, it := range p.order {
		if it.removes() && !it.IsNode() {
			w.weaveRemoval(it)
		}
	}
	w.clearTheWay()
	if err := w.weaveWorkflows(); err != nil {
		return nil, err
	}
	for _, edges := range w.preferences() {
		prefer(w.vertices, edges)
	}

	steps, position := make([]Step, len(w.vertices)), map[*vertex]int{}
	for i, v := range postorder(w.vertices, (*vertex).waitsFor) {
		steps[i], position[v] = v.Step, i
		for _, first := range v.after {
			steps[i].After = append(steps[i].After, position[first])
		}
	}
	return steps, nil
}

// clearTheWay has a new node wait for the end of those deletions that may free a name or a port that it needs.
func (w *weaver) clearTheWay() {
	barriers := map[string]*vertex{}
	for _, it := range w.order {
		if it.IsNode() && it.action == ActionDelete && Original(it.Node) == it.Node {
			for _, claim := range it.record.Spec.claims() {
				if barriers[claim] == nil {
					barriers[claim] = w.add(Address{}, cleared, nil)
				}
				chain(w.at(it.Address, gone), barriers[claim])
			}
		}
	}
	for _, it := range w.order {
		if len(barriers) > 0 && it.IsNode() && it.builds() && !it.wanted.CreateFirst {
			for _, claim := range it.wanted.claims() {
				join(barriers[claim], w.at(it.Address, Create))
			}
		}
	}
}

// claims lists what two nodes that cannot exist together are likely to share: a type, or a value.
func (s *Spec) claims() []string {
	claims := []string{s.Type}
	var add func(v value.Value)
	add = func(v value.Value) {
		for _, item := range v.Items() {
			add(item)
		}
		if v.Kind() == value.IntKind || v.Kind() == value.StringKind && v.Str() != "" {
			claims = append(claims, v.Reveal().Text())
		}
	}
	add(s.Properties.Value)
	add(s.Extras.Value)
	add(s.Calls[Create].inputs())
	return claims
}

func (w *weaver) add(a Address, op Operation, call *Call) *vertex {
	v := &vertex{Step: Step{Address: a, Operation: op, Call: call}}
	w.vertices, w.byKey[stepKey{a, op}] = append(w.vertices, v), v
	return v
}

// at gives a step, or nil if the plan has none such.
func (w *weaver) at(a Address, op Operation) *vertex { return w.byKey[stepKey{a, op}] }

// join has one step wait for another, if the plan has both.
func join(first, then *vertex) {
	if first != nil && then != nil {
		chain(first, then)
	}
}

func (w *weaver) addRemoval(it *item) {
	record := it.record
	steps := []*vertex{w.add(it.Address, leaving, nil)}
	for _, op := range lifecycleOf(it.Address).remove {
		call := record.removal(op)
		neverStarted := op == Stop && !record.Complete && !record.began(Start)
		if !record.touched() || record.did(op) || neverStarted {
			call = nil
		}
		steps = append(steps, w.add(it.Address, op, call))
	}
	chain(append(steps, w.add(it.Address, gone, nil))...)
}

// addOperations adds the steps that build or change a wanted item.
func (w *weaver) addOperations(it *item) (steps []*vertex) {
	cycle := lifecycleOf(it.Address)
	if !it.builds() {
		var call *Call
		if it.action == ActionModify {
			call = it.wanted.Calls[cycle.change]
		}
		return []*vertex{w.add(it.Address, cycle.change, call)}
	}
	for _, op := range cycle.build {
		call := it.wanted.Calls[op]
		if it.action == ActionCreate && it.record != nil && it.record.did(op) {
			call = nil
		}
		steps = append(steps, w.add(it.Address, op, call))
		join(w.at(it.Address, gone), w.at(it.Address, op))
	}
	return steps
}

func (w *weaver) addNode(it *item) {
	steps := w.addOperations(it)
	if call := it.wanted.Calls[Ready]; call != nil && it.action != "" {
		steps = append(steps, w.add(it.Address, Ready, call))
	}
	steps = append(steps, w.add(it.Address, up, nil), w.add(it.Address, serving, nil))
	chain(steps...)
	for _, id := range it.wanted.Waits {
		chain(w.at(node(id), serving), steps[0])
	}
}

// addLink weaves a relationship's operations into those of its two nodes, in the order of TOSCA 1.3.
func (w *weaver) addLink(it *item) {
	w.addOperations(it)
	source, target := node(it.Node), node(it.Target)
	ordered := slices.Contains(w.items[source].wanted.Waits, it.Target)
	own := func(op Operation) *vertex { return w.at(it.Address, op) }
	last := w.add(it.Address, up, nil)
	if ordered {
		chain(last, w.at(source, serving))
	}
	first := own(TargetChanged)
	if it.builds() {
		w.configureAround(source, own(PreConfigureSource), own(PostConfigureSource))
		around := target
		if !w.items[target].builds() && ordered {
			around = source // the target was configured long ago
		}
		w.configureAround(around, own(PreConfigureTarget), own(PostConfigureTarget))
		first = own(AddTarget)
		chain(own(PostConfigureSource), first)
		chain(own(PostConfigureTarget), first)
	}
	chain(w.at(source, up), first, own(AddSource), last)
	chain(w.at(target, serving), first)
}

// configureAround puts two steps before and after a node's configure or, if it is not being built, after it is up.
func (w *weaver) configureAround(a Address, pre, post *vertex) {
	if w.items[a].builds() {
		chain(w.at(a, Create), pre, w.at(a, Configure), post, w.at(a, Start))
	} else {
		chain(w.at(a, up), pre, post)
	}
}

// weaveRemoval undoes a relationship while both its nodes still run.
func (w *weaver) weaveRemoval(it *item) {
	source := node(it.Node)
	join(w.at(it.Address, gone), w.at(source, Stop))
	join(w.at(it.Address, gone), w.at(node(it.Target), Stop))
	if deployed := w.items[source]; deployed != nil && deployed.record != nil && slices.Contains(deployed.record.Spec.Waits, it.Target) {
		join(w.at(source, leaving), w.at(it.Address, leaving))
	}
}
