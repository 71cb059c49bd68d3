package csar

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"libretto/core/source"
)

// Windows and macOS find a file whose name has another letter case, and macOS one whose accents
// are encoded as separate characters. So a design that works there may name its files inexactly.

// A misspelt is fs.ErrNotExist for a file that is there under nearly the same name.
type misspelt struct {
	error
	found, difference string
}

func (e *misspelt) Unwrap() error { return e.error }

// Hint gives what to add to "there is no such file" for an error of NotFound, which may be nothing.
func Hint(err error) string {
	if e, ok := errors.AsType[*misspelt](err); ok {
		return fmt.Sprintf("; there is %q, which differs in %s", e.found, e.difference)
	}
	return ""
}

// NotFound gives fs.ErrNotExist for a name that is not among some paths, with a Hint if it nearly is.
func NotFound(name string, paths iter.Seq[string]) error {
	var nearest *misspelt
	for other := range paths {
		switch {
		case other == name || nearest != nil && nearest.found < other:
		case strings.EqualFold(name, other):
			nearest = &misspelt{fs.ErrNotExist, other, "letter case"}
		case strings.ContainsFunc(name, unicode.IsMark) != strings.ContainsFunc(other, unicode.IsMark) && masked(name) == masked(other):
			nearest = &misspelt{fs.ErrNotExist, other, "how its accents are encoded, as on macOS"}
		}
	}
	if nearest == nil {
		return fs.ErrNotExist
	}
	return nearest
}

// masked has a question mark for each letter that is not plain ASCII, whether that is one character or several.
func masked(name string) string {
	var out []byte
	for _, r := range name {
		switch {
		case r < utf8.RuneSelf:
			out = append(out, byte(r))
		case unicode.IsMark(r) && len(out) > 0:
			out[len(out)-1] = '?'
		default:
			out = append(out, '?')
		}
	}
	return string(out)
}

func words(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
}

// composeNames gives the words of paths the encoding in which the archive's own definitions have them.
func (s *scanner) composeNames(entries map[string]string) {
	var written map[string]bool
	for i, f := range s.files {
		if s.Compose == nil || s.Compose(f.Path) == f.Path {
			continue
		}
		if written == nil {
			written = s.wordsOfDefinitions()
		}
		name, rest := "", f.Path
		for word := range words(f.Path) {
			before, after, _ := strings.Cut(rest, word)
			if composed := s.Compose(word); written[composed] && !written[word] {
				word = composed
			}
			name, rest = name+before+word, after
		}
		if name += rest; entries[name] == "" {
			s.files[i].Path, entries[name] = name, entries[f.Path]
		}
	}
}

// wordsOfDefinitions gives those that are not ASCII.
func (s *scanner) wordsOfDefinitions() map[string]bool {
	written := map[string]bool{}
	for name, data := range s.held {
		if !isDescriptive(name) {
			continue
		}
		for word := range words(source.Decode(data)) {
			if utf8.RuneCountInString(word) < len(word) {
				written[word] = true
			}
		}
	}
	return written
}
