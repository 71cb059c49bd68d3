package studio

// The inspector sees a file as a tree of parts: all that is written, and all that the grammar and the types allow to
// be written. A layout describes a part. A record takes its keynames from the dialect's tables, a collection has
// entries, and a leaf has a control. Sheets are drawn from this tree, and revisions are written through it.

import (
	"errors"
	"slices"

	"libretto/core/check"
	"libretto/core/load"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/types"
)

// A document is one file of the project under the inspector.
type document struct {
	*analysis
	unit    *load.Unit
	dialect *model.Dialect
	service *check.Service // never nil; empty if the file has none that is checked
}

// A part is a keyname or an entry.
type part struct {
	*document
	parent       *part
	step, name   string
	key, written *syntax.Node // nil if it is not written
	// put gives the parent's value with this part set or, for nil, removed.
	put func(*syntax.Node) *syntax.Node
	// raise, if it is set, gives the parent's value with this part one place further up.
	raise func() *syntax.Node
	// withKey is set if its key is edited beside its value. It gives the part as it is with another.
	withKey func(string) (*part, error)
	layout  layout // yet to be applied

	declared   bool // its name is the designer's, not the grammar's or a type's
	lasting    bool // it stays when it is emptied
	noun       string
	note       string
	origin     string
	summary    string
	entity     *types.Type // what SELF means within it
	ends       []route     // of a relationship
	leaf       *leaf
	list       func() []*part
	main       string // the step of the part whose control stands in its row
	section    bool   // it is shown on its parent's sheet
	merged     bool   // its own parts are shown on its parent's sheet
	term       bool   // it is a part of its parent's value
	spare      bool   // it is an empty term that need not be filled in
	hidden     bool
	rare       bool
	leavesLast bool
	adders     []adder
}

// A layout fills in what a part is.
type layout func(*part)

// An adder adds something to a part. It gives the whole of the new file.
type adder struct {
	label string
	form  func() (fields []Field, opens Address)
	add   func(answers Draft) (*syntax.Node, error)
}

func (p *part) open() *part {
	if apply := p.layout; apply != nil {
		p.layout = nil
		apply(p)
	}
	return p
}

func (p *part) parts() []*part {
	if p.open().list == nil {
		return p.terms()
	}
	return p.list()
}

func (p *part) newPart(step string, apply layout) *part {
	return &part{document: p.document, parent: p, step: step, name: step, layout: apply}
}

// reach follows steps as far as they lead, and reports whether that is all the way.
func (p *part) reach(steps ...string) (*part, bool) {
	for _, step := range steps {
		parts := p.parts()
		i := slices.IndexFunc(parts, func(child *part) bool { return child.step == step })
		if i < 0 {
			return p, false
		}
		p = parts[i]
	}
	return p.open(), true
}

// control finds the leaf whose control stands for the part, or gives nil.
func (p *part) control() *part {
	if p.open().leaf != nil {
		return p
	}
	if main, found := p.reach(p.main); found {
		return main.control()
	}
	return nil
}

func (p *part) address() Address {
	if p.parent == nil {
		return Address{p.step}
	}
	return append(p.parent.address(), p.step)
}

// within gives the value that an ancestor has once this part has a new one. For nil, that is the whole file.
func (p *part) within(ancestor *part, value *syntax.Node) *syntax.Node {
	for ; p != ancestor && p.parent != nil; p = p.parent {
		value = p.put(value)
	}
	return value
}

// unlessEmpty gives nil for a collection that has lost its last entry, unless the part lasts.
func (p *part) unlessEmpty(value syntax.Node) *syntax.Node {
	if value.Len() == 0 && !p.lasting {
		return nil
	}
	return &value
}

// root gives the part that is the whole file, as it would be with other content.
func (d *document) root(content *syntax.Node) *part {
	return &part{document: d, step: d.unit.Location, name: d.unit.Location, written: content, lasting: true, layout: fileLayout}
}

// ownUnits lists the TOSCA files that are in use and belong to the project.
func (a *analysis) ownUnits() []*load.Unit {
	return slices.DeleteFunc(slices.Clone(a.design.Program.Units), func(unit *load.Unit) bool {
		return unit.Builtin || load.HasScheme(unit.Location) || !unit.File.Syntax.Is(syntax.Map)
	})
}

func (a *analysis) rootOf(unit *load.Unit) *part {
	d := &document{analysis: a, unit: unit, dialect: unit.File.Dialect, service: &check.Service{Decl: &model.Service{}}}
	for _, service := range append([]*check.Service{a.design.Service}, a.design.Substitutes...) {
		if service.Unit == unit {
			d.service = service
		}
	}
	return d.root(unit.File.Syntax)
}

var errGone = errors.New("that is no longer in the file")

// partAt finds a part. If it is gone, the error comes with the nearest part that is left.
func (a *analysis) partAt(address Address) (*part, error) {
	for _, unit := range a.ownUnits() {
		if len(address) > 0 && unit.Location == address[0] {
			p, found := a.rootOf(unit).reach(address[1:]...)
			if !found {
				return p, errGone
			}
			return p, nil
		}
	}
	return a.rootOf(a.design.Program.Entry).open(), errGone
}
