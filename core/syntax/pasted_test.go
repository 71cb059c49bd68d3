package syntax

import (
	"strings"
	"testing"

	"libretto/core/diag"
	"libretto/core/source"
)

func TestPastedTextGetsOneMessageThatNamesTheCause(t *testing.T) {
	for _, c := range []struct{ text, cause, fixed string }{
		{"k: “it's”\n", "typographic quotes", "k: 'it''s'\n"},
		{"k: [ „a“ ]\n", "typographic quotes", "k: [ 'a' ]\n"},
		{"k: 80\u00a0\n", "U+00A0", "k: 80\n"},
		{"a: 1\n\ufeffk: 2\n", "U+FEFF", "a: 1\nk: 2\n"},
		{"k\u200b: 2\n", "U+200B", "k: 2\n"},
		{"k:\n\u00a0 a: 1\n\u00a0 b: 2\n", "no-break space", "k:\n  a: 1\n  b: 2\n"},
		{"k:\n  -\u00a0a\n  -\u00a0b\n", "no-break space", "k:\n  - a\n  - b\n"},
		{"k:\n  - a\n  -\u00a0b\n", "no-break space", "k:\n  - a\n  - b\n"},
		{"a: 1\nb:\u00a02\nc: 3\nd:\u00a04\n", "no-break space", "a: 1\nb: 2\nc: 3\nd: 4\n"},
		{"{\\rtf1\\ansi k: \xe9}", "Rich Text", ""},
		{"\n\n<!DOCTYPE html>\n<html>\n", "web page", ""},
		{"version https://git-lfs.github.com/spec/v1\nsize 1\n", "Git LFS", ""},
		{"k: &ubuntu_20.04 a\n", "the name of an anchor", ""},
		{`k: "\ud83d\ude00"`, "surrogate pair", ""},
		{"```yaml\nk: 1\n```\n", "Markdown", ""},
	} {
		_, diags := parse(c.text)
		if len(diags) != 1 || !strings.Contains(diags[0].Message, c.cause) {
			t.Errorf("%q: got %v, want %q", c.text, diags.Reports(), c.cause)
		} else if c.fixed != "" && source.Apply(c.text, diags[0].Fix.Edits) != c.fixed {
			t.Errorf("%q was fixed as %q", c.text, source.Apply(c.text, diags[0].Fix.Edits))
		}
	}
}

func TestALargeFileKeepsItsWarnings(t *testing.T) {
	var text strings.Builder
	for i := range 300 {
		text.WriteString(strings.Repeat("k", i+1) + ":\n  a: 1\n")
	}
	if _, diags := parse(strings.Replace(text.String(), "a: 1", "a: “1”", 1)); len(diags) != 1 || diags[0].Code != diag.Doubtful {
		t.Errorf("got %v", diags.Reports())
	}
}

func TestOddButHarmlessTextIsReadAsItIs(t *testing.T) {
	for text, want := range map[string]string{
		"k: a\n\t\n\t# note\r\nz: 1\n\t":                    "a",
		"k: |\n  a\n\t\n  \t# b\n  \u00a0c\n":               "a\n\n\t# b\n\u00a0c\n",
		"a: |\n  b\nk: a\n \t\n \t# note\nz:\n  \t\n  y: 1": "a",
		"k: '“a”'":      "“a”",
		"k: “a” or “b”": "“a” or “b”",
		"k: 2\u00a0€":   "2\u00a0€",
	} {
		if root, diags := parse(text); len(diags) > 0 || root.Get("k").Text != want {
			t.Errorf("%q: got %+v, %v", text, root.Get("k"), diags.Reports())
		}
	}
}

func TestAFileOfValuesNamesTheCauseAndNoSecret(t *testing.T) {
	for text, cause := range map[string]string{
		"a: 1\nk: *hunter2": "line 2: a value that starts with a sign",
		"k: &hunter2":       "must be in quotes",
		"k: !hunter2":       "must be in quotes",
		"k: @hunter2":       "must be in quotes",
		"k: “hunter2”":      "typographic quotes",
		"k: hunter2\xe9":    "Windows-1252",
		"k: a\nhunter2:b":   "a space must follow",
		"k:\n\t- hunter2":   "tab",
		"k=hunter2":         `"name: value"`,
	} {
		if _, err := ParseValues([]byte(text)); err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v, want %q", text, err, cause)
		}
	}
}

func TestNothingIsReadOfAFileThatNoBreakSpacesIndent(t *testing.T) {
	if root, _ := parse("a:\n\u00a0 b:\n\u00a0   c: 1\n\u00a0   - d\n"); root.Kind != Invalid {
		t.Errorf("got %s, in which a would be called empty", root.Kind)
	}
}
