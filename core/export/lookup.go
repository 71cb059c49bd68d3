package export

import (
	"slices"
	"strings"

	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

// A mapping stands in metadata, under this key and the name of its format.
const metadataKey = "export"

// A choice is what the metadata of a template and of its types say of one format.
type choice struct {
	written *syntax.Node // the mapping, or nil
	cutOff  bool         // there is one, but it knows nothing of some operation
	ignores []string
}

type origin struct {
	template *model.Template
	*types.Type
}

// choose goes from a template through its types, up to the first mapping. One that has only "ignores" adds to that.
func (j *Job) choose(e *graph.Entity) *choice {
	from := origin{e.Decl(), e.Type}
	if c := j.mappings.choices[from]; c != nil {
		return c
	}
	c, implemented, changed := &choice{}, map[string]bool{}, false
	j.mappings.choices[from] = c
	visit := func(all []*syntax.Node, interfaces []*model.Interface) (done bool) {
		for _, written := range all {
			c.ignores = append(c.ignores, slices.DeleteFunc(j.ignoredBy(e, written), func(name string) bool { return implemented[name] })...)
			if written.Len() == 1 && written.Get(ignoresKey) != nil {
				continue
			}
			if c.cutOff = changed && !j.format.RunsOperations; !c.cutOff {
				c.written = written
			}
			return true
		}
		for _, i := range interfaces {
			for _, op := range i.Operations {
				implemented[op.Name.Text] = implemented[op.Name.Text] || op.Implementation != nil
				changed = changed || op.Implementation != nil
			}
		}
		return false
	}
	if decl := from.template; decl != nil {
		if visit(present(j.in(decl.Metadata)), decl.Interfaces) {
			return c
		}
		changed = changed || slices.ContainsFunc(decl.Interfaces, givesInputs)
	}
	for t := range e.Type.Ancestry() {
		if visit(j.declared(t), t.Decl.Interfaces) {
			break
		}
	}
	return c
}

func givesInputs(i *model.Interface) bool {
	return len(i.Inputs) > 0 || slices.ContainsFunc(i.Operations, func(op *model.Operation) bool { return len(op.Inputs) > 0 })
}

func (j *Job) ignoredBy(e *graph.Entity, written *syntax.Node) (names []string) {
	list := written.Get(ignoresKey)
	if list != nil && !list.Is(syntax.Seq) {
		j.Fail(Place{At(e).Name, list.Span}, "in its mapping, %s must be a list", ignoresKey)
	}
	for name := range list.Elements() {
		names = append(names, value.FromSyntax(name).Text())
	}
	return names
}

func present(all ...*syntax.Node) []*syntax.Node {
	return slices.DeleteFunc(all, func(n *syntax.Node) bool { return n == nil })
}

func (j *Job) in(metadata *syntax.Node) *syntax.Node {
	return metadata.Get(metadataKey).Get(j.format.Name)
}

// declared gives the mappings of one type, the strongest first. A file's metadata, which lists types by name, overrides those that it imports.
func (j *Job) declared(t *types.Type) []*syntax.Node {
	all, known := j.mappings.ofType[t]
	if !known {
		for _, unit := range slices.Backward(j.design.Program.Units) {
			all = append(all, listed(j.in(unit.File.Metadata), t))
		}
		all = present(append(all, j.in(t.Decl.Metadata), listed(j.in(j.builtIn.Get("metadata")), t))...)
		j.mappings.ofType[t] = all
	}
	return all
}

func builtInMappings(format *Format) *syntax.Node {
	root, _ := syntax.Parse(source.NewFile("builtin:export/"+format.Name+".yaml", []byte(format.Mappings))) // a test validates it
	return root
}

// listed looks a type up in a table whose keys are NAME, or NAME@PROFILE.
func listed(table *syntax.Node, t *types.Type) *syntax.Node {
	for key, written := range table.Entries() {
		name, profile, qualified := strings.Cut(key.Text, "@")
		if qualified && (t.Unit == nil || t.Unit.Profile != profile && !strings.HasPrefix(t.Unit.Profile, profile+":")) {
			continue
		}
		if name == t.Name || t.IsNamed(name) && (t.Parent == nil || !t.Parent.IsNamed(name)) {
			return written
		}
	}
	return nil
}
