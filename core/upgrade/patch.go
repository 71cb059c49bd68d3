package upgrade

import (
	"slices"
	"strings"

	"libretto/core/edit"
	"libretto/core/source"
	"libretto/core/syntax"
)

// A patch collects changes to one file. Of two that touch the same text, the earlier wins.
type patch struct {
	file    *source.File
	edits   []source.Edit
	changed []bool // for each byte, whether an edit replaces it
	made    map[source.Edit]bool
}

// add makes edits that belong together, unless one of them is in the way of an earlier change.
func (p *patch) add(edits ...source.Edit) {
	if p.changed == nil {
		p.changed, p.made = make([]bool, len(p.file.Text)+1), map[source.Edit]bool{}
	}
	for _, e := range edits {
		if e.Span.File != p.file {
			return
		}
		inside := e.Span.Start > 0 && p.changed[e.Span.Start-1] && p.changed[e.Span.Start]
		if p.made[e] || inside || slices.Contains(p.changed[e.Span.Start:e.Span.End], true) {
			return
		}
	}
	for _, e := range edits {
		p.edits, p.made[e] = append(p.edits, e), true
		for at := e.Span.Start; at < e.Span.End; at++ {
			p.changed[at] = true
		}
	}
}

func (p *patch) text() string {
	indentsNothing := func(e source.Edit) bool { // its line has been removed
		return e.Span.Start == e.Span.End && e.Text == "  " && p.changed[e.Span.Start]
	}
	p.edits = slices.DeleteFunc(p.edits, indentsNothing)
	return source.Apply(p.file.Text, p.edits)
}

// moved gives the place in the new text of a span of the old. One that is in part replaced takes in the replacement.
func (p *patch) moved(span source.Span) source.Span {
	start, end := span.Start, span.End
	for _, e := range p.edits {
		growth := len(e.Text) - (e.Span.End - e.Span.Start)
		if e.Span.End <= span.Start {
			start += growth
		} else if e.Span.Start < span.Start {
			start -= span.Start - e.Span.Start
		}
		if e.Span.Start < span.End {
			end += growth + max(e.Span.End-span.End, 0)
		}
	}
	return source.Span{File: span.File, Start: start, End: max(start, end)}
}

func (p *patch) span(start, end int) source.Span {
	return source.Span{File: p.file, Start: start, End: end}
}

func (p *patch) replace(span source.Span, text string) { p.add(source.Edit{Span: span, Text: text}) }

// replaceEntry writes an entry of a map anew, on one line. The comments inside it move above it.
func (p *patch) replaceEntry(key, old *syntax.Node, text string) {
	if key == nil || old.Span.End < key.Span.End {
		return
	}
	edits := []source.Edit{{Span: p.span(key.Span.Start, old.Span.End), Text: text}}
	line := p.file.Line(key.Span.Start)
	margin := line.Text()[:len(line.Text())-len(strings.TrimLeft(line.Text(), " "))]
	if comments := syntax.Comments(old, key.Span.End); comments != nil {
		newline := syntax.Newline(p.file)
		edits = append(edits, source.Edit{Span: p.span(line.Start, line.Start), Text: margin + strings.Join(comments, newline+margin) + newline})
	}
	p.add(edits...)
}

// set gives an entry of a map another keyname and value.
func (p *patch) set(holder *syntax.Node, old, keyname string, value syntax.Node) {
	key, item := holder.Entry(old)
	p.replaceEntry(key, item, keyname+": "+edit.Inline(&value))
}

// remove takes an entry out of an indented map.
func (p *patch) remove(holder *syntax.Node, keyname string) {
	if key, item := holder.Entry(keyname); key != nil && syntax.Comments(item, key.Span.End) == nil {
		if removal, ok := syntax.RemoveEntry(key, item); ok {
			p.add(removal)
		}
	}
}

// addEntry puts an entry at the end of a map.
func (p *patch) addEntry(holder *syntax.Node, entry string) {
	switch end := holder.Span.End; {
	case holder.Alias || holder.Kind != syntax.Map:
	case holder.Style == syntax.Block:
		end = p.file.Line(end).End
		p.replace(p.span(end, end), syntax.Newline(p.file)+syntax.Margin(holder.Span)+entry)
	case holder.Len() == 0:
		p.replace(p.span(end-1, end-1), " "+entry+" ")
	default:
		end = holder.Span.Start + len(strings.TrimRight(p.file.Text[holder.Span.Start:end-1], " ,\r\n"))
		p.replace(p.span(end, end), ", "+entry)
	}
}
