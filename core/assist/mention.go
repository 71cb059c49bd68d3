package assist

import (
	"iter"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/syntax"
)

// A mention is a scalar that declares something, or names it.
type mention struct {
	span   source.Span
	text   string
	scopes []scope // in the order in which the checker tries them
	// declares is set where the text gives the name, so that nothing is to be suggested.
	declares bool
}

// symbol gives what the mention means, or nil.
func (m *mention) symbol() *Symbol {
	for _, s := range m.scopes {
		if symbol := s.find(m.text); symbol != nil {
			return symbol
		}
	}
	return nil
}

// An indexer lists the mentions of a view, by walking the model beside what the checker made of it.
type indexer struct {
	*view
	files func() []string
	// current is the service whose inputs and templates the functions in hand read.
	current *check.Service
	// only, if set, is the one node template to look into.
	only     *model.Template
	mentions []mention
}

func (w *Workspace) mentionsOf(v *view) []mention {
	if v.mentions == nil {
		v.diagnostics() // the resolver follows some paths further than the checker
		v.mentions = w.index(v, nil)
	}
	return v.mentions
}

func (w *Workspace) index(v *view, only *model.Template) []mention {
	x := indexer{view: v, files: w.Files, only: only, mentions: []mention{}}
	for _, unit := range v.design.Program.Units {
		x.unit(unit)
	}
	x.pathMembers()
	return x.mentions
}

// mentionsNear gives at least the mentions at an offset. In the plain parts of a node template, where most typing is
// done, it saves resolving the service and looking into the other templates.
func (w *Workspace) mentionsNear(location string, offset int) []mention {
	v := w.viewOf(location)
	if unit := v.unit(location); v.mentions == nil && unit != nil && unit.File.Service != nil {
		at := source.Span{File: unit.File.Source, Start: offset, End: offset}
		around := func(e *model.Expr) bool { return e != nil && e.Span().Contains(at) }
		filtered := func(r *model.RequirementAssignment) bool { return around(r.Filter) }
		for _, node := range unit.File.Service.Nodes {
			if node.Syntax.Span.Contains(at) && !around(node.Filter) && !slices.ContainsFunc(node.Requirements, filtered) && !slices.ContainsFunc(unit.File.Reads, around) {
				return w.index(v, node)
			}
		}
	}
	return w.mentionsOf(v)
}

// mentionsAt yields the mentions that touch an offset of a file.
func (w *Workspace) mentionsAt(location string, offset int) iter.Seq[*mention] {
	return func(yield func(*mention) bool) {
		all := w.mentionsNear(location, offset)
		for i := range all {
			if span := all[i].span; span.File.Name == location && span.Start <= offset && offset <= span.End && !yield(&all[i]) {
				return
			}
		}
	}
}

func (x *indexer) use(name model.Name, scopes ...scope) {
	if name.Text != "" && name.Given() {
		x.mentions = append(x.mentions, mention{span: name.Span, text: name.Text, scopes: scopes})
	}
}

func (x *indexer) declare(name model.Name, in scope) {
	if name.Text != "" && name.Given() {
		x.mentions = append(x.mentions, mention{span: name.Span, text: name.Text, scopes: []scope{in}, declares: true})
	}
}

// named notes the uses of types, functions or repositories.
func (x *indexer) named(kind model.Kind, names ...model.Name) {
	for _, name := range names {
		if name.Text != "" {
			x.use(name, x.declarations(kind, name.Span))
		}
	}
}

// word notes an argument of a function. Lowering 1.x makes up arguments that the text does not have.
func (x *indexer) word(e *model.Expr, scopes ...scope) {
	if word := e.Word(); word != "" && e.Syntax.Text == word {
		x.use(model.Name{Text: word, Span: e.Span()}, scopes...)
	}
}

func nameOf(n *syntax.Node) model.Name {
	if !n.IsScalar() {
		return model.Name{}
	}
	return model.Name{Text: n.Text, Span: n.Span}
}

// nameSpan narrows a mention to the name of its symbol, without quotes, a namespace or a $.
func (m *mention) nameSpan(name string) source.Span {
	span := m.span
	if i := strings.LastIndex(span.Text(), name); i >= 0 {
		span.Start, span.End = span.Start+i, span.Start+i+len(name)
	}
	return span
}

// scalarAt finds the key or value that touches an offset, and the collection that holds it.
func scalarAt(root *syntax.Node, offset int) (scalar, parent *syntax.Node, isKey bool) {
	for i := range root.Items {
		item := &root.Items[i]
		if item.Alias || offset < item.Span.Start || item.Span.End < offset {
			continue
		}
		if item.IsScalar() {
			return item, root, root.Kind == syntax.Map && i%2 == 0
		}
		if scalar, parent, isKey = scalarAt(item, offset); scalar != nil {
			return scalar, parent, isKey
		}
	}
	return nil, nil, false
}
