package diag

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"libretto/core/source"
)

// WriteText prints each diagnostic with its source line, related places and fix. A warning that
// recurs in a file is printed once, with its other lines, so that it does not bury the errors.
func (l List) WriteText(w io.Writer) error {
	type warning struct {
		file    *source.File
		message string
	}
	var shown List
	lines := map[warning][]string{}
	for _, d := range l {
		key := warning{d.Span.File, d.Message}
		if d.Severity != Error && d.Span.File != nil {
			lines[key] = append(lines[key], strconv.Itoa(PlaceOf(d.Span).Line))
		}
		if d.Severity == Error || len(lines[key]) <= 1 {
			shown = append(shown, d)
		}
	}
	var out strings.Builder
	for _, d := range shown {
		d.writePlaced(&out, d.Span, fmt.Sprintf("%s: %s [%s]", d.Severity, d.Message, d.Code.Name))
		for _, related := range d.Related {
			out.WriteString("  ")
			d.writePlaced(&out, related.Span, related.Message)
		}
		if d.Fix != nil {
			fmt.Fprintf(&out, "  fix: %s\n", printable(d.Fix.Title))
		}
		if all := lines[warning{d.Span.File, d.Message}]; len(all) > 1 {
			fmt.Fprintf(&out, "  again on line %s\n", strings.Join(all[1:], ", "))
		}
		out.WriteByte('\n')
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func (d *Diagnostic) writePlaced(out *strings.Builder, span source.Span, message string) {
	if span.File == nil {
		fmt.Fprintln(out, printable(message))
		return
	}
	at, line := PlaceOf(span), excerpt(span)
	before := utf8.RuneCountInString(span.File.Text[line.Start:span.Start])
	width := utf8.RuneCountInString(span.File.Text[span.Start:max(span.Start, min(span.End, line.End))])
	fmt.Fprintf(out, "%s:%d:%d: %s\n", printable(at.File), at.Line, at.Column, printable(message))
	fmt.Fprintf(out, "%6d | %s\n", at.Line, printable(d.masked(line)))
	fmt.Fprintf(out, "%6s | %s%s\n", "", strings.Repeat(" ", before), strings.Repeat("^", max(width, 1)))
}

// masked gives the text of a line with a star for each character of a secret. A file may have been renamed for display, so it is known by its text.
func (d *Diagnostic) masked(line source.Span) string {
	var text strings.Builder
	secrets := slices.DeleteFunc(slices.Clone(d.hidden), func(s source.Span) bool {
		return s.End <= line.Start || s.Start >= line.End || s.File.Text != line.File.Text
	})
	const longestURL = 8 << 10 // the line may be cut out of a longer one, in the middle of a URL
	around := line.File.Line(line.Start)
	around.Start, around.End = max(around.Start, line.Start-longestURL), min(around.End, line.End+longestURL)
	for _, part := range credentialsIn(around.Text()) {
		secrets = append(secrets, source.Span{Start: around.Start + part[0], End: around.Start + part[1]})
	}
	for i, r := range line.Text() {
		if at := line.Start + i; slices.ContainsFunc(secrets, func(s source.Span) bool { return s.Start <= at && at < s.End }) {
			r = '*'
		}
		text.WriteRune(r)
	}
	return text.String()
}

// excerpt gives the line on which a span starts, or of a very long line the part around it.
func excerpt(span source.Span) source.Span {
	const reach = 160
	line, text := span.File.Line(span.Start), span.File.Text
	start, end := max(line.Start, span.Start-reach), min(line.End, span.Start+reach)
	for start < span.Start && !utf8.RuneStart(text[start]) {
		start++
	}
	for end < line.End && !utf8.RuneStart(text[end]) {
		end++
	}
	return source.Span{File: span.File, Start: start, End: end}
}

// printable keeps a file's control characters away from the terminal, one column for each.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return '→'
		case unicode.IsControl(r):
			return utf8.RuneError
		}
		return r
	}, text)
}
