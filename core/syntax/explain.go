package syntax

import (
	"slices"
	"strconv"
	"strings"

	"libretto/core/diag"
	"libretto/core/source"
)

// explain reports why the entry between start and end does not parse, in words that name the cause.
func (p *parser) explain(err error, start, end int) {
	text := p.text[start:end]
	lines := contentLines(p.text[:end][start:])
	if i := slices.IndexFunc(lines, func(l line) bool { return l.indent >= tabIndent }); i >= 0 {
		p.reportTab(line{start: start + lines[i].start, content: start + lines[i].content})
		return
	}
	number, cause := splitError(err)
	headEnd := lineEnd(p.text, start)
	value := p.span(start, headEnd)
	if colon := keyColon(p.text, start, headEnd); colon >= 0 && valueStart(p.text, colon+1, headEnd) < headEnd {
		value.Start = valueStart(p.text, colon+1, headEnd)
	}
	single := len(lines) == 1
	switch first := p.text[value.Start]; {
	case strings.Contains(cause, "expected ',' or") || strings.Contains(cause, "expected node content"):
		p.explainFlow(p.span(value.Start, end))
	case strings.Contains(cause, "end of stream") || strings.Contains(cause, "document indicator"):
		p.unclosed = true
		p.diags.Add(diag.YAMLSyntax, value, "a quote is opened here and never closed")
	case strings.Contains(cause, "escape character") || strings.Contains(cause, "hexdecimal"):
		d := p.diags.Add(diag.YAMLSyntax, value, `in double quotes a backslash starts an escape; write \\ or use single quotes`)
		if raw := value.Text(); single && first == '"' && strings.Count(raw, `"`) == 2 && !strings.Contains(raw, "'") {
			d.OfferText(strings.ReplaceAll(raw, `"`, "'"))
		}
	case strings.Contains(cause, "invalid Unicode character"):
		p.diags.Add(diag.YAMLSyntax, value, `an escape here is no character; for a surrogate pair, write the character itself, or \U and eight digits`)
	case strings.Contains(cause, "alphabetic or numeric"):
		p.diags.Add(diag.YAMLSyntax, value, "the name of an anchor can have only ASCII letters, digits, - and _; a value that starts with * or & must be in quotes")
	case single && strings.Contains(cause, "mapping values are not allowed"):
		p.offerQuotes(p.diags.Add(diag.YAMLSyntax, value, `a value that contains ": " must be in quotes`))
	case single && strings.IndexByte("@`%,", first) >= 0:
		p.offerQuotes(p.diags.Add(diag.YAMLSyntax, value, "a value that starts with %c must be in quotes", first))
	case single && strings.IndexByte(`"'[{`, first) >= 0 && strings.Contains(cause, "expected key"):
		p.diags.Add(diag.YAMLSyntax, value, "text follows the closing quote or bracket; put the whole value in quotes, or remove it")
	default:
		at := 0
		for ; number > 1 && lineEnd(text, at) < len(text); number-- {
			at = lineEnd(text, at) + 1
			if text[at-1] == '\r' && strings.HasPrefix(text[at:], "\n") {
				at++
			}
		}
		p.diags.Add(diag.YAMLSyntax, p.span(start+at, start+lineEnd(text, at)), "this is not valid YAML: %s", cause)
	}
}

// splitError takes apart yaml.v3's "yaml: line 3: cause", in which the line may be missing.
func splitError(err error) (line int, cause string) {
	cause = strings.TrimPrefix(err.Error(), "yaml: ")
	if rest, found := strings.CutPrefix(cause, "line "); found {
		number, after, _ := strings.Cut(rest, ": ")
		line, _ = strconv.Atoi(number)
		cause = after
	}
	return line, cause
}

