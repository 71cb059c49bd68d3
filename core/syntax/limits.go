package syntax

import (
	"strings"
	"unicode/utf8"

	"libretto/core/diag"
)

// The limits on one file.
const (
	MaxSize    = 32 << 20  // bytes
	MaxDepth   = 200       // levels of maps and lists
	MaxAliased = 2_000_000 // values that aliases may stand for, in all
)

func (p *parser) admitSize() bool {
	if len(p.text) > MaxSize {
		p.diags.Add(diag.LimitExceeded, p.span(0, 0), "the file is larger than the limit of %d MiB", MaxSize>>20)
	}
	return len(p.text) <= MaxSize
}

// admitYAML refuses what must not reach yaml.v3: too deep, or not text.
func (p *parser) admitYAML() bool {
	if at := firstNonText(p.text); at >= 0 {
		p.reportNonText(at)
		return false
	}
	if at := farTooDeep(p.text); at >= 0 {
		p.reportDepth(at)
		return false
	}
	return true
}

func (p *parser) reportDepth(at int) {
	p.diags.Add(diag.LimitExceeded, p.span(at, at), "maps and lists are nested deeper than the limit of %d levels", MaxDepth)
}

// firstNonText finds the first byte that YAML forbids (YAML 1.2 §5.1).
func firstNonText(text string) int {
	for i := 0; i < len(text); i++ {
		if c := text[i]; ' ' <= c && c <= '~' || c == '\n' || c == '\r' || c == '\t' {
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if size == 1 || r < 0xA0 && r != 0x85 || r == 0xFFFE || r == 0xFFFF {
			return i
		}
		i += size - 1
	}
	return -1
}

func (p *parser) reportNonText(at int) {
	r, size := utf8.DecodeRuneInString(p.text[at:])
	span := p.span(at, at+size)
	switch r {
	case 0:
		p.diags.Add(diag.Encoding, span, "the file holds zero bytes, so it is binary, or UTF-16 without a byte order mark; save it as UTF-8")
	case utf8.RuneError:
		p.diags.Add(diag.Encoding, span, "byte 0x%X is not UTF-8, so the file has another encoding, such as Windows-1252; save it as UTF-8", p.text[at])
	default:
		p.diags.Add(diag.Encoding, span, "YAML does not allow the control character %U", r).OfferText("").Fix.Title = "Remove it"
	}
}

// farTooDeep estimates nesting without parsing, because yaml.v3 recurses and a browser's stack is
// small. It allows ten times the limit, so that brackets in strings do not trip it.
func farTooDeep(text string) int {
	brackets, indent, previous := 0, 0, byte('\n')
	for i := range len(text) {
		c := text[i]
		switch c {
		case '[', '{':
			if strings.IndexByte("[{,:-\n", previous) >= 0 {
				brackets++
			}
		case ']', '}':
			brackets = max(brackets-1, 0)
		case ' ', '-', '?':
			if previous != '\n' {
				if c == ' ' {
					continue
				}
				break
			}
			if c == ' ' {
				indent++
			}
			c = '\n'
		case '\n', '\r':
			indent, c = 0, '\n'
		}
		if previous = c; brackets+indent > 10*MaxDepth {
			return i
		}
	}
	return -1
}
