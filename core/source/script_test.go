package source

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestOnlyScriptsSavedOnWindowsAreChanged(t *testing.T) {
	long := strings.Repeat("echo a\r\n", 3000)
	for _, c := range []struct{ name, text, want string }{
		{"a.sh", long, strings.ReplaceAll(long, "\r", "")},
		{"a.bash", "\uFEFFa\rb\r\nc\nd\r\n", "a\rb\nc\nd\n"},
		{"a.sh", "\xff\xfea\x00\r\x00\n\x00", "a\n"},
		{"run", "\uFEFF#!/bin/sh\r\n", "#!/bin/sh\n"},
		{"installer.sh", "#!/bin/sh\nexit\n\xff\x00\r\n\r", "#!/bin/sh\nexit\n\xff\x00\r\n\r"},
		{"data.txt", "\uFEFFa\r\n", "\uFEFFa\r\n"},
		{"a.sh", "", ""},
		{"SETUP.SH", "a\r\n", "a\n"},
		{"run", "\xfe\xff\x00#\x00!\x00\r\x00\n", "#!\n"},
		{"a.sh", "#!/bin/sh\rexit 1\r", "#!/bin/sh\nexit 1\n"},
	} {
		for _, in := range []io.Reader{strings.NewReader(c.text), iotest.OneByteReader(strings.NewReader(c.text))} {
			if got, err := io.ReadAll(Runnable(c.name, in)); err != nil || string(got) != c.want {
				t.Errorf("%s with %.40q gave %.40q, %v", c.name, c.text, got, err)
			}
		}
	}
	if _, err := io.ReadAll(Runnable("a.sh", iotest.TimeoutReader(strings.NewReader("a")))); err == nil {
		t.Error("an error was lost")
	}
}