// explainFlow looks inside brackets that do not parse.
func (p *parser) explainFlow(span source.Span) {
	var open []int
	for at := span.Start; at < span.End; at++ {
		switch c := p.text[at]; {
		case (c == '"' || c == '\'') && (at == span.Start || strings.IndexByte(" [{,:", p.text[at-1]) >= 0):
			at = quotedEnd(p.text[:span.End], at) - 1
		case c == '#' && at > 0 && isSpace(p.text[at-1]):
			at = lineEnd(p.text, at)
		case c == '[' || c == '{':
			open = append(open, at)
		case len(open) > 0 && c == p.text[open[len(open)-1]]+2: // in ASCII, two past its opening bracket
			open = open[:len(open)-1]
		case len(open) > 0 && (c == ']' || c == '}'):
			at = span.End
		case len(open) > 0 && c == '?':
			p.offerQuotes(p.diags.Add(diag.YAMLSyntax, p.flowScalarAround(at), "inside brackets, a value that contains ? must be in quotes"))
			return
		}
	}
	if len(open) == 0 {
		p.diags.Add(diag.YAMLSyntax, p.span(span.Start, lineEnd(p.text, span.Start)),
			"inside these brackets a comma is missing or doubled, or a value that contains one of , : [ ] { } needs quotes")
		return
	}
	at := open[len(open)-1]
	p.unclosed = true
	p.diags.Add(diag.YAMLSyntax, p.span(at, at+1), "this %c has no matching %c", p.text[at], p.text[at]+2)
}

func (p *parser) flowScalarAround(at int) source.Span {
	const stops = ",[]{}\r\n"
	start := strings.LastIndexAny(p.text[:at], stops) + 1
	if colon := strings.LastIndex(p.text[start:at], ": "); colon >= 0 {
		start += colon + 1
	}
	end := at + strings.IndexAny(p.text[at:]+"\n", stops)
	return p.span(skipBlank(p.text[:at], start), at+len(strings.TrimRight(p.text[at:end], " ")))
}

func (p *parser) offerQuotes(d *diag.Diagnostic) {
	text, _, _ := strings.Cut(d.Span.Text(), " #")
	text = strings.TrimRight(text, " \t")
	d.Span.End = d.Span.Start + len(text)
	d.Offer("Put it in quotes", source.Edit{Span: d.Span, Text: "'" + strings.ReplaceAll(text, "'", "''") + "'"})
}

func (p *parser) reportTab(l line) {
	p.diags.Add(diag.YAMLSyntax, p.span(l.start, l.content), "this line is indented with a tab, but YAML allows only spaces")
}

// explainNoKey reports a line of a map that does not start with "key:".
func (p *parser) explainNoKey(l line) {
	text, span := p.text[l.content:l.end], p.span(l.content, l.end)
	switch colon := strings.IndexByte(text, ':'); {
	case strings.HasPrefix(text, "<<<<<<<") || strings.HasPrefix(text, "=======") || strings.HasPrefix(text, ">>>>>>>"):
		p.diags.Add(diag.YAMLSyntax, span, "this is the marker of a merge conflict")
	case strings.Contains(text, noBreakSpace):
		p.reportNoBreakSpace(span)
	case text[0] == '[' || text[0] == '{':
		p.explainFlow(p.span(l.content, len(p.text)))
	case colon > 0 && text[0] != '"' && text[0] != '\'':
		after := l.content + colon + 1
		p.diags.Add(diag.YAMLSyntax, span, "a space must follow the colon after %q", text[:colon]).
			Offer("Add the space", source.Edit{Span: p.span(after, after), Text: " "})
	default:
		p.diags.Add(diag.YAMLSyntax, span, `this line should have the form "key: value", but it has no colon`)
	}
}

// mendAlias handles yaml.v3's complaint of an unknown anchor, which comes with no place.
func (p *parser) mendAlias(err error) bool {
	name, found := strings.CutPrefix(err.Error(), "yaml: unknown anchor '")
	if !found {
		return false
	}
	name = strings.TrimSuffix(name, "' referenced")
	var anchors []string
	out, mended := []byte(p.text), false
	for at := 0; at < len(out); at++ {
		original := p.file.Text[at]
		if original == '#' && (at == 0 || isSpace(out[at-1])) {
			at = lineEnd(p.text, at)
		}
		if original != '&' && original != '*' || at > 0 && strings.IndexByte(" \t\r\n[{,", p.file.Text[at-1]) < 0 {
			continue
		}
		word := p.file.Text[at+1 : skipProperty(p.file.Text, at)]
		if original == '&' {
			anchors = append(anchors, word)
		} else if out[at] == '*' && strings.TrimSuffix(word, ":") == name {
			if !slices.Contains(anchors, name) { // if it is there, it was blanked with a mistake
				p.diags.Add(diag.BadAlias, p.span(at+1, at+1+len(name)), "no anchor %q is defined before this alias", name).Suggest(name, slices.Values(anchors))
			}
			copy(out[at:], "~"+strings.Repeat(" ", len(name)))
			p.damaged[at], mended = true, true
		}
	}
	p.text = string(out)
	return mended
}
