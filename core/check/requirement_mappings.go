package check

import (
	"slices"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/types"
)

// This file checks requirement mappings (§15.5).

func (c *checker) requirementMapping(s *Service, decl *model.PortMapping) {
	sub := s.Substitution
	outer := member(c, sub.Type, &sub.Type.Requirements, decl.Name, "requirement")
	m := &RequirementMapping{Name: decl.Name, Count: decl.Count}
	if m.Count == 0 { // alone, a mapping takes all relationships; among others of its name, one
		m.Count = model.Unbounded
		if slices.ContainsFunc(sub.Decl.Requirements, func(other *model.PortMapping) bool { return other != decl && other.Name.Text == decl.Name.Text }) {
			m.Count = 1
		}
	}
	for _, target := range decl.Targets {
		node := c.nodeNamed(s, target.Node)
		switch {
		case node == nil:
		case !target.Member.Given():
			m.Ports = c.selectable(m.Ports, node, target.Node, outer)
		case !node.Type.Requirements.Has(target.Member.Text) && s.Nodes.Has(target.Member.Text): // a list of two nodes
			m.Ports = c.selectable(c.selectable(m.Ports, node, target.Node, outer), s.Nodes.Get(target.Member.Text), target.Member, outer)
		default:
			inner := member(c, node.Type, &node.Type.Requirements, target.Member, "requirement")
			if inner == nil {
				continue
			}
			if outer != nil && !outer.Capability.Is(inner.Capability) && !inner.Capability.Is(outer.Capability) {
				c.addOrTolerate(diag.InvalidMapping, target.Member.Span, "requirement %q needs a capability of type %s, but this one needs %s", outer.Name, outer.Capability.Name, inner.Capability.Name)
			}
			m.Ports = append(m.Ports, Port{node, inner.Name})
		}
	}
	for _, port := range m.Ports {
		sub.mapped[port] = true
	}
	if outer != nil {
		sub.Requirements = append(sub.Requirements, m)
	}
}

func (c *checker) selectable(ports []Port, node *Template, name model.Name, outer *types.Requirement) []Port {
	if !slices.Contains(node.Directives, Select) {
		c.diags.Add(diag.InvalidMapping, name.Span, "a requirement can be mapped to %q only if that has the directive \"select\"; or write [ %s, REQUIREMENT ]", node.Name, node.Name)
		return ports
	}
	if outer != nil && !node.Type.Is(outer.Node) && !outer.Node.Is(node.Type) {
		c.diags.Add(diag.InvalidMapping, name.Span, "requirement %q leads to a node of type %s, which %q of type %s cannot be", outer.Name, outer.Node.Name, node.Name, node.Type.Name)
	} else if outer != nil && outer.Node == nil && !c.Types.Offers(node.Type, outer.Capability) {
		c.diags.Add(diag.Doubtful, name.Span, "requirement %q leads to a capability of type %s, which no node of type %s has", outer.Name, outer.Capability.Name, node.Decl.Type.Text)
	}
	return append(ports, Port{Node: node})
}

// mappedRequirements applies the rules of §15.5.4, once the assignments are known.
func (c *checker) mappedRequirements(s *Service) {
	sub := s.Substitution
	taken, needed := map[string]int64{}, map[string]int64{}
	for _, m := range sub.Requirements {
		name, allowed := m.Name.Text, sub.Type.Requirements.Get(m.Name.Text).Count
		if taken[name] == model.Unbounded {
			c.diags.Add(diag.InvalidMapping, m.Name.Span, "an earlier mapping takes all the remaining relationships of requirement %q", name)
			continue
		}
		count := m.Count
		if count == model.Unbounded {
			count = 1
		}
		if count > allowed.Max-taken[name] {
			c.addOrTolerate(diag.InvalidMapping, m.Name.Span, "requirement %q has %s relationships, but more are mapped", name, types.DescribeRange(allowed)).See(allowed.Span, "the rule is here")
		}
		taken[name] = max(min(taken[name], model.Unbounded-count)+count, m.Count)
		for _, port := range m.Ports {
			if port.Member != "" && !port.dangles() {
				c.addOrTolerate(diag.InvalidMapping, m.Name.Span, "requirement %q of %q already has its target, so nothing can be mapped to it", port.Member, port.Node.Name)
			}
		}
		if slices.ContainsFunc(m.Ports, Port.Mandatory) {
			if needed[name] += count; needed[name] > allowed.Min && !s.Unit.File.Dialect.Overrides {
				c.diags.Add(diag.Doubtful, m.Name.Span, "this mapping is to a mandatory requirement, but a node of type %s need not have a relationship %q for it", sub.Type.Name, name).
					See(allowed.Span, "it has %s", types.DescribeRange(allowed))
			}
		}
	}
}

// dangles reports whether the requirement can take a target from outside.
func (p Port) dangles() bool {
	named := int64(0)
	for _, a := range p.Node.Requirements {
		if a.Name == p.Member && a.Target != nil {
			named++
		}
	}
	return named < p.Node.Type.Requirements.Get(p.Member).Count.Max
}

// Mandatory reports whether the port is a requirement that must get a target.
func (p Port) Mandatory() bool {
	return slices.ContainsFunc(p.Node.Requirements, func(a *Assignment) bool { return a.Name == p.Member && a.Target == nil && !a.Optional })
}
