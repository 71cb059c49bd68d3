package check

import (
	"libretto/core/diag"
	"libretto/core/types"
	"libretto/core/value"
)

// A Tally adds up the counts of the assignments of one requirement.
type Tally struct {
	total, mandatory int64
	open             bool
	last             *Assignment
}

// Add counts an assignment.
func (y *Tally) Add(a *Assignment, count value.Value) {
	const huge = 1 << 40 // more than any graph, and safe to add up
	y.last, y.open = a, y.open || !count.IsKnown()
	if y.total += min(count.Int(), huge); !a.Optional {
		y.mandatory += min(count.Int(), huge)
	}
}

// Check reports if the sums are outside the count_range (§8.5.4).
func (y *Tally) Check(diags *diag.Collector, t *Template) {
	a := y.last
	allowed, code, count, what := a.Definition.Count, diag.RequirementCount, y.total, ""
	switch {
	case a.Definition.Broken:
		return
	case y.total > allowed.Max:
	case y.mandatory < allowed.Min && !y.open && !t.Service.Substitution.Maps(t, a.Name):
		if count = y.mandatory; y.mandatory < y.total {
			what = " without the optional assignments"
		}
	default:
		return
	}
	if allowed.Span.File == nil { // 1.x files seldom heed the default of exactly one
		code = diag.LooseDefinition
	}
	diags.Add(code, a.Span(t), "the count of requirement %q of %q must be %s, but is %d%s", a.Name, t.Name, types.DescribeRange(allowed), count, what).
		See(allowed.Span, "the rule is here")
}
