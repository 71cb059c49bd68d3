package syntax

import (
	"fmt"
	"strings"

	"libretto/core/diag"
	"libretto/core/source"
)

// A ValuesError says why a file of values cannot be read. It quotes no value.
type ValuesError struct {
	source.Position
	Cause string
}

func (e *ValuesError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// ParseValues reads a map of names and values, any of which may be secret. An empty file gives Null.
// As nobody reviews such a file, what would be a warning in a design is an error here.
func ParseValues(data []byte) (*Node, *ValuesError) {
	file := source.NewFile("values", data)
	refuse := func(at source.Span, cause string) (*Node, *ValuesError) {
		return nil, &ValuesError{file.Position(at.Start), cause}
	}
	root, problems := Parse(file)
	if len(problems) > 0 {
		return refuse(problems[0].Span, discreet(problems[0]))
	}
	if !root.Is(Map) && !root.Is(Null) {
		return refuse(root.Span, `the file must hold a map, with lines of the form "name: value"`)
	}
	for _, n := range root.Entries() {
		if n.Kind == Null && n.Anchored {
			return refuse(n.Span, needsQuotes)
		}
	}
	return root, nil
}

const needsQuotes = "a value that starts with a sign such as * & ! @ or % must be in quotes"

// discreet gives a diagnostic's message, unless that repeats a part of a value.
func discreet(d diag.Diagnostic) string {
	repeats := func(words string) bool { return strings.Contains(d.Message, words) }
	switch {
	case d.Code == diag.BadAlias, repeats("YAML tag"), repeats("that starts with"):
		return needsQuotes
	case repeats("follow the colon"):
		return "a space must follow the colon"
	case repeats("is not UTF-8"):
		return "the file is not in UTF-8 but in another encoding, such as Windows-1252; save it as UTF-8"
	}
	return d.Message
}
