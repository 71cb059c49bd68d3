package diag

import "libretto/core/source"

// A Report is a diagnostic as JSON.
type Report struct {
	Severity Severity `json:"severity"`
	Code     string   `json:"code"`
	Message  string   `json:"message"`
	Place
	Source  string          `json:"source,omitempty"` // the line that it lies on
	Related []RelatedReport `json:"related,omitempty"`
	Fix     *FixReport      `json:"fix,omitempty"`
}

// A Place is a span as lines and columns, counted in code points from 1. The end is exclusive.
// All of it is zero for a diagnostic that concerns no file.
type Place struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
}

// A RelatedReport is a related place as JSON.
type RelatedReport struct {
	Message string `json:"message"`
	Place
}

// A FixReport is a fix as JSON.
type FixReport struct {
	Title string       `json:"title"`
	Edits []EditReport `json:"edits"`
}

// An EditReport is an edit as JSON.
type EditReport struct {
	Place
	Text string `json:"text"`
}

// Reports gives the list as JSON values. It is never nil.
func (l List) Reports() []Report {
	reports := make([]Report, len(l))
	for i, d := range l {
		r := Report{Severity: d.Severity, Code: d.Code.Name, Message: d.Message, Place: PlaceOf(d.Span)}
		if d.Span.File != nil {
			r.Source = d.masked(excerpt(d.Span))
		}
		for _, related := range d.Related {
			r.Related = append(r.Related, RelatedReport{related.Message, PlaceOf(related.Span)})
		}
		if d.Fix != nil {
			r.Fix = &FixReport{Title: d.Fix.Title}
			for _, edit := range d.Fix.Edits {
				r.Fix.Edits = append(r.Fix.Edits, EditReport{PlaceOf(edit.Span), edit.Text})
			}
		}
		reports[i] = r
	}
	return reports
}

// PlaceOf converts a span.
func PlaceOf(span source.Span) Place {
	if span.File == nil {
		return Place{}
	}
	start, end := span.File.Position(span.Start), span.File.Position(span.End)
	return Place{Redact(span.File.Name), start.Line, start.Column, end.Line, end.Column}
}
