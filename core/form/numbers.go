package form

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"libretto/core/diag"
	"libretto/core/value"
)

// numbers reads a number as it is written anywhere: 1500, 1 500, 1'500, 1,500.5, 1.500,5 or 1,5.
func numbers(text string, whole bool) (readings []string, complaint string) {
	text = strings.Replace(strings.TrimSpace(text), "−", "-", 1)
	sign, digits := "", text
	if rest, negative := strings.CutPrefix(text, "-"); negative {
		sign, digits = "-", rest
	}
	grouped := isGrouped(digits, ',')
	switch plain := value.FromPlain(text); {
	case plain.Kind() == value.IntKind:
		return []string{text}, ""
	case whole && isGrouped(digits, '.') && strings.Count(digits, ".") == 1:
		return []string{sign + ungrouped(digits)}, question
	case plain.IsNumber():
		readings = []string{text}
	case grouped && strings.Count(digits, ",") == 1:
		readings = []string{sign + ungrouped(digits)}
		if !whole {
			readings = append(readings, sign+strings.TrimSuffix(strings.TrimRight(strings.Replace(digits, ",", ".", 1), "0"), "."))
		}
		return readings, question
	default:
		if digits = withPoint(digits); digits == "" {
			return nil, "must be a number"
		}
		readings = []string{sign + digits}
	}
	if number := value.FromPlain(readings[0]); whole && number.Kind() != value.IntKind {
		integer, fraction, _ := strings.Cut(readings[0], ".")
		switch {
		case math.Abs(number.Float()) >= math.MaxInt64:
			return nil, "is too large"
		case value.FromPlain(integer).Kind() != value.IntKind || strings.Trim(fraction, "0") != "":
			return nil, "must be a whole number"
		}
		readings[0] = integer
	}
	return readings, ""
}

// withPoint writes a number that can be read in only one way without its grouping, and with a decimal point.
// It gives "" for anything else.
func withPoint(digits string) string {
	spaced := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '\'' || r == '’' {
			return ' '
		}
		return r
	}, digits)
	isWhole := func(text string, marks string) bool {
		return isDigits(text) || strings.ContainsFunc(marks, func(mark rune) bool { return isGrouped(text, mark) })
	}
	if isWhole(spaced, " ,.") {
		return ungrouped(spaced)
	}
	for point, marks := range map[string]string{".": " ,", ",": " ."} {
		if integer, fraction, found := strings.Cut(spaced, point); found && isDigits(fraction) && isWhole(integer, marks) {
			return ungrouped(integer) + "." + fraction
		}
	}
	return ""
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// isGrouped reports whether a mark divides the digits of a whole number into thousands.
func isGrouped(text string, mark rune) bool {
	groups := strings.Split(text, string(mark))
	return len(groups) > 1 && isDigits(groups[0]) && len(groups[0]) <= 3 && groups[0][0] != '0' &&
		!slices.ContainsFunc(groups[1:], func(group string) bool { return len(group) != 3 || !isDigits(group) })
}

func ungrouped(text string) string {
	return strings.NewReplacer(" ", "", ",", "", ".", "").Replace(text)
}

// amounts reads a number with a unit in any letter case. Of two units the first counts: it was typed into the box,
// and the other is the picker's.
func amounts(text string, units *value.Units) (readings []string, complaint string) {
	number, rest := value.SplitScalar(text)
	if number == "" || strings.IndexFunc(rest, isInNumber) == 0 {
		end := strings.IndexFunc(text+"x", func(r rune) bool { return !isInNumber(r) })
		number, rest = text[:end], text[end:]
	}
	counts, complaint := numbers(number, units.Integer)
	words := strings.Fields(rest)
	if counts == nil {
		return nil, complaint
	} else if len(words) == 0 {
		return nil, "needs a unit, such as " + units.Canonical
	}
	names := unitsLike(words[0], units)
	if len(names) == 0 || len(words) > 2 || len(words) == 2 && !slices.Contains(units.Names, words[1]) {
		return nil, "must be a number of " + diag.Join(units.Names, "or")
	}
	for _, count := range counts {
		for _, name := range names {
			readings = append(readings, count+" "+name)
		}
	}
	if len(readings) > 1 {
		complaint = question
	}
	return readings, complaint
}

func isInNumber(r rune) bool {
	return '0' <= r && r <= '9' || unicode.IsSpace(r) || strings.ContainsRune(".,'’-−+", r)
}

// unitsLike gives the unit that has a name, or else those of different sizes that have it in another letter case.
func unitsLike(word string, units *value.Units) (names []string) {
	if slices.Contains(units.Names, word) {
		return []string{word}
	}
	var sizes []float64
	for i, name := range units.Names {
		if strings.EqualFold(name, word) && !slices.Contains(sizes, units.Multipliers[i]) {
			names, sizes = append(names, name), append(sizes, units.Multipliers[i])
		}
	}
	return names
}
