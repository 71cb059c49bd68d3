package dialect

import (
	"strconv"

	"libretto/core/diag"
	"libretto/core/source"
	"libretto/core/syntax"
)

// This file offers the fixes for deviations that take more than changing a word.

func insertion(at source.Span, offset int, text string) source.Edit {
	return source.Edit{Span: source.Span{File: at.File, Start: offset, End: offset}, Text: text}
}

func offerQuotes(report *diag.Diagnostic, n *node) {
	if n.IsScalar() && !n.Alias {
		report.OfferText(strconv.Quote(n.Text))
	}
}

// reportEmpty reports a section or a definition that has nothing in it.
func (d *decoder) reportEmpty(f field) {
	report := d.diags.Add(diag.EmptySection, f.key.Span, "%q is empty; fill it in or remove it", f.key.Text)
	if f.value == f.owner.Syntax { // a definition, which is there even so
		report.Message = strconv.Quote(f.key.Text) + " is empty; write {} for a definition that says nothing"
		text := "{}"
		if f.value.Span.Text() == "" {
			text = " {}"
		}
		report.Offer("Write {}", source.Edit{Span: f.value.Span, Text: text})
	} else if edit, ok := syntax.RemoveEntry(f.key, f.value); ok {
		report.Offer("Remove it", edit)
	}
}

// offerOtherCollection offers to turn an indented list of named entries into a map, or the other way round.
func offerOtherCollection(report *diag.Diagnostic, f field) {
	if f.value.Style != syntax.Block || f.value.Alias {
		return
	}
	var edits []source.Edit
	for key, item := range f.value.Entries() {
		entry := source.Span{File: key.Span.File, Start: key.Span.Start, End: item.Span.End}
		edits = append(append(edits, insertion(entry, entry.Start, "- ")), syntax.Indent(entry)...)
	}
	for item := range f.value.Elements() {
		dash := source.Span{File: item.Span.File, Start: item.Span.Start - 2, End: item.Span.Start}
		if item.Kind != syntax.Map || item.Style != syntax.Block || item.Alias || dash.Text() != "- " {
			return
		}
		edits = append(edits, source.Edit{Span: dash, Text: "  "})
	}
	report.Offer("Change the kind of collection", edits...)
}

// offerOperations offers to put the operations that stand directly in an interface under their keyname.
func offerOperations(report *diag.Diagnostic, iface *node, s *shape) {
	var run source.Span
	interrupted := false
	for key, item := range iface.Entries() {
		switch {
		case key.Text == "operations" || !iface.Span.Contains(key.Span):
			return
		case s.find(key.Text) != nil:
			interrupted = run.File != nil
		case interrupted:
			return
		case run.File == nil:
			run = source.Span{File: key.Span.File, Start: key.Span.Start, End: item.Span.End}
		default:
			run.End = item.Span.End
		}
	}
	const title = `Put the operations under "operations"`
	if iface.Style == syntax.Flow {
		report.Offer(title, insertion(run, run.Start, "operations: { "), insertion(run, run.End, " }"))
	} else if syntax.StartsLine(run) {
		heading := insertion(run, run.Start, "operations:"+syntax.Newline(run.File)+syntax.Margin(run)+"  ")
		report.Offer(title, append(syntax.Indent(run), heading)...)
	}
}
