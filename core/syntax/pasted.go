package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"libretto/core/diag"
	"libretto/core/source"
)

// This file names what word processors, web pages and careless downloads do to YAML.

const noBreakSpace = "\u00a0"

// impostors are what gets saved in the place of a YAML file, by how each starts, in lower case.
var impostors = [...]struct{ start, cause string }{
	{`{\rtf`, "the file is in Rich Text Format; save it as plain text"},
	{"<!doctype html", "the file is a web page; download the raw file instead"},
	{"<html", "the file is a web page; download the raw file instead"},
	{"version https://git-lfs.", `the file is only a pointer of Git LFS; "git lfs pull" gets its content`},
	{"```", "the file starts with the ``` of Markdown; remove that line and the closing one"},
}

// impostor reports a file that is not YAML at all. A text without a name is a value, which may be any of those.
func impostor(file *source.File) diag.List {
	text := strings.TrimLeft(file.Text, " \r\n")
	for _, kind := range impostors {
		if len(text) >= len(kind.start) && strings.EqualFold(text[:len(kind.start)], kind.start) && file.Name != "" {
			var found diag.Collector
			at := len(file.Text) - len(text)
			found.Add(diag.YAMLSyntax, source.Span{File: file, Start: at, End: at + len(kind.start)}, "%s", kind.cause)
			return found.List()
		}
	}
	return nil
}

// LooksPasted reports whether a string needs quotes to show that its first and last characters are meant.
func LooksPasted(text string) bool {
	if text == "" || text[0] < utf8.RuneSelf && text[len(text)-1] < utf8.RuneSelf {
		return strings.HasPrefix(text, "-"+noBreakSpace)
	}
	_, isQuoted := inSmartQuotes(text)
	return isQuoted || strings.TrimFunc(text, isInvisible) != text || strings.HasPrefix(text, "-"+noBreakSpace)
}

func isInvisible(r rune) bool {
	return unicode.IsSpace(r) || r == '\u200b' || r == '\u200e' || r == '\u2060' || r == '\ufeff'
}

func inSmartQuotes(text string) (inner string, found bool) {
	const quotes = "“”„‘’‚"
	first, start := utf8.DecodeRuneInString(text)
	last, size := utf8.DecodeLastRuneInString(text[start:])
	if !strings.ContainsRune(quotes, first) || !strings.ContainsRune(quotes, last) {
		return "", false
	}
	inner = text[start : len(text)-size]
	return inner, !strings.ContainsAny(inner, "“”„") // as in: “a” or “b”
}

// reportPasted reports a plain scalar that LooksPasted.
func (b *builder) reportPasted(n *Node) {
	inner, isQuoted := inSmartQuotes(n.Text)
	switch {
	case isQuoted:
		b.diags.Add(diag.Doubtful, n.Span, "YAML takes typographic quotes as part of the text; use straight ones, or put straight ones round them").
			Offer("Use straight quotes", source.Edit{Span: n.Span, Text: "'" + strings.ReplaceAll(inner, "'", "''") + "'"})
	case strings.HasPrefix(strings.TrimPrefix(n.Text, "-"), noBreakSpace) && StartsLine(n.Span):
		b.reportNoBreakSpace(n.Span)
	default:
		r, _ := utf8.DecodeRuneInString(n.Text[strings.IndexFunc(n.Text, func(r rune) bool { return r >= utf8.RuneSelf && isInvisible(r) }):])
		b.diags.Add(diag.Doubtful, n.Span, "YAML takes the invisible character %U as part of this text; remove it, or put the text in quotes", r).
			Offer("Remove it", source.Edit{Span: n.Span, Text: strings.TrimFunc(n.Span.Text(), isInvisible)})
	}
}

// misplacesNoBreakSpace reports whether a line has one in its indentation, or after its dash or its key.
func misplacesNoBreakSpace(line string) bool {
	_, value, _ := strings.Cut(line, ":")
	return strings.HasPrefix(strings.TrimLeft(line, " -"), noBreakSpace) || strings.HasPrefix(value, noBreakSpace)
}

// reportNoBreakSpace reports only the first, as a text that was copied from a web page has them on every line.
func (p *parser) reportNoBreakSpace(span source.Span) {
	line := p.file.Line(span.Start).Text()
	p.misindented = p.misindented || strings.HasPrefix(strings.TrimLeft(line, " -"), noBreakSpace)
	if p.noBreak {
		return
	}
	p.noBreak = true
	p.diags.Add(diag.YAMLSyntax, span, "this line has a no-break space (U+00A0) where YAML needs a plain one").
		Offer("Use plain spaces throughout", source.Edit{Span: p.span(0, len(p.text)), Text: strings.ReplaceAll(p.file.Text, noBreakSpace, " ")})
}

// withoutIdleTabs has spaces for the tabs on blank lines and before comments, where YAML allows them and
// yaml.v3 does not. In what may be a block of text, those after a space are content.
func withoutIdleTabs(text string) string {
	var out strings.Builder
	blockAt := -1 // the indentation of the line that has begun such a block
	for line := range strings.Lines(text) {
		rest := strings.TrimLeft(line, " \t")
		indent := len(line) - len(rest)
		switch isIdle := rest == "" || strings.IndexByte("#\r\n", rest[0]) >= 0; {
		case isIdle && (blockAt < 0 || line[0] == '\t'):
			line = strings.Repeat(" ", indent) + rest
		case isIdle, blockAt >= 0 && indent > blockAt:
		case strings.ContainsAny(rest, "|>"):
			blockAt = indent
		default:
			blockAt = -1
		}
		out.WriteString(line)
	}
	return out.String()
}
