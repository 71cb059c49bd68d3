// Package explore checks a design across its inputs. A template with inputs is a set of designs, and
// each of them should resolve.
package explore

import (
	"crypto/sha256"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/graph"
	"libretto/core/source"
	"libretto/core/value"
)

// The bounds on a search.
const (
	MaxVariants = 4096      // combinations; if there are more, only every pair of values is tried
	MaxNodes    = 3_000_000 // in all the graphs that are resolved; as many again for the boundaries, if that cuts a range short
	MaxFailures = 20        // different mistakes that are narrowed down and reported
)

// A Result is what a search found.
type Result struct {
	Variants   int       `json:"variants"`   // allowed combinations that were resolved
	Topologies int       `json:"topologies"` // different sets of nodes and relationships among those that work
	Complete   bool      `json:"complete"`   // every combination that can matter was tried
	Method     string    `json:"method"`     // "exhaustive", "boundaries" or "pairwise"
	Inputs     []Input   `json:"inputs"`     // those that can affect the result
	Failures   []Failure `json:"failures"`
}

// An Input is one that was varied.
type Input struct {
	Name   string        `json:"name"`
	Values []value.Value `json:"values"` // null stands for leaving it out
	All    bool          `json:"all"`    // it has no other values
}

// A Failure is one way in which the design breaks.
type Failure struct {
	Inputs  value.Value `json:"inputs"` // the smallest that show it, as a map
	Cause   []string    `json:"cause"`  // the names of those among them on which it depends
	Code    string      `json:"code"`
	Message string      `json:"message"`
}

// A variant holds a value for each domain.
type variant []value.Value

// A fault identifies a mistake across variants.
type fault struct {
	code *diag.Code
	span source.Span
}

type explorer struct {
	design  *check.Design
	options graph.Options
	domains []domain
	nodes   int
	cut     bool           // a bound was reached
	always  map[fault]bool // what Validate warns of, whatever the inputs
	found   diag.Collector
}

// Explore searches the inputs of a design. Inputs in opt are held at their values. The diagnostics
// are those of Validate, and an error for each Failure.
func Explore(design *check.Design, opt graph.Options) (Result, diag.List) {
	result := Result{Method: "exhaustive", Inputs: []Input{}, Failures: []Failure{}}
	_, known := graph.Validate(design)
	if known.HasErrors() {
		return result, known
	}
	x := &explorer{design: design, options: opt, domains: domainsOf(design, opt), always: map[fault]bool{}}
	for _, d := range known {
		x.always[fault{d.Code, d.Span}] = true
	}
	topologies, seen := map[[sha256.Size]byte]bool{}, map[fault]bool{}
	search := func(variants iter.Seq[variant]) {
		for v := range variants {
			if x.cut = x.cut || x.nodes > MaxNodes; x.nodes > MaxNodes {
				return
			}
			g, mistakes, allowed := x.try(v)
			if !allowed {
				continue
			}
			if result.Variants++; len(mistakes) == 0 {
				topologies[topologyOf(g)] = true
			}
			for _, mistake := range mistakes {
				if f := (fault{mistake.Code, mistake.Span}); !seen[f] && len(seen) < MaxFailures {
					seen[f] = true
					result.Failures = append(result.Failures, x.narrow(slices.Clone(v), f))
				}
			}
		}
	}
	if search(x.plan(&result)); x.nodes > MaxNodes && x.keepBoundaries() { // the largest values were never reached
		x.nodes = 0
		search(everyCombination(x.domains))
	}
	if result.Variants == 0 {
		x.reportNothingTried()
	}
	result.Topologies = len(topologies)
	result.Complete = result.Method == "exhaustive" && !x.cut && result.Variants > 0
	known = slices.DeleteFunc(known, func(d diag.Diagnostic) bool { return seen[fault{d.Code, d.Span}] })
	return result, diag.Merge(known, x.found.List())
}

