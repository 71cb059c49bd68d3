package explore

import (
	"slices"

	"libretto/core/diag"
	"libretto/core/value"
)

// narrow finds the smallest inputs that still show a fault, and which of them it depends on, and reports it.
func (x *explorer) narrow(v variant, f fault) Failure {
	shown := x.shows(v, f)
	with := func(i int, other value.Value) bool {
		trial := slices.Clone(v)
		trial[i] = other
		if d := x.shows(trial, f); d != nil {
			v, shown = trial, d
			return true
		}
		return false
	}
	for i, d := range x.domains {
		// The values of a domain are in order, the simplest first.
		for _, simpler := range d.values[:max(slices.IndexFunc(d.values, same(v[i])), 0)] {
			if x.nodes > MaxNodes || with(i, simpler) {
				break
			}
		}
		if at := slices.IndexFunc(d.values, same(v[i])); at > 0 && v[i].Int() > 0 && !d.all {
			for good := max(d.values[at-1].Int(), -d.values[at-1].Int()); v[i].Int()-good > 1 && x.nodes <= MaxNodes; {
				if middle := good + (v[i].Int()-good)/2; !with(i, value.Int(middle)) {
					good = middle
				}
			}
		}
	}
	var entries []value.Entry
	for i, d := range x.domains {
		entries = append(entries, value.Entry{Key: d.input.Name, Value: x.marked(d, v[i])})
	}
	cause := x.causeOf(v, f)
	x.found.Add(diag.BrokenVariant, f.span, "%s, %s", x.describe(v, cause), shown.Message).Related = shown.Related
	return Failure{Inputs: value.Map(entries...), Cause: cause, Code: shown.Code.Name, Message: shown.Message}
}

// causeOf names the inputs on which a fault depends. If no one alone avoids it, several together may.
func (x *explorer) causeOf(v variant, f fault) []string {
	cause, largest := []string{}, variant{}
	for i, d := range x.domains {
		if largest = append(largest, d.values[len(d.values)-1]); x.dependsOn(v, i, f) {
			cause = append(cause, d.input.Name)
		}
	}
	if len(cause) == 0 && x.shows(largest, f) == nil {
		return x.names()
	}
	return cause
}

func (x *explorer) names() []string {
	names := []string{}
	for _, d := range x.domains {
		names = append(names, d.input.Name)
	}
	return names
}

// describe words the values that a variant gives some inputs.
func (x *explorer) describe(v variant, names []string) string {
	var terms []string
	for i, d := range x.domains {
		switch {
		case !slices.Contains(names, d.input.Name):
		case v[i].IsAbsent():
			terms = append(terms, d.input.Name+" left out")
		default:
			terms = append(terms, d.input.Name+" = "+x.marked(d, v[i]).String())
		}
	}
	if len(x.domains) == 0 && len(x.options.Inputs) > 0 {
		return "with the inputs that were given"
	} else if terms == nil {
		return "with all inputs that were tried"
	}
	return "with " + diag.Join(terms, "and")
}

func same(v value.Value) func(value.Value) bool {
	return func(other value.Value) bool { return value.Equal(v, other) }
}

// shows gives the diagnostic of a fault in a variant, or nil.
func (x *explorer) shows(v variant, f fault) *diag.Diagnostic {
	_, mistakes, _ := x.try(v)
	for i, d := range mistakes {
		if (fault{d.Code, d.Span}) == f {
			return &mistakes[i]
		}
	}
	return nil
}

// dependsOn reports whether another value of one input avoids a fault. If the input is the only
// one, or no other value of it is allowed here, it is named in any case.
func (x *explorer) dependsOn(v variant, i int, f fault) bool {
	const tries = 12
	values, compared := x.domains[i].values, false
	for n, other := range values {
		if n >= tries && n < len(values)-1 || value.Equal(other, v[i]) {
			continue
		}
		trial := slices.Clone(v)
		if trial[i] = other; x.allows(trial) {
			if compared = true; x.nodes > MaxNodes || x.shows(trial, f) == nil {
				return true
			}
		}
	}
	return !compared || len(x.domains) == 1
}
