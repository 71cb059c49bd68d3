package check

import (
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/types"
)

// A Workflow is a checked imperative workflow.
type Workflow struct {
	Name            string
	Decl            *model.Workflow
	Inputs, Outputs types.Table[*types.Property]
}

func (c *checker) declareWorkflows(s *Service) {
	for _, decl := range s.Decl.Workflows {
		s.Workflows.Put(decl.Name.Text, &Workflow{decl.Name.Text, decl,
			c.Types.Parameters(decl.Inputs, types.InputSection), c.Types.Parameters(decl.Outputs, types.OutputSection)})
	}
}

// workflowNamed finds a workflow, and reports if there is none.
func (c *checker) workflowNamed(s *Service, name model.Name) *Workflow {
	w := s.Workflows.Get(name.Text)
	if w == nil && name.Text != "" && !s.Decl.Partial {
		c.diags.Add(diag.UnknownName, name.Span, "there is no workflow %q", name.Text).Suggest(name.Text, s.Workflows.Names())
	}
	return w
}

func (c *checker) workflows(s *Service) {
	inlines := map[string][]model.Name{}
	for _, w := range s.Workflows.Items() {
		env := c.env(outlineScope{s, &w.Inputs}, anyone)
		for _, visit := range []visitor{c.rules, c.givenValues} {
			each(env, &w.Inputs, w.Decl.Inputs, eval.Subject{What: "input", Owner: w.Name}, visit)
			each(env, &w.Outputs, w.Decl.Outputs, eval.Subject{What: "output", Owner: w.Name}, visit)
		}
		c.implementation(env, w.Decl.Implementation)
		for _, step := range slices.Concat(w.Decl.Preconditions, w.Decl.Steps) {
			c.step(s, *env, step)
			for _, activity := range step.Activities {
				if activity.Kind == model.Inline {
					inlines[w.Name] = append(inlines[w.Name], activity.Subject)
				}
			}
		}
		c.stepOrder(w)
	}
	c.acyclic(diag.Doubtful, slices.Collect(s.Workflows.Names()), inlines, "workflows inline each other")
}

func (c *checker) stepOrder(w *Workflow) {
	var names []string
	next := map[string][]model.Name{}
	for _, step := range w.Decl.Steps {
		names, next[step.Name.Text] = append(names, step.Name.Text), slices.Concat(step.OnSuccess, step.OnFailure)
	}
	for _, step := range names {
		for _, name := range next[step] {
			if _, found := next[name.Text]; !found && name.Text != "" && !w.Decl.Partial {
				c.diags.Add(diag.UnknownName, name.Span, "workflow %q has no step %q", w.Name, name.Text).Suggest(name.Text, slices.Values(names))
			}
		}
	}
	c.acyclic(diag.InvalidWorkflow, names, next, "steps follow each other")
}

func (c *checker) step(s *Service, env eval.Env, step *model.Step) {
	var targets []*Template
	if target := s.nodeOrGroup(step.Target.Text); target != nil {
		targets = c.stepTargets(step, target)
		if len(targets) == 1 && targets[0] == target && target.Type.Kind == model.NodeKind && !s.Unit.File.Dialect.Normative {
			env.Self = target.outline // the conditions of 1.x may test any attribute that is set later
		}
	} else {
		c.nodeNamed(s, step.Target)
	}
	for _, filter := range step.Filter {
		c.filter(&env, filter, "a filter or precondition")
	}
	for _, activity := range step.Activities {
		c.activity(s, &env, activity, targets)
	}
}

func (c *checker) stepTargets(step *model.Step, target *Template) []*Template {
	name := step.Requirement
	if name.Text == "" {
		return []*Template{target}
	}
	definition := target.Type.Requirements.Get(name.Text)
	if definition == nil {
		if !target.Type.Broken {
			c.diags.Add(diag.UnknownName, name.Span, "%q has no requirement %q", target.Name, name.Text).Suggest(name.Text, target.Type.Requirements.Names())
		}
		return nil
	}
	relationships := []*Template{c.implicit(definition).Relationship}
	for _, a := range target.Requirements {
		if a.Definition == definition {
			relationships = append(relationships, a.Relationship)
		}
	}
	return relationships
}

func (c *checker) activity(s *Service, env *eval.Env, a *model.Activity, targets []*Template) {
	var inputs *types.Table[*types.Property]
	switch name := a.Subject; {
	case name.Text == "" || s == nil:
	case a.Kind == model.CallOperation:
		inputs = c.calledInputs(name, s.samples(targets))
	case a.Kind == model.Inline:
		if w := c.workflowNamed(s, name); w != nil {
			inputs = &w.Inputs
		}
	}
	for i := 0; inputs != nil && i < inputs.Len(); i++ {
		p := inputs.Items()[i]
		if isUnset(p) && !slices.ContainsFunc(a.Inputs, func(given model.Assignment) bool { return given.Name.Text == p.Name }) {
			c.diags.Add(diag.Doubtful, a.Subject.Span, "%q gets no value for its required input %q", a.Subject.Text, p.Name)
		}
	}
	for _, given := range a.Inputs {
		var schema *types.Schema
		if name := given.Name; inputs != nil && inputs.Has(name.Text) {
			schema = inputs.Get(name.Text).Schema
		} else if inputs != nil && a.Kind == model.CallOperation { // an assignment may bring inputs of its own (TOSCA 2.0 §11.5)
			c.diags.Add(diag.LooseDefinition, name.Span, "%q has no input %q", a.Subject.Text, name.Text).Suggest(name.Text, inputs.Names())
		} else if inputs != nil {
			c.addOrTolerate(diag.UnknownName, name.Span, "%q has no input %q", a.Subject.Text, name.Text).Suggest(name.Text, inputs.Names())
		}
		c.setting(env, given.Value, schema, eval.Subject{What: "input", Name: given.Name.Text, Owner: a.Subject.Text})
	}
}

// calledInputs finds the operation that an activity calls, on any of its targets, and gives its
// inputs. It gives nil if that cannot be known.
func (c *checker) calledInputs(name model.Name, targets []*Template) *types.Table[*types.Property] {
	dot := strings.LastIndexByte(name.Text, '.')
	if dot < 0 {
		c.addOrTolerate(diag.WrongShape, name.Span, "an operation is named as INTERFACE.OPERATION, not as %q", name.Text)
		return nil
	}
	var offered []string
	for _, target := range targets {
		if target.Type.Broken {
			return nil
		}
		for _, i := range target.Interfaces.Items() {
			named := i.Name == name.Text[:dot] || i.Type.IsNamed(name.Text[:dot])
			if op := i.Type.Operations.Get(name.Text[dot+1:]); named && op != nil {
				return types.InputsOf(i.Type, op)
			} else if named && i.Type.Broken {
				return nil
			}
			for op := range i.Type.Operations.Names() {
				offered = append(offered, i.Name+"."+op)
			}
		}
	}
	if len(targets) > 0 {
		c.diags.Add(diag.UnknownName, name.Span, "%q has no operation %q", targets[0].Name, name.Text).Suggest(name.Text, slices.Values(offered))
	}
	return nil
}
