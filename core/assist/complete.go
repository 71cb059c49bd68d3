package assist

import (
	"slices"
	"strings"

	"libretto/core/dialect"
	"libretto/core/load"
	"libretto/core/source"
	"libretto/core/syntax"
)

// cursor is written in place of the word that is being typed. The text is then checked as any other, and the
// scopes in which this word is looked for are what can be written there.
const cursor = "zq0cursor0qz"

// A Suggestion is something that can be written at a place.
type Suggestion struct {
	*Symbol
	// Label is the word, and Text what to write for it: a key comes with its colon.
	Label, Text string
	// Urgent marks what must be given and is still missing.
	Urgent bool
}

// Complete gives what can be written at an offset of a file, the likeliest first, and the text that it replaces.
// It does not narrow them down to what has been typed: editors do that as the typing goes on.
func (w *Workspace) Complete(location string, offset int) ([]Suggestion, source.Span) {
	file, err := w.File(location)
	if err != nil {
		return nil, source.Span{}
	}
	word := wordAt(file, offset)
	line := file.Line(offset)
	before, after := file.Text[line.Start:word.Start], file.Text[word.End:line.End]
	if strings.HasPrefix(before, "#") || strings.Contains(before, " #") && !inQuotes(before) {
		return nil, word
	}
	// A unit follows a number, with which it makes one scalar.
	start, afterNumber := word.Start, false
	if number := numberBefore(before); number > 0 {
		start, afterNumber = start-number, true
	}
	// A bracket that the line leaves open is either still to be closed, or closed on a later line.
	for _, closing := range slices.Compact([]string{unclosed(before, after), ""}) {
		for _, ending := range endings(before, after) {
			text := file.Text[:start] + cursor + ending + closing + file.Text[word.End:]
			found := w.with(load.Memory{location: []byte(text)}).suggestions(location, start+1, strings.HasPrefix(ending, ":"))
			found = slices.DeleteFunc(found, func(s Suggestion) bool { return (s.Kind == unitKind) != afterNumber })
			if len(found) > 0 {
				return found, word
			}
		}
	}
	return nil, word
}

// wordAt finds the plain word around an offset. A colon belongs to it unless that ends a key.
func wordAt(file *source.File, offset int) source.Span {
	const breaks = " \t\r\n,[]{}\"'"
	text, end := file.Text, offset
	for end < len(text) && !strings.Contains(breaks, text[end:end+1]) &&
		(text[end] != ':' || end+1 < len(text) && !strings.Contains(breaks, text[end+1:end+2])) {
		end++
	}
	return source.Span{File: file, Start: strings.LastIndexAny(text[:offset], breaks) + 1, End: end}
}

func inQuotes(before string) bool { return strings.Count(before, `"`)%2 == 1 }

// numberBefore gives the length of the number and the space with which a text ends, or 0.
func numberBefore(before string) int {
	head, found := strings.CutSuffix(before, " ")
	number := head[strings.LastIndexAny(head, " [,")+1:]
	if kind := syntax.KindOfPlain(number); found && (kind == syntax.Int || kind == syntax.Float) {
		return len(number) + 1
	}
	return 0
}

// endings lists what may have to follow the word for the line to mean something, in the order to try.
func endings(before, after string) []string {
	lead, open := strings.TrimRight(before, " "), closers(before)
	switch {
	case strings.HasPrefix(strings.TrimLeft(after, `"' `), ":"):
		return []string{""}
	case strings.Trim(lead, " -") == "":
		return []string{":", ""}
	case strings.HasPrefix(open, "}") && (strings.HasSuffix(lead, "{") || strings.HasSuffix(lead, ",")):
		return []string{": "}
	case strings.HasPrefix(open, "]"): // a path is followed only if it is long enough
		return []string{"", ", " + cursor + "2"}
	}
	return []string{""}
}

// unclosed gives the innermost brackets that are open before the word, and that the rest of its line does not close.
func unclosed(before, after string) string {
	open := closers(before)
	closed := strings.Count(after, "]") + strings.Count(after, "}") - strings.Count(after, "[") - strings.Count(after, "{")
	return open[:min(max(len(open)-closed, 0), len(open))]
}

// closers gives the brackets that close what a line leaves open.
func closers(line string) string {
	var open string
	for _, c := range line {
		switch c {
		case '{':
			open = "}" + open
		case '[':
			open = "]" + open
		case '}', ']':
			open = strings.TrimPrefix(open, string(c))
		}
	}
	return open
}

func (w *Workspace) suggestions(location string, offset int, needsColon bool) []Suggestion {
	unit := w.viewOf(location).unit(location)
	if unit == nil {
		return nil
	}
	scalar, parent, isKey := scalarAt(unit.File.Syntax, offset)
	if scalar == nil || scalar.Text != cursor {
		return nil
	}
	var scopes []scope
	for m := range w.mentionsAt(location, offset) {
		if !m.declares {
			scopes = append(scopes, m.scopes...)
		}
	}
	keynames := grammar(dialect.Expected(unit.File, scalar))
	if isKey && parent.Len() == 1 && len(slices.Collect(keynames.names)) > 0 {
		scopes = slices.DeleteFunc(scopes, func(s scope) bool { return s.find("concat") != nil }) // a definition is likelier than a call
	}

	var all []Suggestion
	seen := map[string]bool{cursor: true}
	for _, s := range append(scopes, keynames) {
		for name := range s.names {
			if seen[name] || isKey && parent.Get(name) != nil {
				continue
			}
			seen[name] = true
			if symbol := s.find(name); symbol != nil {
				all = append(all, suggestion(symbol, name, scalar.Style == syntax.Plain, isKey, needsColon))
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Suggestion) int { return rank(a) - rank(b) })
	return all
}

func suggestion(symbol *Symbol, name string, plain, isKey, needsColon bool) Suggestion {
	s := Suggestion{Symbol: symbol, Label: name, Text: name, Urgent: isKey && symbol.required}
	if plain && symbol.Kind != Value && !strings.HasPrefix(name, "{ ") {
		s.Text = spelled(name, "")
	}
	if needsColon {
		s.Text += ": "
	}
	return s
}

func rank(s Suggestion) int {
	if s.Urgent {
		return 0
	}
	return 1
}
