package syntax

import "strings"

// KindOfPlain says what an unquoted scalar is, by the core schema of YAML 1.2. yaml.v3's own
// answer mixes in YAML 1.1, with its timestamps and its 1_000.
func KindOfPlain(text string) Kind {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return Null
	case "true", "True", "TRUE", "false", "False", "FALSE":
		return Bool
	case ".nan", ".NaN", ".NAN":
		return Float
	}
	if text[0] > '9' {
		return String
	}
	if rest, ok := strings.CutPrefix(text, "0x"); ok && only(rest, "0123456789abcdefABCDEF") {
		return Int
	}
	if rest, ok := strings.CutPrefix(text, "0o"); ok && only(rest, "01234567") {
		return Int
	}
	return kindOfDecimal(unsigned(text))
}

func kindOfDecimal(text string) Kind {
	const digits = "0123456789"
	switch {
	case only(text, digits):
		return Int
	case text == ".inf" || text == ".Inf" || text == ".INF":
		return Float
	}
	if i := strings.IndexAny(text, "eE"); i >= 0 {
		if !only(unsigned(text[i+1:]), digits) {
			return String
		}
		text = text[:i]
	}
	if only(strings.Replace(text, ".", "", 1), digits) {
		return Float
	}
	return String
}

func unsigned(text string) string {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		return text[1:]
	}
	return text
}

func only(text, allowed string) bool { return text != "" && strings.Trim(text, allowed) == "" }
