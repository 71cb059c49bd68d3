package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/types"
)

// A Notification is news from outside about a node.
type Notification struct {
	Node string `json:"node"`
	// Name is INTERFACE.NOTIFICATION.
	Name string `json:"name"`
	// Values is a map of its outputs. Text is read as YAML where the output is not a string.
	Values Kept `json:"values"`
	// At is when it arrived.
	At time.Time `json:"at"`
}

// An event is a notification that has been checked.
type event struct {
	Notification
	target     *subject
	iface      *types.Interface
	name       string
	deliveries []Delivery
}

func (d *Design) event(state State, n Notification) (*event, error) {
	e := &event{Notification: n, target: d.subjects[node(n.Node)]}
	if e.target == nil || e.target.group != nil || state[node(n.Node)] == nil {
		return nil, state.noSuchNode(n.Node)
	} else if e.target.node.External != nil {
		return nil, fmt.Errorf("%s is borrowed; notify the deployment that owns it", n.Node)
	}
	var offered []string
	dot := strings.LastIndexByte(n.Name, '.')
	for _, i := range e.target.entity.Interfaces() {
		if e.iface == nil && dot >= 0 && isInterface(i, n.Name[:dot]) && i.Type.Notifications.Has(n.Name[dot+1:]) {
			e.iface, e.name = i, n.Name[dot+1:]
		}
		for name := range i.Type.Notifications.Names() {
			offered = append(offered, i.Name+"."+name)
		}
	}
	if e.iface == nil {
		return nil, notAmong(fmt.Sprintf("%s has no notification %q", n.Node, n.Name), n.Name, offered)
	}
	outputs := &e.iface.Type.Notifications.Get(e.name).Outputs
	for name := range n.Values.Keys() {
		if !outputs.Has(name) {
			return nil, notAmong(fmt.Sprintf("%s has no output %q", n.Name, name), name, slices.Collect(outputs.Names()))
		}
	}
	var err error
	e.deliveries, err = d.deliveries(e.target.entity, operationName{e.iface.Name, e.name}, n.Values.Value)
	return e, err
}

// CheckNotification says what is wrong with a notification, if anything is.
func (d *Design) CheckNotification(state State, n Notification) error {
	state = state.Reinstated()
	d.RestoreAll(state)
	_, err := d.event(state, n)
	return err
}

// activates reports whether a trigger's event names the notification, with its interface or without.
func (e *event) activates(t *model.Trigger) bool {
	iface, qualified := strings.CutSuffix(t.Event.Text, "."+e.name)
	return t.Event.Text == e.name || qualified && isInterface(e.iface, iface)
}

// Notify plans to record the attributes that a notification sets, and then to run the triggers whose
// conditions hold with them, in the order of their policies.
func Notify(design *Design, state State, options Options, n Notification) (*Plan, error) {
	p := errand(design, state, options)
	e, err := design.event(p.state, n)
	if err != nil {
		return nil, err
	}
	const delivered = "(delivered)"
	_, resumed := options.Marks[delivered]
	if !resumed {
		design.suppose(p.state, e.deliveries)
	}

	c := &compiler{plan: p, design: design}
	var fired []string
	var actions []script
	samples := map[string][]Sample{}
	for _, policy := range design.policiesOf(e.target.node) {
		for _, trigger := range triggersOf(policy) {
			path, frame := policy.ID+"/"+trigger.Name.Text, policy.Frame()
			fires := options.Marks[path].Yes
			if !resumed && e.activates(trigger) && design.concerns(e, trigger) {
				var kept []Sample
				if fires, kept, err = e.judge(design, p.state, frame, path, trigger); err != nil {
					return nil, fmt.Errorf("trigger %s: %w", path, err)
				} else if kept != nil {
					samples[path] = kept
				}
			}
			if fires {
				fired, actions = append(fired, path), append(actions, c.action(path, policy, e.target, trigger))
			}
		}
	}
	step := &Step{Address: e.target.Address, Operation: Operation(n.Name)}
	deliver := doing(func(w *Walk) {
		w.report(step, Running, nil)
		w.absorb(e.deliveries, nil)
		if record := w.state[e.target.Address]; len(samples) > 0 {
			record.remember(samples)
			w.Save(record)
		}
		for _, d := range e.deliveries {
			w.host.Log(step, d.describe())
		}
		for _, path := range fired {
			w.host.Log(step, "trigger "+path+" fires")
			w.mark(Mark{Key: path, Yes: true})
		}
		w.mark(Mark{Key: delivered, Yes: true})
		w.report(step, Done, nil)
	})
	p.Steps[0].script = inTurn(when(func() bool { return !resumed }, deliver), inTurn(actions...))
	return p, c.err
}

// suppose has the design take some attributes as recorded.
func (d *Design) suppose(state State, deliveries []Delivery) {
	supposed := maps.Clone(state)
	for _, delivery := range deliveries {
		record := *cmp.Or(supposed[delivery.To], &Record{})
		record.set(delivery.Attribute)
		supposed[delivery.To] = &record
		d.Restore(delivery.To, &record, true)
	}
}

// policiesOf gives the policies that have a node among their targets, or that name no target.
func (d *Design) policiesOf(n *graph.Node) (policies []*graph.Collective) {
	for _, policy := range d.graph.Policies {
		if slices.Contains(policy.Members, n) || len(policy.Template.Members) == 0 && policy.Template.Service == n.Template.Service {
			policies = append(policies, policy)
		}
	}
	return policies
}

// triggersOf gives a policy's triggers, and those of its types that it does not override.
func triggersOf(policy *graph.Collective) []*model.Trigger {
	triggers := slices.Clone(policy.Template.Decl.Triggers)
	for t := range policy.Type.Ancestry() {
		for _, inherited := range t.Decl.Triggers {
			if !slices.ContainsFunc(triggers, func(own *model.Trigger) bool { return own.Name.Text == inherited.Name.Text }) {
				triggers = append(triggers, inherited)
			}
		}
	}
	return triggers
}

// action acts on the node that the event came from. An operation that it lacks is called on the policy's other targets.
func (c *compiler) action(path string, policy *graph.Collective, source *subject, t *model.Trigger) script {
	var scripts []script
	for i, a := range t.Action {
		targets, group := []*subject{source}, ""
		if _, _, found := source.find(a.Subject.Text); a.Kind == model.CallOperation && !found {
			targets = nil
			for _, member := range policy.Template.Members {
				if c.design.groupWith(policy.Frame(), member.Name, a.Subject.Text) != nil {
					group = member.Name
				}
			}
			for _, n := range policy.Members {
				targets = append(targets, c.design.targetsOf(n, "")...)
			}
		}
		scripts = append(scripts, c.activities(fmt.Sprintf("%s/%d", path, i+1), policy.Frame(), group, targets, t.Action[i:i+1], func(*subject) bool { return true }))
	}
	return inTurn(scripts...)
}
