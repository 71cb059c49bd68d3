package graph

import (
	"math"
	"strconv"

	"libretto/core/eval"
	"libretto/core/types"
	"libretto/core/value"
)

var integer = types.Primitive("integer")

// An amount is what a relationship takes of one property of its target capability (§8.5.5).
type amount struct {
	property string
	value    value.Value // absent if the capability has no such property
}

// amounts evaluates the allocation of a relationship that has been aimed.
func (r *Relationship) amounts() []amount {
	var all []amount
	for _, a := range r.Assignment.Decl.Allocation {
		taken := amount{property: a.Name.Text}
		if p := r.Capability.Type.Properties.Get(taken.property); p != nil {
			subject := eval.Subject{What: "the allocation of", Name: taken.property}
			if taken.value = r.scope.compute(&r.Entity, a.Value, p.Schema, subject); taken.value.IsAbsent() {
				continue
			}
			if taken.value.Float() < 0 {
				r.scope.env(nil).Report([]eval.Problem{eval.Negative}, a.Value, subject)
			}
		}
		all = append(all, taken)
	}
	return all
}

// Allocation gives what the relationship takes of its target capability, as a map by property.
func (r *Relationship) Allocation() value.Value {
	var entries []value.Entry
	for _, a := range r.allocation {
		entries = append(entries, value.Entry{Key: a.property, Value: a.value})
	}
	return value.Map(entries...)
}

// lacks names a property of which too little is left, or gives "". With used unset, it is as if nothing were taken yet.
func (c *Capability) lacks(amounts []amount, used bool) string {
	g := c.scope.g
	for _, a := range amounts {
		if a.value.IsAbsent() {
			return a.property
		}
		capacity := c.property(a.property)
		if !capacity.IsKnown() || !a.value.IsKnown() {
			if g.outline || c.Node.isBorrowed() { // the inventory will be asked
				continue
			}
			return a.property
		}
		taken := c.reserved(a.property)
		if used {
			taken += c.allocated[a.property]
		}
		if capacity.IsAbsent() || !within(taken+a.value.Float(), capacity.Float()) {
			if g.guidance != nil && used {
				for _, r := range c.incoming {
					if r.allocation != nil {
						r.match.noteChoice()
					}
				}
			}
			return a.property
		}
	}
	return ""
}

// room gives what is left of a property, erring upwards by the tolerance of within.
func (c *Capability) room(property string) float64 {
	return c.property(property).Float()*(1+2*tolerance) - c.reserved(property) - c.allocated[property]
}

const tolerance = 1e-13

// within compares with a tolerance for rounding, so that three times 0.1 fits in 0.3.
func within(total, capacity float64) bool { return total <= capacity*(1+tolerance) }

func (c *Capability) allocate(amounts []amount) {
	if c.scope.g.outline { // one node may stand for many, so nothing can be added up
		return
	}
	for _, a := range amounts {
		if c.allocated == nil {
			c.allocated = map[string]float64{}
		}
		c.allocated[a.property] += a.value.Float()
		c.secret = c.secret || a.value.IsSecret()
	}
}

// available is $available_allocation. A node filter sees the allocations so far; anything else sees all.
func (c *Capability) available(property string) value.Value {
	g := c.scope.g
	capacity := c.property(property)
	if g.outline || !capacity.IsKnown() {
		return c.Type.Properties.Get(property).Schema.Unknown()
	}
	c.arriving(0)
	left := capacity.Float() - c.reserved(property) - c.allocated[property]
	if size := math.Abs(capacity.Float()); size > 0 { // so that 0.3 less 0.2 is 0.1
		digits := max(12-int(math.Floor(math.Log10(size))), 0)
		left, _ = strconv.ParseFloat(strconv.FormatFloat(left, 'f', digits, 64), 64)
		left = max(left, 0)
	}
	secret := capacity.IsSecret() || c.secret
	switch capacity.Kind() {
	case value.IntKind:
		return value.Int(int64(left)).SecretIf(secret)
	case value.FloatKind:
		return value.Float(left).SecretIf(secret)
	case value.ScalarKind:
		return capacity.Units().Of(left, capacity).SecretIf(secret)
	}
	return value.Value{}
}

// Allocated gives what the graph's relationships take of the capability, by property.
func (c *Capability) Allocated() map[string]float64 { return c.allocated }
