package diag

import (
	"fmt"
	"iter"
	"strings"

	"libretto/core/source"
)

// Suggest adds "did you mean" for the candidate nearest to a misspelt name, and the fix if the
// diagnostic's span holds that name.
func (d *Diagnostic) Suggest(name string, candidates iter.Seq[string]) *Diagnostic {
	if d.plain {
		return d
	}
	near := Nearest(name, candidates)
	if near == "" {
		return d
	}
	d.Message += fmt.Sprintf("; did you mean %q?", near)
	if text := d.Span.Text(); name != "" && strings.Trim(text, `"'`) == name {
		d.Offer("Change to "+near, source.Edit{Span: d.Span, Text: strings.Replace(text, name, near, 1)}).Fix.Guess = true
	}
	return d
}

// Nearest gives the candidate that name is most likely a slip for, or "" if none is close.
// A name that only lacks a namespace or a dotted prefix counts as close.
func Nearest(name string, candidates iter.Seq[string]) string {
	const longest = 200 // keeps the comparison cheap
	if len(name) > longest {
		return ""
	}
	lower := strings.ToLower(strings.Trim(name, "“”‘’")) // which YAML does not take for quotes
	last := lower[strings.LastIndexAny(lower, ".:")+1:]
	best, least := "", min(max(len(name)/3, 1), 3)+1
	for candidate := range candidates {
		if candidate == name {
			continue
		}
		other := strings.ToLower(candidate)
		cost := least
		if gap := len(other) - len(lower); -least < gap && gap < least {
			cost = distance(lower, other)
		}
		if cost > 1 && last == other[strings.LastIndexAny(other, ".:")+1:] {
			cost = 1
		}
		if cost < least && cost < len(name) {
			best, least = candidate, cost
		}
	}
	return best
}

// distance counts the insertions, deletions, changes and swaps of neighbours that turn a into b.
func distance(a, b string) int {
	rows := make([]int, 3*(len(b)+1))
	older, previous, row := rows[:len(b)+1], rows[len(b)+1:2*len(b)+2], rows[2*len(b)+2:]
	for j := range previous {
		previous[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			change := 1
			if a[i-1] == b[j-1] {
				change = 0
			}
			row[j] = min(previous[j]+1, row[j-1]+1, previous[j-1]+change)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		older, previous, row = previous, row, older
	}
	return previous[len(b)]
}

// Both yields the names of one sequence, then those of another. Neither is read unless a suggestion is wanted.
func Both(first, second iter.Seq[string]) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, names := range []iter.Seq[string]{first, second} {
			for name := range names {
				if !yield(name) {
					return
				}
			}
		}
	}
}

// Join lists words for a message, as in "a, b and c".
func Join(words []string, conjunction string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
	}
	return strings.Join(words, "")
}

// A gives a noun with its indefinite article.
func A(noun string) string {
	if strings.IndexByte("aeiou", noun[0]) >= 0 {
		return "an " + noun
	}
	return "a " + noun
}
