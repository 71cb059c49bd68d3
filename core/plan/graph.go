package plan

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/graph"
	"libretto/core/value"
)

// A Design is the graph that is wanted. What it describes follows the attributes that it is told of.
type Design struct {
	digest    func(*graph.Artifact) string
	addresses []Address
	subjects  map[Address]*subject
	byEntity  map[*graph.Entity]*subject
	inner     map[*graph.Node][]string // the ids of the nodes that stand in for one
	hosts     map[*graph.Node]*graph.Node
	graph     *graph.Graph
}

// A subject is a node, or a relationship or group with operations.
type subject struct {
	Address
	entity *graph.Entity
	node   *graph.Node // of a relationship, its source
	link   *graph.Relationship
	group  *graph.Collective
	// operations has those of the lifecycle that are implemented, by their names in the design.
	operations map[Operation]operationName
}

type operationName struct{ iface, name string }

// FromGraph gives the Design of a graph that has no errors. It asks digest,
// as often as it describes an artifact, for a text that changes with the artifact's content.
func FromGraph(g *graph.Graph, digest func(*graph.Artifact) string) *Design {
	d := &Design{digest: digest, graph: g, subjects: map[Address]*subject{}, byEntity: map[*graph.Entity]*subject{}, inner: map[*graph.Node][]string{},
		hosts: map[*graph.Node]*graph.Node{}}
	for _, n := range g.Nodes {
		own := &subject{Address: node(n.ID), entity: &n.Entity, node: n}
		d.add(own)
		if n.Parent != nil {
			d.inner[n.Parent] = append(d.inner[n.Parent], n.ID)
		}
		if n.Directive != check.Create {
			continue
		}
		own.findOperations()
		for _, r := range n.Relationships {
			link := &subject{Address: Address{Node: n.ID, Requirement: r.Requirement, Target: r.Target.ID}, entity: &r.Entity, node: n, link: r}
			if link.findOperations(); len(link.operations) > 0 {
				d.add(link)
			}
		}
	}
	for _, group := range g.Groups {
		d.addGroup(group)
	}
	return d
}

func (d *Design) add(s *subject) {
	for d.subjects[s.Address] != nil {
		s.Twin++
	}
	d.addresses, d.subjects[s.Address], d.byEntity[s.entity] = append(d.addresses, s.Address), s, s
}

// RestoreAll gives the design the attributes of a state.
func (d *Design) RestoreAll(state State) {
	for _, a := range d.addresses {
		d.Restore(a, state[a], true)
	}
}

func (d *Design) implements(a Address, op Operation) bool {
	_, found := d.subjects[a].operations[op]
	return found
}

// Choices gives the targets that a state's nodes have, for graph.Options.Keep.
func (s State) Choices() map[graph.Choice][]string {
	choices := map[graph.Choice][]string{}
	for a, record := range s {
		if a.IsNode() && (record.touched() || record.Spec.Borrowed != "") {
			choices[graph.Choice{Node: Original(a.Node)}] = []string{cmp.Or(record.Spec.Borrowed, Original(a.Node))}
		}
		for _, link := range record.Spec.Links {
			choice := graph.Choice{Node: Original(a.Node), Requirement: link.Requirement}
			choices[choice] = append(choices[choice], Original(link.Target))
		}
	}
	return choices
}

// Addresses lists the nodes, and the relationships that implement an operation.
func (d *Design) Addresses() []Address { return d.addresses }

// An attributeKey says where in its owner an attribute lies. A relationship that has no operations
// has no record either, so its source keeps its attributes.
type attributeKey struct {
	Name        string `json:"name"`
	Capability  string `json:"capability,omitempty"`
	Requirement string `json:"requirement,omitempty"`
	Index       int    `json:"index,omitempty"`
}

func (d Delivery) describe() string {
	var key attributeKey
	_ = json.Unmarshal([]byte(d.Key), &key) // deliveries made it
	return key.Name + " of " + d.To.String() + " is " + d.Value.Text()
}

// holdings gives the entities whose attributes a subject keeps, each with the start of its keys.
func (d *Design) holdings(s *subject) map[attributeKey]*graph.Entity {
	held := map[attributeKey]*graph.Entity{{}: s.entity}
	if s.IsNode() {
		for _, r := range s.node.Relationships {
			if d.byEntity[&r.Entity] == nil {
				held[attributeKey{Requirement: r.Requirement, Index: r.Index}] = &r.Entity
			}
		}
	}
	return held
}

// Restore gives something exactly the attributes of a record, which may be nil. Unless it is
// settled, its others are unknown.
func (d *Design) Restore(a Address, record *Record, settled bool) {
	s := d.subjects[a]
	held := d.holdings(s)
	for _, entity := range held {
		if entity.Reset(); settled {
			entity.Settle()
		}
	}
	if record == nil {
		return
	}
	if a.IsNode() && (hasNormativeState(s.node) || record.Stated != "") {
		d.graph.Record(graph.Change{Entity: s.entity, Name: "state", Value: value.String(record.NodeState())})
	}
	for _, attribute := range record.Attributes {
		var key attributeKey
		_ = json.Unmarshal([]byte(attribute.Key), &key) // Deliver made it
		if entity := held[attributeKey{Requirement: key.Requirement, Index: key.Index}]; entity != nil {
			d.graph.Record(graph.Change{Entity: entity, Capability: key.Capability, Name: key.Name, Value: attribute.Value.Value})
		}
	}
}

// hasNormativeState tells the "state" of the Simple Profile from an attribute that only shares its name.
func hasNormativeState(n *graph.Node) bool {
	for t := range n.Type.Ancestry() {
		if t.Unit != nil && t.Unit.Builtin && t.Attributes.Has("state") {
			return true
		}
	}
	return false
}

// Expect makes unknown the attributes that an operation sets.
func (d *Design) Expect(a Address, op Operation) {
	s := d.subjects[a]
	s.entity.Expect(s.operations[op].iface, s.operations[op].name)
}

// Deliver checks an operation's outputs, and says which attributes they set. It sets none.
func (d *Design) Deliver(a Address, op Operation, outputs value.Value) ([]Delivery, error) {
	s := d.subjects[a]
	return d.deliveries(s.entity, s.operations[op], outputs)
}

func (d *Design) deliveries(from *graph.Entity, op operationName, outputs value.Value) ([]Delivery, error) {
	changes, problems := from.Deliver(op.iface, op.name, outputs)
	var deliveries []Delivery
	for _, change := range changes {
		owner, key, found := d.ownerOf(change.Entity)
		if !found {
			return nil, errors.New("an output is mapped to something that is neither a node nor a relationship")
		}
		key.Name, key.Capability = change.Name, change.Capability
		text, _ := json.Marshal(key) // it has only strings and a number
		deliveries = append(deliveries, Delivery{owner, Attribute{string(text), Kept{change.Value}}})
	}
	return deliveries, errorOf(problems)
}

func (d *Design) ownerOf(entity *graph.Entity) (Address, attributeKey, bool) {
	if s := d.byEntity[entity]; s != nil {
		return s.Address, attributeKey{}, true
	}
	for _, n := range d.graph.Nodes {
		for _, r := range n.Relationships {
			if &r.Entity == entity {
				return node(n.ID), attributeKey{Requirement: r.Requirement, Index: r.Index}, true
			}
		}
	}
	return Address{}, attributeKey{}, false
}

func errorOf(problems diag.List) error {
	var messages []string
	for _, problem := range problems {
		messages = append(messages, problem.Message)
	}
	if len(messages) == 0 {
		return nil
	}
	return errors.New(strings.Join(messages, "; "))
}
