package export

import (
	"fmt"
	"slices"

	"libretto/core/diag"
	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/types"
	"libretto/core/value"
)

// A Place is the part of a design that an error names.
type Place struct {
	Name string // as in: node "web"
	Span source.Span
}

// At gives the place of a node, group or policy. That of a capability or relationship is its node's.
func At(e *graph.Entity) Place {
	what := "node"
	switch {
	case e.Owner() != nil:
		e = &e.Owner().Entity
	case e.Type.Kind == model.GroupKind:
		what = "group"
	default:
		what = "policy"
	}
	place := Place{Name: fmt.Sprintf("%s %q", what, e.ID)}
	if decl := e.Decl(); decl != nil {
		place.Span = decl.Name.Span
	}
	return place
}

// Named gives the place of a declaration, such as an output or a workflow.
func Named(what string, name model.Name) Place {
	return Place{fmt.Sprintf("%s %q", what, name.Text), name.Span}
}

// Fail says why something cannot be exported. The job goes on, so that one run finds every reason.
func (j *Job) Fail(at Place, format string, args ...any) {
	j.diags.Add(diag.CannotExport, at.Span, "%s cannot be exported to %s: %s", at.Name, j.format.Name, fmt.Sprintf(format, args...))
}

// Failed reports whether the job will give no files.
func (j *Job) Failed() bool { return j.again || j.diags.Errors() > 0 }

// Cannot says that the format has no expression for a value that is known only later. If that
// follows from inputs alone, they stop being variables, and the export is made again with their values.
func (j *Job) Cannot(at Place, v value.Value) {
	var inputs []string
	reason := ""
	for part := range Sources(v) {
		switch from := SourceOf(part).(type) {
		case *Variable:
			switch {
			case from.Secret:
				reason = fmt.Sprintf("the secret %q", from.Name)
			case from.Default.IsAbsent():
				reason = fmt.Sprintf("input %q, which has no value", from.Name)
			default:
				inputs = append(inputs, from.Name)
			}
		case Attribute:
			reason = fmt.Sprintf("attribute %q of %q, which is known only after deployment", from.Name, from.Entity.ID)
		default:
			reason = "a value that is known only after deployment"
		}
	}
	term := v.Term()
	switch {
	case reason == "" && len(inputs) > 0:
		for _, name := range inputs {
			j.fixed[name], j.again = true, true
		}
	case term == nil || term.Func == "":
		j.Fail(at, "it needs %s", reason)
	case reason == "":
		j.Fail(at, "nothing there computes $%s", term.Func)
	case term.Func == value.Part:
		j.Fail(at, "it needs a part of %s", reason)
	default:
		j.Fail(at, "it needs $%s of %s", term.Func, reason)
	}
}

// Known reports whether a value is known now, as it must be, and calls Cannot if it is not.
func (j *Job) Known(at Place, v value.Value) bool {
	if !v.IsKnown() {
		j.Cannot(at, v)
	}
	return v.IsKnown()
}

// Unmapped says that a node or policy has no mapping, and how to give it one.
func (j *Job) Unmapped(e *graph.Entity) {
	if j.choose(e).cutOff {
		j.Fail(At(e), "the mapping that it would inherit knows nothing of what it adds to its operations; give it its own, as export: { %s: … }", j.format.Name)
		return
	}
	j.Fail(At(e), "its type %s has no mapping; give one in the metadata, as export: { %s: … }, or an empty one to leave it out", e.Type.Name, j.format.Name)
}

// RefusePolicies fails for each policy that an empty mapping does not leave out.
func (j *Job) RefusePolicies() {
	for _, policy := range j.Graph.Policies {
		if mapping, found := j.Mapping(&policy.Entity); !found || mapping.Len() > 0 {
			j.Fail(At(&policy.Entity), "nothing there enforces it; to leave it out, give it the metadata export: { %s: {} }", j.format.Name)
		}
	}
}

// HasOperations reports whether some operation of an entity is implemented.
func HasOperations(e *graph.Entity) bool {
	return slices.ContainsFunc(e.Interfaces(), func(i *types.Interface) bool {
		return slices.ContainsFunc(i.Type.Operations.Items(), func(op *types.Operation) bool { return op.Implementation != nil && op.Implementation.Primary != nil })
	})
}

// DeployedBy gives the format of the only platform that can make a node, or "" if there is no such limit.
func DeployedBy(n *graph.Node) string {
	if format := n.Type.Meta("deployed_by").Str(); format != "" && !HasOperations(&n.Entity) {
		return format
	}
	return ""
}

// RefuseGroupOperations fails for each group that has operations, as one may up to TOSCA 1.2.
func (j *Job) RefuseGroupOperations() {
	for _, group := range j.Graph.Groups {
		if HasOperations(&group.Entity) {
			j.Fail(At(&group.Entity), "it has operations of its own")
		}
	}
}

// Workflows gives those of the service that no empty mapping leaves out.
func (j *Job) Workflows() []*model.Workflow {
	return slices.DeleteFunc(slices.Clone(j.design.Service.Decl.Workflows), func(w *model.Workflow) bool { return j.in(w.Metadata) != nil })
}

// RefuseWorkflows fails for each of Workflows.
func (j *Job) RefuseWorkflows() {
	for _, w := range j.Workflows() {
		j.Fail(Named("workflow", w.Name), "nothing there runs it; to leave it out, give it the metadata export: { %s: {} }", j.format.Name)
	}
}

// Note tells of something that whoever uses the export has to do.
func (j *Job) Note(at Place, format string, args ...any) {
	j.diags.Add(diag.ExportNeeds, at.Span, "%s: %s", at.Name, fmt.Sprintf(format, args...))
}
