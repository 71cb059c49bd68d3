package types

import (
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/load"
	"libretto/core/model"
)

// MaxDepth limits how many ancestors a type may have.
const MaxDepth = 1000

// A Universe holds the types and functions of a program.
type Universe struct {
	Program *load.Program
	All     []*Type // the declared types, parents first

	diags      *diag.Collector
	onUse      func(model.Name, *Type)
	byDecl     map[*model.Type]*Type
	functions  map[*model.Function]*Function
	copies     map[copyKey][]*Type
	children   map[*Type][]*Type
	narrowed   map[[2]*Type]*Type
	unimported map[[2]*load.Unit]bool // each pair of files is reported once
	ambiguous  map[*model.Header]bool // those that have been reported where their name is used
	untyped    *Type                  // of a relationship that names no type
}

type copyKey struct {
	kind model.Kind
	name string
}

// Build makes the types of a program. Mistakes go to diags, now and when the Universe is used later.
// onUse, which may be nil, is told of each name that is found to mean a type.
func Build(program *load.Program, diags *diag.Collector, onUse func(model.Name, *Type)) *Universe {
	u := &Universe{Program: program, onUse: onUse, diags: diags, byDecl: map[*model.Type]*Type{}, functions: map[*model.Function]*Function{},
		copies: map[copyKey][]*Type{}, children: map[*Type][]*Type{}, narrowed: map[[2]*Type]*Type{}, unimported: map[[2]*load.Unit]bool{},
		ambiguous: map[*model.Header]bool{}, untyped: anonymous(model.RelationshipKind)}
	var declared []*Type
	for _, unit := range program.Units {
		for _, decl := range unit.File.Types {
			declared = append(declared, u.declare(unit, decl))
		}
	}
	for _, t := range declared {
		u.link(t)
	}
	// Each kind builds on those before it, and a requirement may look into any node type.
	slices.SortStableFunc(u.All, func(a, b *Type) int { return int(a.Kind) - int(b.Kind) })
	for _, t := range u.All {
		if t.Kind == model.DataKind {
			u.completeData(t) // all of them first, as any may be the type of a property
		}
	}
	for _, t := range u.All {
		u.inherit(t)
	}
	for _, t := range u.All {
		u.inheritRequirements(t)
	}
	for _, unit := range program.Units {
		u.declareFunctions(unit)
	}
	return u
}

func anonymous(kind model.Kind) *Type {
	t := &Type{Kind: kind, Decl: &model.Type{}}
	t.identity = t
	return t
}

// Unknown makes a Broken type to stand in for one that is unknown.
func Unknown(kind model.Kind, name model.Name) *Type {
	t := anonymous(kind)
	t.Name, t.Broken = name.Text, true
	t.Decl.DerivedFrom = name
	return t
}

func (u *Universe) declare(unit *load.Unit, decl *model.Type) *Type {
	t := &Type{Kind: decl.Kind, Name: decl.Name.Text, Decl: decl, Unit: unit, Broken: decl.Partial, universe: u}
	t.identity, u.byDecl[decl] = t, t
	if t.Kind == model.DataKind && primitives[t.Name] != nil && !primitives[t.Name].data.legacy {
		u.diags.Add(diag.InvalidDefinition, t.Span(), "%q is the name of a built-in type", t.Name)
	}
	k := copyKey{t.Kind, t.Name}
	for _, other := range u.copies[k] {
		if other.Unit == u.Program.Normative && unit.File.Dialect.Normative {
			u.diags.Add(diag.RedefinedType, t.Span(), "%s %q is normative, and need not be defined again", t.Kind, t.Name)
			t.identity = other.identity
			return t
		}
		if declarationOf(other).SameAs(declarationOf(t)) {
			t.identity = other.identity
			return t
		}
	}
	u.copies[k] = append(u.copies[k], t)
	return t
}

func declarationOf(t *Type) *load.Declaration {
	return &load.Declaration{Unit: t.Unit, Header: &t.Decl.Header}
}

// link finds the ancestors of a type, and lists it after them.
func (u *Universe) link(t *Type) {
	const linking = -1
	var chain []*Type
	for ; t != nil && t.depth == 0; t = t.Parent {
		t.depth = linking
		t.Parent = u.parentOf(t)
		chain = append(chain, t)
	}
	if t != nil && t.depth == linking {
		u.reportCycle(chain[slices.Index(chain, t):])
		chain[len(chain)-1].Parent = nil
	}
	for _, t := range slices.Backward(chain) {
		if t.Parent != nil && t.Parent.depth > MaxDepth {
			u.diags.Add(diag.LimitExceeded, t.Decl.DerivedFrom.Span, "%q has more than the limit of %d ancestors", t.Name, MaxDepth)
			t.Parent = nil
		}
		t.depth = 1
		if t.Parent != nil {
			t.depth += t.Parent.depth
			t.Broken = t.Broken || t.Parent.Broken
			u.children[t.Parent.identity] = append(u.children[t.Parent.identity], t)
		} else if t.Decl.DerivedFrom.Given() {
			t.Broken = true
		}
		u.All = append(u.All, t)
	}
}

func (u *Universe) parentOf(t *Type) *Type {
	name := t.Decl.DerivedFrom
	if name.Text == t.Name { // it may extend the type that it shadows
		if shadowed := u.Program.LookupShadowed(t.Unit, t.Kind, name.Text); shadowed.Declaration != nil {
			return u.byDecl[shadowed.Type]
		}
	}
	return u.Resolve(t.Kind, name)
}

func (u *Universe) reportCycle(cycle []*Type) {
	names := make([]string, len(cycle))
	for i, t := range cycle {
		names[i] = t.Name
	}
	report := u.diags.Add(diag.InheritanceCycle, cycle[0].Decl.DerivedFrom.Span, "%s %q derives from itself: %s → %s",
		cycle[0].Kind, names[0], strings.Join(names, " → "), names[0])
	for _, t := range cycle[1:min(len(cycle), 10)] {
		report.See(t.Decl.DerivedFrom.Span, "%q derives from it here", t.Name)
	}
}

// Of gives the type that a declaration defines.
func (u *Universe) Of(decl *model.Type) *Type { return u.byDecl[decl] }

// AnyDerived reports whether test holds for t or for any type that derives from it.
func (u *Universe) AnyDerived(t *Type, test func(*Type) bool) bool {
	seen := map[*Type]bool{}
	for queue := []*Type{t}; len(queue) > 0; queue = queue[1:] {
		if test(queue[0]) {
			return true
		}
		if id := queue[0].identity; !seen[id] {
			seen[id] = true
			queue = append(queue, u.children[id]...)
		}
	}
	return false
}

// refinementCode is for a breach of the rules of refinement. The 1.x standard lets a type override.
func (u *Universe) refinementCode(at model.Name) *diag.Code {
	if u.Program.UnitOf(at.Span).File.Dialect.Overrides {
		return diag.LooseDefinition
	}
	return diag.InvalidRefinement
}

// looseIn1x is for a rule that only TOSCA 2.0 states outright.
func (u *Universe) looseIn1x(at model.Name) *diag.Code {
	if u.Program.UnitOf(at.Span).File.Dialect.Overrides {
		return diag.LooseDefinition
	}
	return diag.InvalidDefinition
}
