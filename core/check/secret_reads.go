package check

import (
	"slices"

	"libretto/core/model"
	"libretto/core/types"
)

// FeedsSecret reports whether a secret is computed from a call of a function that has some names as
// its arguments, from the first on. A name that is "" stands for any.
func (d *Design) FeedsSecret(function string, names ...string) bool {
	d.findSecretReads.Do(d.noteAllSecretReads)
	return slices.ContainsFunc(d.secretReads[function], func(args []*model.Expr) bool {
		return len(args) >= len(names) && slices.EqualFunc(args[:len(names)], names, func(arg *model.Expr, name string) bool { return name == "" || arg.Word() == name })
	})
}

// PassesAsSecret reports whether an input is, as it stands, the value of something that is or holds a secret.
func (d *Design) PassesAsSecret(input string) bool {
	d.findSecretReads.Do(d.noteAllSecretReads)
	return slices.Contains(d.passedAsSecret, input)
}

func (d *Design) noteAllSecretReads() {
	for _, flow := range d.Flows {
		d.noteSecretReads(flow.Expr, flow.Schema)
	}
}

func (d *Design) noteSecretReads(e *model.Expr, s *types.Schema) {
	switch {
	case e.Kind == model.Call && HoldsSecret(s), s.Secret():
		if d.secretReads == nil {
			d.secretReads = map[string][][]*model.Expr{}
		}
		if e.Kind == model.Call && e.Func == "get_input" && len(e.Args) > 0 {
			d.passedAsSecret = append(d.passedAsSecret, e.Args[0].Word())
		}
		for call := range e.Calls() {
			d.secretReads[call.Func] = append(d.secretReads[call.Func], call.Args)
		}
	case e.Kind == model.ListExpr:
		for _, item := range e.Args {
			d.noteSecretReads(item, s.Entry())
		}
	case e.Kind == model.MapExpr:
		for pair := range slices.Chunk(e.Args, 2) {
			part := s.Entry()
			if fields := s.Fields(); fields != nil && fields.Has(pair[0].Word()) {
				part = fields.Get(pair[0].Word()).Schema
			}
			d.noteSecretReads(pair[1], part)
		}
	}
}

// HoldsSecret reports whether any part of a value of the schema is secret.
func HoldsSecret(s *types.Schema) bool { return holdsSecret(s, map[*types.Schema]bool{}) }

func holdsSecret(s *types.Schema, seen map[*types.Schema]bool) bool {
	if s == nil || seen[s] {
		return false
	}
	seen[s] = true
	return s.Secret() || s.Key().Secret() || holdsSecret(s.Entry(), seen) ||
		s.Fields() != nil && slices.ContainsFunc(s.Fields().Items(), func(p *types.Property) bool { return holdsSecret(p.Schema, seen) })
}
