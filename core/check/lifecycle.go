package check

import (
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/source"
	"libretto/core/types"
)

// lifecycleInputs reports the required inputs that the operations of a deployment would run without.
// Any other operation is called by an activity, which can still give them.
func (c *checker) lifecycleInputs(s *Service, t *Template, at source.Span) {
	for _, i := range t.Interfaces.Items() {
		var reported []string
		for _, op := range i.Type.Operations.Items() {
			if op.Implementation == nil || !slices.ContainsFunc(op.Inputs.Items(), isUnset) && !slices.ContainsFunc(i.Type.Inputs.Items(), isUnset) ||
				!runsUnasked(i.Role(t.Type.Kind, op.Name)) || t.Decl.Partial || i.Type.Broken {
				continue
			}
			for _, p := range types.InputsOf(i.Type, op).Items() {
				if isUnset(p) && !slices.Contains(reported, p.Name) && !s.passes(op.Name, p.Name) {
					reported = append(reported, p.Name)
					c.diags.Add(diag.LooseDefinition, at, "operation %s.%s of %q gets no value for its required input %q", i.Name, op.Name, t.Name, p.Name).
						See(p.Decl.Name.Span, "the input is defined here")
				}
			}
		}
	}
}

func isUnset(p *types.Property) bool { return p.Required && p.Given() == nil }

func runsUnasked(role string) bool {
	return slices.Contains([]string{"create", "configure", "start", "modify", "stop", "delete", "target_changed"}, role) ||
		strings.HasSuffix(role, "_source") || strings.HasSuffix(role, "_target")
}

// passes reports whether a workflow calls an operation of some name with an input. It may take the lifecycle's place.
func (s *Service) passes(operation, input string) bool {
	if s.passed == nil {
		s.passed = map[[2]string]bool{}
		for _, w := range s.Decl.Workflows {
			for _, step := range w.Steps {
				for _, a := range step.Activities {
					for _, given := range a.Inputs {
						s.passed[[2]string{a.Subject.Text[strings.LastIndexByte(a.Subject.Text, '.')+1:], given.Name.Text}] = true
					}
				}
			}
		}
	}
	return s.passed[[2]string{operation, input}]
}
