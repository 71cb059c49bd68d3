package secrets

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"libretto/core/value"
)

func TestOnlyTheSameKeyOpensWhatIsSealed(t *testing.T) {
	key := NewKey()
	sealed, err := Keys{key}.Box().Seal("plum-orbit")
	if err != nil || bytes.Contains(sealed, []byte("plum")) {
		t.Fatalf("sealed %q, %v", sealed, err)
	}
	var text string
	if err := (Keys{NewKey(), key}).Box().Unseal(sealed, &text); err != nil || text != "plum-orbit" {
		t.Errorf("unsealed %q, %v", text, err)
	}
	if err := (Keys{NewKey()}).Box().Unseal(sealed, &text); err == nil {
		t.Error("another key opened it")
	}
	if err := (Keys{key}).Box().Unseal(sealed[:9], &text); err == nil {
		t.Error("a truncated value was opened")
	}
}

func TestKeysAreReadAsPeopleSaveThem(t *testing.T) {
	key := NewKey()
	line := strings.TrimSpace(string(Keys{key}.Text()))
	for _, text := range []string{line, "\uFEFF" + line + "\r\n", "# of January\n\n  " + line + " \n", fmt.Sprintf("%X\n", key)} {
		if keys, err := ParseKeys([]byte(text)); err != nil || !slices.Equal(keys, Keys{key}) {
			t.Errorf("%q: %v", text, err)
		}
	}
	for _, text := range []string{"", "\n", "hunter2", line[4:], line + line} {
		if _, err := ParseKeys([]byte(text)); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func FuzzParseKeys(f *testing.F) {
	f.Add(Keys{{1}, {2}}.Text())
	f.Fuzz(func(t *testing.T, text []byte) {
		if keys, err := ParseKeys(text); err == nil {
			if again, err := ParseKeys(keys.Text()); err != nil || !slices.Equal(keys, again) {
				t.Errorf("%q is not read back: %v", text, err)
			}
		}
	})
}

func TestMaskKnowsHowBashTracesASecret(t *testing.T) {
	for _, secret := range []string{"HUSH'HUSH", "HUSH\x1b'\\HUSH", "HUSHé\x01HUSH", "HUSH'\nHUSH'HUSH"} {
		for _, locale := range []string{"C", "C.UTF-8"} {
			var m Masker
			m.Add(value.String(secret).Secret())
			bash := exec.CommandContext(t.Context(), "bash", "-c", `set -x; : "it is $1"`, "bash", secret)
			bash.Env = []string{"LC_ALL=" + locale}
			trace, err := bash.CombinedOutput()
			if masked := m.Mask(string(trace)); err != nil || strings.Contains(masked, "HUSH") {
				t.Errorf("%q is traced as %q: %v", secret, masked, err)
			}
		}
	}
}

func TestMask(t *testing.T) {
	var m Masker
	m.Add(value.String("public"))
	m.Add(value.List(value.String("user"), value.String("abcd").Secret(), value.String("cdef").Secret()))
	m.Add(value.Map(value.Entry{Key: "pin", Value: value.Int(4471)}).Secret())
	m.Add(value.String("first \"line\"\r\nsecond").Secret())
	m.Add(value.String("").Secret())
	for text, want := range map[string]string{
		"public user":                     "public user",
		"<abcdef> abcd":                   "<********> ********",
		"pin=4471":                        "pin=********",
		"x second":                        "x ********",
		`first "line"`:                    "********",
		`["first \"line\"\r\nsecond", 1]`: `["********", 1]`,
	} {
		if got := m.Mask(text); got != want {
			t.Errorf("Mask(%q) = %q, want %q", text, got, want)
		}
	}
}
