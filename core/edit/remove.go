package edit

import (
	"slices"

	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/syntax"
)

// Remove deletes node templates, and further assignments by node template. With a node go the assignments that name
// it, its places in groups and policies, and the policies that Aftermath calls orphans.
func (d Design) Remove(nodes []string, assignments map[string][]*model.RequirementAssignment) ([]source.Edit, error) {
	service := d.File.Service
	if service == nil {
		return nil, nil
	}
	gone := setOf(nodes)
	doomed := map[string][]*model.RequirementAssignment{}
	for _, template := range service.Nodes {
		name := template.Name.Text
		doomed[name] = slices.Clip(assignments[name])
		for _, assignment := range template.Requirements {
			if gone[assignment.Node.Text] {
				doomed[name] = append(doomed[name], assignment)
			}
		}
	}
	left := Map()
	for key, template := range At(d.File.Syntax, d.nodesPath()).Entries() {
		if !gone[key.Text] {
			left.Items = append(left.Items, *key, withoutAssignments(*template, doomed[key.Text]))
		}
	}
	root := With(d.root(), d.nodesPath(), left)
	for _, group := range service.Groups {
		root = withoutMembers(root, Path{d.nodesPath()[0], "groups", group.Name.Text}, "members", gone)
	}
	for _, policy := range slices.Backward(service.Policies) { // so that the positions of the others hold
		if path := d.policyPath(policy); orphaned(policy, gone) {
			root = Without(root, path)
		} else {
			root = withoutMembers(root, path, "targets", gone)
		}
	}
	return d.Rewrite(root)
}

func setOf(names []string) map[string]bool {
	set := map[string]bool{}
	for _, name := range names {
		set[name] = true
	}
	return set
}

func withoutAssignments(template syntax.Node, doomed []*model.RequirementAssignment) syntax.Node {
	return withoutItems(template, "requirements", func(item syntax.Node) bool {
		return slices.ContainsFunc(doomed, func(a *model.RequirementAssignment) bool { return holds(&item, a) })
	})
}

func withoutMembers(root syntax.Node, path Path, keyname string, gone map[string]bool) syntax.Node {
	owner := At(&root, path)
	doomed := func(item syntax.Node) bool { return gone[item.Text] }
	if list := owner.Get(keyname); !list.Is(syntax.Seq) || !slices.ContainsFunc(list.Items, doomed) {
		return root
	}
	return With(root, path, withoutItems(*owner, keyname, doomed))
}

// withoutItems thins out the list under a keyname, which goes with its last item.
func withoutItems(owner syntax.Node, keyname string, doomed func(syntax.Node) bool) syntax.Node {
	list := owner.Get(keyname)
	if !list.Is(syntax.Seq) {
		return owner
	}
	switch left := slices.DeleteFunc(slices.Clone(list.Items), doomed); len(left) {
	case list.Len():
		return owner
	case 0:
		return Without(owner, Path{keyname})
	default:
		return With(owner, Path{keyname}, List(left...))
	}
}

// policyPath finds a policy in its list, or in the map that some files have in place of one.
func (d Design) policyPath(policy *model.Template) Path {
	path := Path{d.nodesPath()[0], "policies"}
	if list := At(d.File.Syntax, path); list.Is(syntax.Seq) {
		return path.Index(slices.IndexFunc(list.Items, func(item syntax.Node) bool { return item.Get(policy.Name.Text) != nil })).Child(policy.Name.Text)
	}
	return path.Child(policy.Name.Text)
}

// orphaned reports whether a policy loses its last target. Left in place, it would read as one about the whole service.
func orphaned(policy *model.Template, gone map[string]bool) bool {
	return len(policy.Members) > 0 && !slices.ContainsFunc(policy.Members, func(target model.Name) bool { return !gone[target.Text] })
}

// An Aftermath is what deleting nodes does to the rest of a service. Each entry is like `group "web"`.
type Aftermath struct {
	Thinned []string // the groups and policies that lose them
	Orphans []string // the policies that are deleted, as they have no other target
	Readers []string // what depends on them in a way that only the designer can mend
}

// Aftermath works out what Remove does beyond the nodes themselves.
func (d Design) Aftermath(nodes []string) Aftermath {
	var after Aftermath
	service, gone := d.File.Service, setOf(nodes)
	if service == nil {
		return after
	}
	isGone := func(name model.Name) bool { return gone[name.Text] }
	calls := slices.SortedFunc(slices.Values(d.File.Reads), func(a, b *model.Expr) int { return a.Span().Start - b.Span().Start })
	// A function reads a node by its name, or through a requirement that has it as its target.
	reads := func(h *model.Header, requirements []*model.RequirementAssignment) bool {
		return slices.ContainsFunc(within(calls, h.Syntax.Span), func(call *model.Expr) bool {
			return call.Func != "get_input" && len(call.Args) > 1 && (gone[call.Args[0].Word()] || call.Args[0].Word() == "SELF" &&
				slices.ContainsFunc(requirements, func(r *model.RequirementAssignment) bool { return isGone(r.Node) && passes(call, r.Name.Text) }))
		})
	}
	note := func(list *[]string, holds bool, what string, h *model.Header) {
		if holds {
			*list = append(*list, what+` "`+h.Name.Text+`"`)
		}
	}
	for _, t := range service.Nodes {
		note(&after.Readers, !isGone(t.Name) && (isGone(t.Copy) || reads(&t.Header, t.Requirements)), "node", &t.Header)
	}
	for _, t := range service.Relationships {
		note(&after.Readers, reads(&t.Header, nil), "relationship", &t.Header)
	}
	for _, t := range service.Groups {
		note(&after.Thinned, slices.ContainsFunc(t.Members, isGone), "group", &t.Header)
		note(&after.Readers, reads(&t.Header, nil), "group", &t.Header)
	}
	for _, t := range service.Policies {
		orphan := orphaned(t, gone)
		note(&after.Orphans, orphan, "policy", &t.Header)
		note(&after.Thinned, !orphan && slices.ContainsFunc(t.Members, isGone), "policy", &t.Header)
		note(&after.Readers, !orphan && reads(&t.Header, nil), "policy", &t.Header)
	}
	for _, w := range service.Workflows {
		targets := slices.ContainsFunc(slices.Concat(w.Steps, w.Preconditions), func(step *model.Step) bool { return isGone(step.Target) })
		note(&after.Readers, targets || reads(&w.Header, nil), "workflow", &w.Header)
	}
	for _, output := range service.Outputs {
		note(&after.Readers, reads(&output.Header, nil), "output", &output.Header)
	}
	return after
}

// within gives those of some calls, which are in the order of the text, that start within a span.
func within(calls []*model.Expr, span source.Span) []*model.Expr {
	position := func(offset int) int {
		i, _ := slices.BinarySearchFunc(calls, offset, func(call *model.Expr, offset int) int { return call.Span().Start - offset })
		return i
	}
	return calls[position(span.Start):position(span.End)]
}

// passes reports whether the path of a call leads through a requirement.
func passes(call *model.Expr, requirement string) bool {
	return slices.ContainsFunc(call.Args[1:len(call.Args)-1], func(step *model.Expr) bool { return step.Word() == requirement })
}
