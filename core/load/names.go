package load

import (
	"iter"
	"slices"
	"strings"

	"libretto/core/model"
)

type key struct {
	kind model.Kind
	name string
}

// A Declaration is a type, a function or a repository, with the unit that has it.
type Declaration struct {
	Unit       *Unit
	Header     *model.Header
	Type       *model.Type
	Function   *model.Function
	Repository *model.Repository
}

// Found is the meaning of a name in a unit.
type Found struct {
	*Declaration              // nil if there is none
	Rival        *Declaration // a different one that another import supplies
	Unsure       bool         // an import failed or a file is broken, so there may be one after all
	NotImported  bool         // it lies in a file that the unit does not import
}

func (u *Unit) declare() {
	u.own, u.lookups = map[key]*Declaration{}, map[key]Found{}
	for _, t := range u.File.Types {
		u.own[key{t.Kind, t.Name.Text}] = &Declaration{Unit: u, Header: &t.Header, Type: t}
	}
	for _, r := range u.File.Repositories {
		u.own[key{model.RepositoryKind, r.Name.Text}] = &Declaration{Unit: u, Header: &r.Header, Repository: r}
	}
	for _, f := range u.Functions() {
		if k := (key{model.FunctionKind, f.Name.Text}); u.own[k] == nil {
			u.own[k] = &Declaration{Unit: u, Header: &f.Header, Function: f}
		}
	}
}

// Functions gives the functions of the file, then those of its service template.
func (u *Unit) Functions() []*model.Function {
	if u.File.Service == nil {
		return u.File.Functions
	}
	return slices.Concat(u.File.Functions, u.File.Service.Functions)
}

// Lookup finds what a name means in a unit: its own declaration, an imported one, or a normative type.
func (p *Program) Lookup(unit *Unit, kind model.Kind, name string) Found {
	k := key{kind, name}
	found, known := unit.lookups[k]
	if !known {
		if found = unit.search(k); found.Declaration == nil {
			found = p.elsewhere(unit, k, found)
		}
		if unit.lookups != nil {
			unit.lookups[k] = found
		}
	}
	return found
}

// LookupShadowed finds what a name would mean in a unit that did not declare it itself.
func (p *Program) LookupShadowed(unit *Unit, kind model.Kind, name string) Found {
	k := key{kind, name}
	var found Found
	unit.searchImports(k, map[visit]bool{{unit, name}: true}, &found)
	if found.Declaration == nil && unit.File.Dialect.Normative {
		found.Declaration = p.Normative.own[k]
	}
	return found
}

// elsewhere looks beyond a unit's imports. Processors of 1.x keep all types in one table, so real
// files use what their importer or a sibling defines.
func (p *Program) elsewhere(unit *Unit, k key, found Found) Found {
	if !unit.File.Dialect.Normative {
		return found
	}
	if found.Declaration = p.Normative.own[k]; found.Declaration != nil {
		return found
	}
	for _, other := range p.Units {
		if declaration := other.own[k]; declaration != nil && other.File.Dialect.Normative {
			return Found{Declaration: declaration, NotImported: !found.Unsure}
		}
	}
	return found
}

type visit struct {
	unit *Unit
	name string
}

func (u *Unit) search(k key) Found {
	found := Found{Declaration: u.own[k]}
	if found.Declaration == nil {
		u.searchImports(k, map[visit]bool{{u, k.name}: true}, &found)
	}
	return found
}

func (u *Unit) searchImports(k key, seen map[visit]bool, found *Found) {
	found.Unsure = found.Unsure || u.File.Partial
	for _, im := range u.Imports {
		name, inside := k.name, true
		if namespace := im.Decl.Namespace.Text; namespace != "" {
			name, inside = cutNamespace(name, namespace, u.File.Dialect)
		}
		found.Unsure = found.Unsure || inside && im.Unit == nil || im.Decl.Partial
		if !inside || im.Unit == nil || seen[visit{im.Unit, name}] {
			continue
		}
		seen[visit{im.Unit, name}] = true
		switch declaration := im.Unit.own[key{k.kind, name}]; {
		case declaration == nil:
			im.Unit.searchImports(key{k.kind, name}, seen, found)
		case found.Declaration == nil:
			found.Declaration = declaration
		case !declaration.SameAs(found.Declaration):
			found.Rival = declaration
		}
	}
}

// cutNamespace takes a namespace off a name. In 1.x, tosca-parser joins the two with a dot.
func cutNamespace(name, namespace string, dialect *model.Dialect) (string, bool) {
	rest, found := strings.CutPrefix(name, namespace)
	if found && rest != "" && (rest[0] == ':' || rest[0] == '.' && dialect.Normative) {
		return rest[1:], true
	}
	return name, false
}

// SameAs reports whether two declarations are copies of each other in one profile, or in none.
func (d *Declaration) SameAs(other *Declaration) bool {
	return d.Unit.Profile == other.Unit.Profile && d.Header.Name.Text == other.Header.Name.Text &&
		d.Header.Syntax.Span.Text() == other.Header.Syntax.Span.Text()
}

// Visible yields each name of a kind that a unit can use, with its declaration: the unit's own first,
// and the normative types last, by their full names.
func (p *Program) Visible(unit *Unit, kind model.Kind) iter.Seq2[string, *Declaration] {
	return func(yield func(string, *Declaration) bool) {
		type place struct {
			unit   *Unit
			prefix string
		}
		queue, queued, named := []place{{unit, ""}}, map[*Unit]bool{unit: true}, map[string]bool{}
		for i := 0; i < len(queue); i++ {
			at := queue[i]
			for _, name := range at.unit.declared(kind) {
				if full := at.prefix + name; !named[full] {
					if named[full] = true; !yield(full, at.unit.own[key{kind, name}]) {
						return
					}
				}
			}
			for _, im := range at.unit.Imports {
				if im.Unit == nil || queued[im.Unit] {
					continue
				}
				next := place{im.Unit, at.prefix}
				if namespace := im.Decl.Namespace.Text; namespace != "" {
					next.prefix += namespace + ":"
				}
				queue, queued[im.Unit] = append(queue, next), true
			}
			if i == len(queue)-1 && unit.File.Dialect.Normative && p.Normative != nil && !queued[p.Normative] {
				queue, queued[p.Normative] = append(queue, place{p.Normative, ""}), true
			}
		}
	}
}

// Names yields the names of Visible.
func (p *Program) Names(unit *Unit, kind model.Kind) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name := range p.Visible(unit, kind) {
			if !yield(name) {
				return
			}
		}
	}
}

// Declarations yields what the file itself declares, kind by kind.
func (u *Unit) Declarations() iter.Seq2[model.Kind, *Declaration] {
	return func(yield func(model.Kind, *Declaration) bool) {
		for kind := model.DataKind; kind <= model.RepositoryKind; kind++ {
			for _, name := range u.declared(kind) {
				if !yield(kind, u.own[key{kind, name}]) {
					return
				}
			}
		}
	}
}

func (u *Unit) declared(kind model.Kind) []string {
	var names []string
	switch kind {
	case model.FunctionKind:
		for _, f := range u.Functions() {
			names = append(names, f.Name.Text)
		}
	case model.RepositoryKind:
		for _, r := range u.File.Repositories {
			names = append(names, r.Name.Text)
		}
	default:
		for _, t := range u.File.Types {
			if t.Kind == kind {
				names = append(names, t.Name.Text)
			}
		}
	}
	return names
}
