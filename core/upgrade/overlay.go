package upgrade

import (
	"slices"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/graph"
	"libretto/core/load"
	"libretto/core/source"
)

// An overlay is a Source with some files replaced.
type overlay struct {
	load.Source
	options load.Options
	files   map[string]string
	present map[string]bool // the artifacts that were looked for, and are there
	applied []*patch
}

func newOverlay(src load.Source, opt load.Options) *overlay {
	return &overlay{Source: src, options: opt, files: map[string]string{}, present: map[string]bool{}}
}

func (o *overlay) Exists(location string) bool {
	found := o.Source.Exists(location)
	if found {
		o.present[location] = true
	}
	return found
}

func (o *overlay) Read(location string) ([]byte, error) {
	if text, found := o.files[location]; found {
		return []byte(text), nil
	}
	return o.Source.Read(location)
}

func (o *overlay) apply(p *patch) {
	o.files[p.file.Name], o.applied = p.text(), append(o.applied, p)
}

// follow moves diagnostics from the text that they were made on to the final one.
func (o *overlay) follow(diags diag.List, final *load.Program) diag.List {
	for i, d := range diags {
		first := slices.IndexFunc(o.applied, func(p *patch) bool { return p.file == d.Span.File })
		if first < 0 {
			continue
		}
		for _, p := range o.applied[first:] {
			if p.file.Name == d.Span.File.Name {
				diags[i].Span = p.moved(diags[i].Span)
			}
		}
		for _, unit := range final.Units {
			if unit.Location == d.Span.File.Name {
				diags[i].Span.File = unit.File.Source
			}
		}
	}
	return diags
}

func (o *overlay) check(opt check.Options) (*check.Design, diag.List) {
	design := check.Check(load.Load(o, o.options), opt)
	_, diags := graph.Validate(design)
	return design, diags
}

// mend applies the fixes that keep a file's meaning, until there are none left.
func (o *overlay) mend() (*check.Design, diag.List) {
	const rounds = 20 // one fix can overlap another, or bring another to light
	for round := 0; ; round++ {
		design, diags := o.check(check.Options{})
		patches := map[*source.File]*patch{}
		for d := range diags.Fixable() {
			spelling := d.Code.Level == diag.Tolerated || d.Code == diag.TypeMismatch
			if file := d.Span.File; !d.Fix.Guess && spelling && isLocal(design.Program.UnitOf(d.Span)) {
				if patches[file] == nil {
					patches[file] = &patch{file: file}
				}
				patches[file].add(d.Fix.Edits...)
			}
		}
		if len(patches) == 0 || round == rounds {
			return design, diags
		}
		for _, p := range patches {
			o.apply(p)
		}
	}
}
