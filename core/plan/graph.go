package plan

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/graph"
	"libretto/core/value"
)

// A graphDesign is the Design of a resolved graph.
type graphDesign struct {
	digest    func(*graph.Artifact) string
	addresses []Address
	subjects  map[Address]*subject
	byEntity  map[*graph.Entity]*subject
	inner     map[*graph.Node][]string // the ids of the nodes that stand in for one
	graph     *graph.Graph
}

// A subject is a node, or a relationship with operations.
type subject struct {
	Address
	entity *graph.Entity
	node   *graph.Node // of a relationship, its source
	link   *graph.Relationship
	// operations has those of the lifecycle that are implemented, by their names in the design.
	operations map[Operation]operationName
}

type operationName struct{ iface, name string }

// FromGraph gives the Design of a graph that has no errors and borrows nothing. It asks digest,
// as often as it describes an artifact, for a text that changes with the artifact's content.
func FromGraph(g *graph.Graph, digest func(*graph.Artifact) string) Design {
	d := &graphDesign{digest: digest, graph: g, subjects: map[Address]*subject{}, byEntity: map[*graph.Entity]*subject{}, inner: map[*graph.Node][]string{}}
	for _, n := range g.Nodes {
		own := &subject{Address: node(n.ID), entity: &n.Entity, node: n}
		d.add(own)
		if n.Parent != nil {
			d.inner[n.Parent] = append(d.inner[n.Parent], n.ID)
		}
		if n.Directive != check.Create {
			continue
		}
		own.findOperations("Standard", "tosca.interfaces.node.lifecycle.Standard", "Lifecycle.Standard")
		for _, r := range n.Relationships {
			link := &subject{Address: Address{Node: n.ID, Requirement: r.Requirement, Target: r.Target.ID}, entity: &r.Entity, node: n, link: r}
			if link.findOperations("Configure", "tosca.interfaces.relationship.Configure", "Relationship.Configure"); len(link.operations) > 0 {
				d.add(link)
			}
		}
	}
	return d
}

func (d *graphDesign) add(s *subject) {
	for d.subjects[s.Address] != nil {
		s.Twin++
	}
	d.addresses, d.subjects[s.Address], d.byEntity[s.entity] = append(d.addresses, s.Address), s, s
}

// findOperations looks in the interfaces that have a name, or a type of the Simple Profile.
func (s *subject) findOperations(name string, typeNames ...string) {
	cycle := lifecycleOf(s.Address)
	for _, i := range s.entity.Interfaces() {
		if !strings.EqualFold(i.Name, name) && !slices.ContainsFunc(typeNames, i.Type.IsNamed) {
			continue
		}
		for _, defined := range i.Type.Operations.Items() {
			op := Operation(strings.ReplaceAll(defined.Name, "-", "_")) // TOSCA 2.0's examples use dashes
			if defined.Implementation == nil || defined.Implementation.Primary == nil || !cycle.has(op) {
				continue
			}
			if s.operations == nil {
				s.operations = map[Operation]operationName{}
			}
			s.operations[op] = operationName{i.Name, defined.Name}
		}
	}
}

// Choices gives the targets that a state's nodes have, for graph.Options.Keep.
func (s State) Choices() map[graph.Choice][]string {
	choices := map[graph.Choice][]string{}
	for a, record := range s {
		for _, link := range record.Spec.Links {
			choice := graph.Choice{Node: a.Node, Requirement: link.Requirement}
			choices[choice] = append(choices[choice], link.Target)
		}
	}
	return choices
}

func (d *graphDesign) Addresses() []Address { return d.addresses }

// An attributeKey says where in its owner an attribute lies. A relationship that has no operations
// has no record either, so its source keeps its attributes.
type attributeKey struct {
	Name        string `json:"name"`
	Capability  string `json:"capability,omitempty"`
	Requirement string `json:"requirement,omitempty"`
	Index       int    `json:"index,omitempty"`
}

// holdings gives the entities whose attributes a subject keeps, each with the start of its keys.
func (d *graphDesign) holdings(s *subject) map[attributeKey]*graph.Entity {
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

func (d *graphDesign) Restore(a Address, record *Record, settled bool) {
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
	if a.IsNode() && hasNormativeState(s.node) {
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
		if t.Unit.Builtin && t.Attributes.Has("state") {
			return true
		}
	}
	return false
}

func (d *graphDesign) Expect(a Address, op Operation) {
	s := d.subjects[a]
	s.entity.Expect(s.operations[op].iface, s.operations[op].name)
}

func (d *graphDesign) Deliver(a Address, op Operation, outputs value.Value) ([]Delivery, error) {
	s := d.subjects[a]
	changes, problems := s.entity.Deliver(s.operations[op].iface, s.operations[op].name, outputs)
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

func (d *graphDesign) ownerOf(entity *graph.Entity) (Address, attributeKey, bool) {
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
