// Package diag describes what is wrong with a file, and prints it for people and programs.
package diag

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"libretto/core/source"
)

// Severity says whether a diagnostic stops the work.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Diagnostic is one finding. Its span is zero if it concerns no place in a file.
type Diagnostic struct {
	Severity Severity
	Code     *Code
	Message  string
	Span     source.Span
	Related  []Related
	Fix      *Fix

	plain  bool          // one of so many that it is not worth a suggestion
	hidden []source.Span // secrets, which its source lines do not show
	// The last diagnostic of a code that a Collector reports keeps those after it that have a fix.
	keeper *Diagnostic
	kept   []*Diagnostic
}

// Related points at another place that matters, such as the rule that was broken.
type Related struct {
	Message string
	Span    source.Span
}

// A Fix is a set of edits that mends a diagnostic.
type Fix struct {
	Title string
	Edits []source.Edit
	Guess bool // it picks what was probably meant, so only a person should apply it
}

// See adds a related place, unless it is nowhere.
func (d *Diagnostic) See(span source.Span, format string, args ...any) *Diagnostic {
	if span.File != nil && span != d.Span {
		d.Related = append(d.Related, Related{Redact(fmt.Sprintf(format, args...)), span})
	}
	return d
}

// Offer attaches a fix.
func (d *Diagnostic) Offer(title string, edits ...source.Edit) *Diagnostic {
	if d.Fix = (&Fix{Title: Redact(title), Edits: edits}); d.keeper != nil {
		d.keeper.kept, d.keeper = append(d.keeper.kept, d), nil
	}
	return d
}

// OfferText attaches the fix of writing text in place of the diagnostic's span.
func (d *Diagnostic) OfferText(text string) *Diagnostic {
	return d.Offer("Change to "+text, source.Edit{Span: d.Span, Text: text})
}

// A List is the diagnostics of one run.
type List []Diagnostic

// HasErrors reports whether any diagnostic is an error.
func (l List) HasErrors() bool {
	return slices.ContainsFunc(l, func(d Diagnostic) bool { return d.Severity == Error })
}

// Fixable yields the diagnostics that have a fix, even those past MaxPerCode, which have no message.
func (l List) Fixable() iter.Seq[*Diagnostic] {
	return func(yield func(*Diagnostic) bool) {
		for i := range l {
			for _, d := range append([]*Diagnostic{&l[i]}, l[i].kept...) {
				if d.Fix != nil && !yield(d) {
					return
				}
			}
		}
	}
}

// Strict gives the list with every tolerated deviation from the standard as an error.
func (l List) Strict() List {
	strict := slices.Clone(l)
	for i, d := range strict {
		if d.Code.Level == Tolerated {
			strict[i].Severity = Error
		}
	}
	return strict
}

// Hide keeps secrets that are written in files out of the source lines that are printed.
func (l List) Hide(secrets []source.Span) {
	for i := range l {
		l[i].hidden = secrets
	}
}

// Merge joins lists in the order of files and places. What is said twice of one place is kept once.
func Merge(lists ...List) List {
	order := func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(fileName(a.Span), fileName(b.Span)), cmp.Compare(a.Span.Start, b.Span.Start),
			cmp.Compare(a.Code.Name, b.Code.Name), cmp.Compare(a.Message, b.Message))
	}
	all := slices.Concat(lists...)
	slices.SortStableFunc(all, order)
	return slices.CompactFunc(all, func(a, b Diagnostic) bool { return order(a, b) == 0 })
}

func fileName(span source.Span) string {
	if span.File == nil {
		return ""
	}
	return span.File.Name
}

// MaxPerCode bounds how often a Collector reports one code.
const MaxPerCode = 500

// maxSuggestions bounds, for each code, the searches for a near name, of which each reads all names.
const maxSuggestions = 50

// A Collector gathers diagnostics. The zero value is ready to use.
type Collector struct {
	found  []*Diagnostic
	counts map[*Code]int
	last   map[*Code]*Diagnostic
	errors int
}

// Errors counts the errors so far.
func (c *Collector) Errors() int { return c.errors }

// Add reports a finding with its code's severity, and returns it for related places and fixes.
func (c *Collector) Add(code *Code, span source.Span, format string, args ...any) *Diagnostic {
	if c.counts == nil {
		c.counts, c.last = map[*Code]int{}, map[*Code]*Diagnostic{}
	}
	c.counts[code]++
	d := &Diagnostic{Severity: Warning, Code: code, Span: span, plain: c.counts[code] > maxSuggestions}
	if code.Level == Invalid {
		d.Severity = Error
		c.errors++
	}
	if c.counts[code] > MaxPerCode {
		d.keeper = c.last[code]
		return d
	}
	d.Message = Redact(fmt.Sprintf(format, args...))
	if c.counts[code] == MaxPerCode {
		d.Message += " (any more of this kind are left out)"
		c.last[code] = d
	}
	c.found = append(c.found, d)
	return d
}

// List gives what was gathered, in order.
func (c *Collector) List() List {
	list := make(List, len(c.found))
	for i, d := range c.found {
		list[i] = *d
	}
	return Merge(list)
}
