package explore

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/types"
	"libretto/core/value"
)

// A sampler makes up values for schemas.
type sampler struct {
	env       *eval.Env
	landmarks []value.Value
}

func newSampler(design *check.Design) *sampler {
	return &sampler{env: &eval.Env{Machine: design.Machine, Diags: &diag.Collector{}, Self: eval.Outline{}}}
}

// Sample makes up a value for each required input that has no default, as far as it can.
func Sample(design *check.Design) map[string]value.Value {
	s, inputs := newSampler(design), map[string]value.Value{}
	for _, p := range design.Service.Inputs.Items() {
		if p.Required && p.Given() == nil {
			values, _ := s.values(p.Schema, nil, 0)
			inputs[p.Name] = cmp.Or(value.List(values...).At(min(1, len(values)-1)), p.Schema.Unknown())
		}
	}
	return inputs
}

// values gives allowed values of a schema, and whether they are all that there are.
func (s *sampler) values(schema *types.Schema, extra []value.Value, depth int) ([]value.Value, bool) {
	const deepest = 4
	limits := eval.LimitsOf(schema)
	made, all := limits.Choices, true
	switch kind := schema.ValueKind(); {
	case made != nil:
	case kind == value.BoolKind:
		made = []value.Value{value.Bool(false), value.Bool(true)}
	case kind == value.NullKind:
		made = []value.Value{value.Null()}
	case kind == value.IntKind || kind == value.FloatKind || kind == value.ScalarKind:
		made, all = s.numbers(schema, limits), false
	case kind < value.ListKind || kind == value.UnknownKind:
		made, all = s.strings(limits), false
	case depth == deepest:
		made, all = []value.Value{value.List(), value.Map()}, false
	case schema.Fields() != nil:
		made, all = s.records(schema, depth), false
	default:
		made, all = s.collections(schema, limits, depth), false
	}
	return s.allowed(schema, slices.Concat(extra, made)), all
}

// allowed keeps the different values that fit a schema, numbers in the order of their size.
func (s *sampler) allowed(schema *types.Schema, made []value.Value) []value.Value {
	var kept []value.Value
	seen := map[string]bool{}
	for _, v := range made {
		v, problems := s.env.Conform(v, schema, eval.Computed)
		if key := v.Kind().String() + v.Reveal().Text(); problems == nil && !seen[key] && v.IsKnown() {
			kept, seen[key] = append(kept, v.Reveal()), true
		}
	}
	slices.SortStableFunc(kept, func(a, b value.Value) int {
		return cmp.Or(cmp.Compare(math.Abs(a.Float()), math.Abs(b.Float())), cmp.Compare(b.Float(), a.Float()), cmp.Compare(a.Len(), b.Len()))
	})
	return kept
}

const mostLandmarks = 12

func (s *sampler) numbers(schema *types.Schema, limits eval.Limits) []value.Value {
	amounts := []float64{0, 1, 2, 3, -1, 1000}
	if schema.ValueKind() != value.IntKind {
		amounts = append(amounts, 0.5, 1e15)
	}
	edges := []value.Value{limits.Min, limits.Max}
	for _, mark := range s.landmarks {
		if mark, _ = eval.Like(mark, schema.Unknown()); (mark.IsNumber() || mark.Units() != nil) && len(edges) < mostLandmarks && !slices.ContainsFunc(edges, same(mark)) {
			edges = append(edges, mark)
		}
	}
	var made []value.Value
	for _, edge := range edges {
		switch f := edge.Float(); {
		case edge.IsAbsent():
		case edge.Kind() == value.IntKind && schema.ValueKind() == value.IntKind:
			made = append(made, value.Int(edge.Int()-1), edge, value.Int(edge.Int()+1))
		default:
			made, amounts = append(made, edge), append(amounts, f-1, f+1, f*0.999, f*1.001)
		}
	}
	for _, amount := range amounts {
		switch units := schema.Units(); {
		case units != nil:
			made = append(made, units.Of(amount, limits.Min))
		case schema.ValueKind() == value.IntKind:
			made = append(made, value.Int(int64(amount)))
		default:
			made = append(made, value.Float(amount))
		}
	}
	return made
}

// strings makes up texts, of which some are also versions, timestamps or bytes.
func (s *sampler) strings(limits eval.Limits) []value.Value {
	const longest = 1000
	texts := []string{"", "a", "1.0", "2025-01-01T00:00:00Z", strings.Repeat("a", min(limits.MinLength, longest)), strings.Repeat("a", min(max(limits.MaxLength, 0), longest))}
	for _, pattern := range limits.Patterns {
		texts = append(texts, matching(pattern, 0), matching(pattern, max(min(limits.MinLength, longest), 1)))
	}
	made := []value.Value{}
	for _, text := range texts {
		made = append(made, value.String(text))
	}
	for _, mark := range slices.Concat([]value.Value{limits.Min, limits.Max}, s.landmarks) {
		if kind := mark.Kind(); kind >= value.StringKind && kind < value.ScalarKind && len(made) < len(texts)+mostLandmarks && !slices.ContainsFunc(made, same(mark)) {
			made = append(made, mark)
		}
	}
	return made
}

// records makes one with the simplest value in every field, and others that differ from it in one field.
func (s *sampler) records(schema *types.Schema, depth int) []value.Value {
	const most = 64
	base := value.Map()
	options := make([][]value.Value, schema.Fields().Len())
	for i, field := range schema.Fields().Items() {
		needed := field.Required && field.Given() == nil
		if needed || depth == 0 {
			options[i], _ = s.values(field.Schema, nil, depth+1)
		}
		if needed {
			base = base.With(field.Name, value.List(options[i]...).At(0))
		}
	}
	made := []value.Value{base}
	for i, field := range schema.Fields().Items() {
		for _, option := range options[i] {
			if len(made) < most {
				made = append(made, base.With(field.Name, option))
			}
		}
	}
	return made
}

// collections makes lists or maps of each short length, and of the least and greatest.
func (s *sampler) collections(schema *types.Schema, limits eval.Limits, depth int) []value.Value {
	const longest = 1000
	entries, _ := s.values(schema.Entry(), nil, depth+1)
	if schema.IsRange() {
		entries = []value.Value{value.Int(1), value.Int(2)}
	}
	var made []value.Value
	for _, length := range []int{0, 1, 2, 3, 4, limits.MinLength, limits.MaxLength} {
		if length < 0 || length > longest || length > 0 && len(entries) == 0 {
			continue
		}
		items, pairs := make([]value.Value, length), make([]value.Entry, length)
		for i := range items {
			items[i] = entries[i%len(entries)]
			pairs[i] = value.Entry{Key: "k" + strconv.Itoa(i), Value: items[i]}
		}
		made = append(made, value.List(items...), value.Map(pairs...))
	}
	return made
}
