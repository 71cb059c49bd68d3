package syntax

import (
	"encoding/json"
	"strings"
	"unicode/utf8"
)

// isJSON reports whether text is a JSON object or array. yaml.v3 refuses some valid JSON, such as
// escaped surrogate pairs.
func isJSON(text string) bool {
	text = strings.TrimSpace(text)
	return text != "" && (text[0] == '{' || text[0] == '[') && json.Valid([]byte(text)) && utf8.ValidString(text)
}

func (p *parser) parseJSON() Node {
	r := jsonReader{parser: p, decoder: json.NewDecoder(strings.NewReader(p.text))}
	r.decoder.UseNumber()
	root := r.value(0)
	if r.refused {
		return Node{Span: p.span(0, 0)}
	}
	return root
}

// A jsonReader reads text that is known to be valid, so its tokens never fail.
type jsonReader struct {
	*parser
	decoder *json.Decoder
	refused bool
}

func (r *jsonReader) value(depth int) Node {
	rest := r.text[r.decoder.InputOffset():]
	start := len(r.text) - len(strings.TrimLeft(rest, " \t\r\n,:"))
	if depth > MaxDepth {
		r.reportDepth(start)
		r.refused = true
		return Node{}
	}
	var n Node
	switch token, _ := r.decoder.Token(); token := token.(type) {
	case json.Delim:
		n = Node{Kind: Seq, Style: Flow}
		for r.decoder.More() && !r.refused {
			n.Items = append(n.Items, r.value(depth+1))
		}
		if token == '{' && !r.refused {
			n.Kind = Map
			r.finishMap(&n)
		}
		_, _ = r.decoder.Token()
	case string:
		n = Node{Kind: String, Style: DoubleQuoted, Text: token}
	default:
		n.Text = r.text[start:r.decoder.InputOffset()]
		n.Kind = KindOfPlain(n.Text)
	}
	n.Span = r.span(start, int(r.decoder.InputOffset()))
	return n
}
