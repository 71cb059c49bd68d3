package diag

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// credentials matches, as its groups, the parts of a URL that may hold a password or a token: what
// stands before the host, even with a / that should have been escaped, and the query.
var credentials = sync.OnceValue(func() [2]*regexp.Regexp {
	return [2]*regexp.Regexp{
		regexp.MustCompile(`://((?:[^\s"/:]*:\d*[^\s"/\d][^\s"]*|[^\s"/]+))@`),
		regexp.MustCompile(`://[^\s"?]*\?([^\s"'#]+)|\.\w+\?(\w[\w.-]*=[^\s"'#]+)`),
	}
})

// credentialsIn gives the start and end of each such part of a text, in order of their starts.
func credentialsIn(text string) (parts [][2]int) {
	if !strings.ContainsAny(text, "@?") {
		return nil
	}
	for _, pattern := range credentials() {
		for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
			for group := range slices.Chunk(match[2:], 2) {
				if group[0] >= 0 {
					parts = append(parts, [2]int(group))
				}
			}
		}
	}
	slices.SortFunc(parts, func(a, b [2]int) int { return a[0] - b[0] })
	return parts
}

// Redact hides the user, the password and the query of each URL in a text, as any of them may be a token.
func Redact(text string) string {
	var out strings.Builder
	done := 0
	for _, part := range credentialsIn(text) {
		if part[0] >= done {
			out.WriteString(text[done:part[0]] + "xxxxx")
		}
		done = max(done, part[1])
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}
