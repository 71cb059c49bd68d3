package secrets

import (
	"bytes"
	"os/exec"
	"strings"
	"testing"

	"libretto/core/value"
)

func TestOnlyTheSameKeyOpensWhatIsSealed(t *testing.T) {
	open := func(dir string) *Box {
		box, err := Open(dir, true)
		if err != nil {
			t.Fatal(err)
		}
		return box
	}
	dir := t.TempDir()
	sealed, err := open(dir).Seal("plum-orbit")
	if err != nil || bytes.Contains(sealed, []byte("plum")) {
		t.Fatalf("sealed %q, %v", sealed, err)
	}
	var text string
	if err := open(dir).Unseal(sealed, &text); err != nil || text != "plum-orbit" {
		t.Errorf("unsealed %q, %v", text, err)
	}
	if err := open(t.TempDir()).Unseal(sealed, &text); err == nil || !strings.Contains(err.Error(), KeyFile) {
		t.Errorf("with another key: %v", err)
	}
	if err := open(dir).Unseal(sealed[:9], &text); err == nil {
		t.Error("a truncated value was opened")
	}
	if _, err := Open(t.TempDir(), false); err == nil {
		t.Error("a lost key was replaced")
	}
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
