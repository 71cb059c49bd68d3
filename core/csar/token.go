package csar

import "encoding/json"

// carried is what a Meta is made from again. The digests are left out, as sealing writes them anew.
type carried struct {
	Keys, Original []byte
	Path           string
}

// Token gives the metadata as text that a client can hold, and hand back to ParseToken.
func (m Meta) Token() string {
	m.Digests, m.Complete = nil, false
	text, _ := json.Marshal(carried{m.Bytes(), m.Text, m.Path}) // bytes and strings always encode
	return string(text)
}

// ParseToken reads what Token wrote. An empty token gives the zero Meta.
func ParseToken(token string) (Meta, error) {
	if token == "" {
		return Meta{}, nil
	}
	var c carried
	if err := json.Unmarshal([]byte(token), &c); err != nil {
		return Meta{}, err
	}
	meta, err := ParseMeta(c.Keys)
	meta.Path, meta.Text = c.Path, c.Original
	return meta, err
}
