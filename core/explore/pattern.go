package explore

import (
	"regexp/syntax"
	"strings"
)

// matching makes up a string that probably matches a regular expression, in which what may be
// repeated is there at least so many times.
func matching(pattern string, repeats int) string {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return ""
	}
	var text strings.Builder
	writeMatch(&text, parsed, repeats)
	return text.String()
}

func writeMatch(text *strings.Builder, re *syntax.Regexp, repeats int) {
	const longest = 10_000
	times, parts := 1, re.Sub
	switch re.Op {
	case syntax.OpLiteral:
		text.WriteString(string(re.Rune))
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		text.WriteByte('a')
	case syntax.OpCharClass:
		text.WriteRune(plainest(re.Rune))
	case syntax.OpAlternate:
		parts = parts[:1]
	case syntax.OpQuest:
		times = 0
	case syntax.OpStar:
		times = repeats
	case syntax.OpPlus:
		times = max(repeats, 1)
	case syntax.OpRepeat:
		times = re.Min
	}
	for ; times > 0 && text.Len() < longest; times-- {
		for _, part := range parts {
			writeMatch(text, part, repeats)
		}
	}
}

// plainest picks a letter or digit from the ranges of a class, if they have one.
func plainest(ranges []rune) rune {
	for _, r := range "a1A" {
		for i := 0; i < len(ranges); i += 2 {
			if ranges[i] <= r && r <= ranges[i+1] {
				return r
			}
		}
	}
	if len(ranges) == 0 {
		return 'a'
	}
	return ranges[0]
}
