package load

import (
	"slices"
	"strings"

	"libretto/core/source"
	"libretto/core/syntax"
)

// ProfileName gives the value of a file's profile keyname, or "". Where it can, it parses only that
// entry, so a tree of large or broken files is quick to search.
func ProfileName(data []byte) string {
	text := source.NewFile("", data).Text
	if !strings.Contains(text, "tosca_definitions_version") || !strings.Contains(text, "profile") {
		return ""
	}
	entry, indented := profileEntry(text)
	if indented && entry == "" {
		return ""
	}
	for _, part := range []string{entry, text} { // the whole is for JSON, and for an alias
		root, _ := syntax.Parse(&source.File{Text: part})
		if name := root.Get("profile"); name.Is(syntax.String) {
			return name.Text
		}
	}
	return ""
}

// profileEntry cuts the lines of the profile keyname out of a file. It reports false for a file that
// is not laid out by indentation.
func profileEntry(text string) (entry string, indented bool) {
	margin := -1 // of the keynames of the file
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		words := strings.TrimLeft(line, " ")
		depth := len(line) - len(words)
		if margin < 0 {
			if words = strings.TrimSpace(strings.TrimPrefix(words, "---")); words == "" || words[0] == '#' || words[0] == '%' {
				continue
			} else if words[0] == '{' {
				return "", false
			}
			margin = depth
		}
		key, _, _ := strings.Cut(words, ":")
		switch {
		case entry != "" && depth <= margin:
			return entry, true
		case entry != "", depth == margin && slices.Contains([]string{`profile`, `"profile"`, `'profile'`}, strings.TrimSpace(key)):
			entry += line + "\n"
		}
	}
	return entry, true
}
