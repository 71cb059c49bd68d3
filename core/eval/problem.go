package eval

import (
	"fmt"
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/value"
)

// A Problem is a way in which a value does not fit its schema.
type Problem struct {
	Code  *diag.Code
	Path  []value.Value // the keys and indexes that lead to the offending part
	AtKey bool          // it is the last key that offends, not its value
	Text  string        // goes on from the name of the part, as in "must be at least 1, not 0"
	Rule  source.Span   // what it breaks
	Fix   string        // what to write in its place, or ""
}

// Negative is the problem of a count or an allocation below zero.
var Negative = Problem{Code: diag.ValidationFailed, Text: "cannot be negative"}

// Fatal reports whether the value cannot be used. A tolerated deviation leaves it usable.
func (p Problem) Fatal() bool { return p.Code.Level == diag.Invalid }

// Part names the offending part of a value, as in servers[0].port.
func (p Problem) Part(name string) string {
	var part strings.Builder
	part.WriteString(name)
	for _, step := range p.Path {
		if step.Kind() == value.IntKind {
			part.WriteString("[" + step.Text() + "]")
		} else {
			part.WriteString("." + step.Text())
		}
	}
	return part.String()
}

// findings collects the problems of one value while its parts are visited.
type findings struct {
	path     []value.Value
	problems []Problem
}

func (f *findings) add(code *diag.Code, rule source.Span, format string, args ...any) *Problem {
	f.problems = append(f.problems, Problem{Code: code, Path: slices.Clone(f.path), Text: fmt.Sprintf(format, args...), Rule: rule})
	return &f.problems[len(f.problems)-1]
}

// A Subject names a value for messages, as in: property "port" of "web".
type Subject struct{ What, Name, Owner string }

// Describe names the subject, or the part of it that has a problem.
func (s Subject) Describe(p Problem) string {
	text := s.What
	if s.Name != "" {
		text += fmt.Sprintf(" %q", p.Part(s.Name))
	}
	if s.Owner != "" {
		text += fmt.Sprintf(" of %q", s.Owner)
	}
	return text
}

// Report turns problems with the value of an expression into diagnostics on its offending parts.
func (env *Env) Report(problems []Problem, e *model.Expr, subject Subject) {
	for _, p := range problems {
		key, part, exact := e.Locate(p.Path)
		if p.AtKey && key != nil {
			part, exact = key, true
		}
		report := env.Diags.Add(p.Code, part.Span, "%s %s", subject.Describe(p), p.Text)
		if p.Rule.File != nil && !part.Span.Contains(p.Rule) {
			report.See(p.Rule, "the rule is here")
		}
		if p.Fix != "" && exact && part.IsScalar() && !part.Alias {
			report.OfferText(p.Fix)
		} else if p.Code == diag.TypeMismatch && len(p.Path) == 0 {
			env.hintFunction(report, e)
		}
	}
}
