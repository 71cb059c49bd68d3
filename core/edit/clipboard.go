package edit

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"libretto/core/source"
	"libretto/core/syntax"
)

// Copy writes node templates as a YAML map of their own, in the order of the file.
func (d Design) Copy(names []string) string {
	wanted, nodes := setOf(names), At(d.File.Syntax, d.nodesPath())
	var clipping strings.Builder
	for key, template := range nodes.Entries() {
		if wanted[key.Text] {
			clipping.WriteString(excerpt(text(d.File.Source.Text), key, template) + "\n")
		}
	}
	return clipping.String()
}

var errNoTemplates = errors.New("the clipboard holds no node templates")

// Paste adds the node templates of a YAML map. One whose name is taken gets a number, and the others that are
// pasted with it then refer to it by that name.
func (d Design) Paste(clipping string) (names []string, edits []source.Edit, err error) {
	pasted := parse(nil, clipping)
	if !pasted.Is(syntax.Map) || pasted.Len() == 0 {
		return nil, nil, errNoTemplates
	}
	nodes, err := d.nodes()
	if err != nil {
		return nil, nil, err
	}
	renaming := freeNames(pasted, &nodes)
	for key, template := range pasted.Entries() {
		if template.Get("type") == nil && template.Get("copy") == nil {
			return nil, nil, errNoTemplates
		}
		// A copy must not claim the deployed node that its original took over.
		fresh := Without(*template, Path{"metadata", "renamed_from"})
		names = append(names, renaming[key.Text])
		nodes.Items = append(nodes.Items, String(renaming[key.Text]), renaming.inTemplate(fresh))
	}
	if edits, err = d.rewrite(d.nodesPath(), nodes); err != nil {
		return nil, nil, err
	}
	return names, d.asWritten(edits, pasted, Map(nodes.Items[len(nodes.Items)-len(pasted.Items):]...)), nil
}

// newNames holds the name that each pasted template gets.
type newNames map[string]string

func freeNames(pasted, present *syntax.Node) newNames {
	names, taken, reserved := newNames{}, keyIndex(present), keyIndex(pasted)
	last := map[string]int{}
	for key := range pasted.Entries() {
		name, stem := key.Text, key.Text
		if trimmed := strings.TrimRight(name, "0123456789"); trimmed != name && strings.HasSuffix(trimmed, "_") {
			stem = strings.TrimSuffix(trimmed, "_")
		}
		for _, clash := taken[name]; clash; {
			last[stem] = max(last[stem], 1) + 1
			name = stem + "_" + strconv.Itoa(last[stem])
			if _, clash = taken[name]; !clash {
				_, clash = reserved[name]
			}
		}
		names[key.Text] = name
	}
	return names
}

// at renames the node that the value at a path names, alone or as the first item of a list.
func (names newNames) at(root syntax.Node, path ...string) syntax.Node {
	if At(&root, path).Is(syntax.Seq) {
		path = Path(path).Child("0")
	}
	if old := At(&root, path); old.Is(syntax.String) && names[old.Text] != "" {
		return With(root, path, String(names[old.Text]))
	}
	return root
}

func (names newNames) inTemplate(template syntax.Node) syntax.Node {
	for i, item := range requirementsOf(&template) {
		for requirement := range item.Entries() {
			path := Path{"requirements", strconv.Itoa(i), requirement.Text}
			template = names.at(names.at(template, path...), path.Child("node")...)
		}
	}
	return names.inCalls(names.at(template, "copy"))
}

// nodeFunctions are those whose first argument may name a node.
var nodeFunctions = []string{"get_property", "get_attribute", "get_artifact", "get_operation_output", "available_allocation"}

func (names newNames) inCalls(n syntax.Node) syntax.Node {
	n.Items = slices.Clone(n.Items)
	for i, item := range n.Items {
		n.Items[i] = names.inCalls(item)
	}
	if n.Kind == syntax.Map && n.Len() == 1 && slices.Contains(nodeFunctions, strings.TrimPrefix(n.Items[0].Text, "$")) {
		return names.at(n, n.Items[0].Text)
	}
	return n
}
