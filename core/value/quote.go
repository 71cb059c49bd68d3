package value

import (
	"bytes"
	"encoding/json"
)

// appendString appends text as a JSON string. Most strings need no escapes, and so no encoder.
func appendString(out []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			buffer := bytes.NewBuffer(out)
			encoder := json.NewEncoder(buffer)
			encoder.SetEscapeHTML(false)
			_ = encoder.Encode(text) // a string always encodes
			return bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
		}
	}
	return append(append(append(out, '"'), text...), '"')
}
