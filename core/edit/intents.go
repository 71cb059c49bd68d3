package edit

import (
	"errors"
	"fmt"
	"slices"

	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/syntax"
)

// A Design is a TOSCA file to be edited. Its methods give the edits that carry out an intent, and change nothing.
// They keep to the forms that all versions of TOSCA share, but for what the dialect spells differently.
type Design struct{ File *model.File }

func (d Design) root() syntax.Node { return *d.File.Syntax }

func (d Design) nodesPath() Path {
	for _, key := range []string{d.File.Dialect.ServiceKey, "service_template", "topology_template"} {
		if d.File.Syntax.Get(key) != nil { // the other version's keyname is tolerated
			return Path{key, "node_templates"}
		}
	}
	return Path{d.File.Dialect.ServiceKey, "node_templates"}
}

func (d Design) rewrite(path Path, value syntax.Node) ([]source.Edit, error) {
	return d.Rewrite(With(d.root(), path, value))
}

// nodes gives the map of node templates, to which more can be appended.
func (d Design) nodes() (syntax.Node, error) {
	switch present := At(d.File.Syntax, d.nodesPath()); {
	case present.Is(syntax.Map):
		return Map(slices.Clip(present.Items)...), nil
	case present != nil && present.Kind != syntax.Null:
		return Map(), errors.New("node_templates is not a map; correct that in the text first")
	}
	return Map(), nil
}

// node gives a node template as it is written, and its path.
func (d Design) node(name string) (syntax.Node, Path, error) {
	path := d.nodesPath().Child(name)
	n := At(d.File.Syntax, path)
	if !n.Is(syntax.Map) {
		return syntax.Node{}, nil, fmt.Errorf("this file has no node template %q", name)
	}
	return *n, path, nil
}

// AddNode adds a node template. Its name is the one suggested, with a number if that is taken.
func (d Design) AddNode(suggested, nodeType string) (name string, edits []source.Edit, err error) {
	nodes, err := d.nodes()
	if err != nil {
		return "", nil, err
	}
	name = freeNames(new(Map(String(suggested), Map())), &nodes)[suggested]
	edits, err = d.rewrite(d.nodesPath().Child(name), Map(String("type"), String(nodeType)))
	return name, edits, err
}

// Connect adds an assignment of a requirement that names a target.
func (d Design) Connect(node, requirement, target string) ([]source.Edit, error) {
	template, path, err := d.node(node)
	if err != nil {
		return nil, err
	}
	var items []syntax.Node
	if list := template.Get("requirements"); list.Is(syntax.Seq) {
		items = slices.Clip(list.Items)
	} else if list != nil && list.Kind != syntax.Null {
		return nil, fmt.Errorf("the requirements of %q are not a list; correct that in the text first", node)
	}
	return d.rewrite(path.Child("requirements"), List(append(items, Map(String(requirement), String(target)))...))
}

// Retarget makes an assignment of a node template name another target. All else that it says stays.
func (d Design) Retarget(node string, assignment *model.RequirementAssignment, target string) ([]source.Edit, error) {
	template, path, err := d.node(node)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(requirementsOf(&template), func(item syntax.Node) bool { return holds(&item, assignment) })
	if i < 0 {
		return nil, fmt.Errorf("%q has this requirement from elsewhere; change it in the text", node)
	}
	path = path.Child("requirements").Index(i).Child(assignment.Name.Text)
	if assignment.Syntax.Is(syntax.Map) {
		path = path.Child("node")
	}
	return d.rewrite(path, String(target))
}

func requirementsOf(template *syntax.Node) []syntax.Node {
	if list := template.Get("requirements"); list.Is(syntax.Seq) {
		return list.Items
	}
	return nil
}

// holds reports whether an item of a list of requirements is the assignment.
func holds(item *syntax.Node, assignment *model.RequirementAssignment) bool {
	key, _ := item.Entry(assignment.Name.Text)
	return key != nil && key.Span == assignment.Name.Span
}
