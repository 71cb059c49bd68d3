package check

import (
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/types"
)

// trigger checks a trigger of a policy in s, or with a nil s of a policy type.
func (c *checker) trigger(s *Service, trigger *model.Trigger, targets []*Template) {
	env := c.env(nil, anyone)
	if s != nil {
		env.Scope = outlineScope{Service: s}
	}
	if trigger.Condition != nil {
		c.filter(env, trigger.Condition, "the condition of a trigger")
	}
	for _, activity := range trigger.Action {
		c.activity(s, env, activity, targets)
	}
}

// event reports an event that is a slip for a notification of the targets. Any other may come from elsewhere.
func (c *checker) event(event model.Name, targets []*Template) {
	var offered []string
	for _, target := range targets {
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
