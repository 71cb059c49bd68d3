package eval

import (
	"iter"
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// A bound is a term of a validation clause that compares the value, a part of it, or its length, with a limit.
type bound struct {
	function       string
	subject, limit *model.Expr // subject is a call of $value
	length         bool
}

// Mirrored gives the comparison that says the same with its arguments swapped, or "".
func Mirrored(function string) string {
	return map[string]string{"equal": "equal", "greater_than": "less_than", "less_than": "greater_than",
		"greater_or_equal": "less_or_equal", "less_or_equal": "greater_or_equal", "has_entry": "valid_values"}[function]
}

func boundOf(term *model.Expr) (bound, bool) {
	if term.Kind != model.Call || len(term.Args) != 2 {
		return bound{}, false
	}
	function := term.Func[strings.LastIndexByte(term.Func, ':')+1:]
	for _, b := range []bound{{function, term.Args[0], term.Args[1], false}, {Mirrored(function), term.Args[1], term.Args[0], false}} {
		if b.subject.Func == "length" && len(b.subject.Args) == 1 {
			b.subject, b.length = b.subject.Args[0], true
		}
		if _, known := phrases[b.function]; known && b.subject.Func == "value" {
			return b, true
		}
	}
	return bound{}, false
}

// phrases word each comparison for numbers, and for instants.
var phrases = map[string][2]string{
	"equal": {"exactly "}, "greater_than": {"more than ", "after "}, "greater_or_equal": {"at least ", "no earlier than "},
	"less_than": {"less than ", "before "}, "less_or_equal": {"at most ", "no later than "},
	"in_range": {"from "}, "in_range_strict": {"between "}, "valid_values": {"one of "},
	"matches": {"match the pattern "}, "has_prefix": {"start with "}, "has_suffix": {"end with "}, "contains": {"contain "},
}

// words says what a bound demands of a value of some kind, to follow "must".
func (b bound) words(limit value.Value, kind value.Kind) string {
	phrase, verb := phrases[b.function][0], "be "
	if later := phrases[b.function][1]; kind == value.TimestampKind && later != "" {
		phrase = later
	}
	show := func(v value.Value) string {
		if v.Kind() == value.StringKind && kind != value.StringKind && !v.IsSecret() {
			return v.Str() // a scalar, version or timestamp
		}
		return v.String()
	}
	text := show(limit)
	switch b.function {
	case "in_range":
		if text = show(limit.At(0)) + " to " + show(limit.At(1)); isUnbounded(limit.At(1)) {
			phrase, text = "at least ", show(limit.At(0))
		}
	case "in_range_strict":
		text = show(limit.At(0)) + " and " + show(limit.At(1))
	case "valid_values":
		const shown = 12
		var choices []string
		for _, choice := range limit.Items()[:min(limit.Len(), shown)] {
			choices = append(choices, show(choice))
		}
		if limit.Len() > shown {
			choices = append(choices, "another of its valid values")
		}
		text = diag.Join(choices, "or")
	case "matches":
		verb, text = "", b.limit.Syntax.Text
	case "has_prefix", "has_suffix", "contains":
		verb = ""
	}
	if args := b.limit.Args; b.limit.Kind == model.Call && len(args) > 0 && args[len(args)-1].Word() != "" && !strings.Contains(b.limit.Func, "concat") {
		text = args[len(args)-1].Word() + " (" + limit.String() + ")"
	}
	if b.length {
		return "have " + phrase + text + " " + lengthUnit(kind, limit)
	}
	return verb + phrase + text
}

func lengthUnit(kind value.Kind, limit value.Value) string {
	unit := map[value.Kind]string{value.StringKind: "character", value.BytesKind: "byte"}[kind]
	if unit == "" {
		unit = "item"
	}
	if limit.Int() != 1 {
		unit += "s"
	}
	return unit
}

func texts(list value.Value) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, item := range list.Items() {
			if !yield(item.Text()) {
				return
			}
		}
	}
}

// Limits is what the validation clauses of a schema say outright, for forms and for exploring.
// A value within them may still break a clause of another form.
type Limits struct {
	Choices              []value.Value // nil if not limited to a list
	Min, Max             value.Value   // absent if there is none
	MinOpen, MaxOpen     bool          // the bound itself is not allowed
	MinLength, MaxLength int           // MaxLength is -1 if there is none
	Patterns             []string
	Words                []string // each in plain words, as in "be at least 2 GB"
}

// LimitsOf reads the limits of a schema.
func LimitsOf(s *types.Schema) Limits {
	l := Limits{MaxLength: -1}
	for _, rule := range s.Rules() {
		for _, term := range Conjuncts(rule) {
			if b, ok := boundOf(term); ok && len(b.subject.Args) == 0 && b.limit.Kind == model.Literal {
				l.Words = append(l.Words, b.words(b.limit.Value, s.ValueKind()))
				l.add(b, s)
			}
		}
	}
	return l
}

func (l *Limits) add(b bound, s *types.Schema) {
	typed := func(v value.Value) value.Value {
		if !b.length && !isUnbounded(v) {
			v, _ = Like(v, s.Unknown())
		}
		return v
	}
	switch limit := b.limit.Value; {
	case strings.HasPrefix(b.function, "in_range"):
		open := b.function == "in_range_strict"
		l.tighten(typed(limit.At(0)), +1, open, b.length)
		l.tighten(typed(limit.At(1)), -1, open, b.length)
	case strings.HasPrefix(b.function, "greater"):
		l.tighten(typed(limit), +1, b.function == "greater_than", b.length)
	case strings.HasPrefix(b.function, "less"):
		l.tighten(typed(limit), -1, b.function == "less_than", b.length)
	case b.function == "equal" && b.length:
		l.MinLength, l.MaxLength = int(limit.Int()), int(limit.Int())
	case b.function == "matches":
		l.Patterns = append(l.Patterns, limit.Str())
	case b.function == "equal", b.function == "valid_values" && !b.length:
		if b.function == "equal" {
			limit = value.List(limit)
		}
		choices := []value.Value{}
		for _, choice := range limit.Items() {
			if choice = typed(choice); l.Choices == nil || slices.ContainsFunc(l.Choices, func(v value.Value) bool { return value.Equal(v, choice) }) {
				choices = append(choices, choice)
			}
		}
		l.Choices = choices
	}
}

// tighten moves the lower bound up, if inwards is +1, or the upper bound down.
func (l *Limits) tighten(limit value.Value, inwards int, open, length bool) {
	if limit.IsAbsent() || isUnbounded(limit) {
		return
	}
	if n := int(limit.Int()); length {
		if open {
			n += inwards
		}
		if inwards > 0 {
			l.MinLength = max(l.MinLength, n)
		} else if l.MaxLength < 0 || n < l.MaxLength {
			l.MaxLength = n
		}
		return
	}
	current, isOpen := &l.Min, &l.MinOpen
	if inwards < 0 {
		current, isOpen = &l.Max, &l.MaxOpen
	}
	if order, _ := value.Compare(limit, *current); current.IsAbsent() || order == inwards || order == 0 && open {
		*current, *isOpen = limit, open
	}
}
