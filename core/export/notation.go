package export

import (
	"fmt"
	"strings"

	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/types"
	"libretto/core/value"
)

// maxExpression stops expressions that double with each property that they pass through.
const maxExpression = 100_000

// A Notation spells values in an expression language. Each of its results must be safe to use as an operand.
type Notation struct {
	// Literal spells a known primitive, and List and Map join what has been spelt. Keys come as they are.
	Literal func(v value.Value) string
	List    func(items []string) string
	Map     func(keys, items []string) string
	// Source spells a value that no function computes, or gives "".
	Source func(v value.Value) string
	// Function spells a call, or gives "". It is asked first.
	Function func(term *value.Term, result value.Kind, spell func(value.Value) string) string
	// Patterns has, by function, a format for its arguments. Operators has what stands between them.
	Patterns, Operators map[string]string
}

// Spell gives the expression of a value. What the notation lacks is handed to Cannot.
func (j *Job) Spell(at Place, n *Notation, v value.Value) string {
	if !j.WithinLimit(at, v) {
		return n.Literal(value.Null())
	}
	var spell func(value.Value) string
	each := func(values []value.Value) []string {
		spelt := make([]string, len(values))
		for i, v := range values {
			spelt[i] = spell(v)
		}
		return spelt
	}
	spell = func(v value.Value) (text string) {
		switch term := v.Term(); {
		case v.Kind() == value.ListKind:
			return n.List(each(v.Items()))
		case v.Kind() == value.MapKind:
			var keys []string
			for key := range v.Keys() {
				keys = append(keys, key)
			}
			return n.Map(keys, each(v.Items()))
		case v.IsKnown():
			return n.Literal(v)
		case term == nil:
		case term.Func == "":
			text = n.Source(v)
		case isComputable(term):
			if text = n.Function(term, v.Expected(), spell); text == "" {
				text = n.call(term, each)
			}
		}
		if text == "" {
			j.Cannot(at, v)
			return n.Literal(value.Null())
		}
		return text
	}
	return spell(v)
}

// WithinLimit reports whether a value can be written out, and fails if it cannot.
func (j *Job) WithinLimit(at Place, v value.Value) bool {
	within := j.sizeOf(v) <= maxExpression
	if !within {
		j.Fail(at, "an expression has more than the limit of %d parts", maxExpression)
	}
	return within
}

// sizeOf counts the parts of an expression, up to just past the limit.
func (j *Job) sizeOf(v value.Value) int {
	term, size := v.Term(), 1
	if v.IsKnown() || j.sizes[term] > 0 {
		return max(j.sizes[term], 1)
	}
	parts := v.Items()
	if term != nil {
		parts = term.Args
	}
	for _, part := range parts {
		size = min(size+j.sizeOf(part), maxExpression+1)
	}
	if term != nil {
		j.sizes[term] = size
	}
	return size
}

func (n *Notation) call(term *value.Term, each func([]value.Value) []string) string {
	if operator := n.Operators[term.Func]; operator != "" {
		return "(" + strings.Join(each(term.Args), " "+operator+" ") + ")"
	}
	pattern := n.Patterns[term.Func]
	if pattern == "" || strings.Count(pattern, "%") != len(term.Args) {
		return ""
	}
	var args []any
	for _, arg := range each(term.Args) {
		args = append(args, arg)
	}
	return fmt.Sprintf(pattern, args...)
}

// isComputable reports whether a call needs no rule that only TOSCA has: platforms take scalars,
// versions and timestamps for text, which is right only where they become text.
func isComputable(term *value.Term) bool {
	for _, arg := range term.Args {
		if kind := arg.Expected(); value.BytesKind <= kind && kind <= value.ScalarKind {
			return term.Func == "concat" || term.Func == "to_string"
		}
	}
	return true
}

// IsText reports whether values of a kind are strings on a platform.
func IsText(kind value.Kind) bool { return value.StringKind <= kind && kind <= value.ScalarKind }

// Conditions gives the validation clauses of a variable, each as a value that must be true.
// An input whose parts have clauses or defaults is fixed instead, if it has a value.
func (j *Job) Conditions(v *Variable) (conditions []value.Value) {
	if v.Input == nil {
		return nil
	}
	if hasInnerRules(v.Schema) && !v.Default.IsAbsent() {
		j.fixed[v.Name], j.again = true, true
	}
	for _, rule := range v.Schema.Rules() {
		for _, part := range eval.Conjuncts(rule) {
			if condition := j.env().Test(part, v.value()); !condition.IsKnown() {
				conditions = append(conditions, condition)
			}
		}
	}
	return conditions
}

func hasInnerRules(s *types.Schema) bool {
	entry := s.Entry()
	return s.Fields() != nil || s.Key() != nil && len(s.Key().Rules()) > 0 ||
		entry != nil && (len(entry.Rules()) > 0 || entry.Fields() != nil || entry.Entry() != nil)
}

// Place gives that of a variable's declaration.
func (v *Variable) Place() Place {
	if v.Input == nil {
		return Place{Name: fmt.Sprintf("secret %q", v.Name)}
	}
	return Named("input", v.Input.Decl.Name)
}

// Demands says in words what a variable's value must be like.
func (v *Variable) Demands() string {
	if words := eval.LimitsOf(v.Schema).Words; len(words) > 0 {
		return fmt.Sprintf("Input %s must %s.", v.Name, diag.Join(words, "and"))
	}
	return fmt.Sprintf("Input %s must meet the validation clauses of the design.", v.Name)
}
