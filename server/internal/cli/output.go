package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"
)

// printJSON writes the one document of --json.
func (a *app) printJSON(document any) error {
	a.printed = true
	encoder := json.NewEncoder(a.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

// printText writes lines that hold users' names and values.
func (a *app) printText(text string) error {
	_, err := io.WriteString(a.stdout, printableLines(text))
	return err
}

// A table lines up its columns. It must be flushed.
type table struct{ *tabwriter.Writer }

func newTable(w io.Writer, headings ...any) table {
	t := table{tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)}
	if len(headings) > 0 {
		t.row(headings...)
	}
	return t
}

func (t table) row(cells ...any) {
	line := strings.Join(namesOf(cells, func(cell any) string { return fmt.Sprint(cell) }), "\t")
	fmt.Fprintln(t, printable(line))
}

func namesOf[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}

// count words a number of things: "1 file", "2 files".
func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

// printable keeps a line that users or scripts have written from commanding the terminal.
func printable(line string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, line)
}

// printableLines is printable for a text of several lines.
func printableLines(text string) string {
	return strings.Join(namesOf(strings.Split(text, "\n"), printable), "\n")
}