// keepBoundaries cuts each range that is listed in full down to its boundaries, and reports whether there was any.
func (x *explorer) keepBoundaries() (cut bool) {
	for i := range x.domains {
		if d := &x.domains[i]; d.boundaries != nil && len(d.boundaries) < len(d.values) {
			d.values, d.all, cut = d.boundaries, false, true
		}
	}
	return cut
}

// plan chooses the variants to try, and says so in the result.
func (x *explorer) plan(result *Result) iter.Seq[variant] {
	if combinations(x.domains) > MaxVariants {
		x.keepBoundaries()
	}
	for _, d := range x.domains {
		listed := Input{Name: d.input.Name, Values: []value.Value{}, All: d.all}
		for _, v := range d.values {
			listed.Values = append(listed.Values, x.marked(d, v))
		}
		if result.Inputs = append(result.Inputs, listed); !d.all {
			result.Method = "boundaries"
		}
	}
	if combinations(x.domains) > MaxVariants {
		result.Method = "pairwise"
		return everyPair(x.domains, x.allows)
	}
	return everyCombination(x.domains)
}

// marked gives a value of a domain with its secrets marked, to be shown.
func (x *explorer) marked(d domain, v value.Value) value.Value {
	v, _ = newSampler(x.design).env.Convert(v, d.input.Schema, eval.Computed)
	return v
}

// inputs gives all inputs of a variant. Those that cannot matter stay unknown, or keep their defaults.
func (x *explorer) inputs(v variant) map[string]value.Value {
	given := map[string]value.Value{}
	for _, p := range x.design.Service.Inputs.Items() {
		if p.Required && p.Given() == nil {
			given[p.Name] = p.Schema.Unknown()
		}
	}
	maps.Copy(given, x.options.Inputs)
	for i, d := range x.domains {
		given[d.input.Name] = v[i]
	}
	return given
}

func (x *explorer) allows(v variant) bool {
	_, problems := x.design.Service.BindInputs(x.inputs(v))
	return problems == nil
}

// try resolves a variant, and gives what would keep it from being deployed.
func (x *explorer) try(v variant) (g *graph.Graph, mistakes diag.List, allowed bool) {
	if !x.allows(v) {
		return nil, nil, false
	}
	opt := x.options
	opt.Inputs = x.inputs(v)
	g, diags := graph.Resolve(x.design, opt)
	x.nodes += len(g.Nodes) + 1
	for _, d := range diags {
		switch {
		case d.Code == diag.LimitExceeded: // that is a bound of the tool, not a fault of the design
			if !x.cut {
				x.found.Add(diag.NotChecked, d.Span, "%s, %s", x.describe(v, x.names()), d.Message)
			}
			x.cut = true
			return nil, nil, false
		case d.Severity == diag.Error || d.Code == diag.OrderingCycle || d.Code == diag.MissingArtifact && !x.always[fault{d.Code, d.Span}]:
			mistakes = append(mistakes, d)
		}
	}
	return g, mistakes, true
}

func (x *explorer) reportNothingTried() {
	var first variant
	for _, d := range x.domains {
		first = append(first, value.List(d.values...).At(0))
	}
	_, problems := x.design.Service.BindInputs(x.inputs(first))
	for _, problem := range problems {
		if _, held := x.options.Inputs[problem.Input]; held {
			x.design.Service.Report(&x.found, problem)
		} else {
			x.found.Add(diag.NotChecked, x.design.Service.Inputs.Get(problem.Input).Decl.Name.Span,
				"nothing was tried, as no allowed value of input %q could be made up; give it a default, or a value", problem.Input)
		}
	}
}

func topologyOf(g *graph.Graph) (sum [sha256.Size]byte) {
	hash := sha256.New()
	for _, n := range g.Nodes {
		_, _ = io.WriteString(hash, n.ID+"\x00"+n.Type.Name+"\x00"+n.Directive+"\x00") // a hash never fails
		for _, r := range n.Relationships {
			_, _ = fmt.Fprint(hash, r.Requirement, "\x01", r.Target.ID, "\x01")
		}
	}
	hash.Sum(sum[:0])
	return sum
}
