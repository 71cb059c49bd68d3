package source

import (
	"cmp"
	"slices"
	"strings"
)

// A Span is a range of bytes in a file. The zero Span is nowhere.
type Span struct {
	File       *File
	Start, End int
}

// Text gives the text that the span covers.
func (s Span) Text() string {
	if s.File == nil {
		return ""
	}
	return s.File.Text[s.Start:s.End]
}

// Contains reports whether inner lies within s.
func (s Span) Contains(inner Span) bool {
	return s.File == inner.File && s.Start <= inner.Start && inner.End <= s.End
}

// An Edit replaces a span with new text.
type Edit struct {
	Span Span
	Text string
}

// Apply makes edits that do not overlap. Insertions at one place keep their order.
func Apply(text string, edits []Edit) string {
	edits = slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
	})
	var out strings.Builder
	done := 0
	for _, edit := range edits {
		out.WriteString(text[done:edit.Span.Start])
		out.WriteString(edit.Text)
		done = edit.Span.End
	}
	out.WriteString(text[done:])
	return out.String()
}
