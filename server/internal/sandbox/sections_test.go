package sandbox

import (
	"bytes"
	"testing"
)

func withData(segments string) []byte {
	return append(command(1), append([]byte{dataSection, byte(len(segments))}, segments...)...)
}

func TestOnlyPlainDataIsJoined(t *testing.T) {
	if got, want := joinData(withData("\x03\x00\x41\x04\x0b\x02bc\x00\x41\x01\x0b\x01a\x00\x41\x05\x0b\x01d")), withData("\x01\x00\x41\x00\x0b\x06\x00a\x00\x00bd"); !bytes.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for name, segments := range map[string]string{
		"negative": "\x01\x00\x41\x7f\x0b\x01a",
		"far":      "\x01\x00\x41\x80\x80\x80\x01\x0b\x01a",
		"passive":  "\x01\x01\x01a",
		"cut":      "\x02\x00\x41\x01\x0b\x05a",
	} {
		if code := withData(segments); !bytes.Equal(joinData(code), code) {
			t.Errorf("%s data was changed", name)
		}
	}
}

func FuzzSections(f *testing.F) {
	f.Add(withData("\x02\x00\x41\x01\x0b\x01a\x00\x41\x04\x0b\x02bc"))
	f.Fuzz(func(t *testing.T, code []byte) {
		joined := joinData(code)
		if !bytes.Equal(joinData(joined), joined) || len(joined) > 3*len(code)+pageSize || (checkTable(code) == nil) != (checkTable(joined) == nil) {
			t.Errorf("%q became %q", code, joined)
		}
	})
}
