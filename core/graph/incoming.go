package graph

// Incoming gives the relationships that end at the capability.
func (c *Capability) Incoming() []*Relationship { return c.incoming }
