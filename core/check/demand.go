package check

import (
	"fmt"
	"slices"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/types"
)

// A Demand is what a requirement asks of the types of its target. A nil type allows any.
type Demand struct {
	Node, Capability *types.Type
	CapabilityName   string
	Relationship     *types.Type // never nil
	// AnySource waives the list of valid sources, for a Compute that is named as the host of other
	// things than software. xOpera's templates do that throughout.
	AnySource bool
	preferred string // of several capabilities that fit, the one named as the requirement is
}

// DemandOf gives the Demand of a requirement whose assignment adds nothing to it.
func DemandOf(r *types.Requirement) Demand {
	return Demand{Node: r.Node, Capability: r.Capability, CapabilityName: r.CapabilityName, Relationship: r.Relationship, preferred: r.Name}
}

// A MismatchError says why a type of node cannot fulfil a requirement.
type MismatchError struct {
	format string // most mismatches are never shown
	args   []any
	rule   source.Span
}

func (m *MismatchError) Error() string { return fmt.Sprintf(m.format, m.args...) }

// Rule gives the place of the rule that is broken.
func (m *MismatchError) Rule(r *types.Requirement) source.Span {
	if m.rule.File == nil {
		return r.Decl.Name.Span
	}
	return m.rule
}

func mismatch(rule source.Span, format string, args ...any) *MismatchError {
	return &MismatchError{format, args, rule}
}

// Capabilities gives the positions of the capabilities of a target that a source may connect to,
// best first. If there are none, it says why.
func (d Demand) Capabilities(from, target *types.Type) ([]int, *MismatchError) {
	relationship := d.Relationship
	switch {
	case !target.Is(d.Node):
		return nil, mismatch(source.Span{}, "it is of type %s, not %s", target.Name, d.Node.Name)
	case !relationship.Targets.Allows(target):
		return nil, mismatch(relationship.Targets.Span, "%s leads only to %s, not to %s", relationship.Name, diag.Join(relationship.Targets.Names(), "or"), target.Name)
	case !relationship.Sources.Allows(from):
		return nil, mismatch(relationship.Sources.Span, "%s starts only at %s, not at %s", relationship.Name, diag.Join(relationship.Sources.Names(), "or"), from.Name)
	}
	var fitting []int
	var why *MismatchError
	for i, c := range target.Capabilities.Items() {
		if !c.Type.Is(d.Capability) || d.CapabilityName != "" && d.CapabilityName != c.Name {
			continue
		}
		if refusal := d.refusal(from, target, c); refusal != nil {
			why = refusal
		} else if c.Name == d.preferred {
			fitting = slices.Insert(fitting, 0, i)
		} else {
			fitting = append(fitting, i)
		}
	}
	switch {
	case fitting != nil:
		return fitting, nil
	case why != nil:
		return nil, why
	case d.CapabilityName != "" && !target.Capabilities.Has(d.CapabilityName):
		return nil, mismatch(source.Span{}, "it has no capability named %q", d.CapabilityName)
	case d.CapabilityName != "":
		return nil, mismatch(source.Span{}, "its capability %q is not of type %s", d.CapabilityName, d.Capability.Name)
	case d.Capability == nil:
		return nil, mismatch(source.Span{}, "it has no capabilities")
	}
	return nil, mismatch(source.Span{}, "it has no capability of type %s", d.Capability.Name)
}

func (d Demand) refusal(from, target *types.Type, c *types.Capability) *MismatchError {
	valid, t := d.Relationship.ValidCapabilities, c.Type
	forNode := func(listed *types.Type) bool { return listed.Kind == model.NodeKind && target.Is(listed) }
	switch {
	case !valid.Allows(t) && !slices.ContainsFunc(valid.Types, forNode):
		return mismatch(valid.Span, "%s leads only to a capability of type %s, and %q is of type %s", d.Relationship.Name, diag.Join(valid.Names(), "or"), c.Name, t.Name)
	case !d.AnySource && !t.Sources.Allows(from):
		return mismatch(t.Sources.Span, "its capability %q is only for %s, not for %s", c.Name, diag.Join(t.Sources.Names(), "or"), from.Name)
	case !d.Relationship.IsImplied() && !t.ValidRelationships.Allows(d.Relationship):
		return mismatch(t.ValidRelationships.Span, "its capability %q takes only %s, not %s", c.Name, diag.Join(t.ValidRelationships.Names(), "or"), d.Relationship.Name)
	}
	return nil
}

// Accepts says why a node template cannot be the target of one of t's requirements, or gives nil if it can.
func (t *Template) Accepts(requirement string, target *Template) error {
	definition := t.Type.Requirements.Get(requirement)
	if definition == nil {
		return fmt.Errorf("node type %q has no requirement %q", t.Type.Name, requirement)
	}
	if _, why := DemandOf(definition).Capabilities(t.Type, target.Type); why != nil {
		return why
	}
	return nil
}
