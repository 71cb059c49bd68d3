package check

import (
	"cmp"
	"slices"

	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/types"
)

// groupsAndPolicies finds all members first, as a group may hold one that is defined after it.
func (c *checker) groupsAndPolicies(s *Service, scope eval.Scope) {
	all := slices.Concat(s.Groups.Items(), s.Policies.Items())
	inner := map[string][]model.Name{}
	for _, t := range all {
		for _, name := range t.Decl.Members {
			switch member := s.nodeOrGroup(name.Text); {
			case member != nil:
				if t.Members = append(t.Members, member); t.Type.Kind == model.GroupKind && member.Type.Kind == model.GroupKind {
					inner[t.Name] = append(inner[t.Name], name)
				}
			case name.Text != "" && !s.Decl.Partial:
				names := diag.Both(s.Nodes.Names(), s.Groups.Names())
				c.diags.Add(diag.UnknownName, name.Span, "there is no node template or group %q", name.Text).Suggest(name.Text, names)
			}
		}
	}
	if c.limitNesting(s) {
		c.acyclic(diag.Doubtful, slices.Collect(s.Groups.Names()), inner, "groups hold each other")
	}
	for _, t := range all {
		c.collective(c.env(scope, t.outline), t)
	}
}

// MaxGroupNesting limits groups inside each other, as each has to list all that the others hold.
const MaxGroupNesting = 100

// limitNesting reports whether the groups keep to MaxGroupNesting. If not, it empties them.
func (c *checker) limitNesting(s *Service) bool {
	heights := map[*Template]int{}
	var height func(t *Template, depth int) int
	height = func(t *Template, depth int) int {
		if _, seen := heights[t]; !seen && t.Type.Kind == model.GroupKind && depth <= MaxGroupNesting {
			heights[t] = 1
			for _, member := range t.Members {
				heights[t] = max(heights[t], 1+height(member, depth+1))
			}
		}
		return heights[t]
	}
	at := slices.IndexFunc(s.Groups.Items(), func(t *Template) bool { return height(t, 0) > MaxGroupNesting })
	if at < 0 {
		return true
	}
	name := s.Groups.Items()[at].Decl.Name
	c.diags.Add(diag.LimitExceeded, name.Span, "in group %q, groups are nested deeper than the limit of %d levels", name.Text, MaxGroupNesting)
	for _, t := range s.Groups.Items() {
		t.Members = nil
	}
	return false
}

func (s *Service) nodeOrGroup(name string) *Template {
	return cmp.Or(s.Nodes.Get(name), s.Groups.Get(name))
}

// collective checks a group or a policy.
func (c *checker) collective(env *eval.Env, t *Template) {
	c.entity(env, t)
	code := diag.MissingValue
	if t.Type.Kind == model.GroupKind { // ETSI packages leave values out, and a group is not deployed
		code = c.tolerated(code, t.Decl.Name.Span)
	}
	c.reportMissing(code, t.Values, &t.Decl.Header, "")
	for _, name := range t.Decl.Members {
		if member, allowed := t.Service.nodeOrGroup(name.Text), t.Type.Members; member != nil && !t.Service.admits(t.Type, member) {
			c.diags.Add(diag.IncompatibleTarget, name.Span, "%q is of type %s, but %s %q is only for %s", name.Text, member.Decl.Type.Text,
				t.Type.Kind, t.Decl.Type.Text, diag.Join(allowed.Names(), "and")).See(allowed.Span, "the rule is here")
		}
	}
	for _, trigger := range t.Decl.Triggers {
		c.trigger(t.Service, trigger, t.Members)
		c.event(trigger.Event, t.Service.samples(t.Members))
		c.eventFilter(t.Service, trigger.Syntax.Get("target_filter").Get("node"))
	}
}

// admits reports whether a group or policy type allows a template, or all the nodes in it if that is a group.
func (s *Service) admits(owner *types.Type, t *Template) bool {
	if allowed := owner.Members.Allows(t.Type); allowed || t.Type.Kind != model.GroupKind {
		return allowed
	}
	if s.unfit[owner] == nil {
		s.unfit[owner] = s.groupsOutside(owner.Members)
	}
	return !s.unfit[owner][t]
}

// groupsOutside finds the groups that hold, at any depth, a node which is not allowed.
func (s *Service) groupsOutside(allowed types.Restriction) map[*Template]bool {
	var queue []*Template
	holders, found := map[*Template][]*Template{}, map[*Template]bool{}
	for _, group := range s.Groups.Items() {
		for _, member := range group.Members {
			if member.Type.Kind == model.GroupKind {
				holders[member] = append(holders[member], group)
			} else if !allowed.Allows(member.Type) {
				queue = append(queue, group)
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if group := queue[0]; !found[group] {
			found[group], queue = true, append(queue, holders[group]...)
		}
	}
	return found
}

// samples is WithMembers, but of the members that have just the interfaces of their type it gives one for each type.
func (s *Service) samples(targets []*Template) (all []*Template) {
	for _, target := range targets {
		if s.sampleOf[target] == nil {
			seen := map[*types.Type]bool{}
			s.sampleOf[target] = slices.DeleteFunc(WithMembers([]*Template{target}), func(t *Template) bool {
				if t.Decl.Interfaces != nil {
					return false
				}
				alike := seen[t.Type]
				seen[t.Type] = true
				return alike
			})
		}
		all = append(all, s.sampleOf[target]...)
	}
	return all
}

// WithMembers gives templates together with the members of those that are groups.
func WithMembers(templates []*Template) []*Template {
	var all []*Template
	seen := map[*Template]bool{}
	for queue := slices.Clone(templates); len(queue) > 0; queue = queue[1:] {
		if t := queue[0]; !seen[t] {
			all, seen[t], queue = append(all, t), true, append(queue, t.Members...)
		}
	}
	return all
}
