package source

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode gives the text of data, which is UTF-8 unless a byte order mark says UTF-16. The mark is dropped.
func Decode(data []byte) string {
	// Neither decoder fails: UTF-16 replaces what it cannot read, and bad UTF-8 is left for the reader to name.
	text, _, _ := transform.Bytes(decoder(), data)
	return string(text)
}

// Plain is Decode with LF for every line end. It is for files that are read by lines and never written back, such as keys.
func Plain(data []byte) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(Decode(data))
}

func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }
