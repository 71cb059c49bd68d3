package studio

import (
	"cmp"
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/form"
	"libretto/core/source"
	"libretto/core/syntax"
)

// Inspect implements API. For what is not there, as when it has just been deleted, it gives the sheet above.
func (s *Service) Inspect(ref SheetRef) (Sheet, error) {
	if s.good == nil {
		return Sheet{Trail: []Crumb{}, Sections: []Section{}}, nil
	}
	if ref.Address == nil && ref.Node != "" {
		ref.Address = Address{s.good.design.Program.Entry.Location, serviceStep, "node_templates", ref.Node}
	}
	p, _ := s.good.partAt(ref.Address)
	for !p.hasSheet() {
		p = p.parent
	}
	return p.sheet(), nil
}

func (p *part) hasSheet() bool { return p.parent == nil || p.list != nil && !p.section && !p.merged }

func (p *part) sheet() Sheet {
	sheet := Sheet{Kind: cmp.Or(p.noun, p.name), Description: p.note, Removable: p.declared, Sections: p.sections()}
	for at := p; at != nil; at = at.parent {
		if at.hasSheet() {
			sheet.Trail = slices.Insert(sheet.Trail, 0, Crumb{Title: at.name, Address: at.address()})
		}
	}
	entry := p.design.Program.Entry
	if p.unit != entry {
		sheet.Trail = slices.Insert(sheet.Trail, 0, Crumb{Title: entry.Location, Address: Address{entry.Location}})
	} else if p.parent != nil && p.parent.step == "node_templates" {
		sheet.Node, sheet.Kind = p.name, shortName(p.entity.Name)
	}
	if p.key != nil {
		sheet.Problem = p.problemIn(p.key.Span)
		if p.declared {
			sheet.NameAt = new(rangeOf(p.key.Span).From)
		}
	}
	return sheet
}

// shown lists the parts on a sheet, in which a merged part is replaced by its own.
func (p *part) shown() []*part {
	var own, merged []*part
	for _, child := range p.parts() {
		switch child.open(); {
		case child.merged:
			merged = append(merged, slices.DeleteFunc(child.shown(), func(inner *part) bool {
				return inner.written == nil && (inner.step == "description" || inner.step == "metadata") // the sheet has its own
			})...)
		case !child.hidden:
			own = append(own, child)
		}
	}
	return append(merged, own...)
}

func (p *part) sections() []Section {
	general := Section{Title: "General", Rows: []Row{}, Adders: p.offers()}
	others := Section{Title: "Other keynames", Rare: true, Rows: []Row{}, Adders: []Adder{}}
	var sections []Section
	for _, child := range p.shown() {
		rare := child.rare && child.written == nil
		switch {
		case child.section:
			section := Section{Title: form.LabelOf(child.name), Rare: rare, Rows: []Row{}, Adders: child.offers()}
			for _, entry := range child.shown() {
				section.Rows = append(section.Rows, entry.row())
			}
			if child.key != nil {
				section.Problem = p.problemIn(child.key.Span)
			}
			sections = append(sections, section)
		case rare:
			others.Rows = append(others.Rows, child.row())
		default:
			general.Rows = append(general.Rows, child.row())
		}
	}
	if p.leavesLast {
		sections = append(sections, general)
	} else {
		sections = append([]Section{general}, sections...)
	}
	if p.parent == nil && p.unit == p.design.Program.Entry {
		sections = append(sections, p.otherFiles())
	}
	return slices.DeleteFunc(append(sections, others), func(s Section) bool { return len(s.Rows)+len(s.Adders) == 0 })
}

func (p *part) otherFiles() Section {
	section := Section{Title: "Other files", Adders: []Adder{}}
	for _, unit := range p.ownUnits() {
		if unit != p.unit {
			section.Rows = append(section.Rows, Row{Name: unit.Location, Address: Address{unit.Location}, Opens: true,
				Summary: "TOSCA " + unit.File.Dialect.Number, Problem: p.problemIn(unit.File.Syntax.Span)})
		}
	}
	return section
}

func (p *part) offers() []Adder {
	offers := []Adder{}
	for _, a := range p.adders {
		fields, opens := a.form()
		offers = append(offers, Adder{Label: a.label, Address: p.address(), Fields: fields, Opens: opens})
	}
	return offers
}

func (p *part) row() Row {
	row := Row{Name: p.name, Address: p.address(), Opens: p.list != nil, Summary: p.summary, Description: strings.TrimSpace(p.note),
		Origin: p.origin, Written: p.written != nil, Declared: p.declared, Raisable: p.raise != nil, Spare: p.spare}
	var spans []source.Span
	for _, n := range []*syntax.Node{p.key, p.written} {
		if n != nil {
			spans = append(spans, n.Span)
		}
	}
	row.Problem = p.problemIn(spans...)
	if control := p.control(); control != nil {
		l := control.leaf
		row.Setting = &Setting{Address: control.address(), Field: l.field, Bindable: l.bound != nil}
		row.Setting.Field.Name, row.Setting.Field.Label = p.name, form.LabelOf(p.name)
		if control.written != nil {
			row.Setting.Value = l.read(control.written)
		}
		if l.bound != nil {
			row.Setting.Binding, row.Setting.Promotable = control.binding(), control.promotable()
			control.addTerms(row.Setting)
		}
		if slices.ContainsFunc(row.Setting.Terms, func(term Row) bool { return term.shows(row.Problem) }) {
			row.Problem = nil
		}
	}
	return row
}

func (p *part) addTerms(setting *Setting) {
	if call := p.call(); call != nil {
		setting.Function = call.Func
	}
	shown := cmp.Or(setting.Value, setting.Field.Default)
	for i, term := range p.terms() {
		row := term.open().row()
		if term.withKey != nil && term.written != nil {
			row.Key = shown.Items[i].Key
		}
		setting.Terms = append(setting.Terms, row)
	}
}

// shows reports whether a remark stands beside the row, or one of its terms.
func (r Row) shows(remark *Remark) bool {
	return remark != nil && (r.Problem != nil && *r.Problem == *remark ||
		slices.ContainsFunc(r.Setting.Terms, func(term Row) bool { return term.shows(remark) }))
}

// problemIn gives the first error within any of some spans or, with none, the first warning.
func (a *analysis) problemIn(spans ...source.Span) (warning *Remark) {
	for _, d := range a.diagnostics {
		switch {
		case !slices.ContainsFunc(spans, func(span source.Span) bool { return span.File != nil && span.Contains(d.Span) }):
		case d.Severity == diag.Error:
			return &Remark{Message: d.Message}
		case warning == nil:
			warning = &Remark{Message: d.Message, Warning: true}
		}
	}
	return warning
}
