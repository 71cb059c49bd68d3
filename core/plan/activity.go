package plan

import (
	"strings"

	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// activity compiles what is done to one target. Nothing is ever done to a borrowed node.
func (c *compiler) activity(path string, frame *graph.Frame, target *subject, a *model.Activity) script {
	name := a.Subject.Text
	switch {
	case target.node.External != nil:
		return c.refuse("%s would act on %s, which is borrowed", path, target.Node)
	case a.Kind == model.SetState:
		return doing(func(w *Walk) { c.setState(w, target, name) })
	case a.Kind == model.Delegate:
		return c.delegate(path, frame, target, a)
	}
	if i, operation, found := target.find(name); found {
		return c.call(path, frame, target, i, operation, a.Inputs)
	} else if !strings.Contains(name, ".") {
		return c.refuse("%s calls %q, which is not INTERFACE.OPERATION", path, name)
	}
	return nothing // it is another member of the group that has the operation
}

// find looks up INTERFACE.OPERATION.
func (s *subject) find(name string) (i *types.Interface, operation string, found bool) {
	dot := strings.LastIndexByte(name, '.')
	for _, i := range s.entity.Interfaces() {
		if dot >= 0 && isInterface(i, name[:dot]) && i.Type.Operations.Has(name[dot+1:]) {
			return i, name[dot+1:], true
		}
	}
	return nil, "", false
}

func isInterface(i *types.Interface, name string) bool { return i.Name == name || i.Type.IsNamed(name) }

// delegate runs a node's own lifecycle, or a workflow of the service that stands in for it.
func (c *compiler) delegate(path string, frame *graph.Frame, target *subject, a *model.Activity) script {
	name, cycle := a.Subject.Text, lifecycleOf(target.Address)
	if target.IsNode() && target.node.Substitute() != nil && target.node.InnerFrame().Workflow(name) != nil {
		return c.workflow(path+"/"+target.Node+"/", target.node.InnerFrame(), name, func() value.Value { return frame.Assigned(target.entity, a.Inputs) })
	}
	operations, known := map[string][]Operation{deploy: cycle.build, "install": cycle.build, undeploy: cycle.remove, "uninstall": cycle.remove}[name]
	if !known {
		return c.refuse("%s delegates %q, which is neither %q, %q nor a workflow", path, name, deploy, undeploy)
	}
	var scripts []script
	for _, op := range operations {
		if named, implemented := target.operations[op]; implemented {
			i, _, _ := target.find(named.iface + "." + named.name)
			scripts = append(scripts, c.call(path, frame, target, i, named.name, a.Inputs))
		}
	}
	if !operations[0].Removes() {
		scripts = append(scripts, doing(func(w *Walk) { c.setState(w, target, "started") }))
	}
	return inTurn(scripts...)
}

func (c *compiler) setState(w *Walk, target *subject, state string) {
	switch record := w.state[target.Address]; {
	case !target.IsNode():
	case c.purpose == removing && record != nil:
		record.Stated = state
		c.design.Restore(target.Address, record, true)
		w.Save(record)
	case c.purpose == building && (record == nil || !record.Complete), c.purpose == operating && record != nil:
		w.amend(w.recordOf(target.Address), nil, func(record *Record) { record.Stated = state })
		if state == "started" && target.node.Substitute() == nil {
			w.complete(target.Address)
		}
	}
}

// complete takes a workflow's word for it that a node is up.
func (w *Walk) complete(a Address) {
	if record := w.state[a]; !record.Complete {
		record.Complete, record.Unready, w.acted[a] = true, w.design.implements(a, Ready), true
		w.restore(a)
		w.refresh(record, true)
		w.Save(record)
	}
}
