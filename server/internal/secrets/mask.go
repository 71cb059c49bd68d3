package secrets

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"libretto/core/value"
)

// A Masker hides secrets in lines of text. Its zero value knows none.
type Masker struct {
	texts map[string]bool
}

// Add learns the secret parts of a value: as they are, as JSON, URLs, messages and Bash's trace quote
// them, and line by line, since logs are masked a line at a time.
func (m *Masker) Add(v value.Value) {
	switch {
	case !v.HasSecret():
	case v.Kind() == value.ListKind || v.Kind() == value.MapKind:
		for _, item := range v.Items() {
			m.Add(item.SecretIf(v.IsSecret()))
		}
	case v.IsKnown() && v.Kind() != value.NullKind && v.Kind() != value.BoolKind:
		text := v.Reveal().Text()
		unquote := func(quoted string) string { return quoted[1 : len(quoted)-1] }
		m.learn(append(strings.Split(text, "\n"), unquote(string(value.String(text).AppendJSON(nil))), unquote(strconv.Quote(text))))
		m.learn(append(strings.Split(strings.ReplaceAll(text, "'", `'\''`), "\n"), url.QueryEscape(text), url.PathEscape(text), dollarQuoted(text, false), dollarQuoted(text, true)))
	}
}

// dollarQuoted gives a text as Bash writes it inside $'…'. In a locale of single bytes, that escapes all but ASCII.
func dollarQuoted(text string, ascii bool) string {
	const special, letters = "\a\b\t\n\v\f\r\x1b\\'", `abtnvfrE\'`
	var out strings.Builder
	for _, b := range []byte(text) {
		if i := strings.IndexByte(special, b); i >= 0 {
			out.WriteString(`\` + letters[i:i+1])
		} else if b < ' ' || b == 0x7f || b > 0x7f && ascii {
			fmt.Fprintf(&out, `\%03o`, b)
		} else {
			out.WriteByte(b)
		}
	}
	return out.String()
}

func (m *Masker) learn(texts []string) {
	if m.texts == nil {
		m.texts = map[string]bool{}
	}
	for _, text := range texts {
		if text = strings.TrimSpace(text); text != "" {
			m.texts[text] = true
		}
	}
}

// Mask replaces each stretch of text that secrets cover, also where they overlap.
func (m *Masker) Mask(text string) string {
	hidden := m.cover(text)
	if !slices.Contains(hidden, true) {
		return text
	}
	var out strings.Builder
	for i := range len(text) {
		if !hidden[i] {
			out.WriteByte(text[i])
		} else if i == 0 || !hidden[i-1] {
			out.WriteString(value.Mask)
		}
	}
	return out.String()
}

// cover says of each byte of text whether it is part of a secret.
func (m *Masker) cover(text string) []bool {
	hidden := make([]bool, len(text))
	for secret := range m.texts {
		for from, covered := 0, 0; ; from++ {
			at := strings.Index(text[from:], secret)
			if at < 0 {
				break
			}
			from += at
			for covered = max(covered, from); covered < from+len(secret); covered++ {
				hidden[covered] = true
			}
		}
	}
	return hidden
}
