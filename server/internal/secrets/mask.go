package secrets

import (
	"slices"
	"strconv"
	"strings"

	"libretto/core/value"
)

// A Masker hides secrets in lines of text. Its zero value knows none.
type Masker struct {
	texts map[string]bool
}

// Add learns the secret parts of a value: as they are, as JSON and as messages quote them, and line
// by line, since logs are masked a line at a time.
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
	}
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
