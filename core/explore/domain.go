package explore

import (
	"slices"

	"libretto/core/check"
	"libretto/core/eval"
	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// A domain is the values of one input that are worth trying, the simplest first.
type domain struct {
	input      *types.Property
	values     []value.Value
	all        bool          // it has no other values
	boundaries []value.Value // of a range that is listed in full, those to keep if that is too much
}

func domainsOf(design *check.Design, opt graph.Options) []domain {
	matters, s := decisive(design), newSampler(design)
	s.landmarks = landmarks(design)
	var all []domain
	for _, p := range design.Service.Inputs.Items() {
		if _, held := opt.Inputs[p.Name]; held || !matters[p.Name] && !matters[anyName] || p.Fixed {
			continue
		}
		var extra []value.Value
		if fallback := design.Default(p); fallback != nil && fallback.Final {
			extra = append(extra, fallback.Value.Reveal())
		} else if fallback != nil || !p.Required {
			extra = append(extra, value.Value{})
		}
		d := domain{input: p}
		d.values, d.all = s.values(p.Schema, extra, 0)
		if whole := wholeRange(p.Schema); whole != nil && !d.all {
			d.values, d.boundaries, d.all = s.allowed(p.Schema, slices.Concat(extra, whole)), d.values, true
		}
		all = append(all, d)
	}
	return all
}

func wholeRange(schema *types.Schema) []value.Value {
	limits := eval.LimitsOf(schema)
	low, high := limits.Min, limits.Max
	if schema.ValueKind() != value.IntKind || low.Kind() != value.IntKind || high.Kind() != value.IntKind || high.Float()-low.Float() >= MaxVariants {
		return nil
	}
	var all []value.Value
	for i := range high.Int() - low.Int() + 1 {
		all = append(all, value.Int(low.Int()+i))
	}
	return all
}

// landmarks gives the values at which the design may behave differently: the bounds of the places
// that computed values go to, the capacities that are allocated, and the constants in filters.
func landmarks(design *check.Design) []value.Value {
	var all []value.Value
	seen := map[*types.Schema]bool{}
	for _, flow := range design.Flows {
		for schema := flow.Schema; !seen[schema]; schema = schema.Entry() {
			seen[schema] = true
			limits := eval.LimitsOf(schema)
			all = append(append(all, limits.Min, limits.Max), limits.Choices...)
		}
	}
	for _, s := range slices.Concat([]*check.Service{design.Service}, design.Substitutes) {
		all = append(all, capacities(s)...)
		var filters []*model.Expr
		if s.Substitution != nil {
			filters = append(filters, s.Substitution.Decl.Filter)
		}
		for _, t := range s.Nodes.Items() {
			for _, a := range t.Requirements {
				filters = append(filters, a.Filters...)
			}
		}
		for _, filter := range filters {
			for call := range filter.Calls() {
				for _, arg := range call.Args {
					if arg.Kind == model.Literal && call.Func != "get_property" && call.Func != "get_input" {
						all = append(append(all, arg.Value), arg.Value.Items()...)
					}
				}
			}
		}
	}
	return all
}

func capacities(s *check.Service) []value.Value {
	var all []value.Value
	allocated := map[string]bool{}
	structuralNames(s, allocated)
	for _, t := range s.Nodes.Items() {
		for i, values := range t.Capabilities {
			for j, p := range t.Type.Capabilities.Items()[i].Type.Properties.Items() {
				if setting := values.Properties[j]; allocated[p.Name] && setting != nil && setting.Final && !setting.Value.HasSecret() {
					all = append(all, setting.Value)
				}
			}
		}
	}
	return all
}
