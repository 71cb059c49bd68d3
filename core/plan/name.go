package plan

import "regexp"

// NameRule says what the name of a deployment must be like.
const NameRule = "use at most 64 letters, digits, dots, dashes and underscores, with no spaces or accents, and a letter or digit first"

// ValidName reports whether a deployment can have a name.
func ValidName(name string) bool {
	return regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$`).MatchString(name)
}
