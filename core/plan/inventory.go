package plan

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"libretto/core/graph"
	"libretto/core/value"
)

// With whom a node is shared.
const (
	ShareNone = "none"
	ShareTeam = "team"
	ShareAll  = "all"
)

// An Offer is what other deployments need to know of a node, beside its properties and attributes.
type Offer struct {
	Types        []string     `json:"types"` // its type and that type's ancestors
	Capabilities []Capability `json:"capabilities,omitempty"`
	Share        string       `json:"share"`
	// Pool is set if it is lent to one borrower at a time.
	Pool bool `json:"pool,omitempty"`
	// Position and Index say where it stands in its service.
	Position int `json:"position,omitempty"`
	Index    int `json:"index,omitempty"`
}

// A Capability is one that is offered.
type Capability struct {
	Name       string   `json:"name"`
	Types      []string `json:"types"`
	Properties Kept     `json:"properties"`
	Attributes Kept     `json:"attributes"`
	// Used is what the owner's own relationships allocate, by property.
	Used map[string]float64 `json:"used,omitempty"`
}

func offerOf(n *graph.Node) *Offer {
	offer := &Offer{
		Types: n.Type.Names(), Share: cmp.Or(meta(n, "share").Str(), ShareTeam), Pool: flag(n, "pool"),
		Position: n.Template.Service.Nodes.Index(n.Template.Name), Index: max(n.Index, 0),
	}
	if !slices.Contains([]string{ShareTeam, ShareAll}, offer.Share) { // a word that is misspelt opens nothing
		offer.Share = ShareNone
	}
	for _, c := range n.Capabilities() {
		offer.Capabilities = append(offer.Capabilities, Capability{c.Name, c.Type.Names(), Kept{c.Properties()}, Kept{c.Attributes()}, c.Allocated()})
	}
	return offer
}

// IsOffered reports whether the record is that of a working node which is its deployment's own.
func (r *Record) IsOffered() bool { return r.Spec.Offer != nil && r.Complete && !r.isLeaving() }

// Amounts holds numbers by capability, then by property. A scalar counts in its type's base unit.
type Amounts map[string]map[string]float64

// Add adds to an amount.
func (a Amounts) Add(capability, property string, amount float64) {
	if a[capability] == nil {
		a[capability] = map[string]float64{}
	}
	a[capability][property] += amount
}

// A Place is a property of a capability.
type Place struct{ Capability, Property string }

// All yields the amounts.
func (a Amounts) All() iter.Seq2[Place, float64] {
	return func(yield func(Place, float64) bool) {
		for capability, amounts := range a {
			for property, amount := range amounts {
				if !yield(Place{capability, property}, amount) {
					return
				}
			}
		}
	}
}

// Max gives the greater of each amount.
func (a Amounts) Max(b Amounts) Amounts {
	most := Amounts{}
	for _, amounts := range []Amounts{a, b} {
		for place, amount := range amounts.All() {
			most.Add(place.Capability, place.Property, max(amount-most[place.Capability][place.Property], 0))
		}
	}
	return most
}

// External describes an offered node to the resolver, with what other deployments have taken of it.
func (s *Spec) External(id string, taken Amounts) *graph.External {
	x := &graph.External{ID: id, Types: s.Offer.Types, Properties: s.Properties.Value, Attributes: s.Attributes.Value}
	for _, c := range s.Offer.Capabilities {
		allocated := value.Map()
		for _, amounts := range []map[string]float64{c.Used, taken[c.Name]} {
			for property, amount := range amounts {
				allocated = allocated.With(property, value.Float(allocated.Get(property).Float()+amount))
			}
		}
		x.Capabilities = append(x.Capabilities, graph.ExternalCapability{
			Name: c.Name, Types: c.Types, Properties: c.Properties.Value, Attributes: c.Attributes.Value, Allocated: allocated,
		})
	}
	return x
}

// A Loan is a design's use of a node of the inventory.
type Loan struct {
	// Takes is what its relationships allocate, and Capacity what the node offers in all.
	Takes, Capacity Amounts
}

// LeaveOut takes from the capacity what the node's owner uses itself.
func (l Loan) LeaveOut(offer *Offer) {
	for _, c := range offer.Capabilities {
		for property, amount := range c.Used {
			l.Capacity.Add(c.Name, property, -amount)
		}
	}
}

// Fits reports whether there is room for the loan beside what others have taken.
func (l Loan) Fits(others Amounts) bool {
	_, exceeds := l.Takes.Exceeds(l.Capacity, others)
	return !exceeds
}

// Exceeds finds a place at which the amounts have no room beside others.
func (a Amounts) Exceeds(room, others Amounts) (Place, bool) {
	const rounding = 1e-13
	for place, amount := range a.All() {
		if (others[place.Capability][place.Property]+amount)*(1-rounding) > room[place.Capability][place.Property] {
			return place, true
		}
	}
	return Place{}, false
}

// A Supply is what a deployed node has to lend once a plan has been applied.
type Supply struct {
	Instance, Node string
	Pool           bool
	// Room is what its owner leaves of each capacity. One that is not yet known sets no bound.
	Room Amounts
}

// supplyOf also reports whether every capacity is known.
func supplyOf(record *Record, offer *Offer) (supply Supply, known bool) {
	supply, known = Supply{record.Instance, record.Node, offer.Pool, Amounts{}}, true
	for _, c := range offer.Capabilities {
		for property, capacity := range c.Properties.Entries() {
			if !capacity.IsKnown() {
				supply.Room.Add(c.Name, property, math.MaxFloat64)
				known = false
			} else if left := capacity.Reveal().Float() - c.Used[property]; left > 0 {
				supply.Room.Add(c.Name, property, min(left, math.MaxFloat64)) // JSON has no infinity
			}
		}
	}
	return supply, known
}

func (p *planner) supplies() (supplies []Supply, unsure map[Address]bool) {
	unsure = map[Address]bool{}
	for _, it := range p.order {
		if it.record != nil && it.wanted != nil && it.wanted.Offer != nil && !it.removes() {
			supply, known := supplyOf(it.record, it.wanted.Offer)
			if supplies = append(supplies, supply); !known {
				unsure[it.Address] = true
			}
		}
	}
	return supplies, unsure
}

// confirmSupply asks for a capacity that the plan did not know, before the node is changed to it.
func (w *Walk) confirmSupply(a Address) error {
	if !w.unsure[a] || w.state[a] == nil {
		return nil
	}
	delete(w.unsure, a)
	supply, _ := supplyOf(w.state[a], w.design.Describe(a).Offer)
	return w.host.AllowSupply(supply)
}

// Loans gives what the design borrows, by the inventory's ids.
func (d *Design) Loans() map[string]Loan {
	loans := map[string]Loan{}
	for _, n := range d.graph.Nodes {
		if n.External != nil {
			loans[n.External.ID] = Loan{Amounts{}, Amounts{}}
		}
	}
	for _, n := range d.graph.Nodes {
		for _, r := range n.Relationships {
			if r.Target.External == nil {
				continue
			}
			loan, c := loans[r.Target.External.ID], r.Capability
			for property, amount := range r.Allocation().Entries() {
				if _, counted := loan.Takes[c.Name][property]; !counted {
					loan.Capacity.Add(c.Name, property, c.Properties().Get(property).Float())
				}
				loan.Takes.Add(c.Name, property, amount.Float())
			}
		}
	}
	return loans
}
