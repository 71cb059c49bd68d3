package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"libretto/core/value"
)

// weaveWorkflows adds the workflows that go before the lifecycle, which then does what they have left
// undone: "deploy" and "undeploy", and those to which the operations of substituted nodes are mapped.
func (w *weaver) weaveWorkflows() error {
	var err error
	if w.design == nil {
		err = w.leadUndeploy()
	} else {
		err = w.leadDeploy()
	}
	for _, it := range w.order {
		if it.removes() && it.record.Complete && len(it.record.Spec.Flows) > 0 {
			err = cmp.Or(err, w.mapRemoval(it))
		}
		if it.wanted != nil && it.action != "" && len(it.wanted.Flows) > 0 {
			err = cmp.Or(err, w.mapOperations(it))
		}
	}
	return err
}

func noInputs() value.Value { return value.Value{} }

func (w *weaver) compiler(purpose purpose) *compiler {
	removes := func(a Address) bool { return w.at(a, gone) != nil }
	return &compiler{plan: w.Plan, design: w.design, purpose: purpose, removes: removes}
}

// leadDeploy has "deploy" lead the first deployment, until that has succeeded.
func (w *weaver) leadDeploy() error {
	const unfinished = "(deploying)"
	isFirst := w.Marks[unfinished].Yes || !slices.ContainsFunc(w.order, func(it *item) bool { return it.record != nil })
	frame := w.design.graph.Frame()
	if !isFirst || frame.Workflow(deploy) == nil {
		return nil
	}
	c := w.compiler(building)
	begin := doing(func(w *Walk) { w.mark(Mark{Key: unfinished, Yes: true, Lasting: true}) })
	w.lead(Address{}, "", inTurn(begin, c.workflow("", frame, deploy, noInputs)))
	return c.err
}

// lead puts a script after the removal, and before the making, of all whose ids have a prefix.
func (w *weaver) lead(at Address, prefix string, s script) *vertex {
	v := w.add(at, leading, nil)
	v.script = s
	for _, it := range w.order {
		if strings.HasPrefix(it.Node, prefix) {
			join(w.at(it.Address, gone), v)
			if it.IsNode() && it.action == ActionModify {
				w.modifiedFirst = append(w.modifiedFirst, edge{w.at(it.Address, up), v})
			} else if it.IsNode() {
				join(v, w.at(it.Address, Create))
			}
		}
	}
	return v
}

// modifySuppliers has the nodes that a call reads modified first. One that waits for a node which the
// workflow makes cannot be before the whole workflow, so it is now, if that node is up.
func (v *invocation) modifySuppliers(w *Walk, then func(error)) {
	isMissing := func(id string) bool { return w.state[node(id)] == nil || !w.state[node(id)].Complete }
	var scripts []script
	for _, id := range v.step.Call.Reads {
		if modify := w.early[node(id)]; modify != nil && !slices.ContainsFunc(w.design.Describe(node(id)).Waits, isMissing) {
			scripts = append(scripts, modify)
		}
	}
	together(scripts...)(w, then)
}

func (w *weaver) leadUndeploy() error {
	if !slices.ContainsFunc(w.order, func(it *item) bool { return it.record.Spec.Undeploy }) {
		return nil
	}
	c, err := w.remover("")
	if err != nil || c.design.graph.Frame().Workflow(undeploy) == nil {
		return err
	}
	c.holder = w.order[0].Address
	v := w.add(Address{}, leading, nil)
	v.script = c.restoring(c.workflow("", c.design.graph.Frame(), undeploy, noInputs))
	for _, it := range w.order {
		chain(v, w.at(it.Address, leaving))
	}
	return c.err
}

// remover gives a compiler for the workflows of a former design.
func (w *weaver) remover(origin string) (c *compiler, err error) {
	c = w.compiler(removing)
	if c.design, err = w.Former(origin); err != nil {
		return nil, fmt.Errorf("the workflows that tear down cannot be read: %w", err)
	}
	c.origin = origin
	c.design.RestoreAll(w.state)
	return c, nil
}

func (c *compiler) restoring(s script) script {
	return inTurn(doing(func(w *Walk) { c.design.RestoreAll(w.state) }), s)
}

func (c *compiler) mapped(a Address, op Operation, workflow string) script {
	return c.workflow(fmt.Sprintf("%s:%s/", a, op), c.design.subjects[a].node.InnerFrame(), workflow, noInputs)
}

func (w *weaver) mapRemoval(it *item) error {
	c, err := w.remover(it.record.Origin.Design)
	if err != nil {
		return err
	}
	c.holder = it.Address
	for _, op := range nodeLifecycle.remove {
		if workflow := it.record.Spec.Flows[op]; workflow != "" {
			w.at(it.Address, op).script = c.restoring(c.mapped(it.record.Origin.Address, op, workflow))
		}
	}
	return c.err
}

// mapOperations runs a substituted node's workflows after the nodes inside it are up, unless it is they that make them.
func (w *weaver) mapOperations(it *item) error {
	flows, prefix := it.wanted.Flows, it.Node+"/"
	if !it.builds() || flows[Create] == "" {
		c := w.compiler(operating)
		for _, op := range []Operation{Configure, Start, Modify} {
			if v := w.at(it.Address, op); v != nil && flows[op] != "" {
				v.script = c.mapped(it.Address, op, flows[op])
			}
		}
		return c.err
	}
	c := w.compiler(building)
	var scripts []script
	for _, op := range nodeLifecycle.build {
		if flows[op] != "" {
			scripts = append(scripts, c.mapped(it.Address, op, flows[op]))
		}
	}
	v := w.lead(it.Address, prefix, inTurn(scripts...))
	join(w.at(it.Address, gone), v)
	join(w.at(Address{}, leading), v)
	chain(v, w.at(it.Address, Create))
	for _, id := range it.wanted.Waits {
		if !strings.HasPrefix(id, prefix) {
			chain(w.at(node(id), serving), v)
		}
	}
	return c.err
}
