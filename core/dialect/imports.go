package dialect

import (
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/syntax"
)

func (d *decoder) imports(f field) []*model.Import {
	if f.value.Kind == syntax.Map && d.version&v1 != 0 {
		return lowerAll(d.either(f, syntax.Seq), d.importDefinition)
	}
	return lowerAll(d.items(f), func(f field) *model.Import {
		if f.value.Kind != syntax.Map || f.value.Len() != 1 {
			return d.importDefinition(f)
		}
		d.expectKeys(f.value, importShape)
		name, inner := &f.value.Items[0], &f.value.Items[1]
		if importShape.find(name.Text) != nil && inner.Kind != syntax.Map {
			return d.importDefinition(f)
		}
		if d.version&from12 != 0 {
			report := d.diags.Add(diag.NamedImport, name.Span, "from TOSCA 1.2 on, an import has no name such as %q", name.Text)
			if f.value.Style == syntax.Block && !f.value.Alias {
				before := source.Span{File: d.file, Start: name.Span.Start, End: inner.Span.Start}
				if inner.Style == syntax.Block && inner.Kind == syntax.Map { // its keys stay where they are
					before.End = before.Start + strings.IndexByte(before.Text(), ':') + 1
				}
				report.Offer("Remove the name", source.Edit{Span: before})
			}
		}
		return d.importDefinition(f.with(inner))
	})
}

// importsNormative reports whether a 1.x import names the types that the file sees anyway (TOSCA 1.3 §3.6.8.2.4).
func (d *decoder) importsNormative(im *model.Import) bool {
	return d.dialect.Normative && !im.Namespace.Given() &&
		slices.ContainsFunc(dialects, func(other *model.Dialect) bool { return other.Normative && isNameOf(other, im.URL.Text) })
}

func (d *decoder) importDefinition(f field) *model.Import {
	im := &model.Import{Header: f.item()}
	if f.value.Kind != syntax.Map {
		im.URL = d.name(f)
		return im
	}
	for keyname, f := range d.fields(&im.Header, importShape) {
		switch keyname {
		case "url":
			im.URL = d.name(f)
		case "profile":
			im.Profile = d.name(f)
		case "repository":
			im.Repository = d.name(f)
		case "namespace":
			if im.Namespace = d.name(f); im.Namespace.Text == "tosca" && d.dialect.Normative {
				d.diags.Add(diag.LooseDefinition, f.value.Span, "the prefix \"tosca\" is kept for the normative types")
			}
		}
	}
	switch {
	case im.Profile.Given() && im.URL.Given():
		d.diags.Add(diag.ConflictingKeynames, im.Profile.Span, "an import has either a url or a profile, not both")
	case im.Profile.Given() && im.Repository.Given():
		d.diags.Add(diag.ConflictingKeynames, im.Repository.Span, "the import of a profile takes no repository")
	case !im.Profile.Given() && !im.URL.Given():
		d.missing(&im.Header, importShape, importShape.counterpart(importShape.find("url"), d.version))
	}
	return im
}

func (d *decoder) repository(f field) *model.Repository {
	r := &model.Repository{Header: f.header()}
	if f.value.Kind == syntax.String {
		r.URL = d.expr(f.value)
		return r
	}
	for keyname, f := range d.fields(&r.Header, repositoryShape) {
		switch keyname {
		case "url":
			r.URL = d.expr(f.value)
		case "credential":
			r.Credential = d.expr(f.value)
		}
	}
	return r
}
