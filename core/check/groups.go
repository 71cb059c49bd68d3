package check

import (
	"cmp"
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/syntax"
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
	c.acyclic(diag.Doubtful, slices.Collect(s.Groups.Names()), inner, "groups hold each other")
	for _, t := range all {
		c.collective(c.env(scope, t.outline), t)
	}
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
		if member, allowed := t.Service.nodeOrGroup(name.Text), t.Type.Members; member != nil && !admits(allowed, member) {
			c.diags.Add(diag.IncompatibleTarget, name.Span, "%q is of type %s, but %s %q is only for %s", name.Text, member.Decl.Type.Text,
				t.Type.Kind, t.Decl.Type.Text, diag.Join(allowed.Names(), "and")).See(allowed.Span, "the rule is here")
		}
	}
	for _, trigger := range t.Decl.Triggers {
		c.trigger(t.Service, trigger, t.Members)
		c.event(trigger.Event, t.Members)
		c.eventFilter(t.Service, trigger.Syntax.Get("target_filter").Get("node"))
	}
}

// admits reports whether a template is of an allowed type, or is a group whose nodes all are.
func admits(allowed types.Restriction, t *Template) bool {
	return allowed.Allows(t.Type) || !slices.ContainsFunc(WithMembers([]*Template{t}), func(member *Template) bool {
		return member.Type.Kind == model.NodeKind && !allowed.Allows(member.Type)
	})
}

// event reports an event that is a slip for a notification of the targets. Any other may come from elsewhere.
func (c *checker) event(event model.Name, targets []*Template) {
	var offered []string
	for _, target := range WithMembers(targets) {
		for _, i := range target.Interfaces.Items() {
			for name := range i.Type.Notifications.Names() {
				if strings.HasSuffix("."+event.Text, "."+name) {
					return
				}
				offered = append(offered, i.Name+"."+name, name)
			}
		}
	}
	if diag.Nearest(event.Text, slices.Values(offered)) != "" {
		c.diags.Add(diag.Doubtful, event.Span, "no target of the policy has the notification %q", event.Text).Suggest(event.Text, slices.Values(offered))
	}
}

// eventFilter reports the node of a 1.x target_filter if there is none, as the trigger would never fire.
func (c *checker) eventFilter(s *Service, node *syntax.Node) {
	if !node.Is(syntax.String) || s.Decl.Partial || s.Nodes.Has(node.Text) {
		return
	}
	if !slices.ContainsFunc(c.Types.All, func(t *types.Type) bool { return t.Kind == model.NodeKind && t.IsNamed(node.Text) }) {
		c.diags.Add(diag.Doubtful, node.Span, "there is no node template or node type %q, so this trigger never fires", node.Text).Suggest(node.Text, s.Nodes.Names())
	}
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
