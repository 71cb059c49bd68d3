package studio

import (
	"reflect"
	"slices"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/explore"
	"libretto/core/form"
	"libretto/core/graph"
	"libretto/core/value"
)

// The bounds on what a preview shows.
const (
	maxDrawnNodes = 2000
	maxDrawnLinks = 10_000
	maxMisses     = 6 // nodes passed over, for each requirement
)

// A trial is the service resolved with one set of answers.
type trial struct {
	answers     Answers
	objections  []form.Objection
	madeUp      []NamedText
	graph       *graph.Graph // nil if there are objections
	diagnostics diag.List
}

// try resolves the service, unless it has just done so with the same answers.
func (s *Service) try(answers Answers) (*trial, error) {
	a, err := s.current()
	if err != nil {
		return nil, err
	}
	if a.tried != nil && reflect.DeepEqual(a.tried.answers, answers) {
		return a.tried, nil
	}
	verdict, err := s.CheckForm(answers)
	if err != nil {
		return nil, err
	}
	t := &trial{answers: answers, objections: verdict.Objections, madeUp: []NamedText{}}
	inputs := explore.Sample(a.design)
	for _, input := range a.design.Service.Inputs.Items() {
		name := input.Name
		sample, missing := inputs[name]
		if text, given := verdict.Texts[name]; given {
			inputs[name], _ = a.design.Service.ReadInput(name, text) // CheckForm has objected if this fails
			continue
		}
		switch answer := answerTo(answers, name); {
		case answer.YAML && answer.Text == `""`: // from a Variant: the form takes an empty box for no answer
			inputs[name] = value.String("")
		case missing && answer.Text == "" && len(answer.Items) == 0:
			t.madeUp = append(t.madeUp, NamedText{name, shownText(sample)})
		default:
			continue
		}
		t.objections = slices.DeleteFunc(t.objections, func(o form.Objection) bool { return o.Field == name })
	}
	if len(t.objections) == 0 {
		t.graph, t.diagnostics = graph.Resolve(a.design, graph.Options{Inputs: inputs})
	}
	a.tried = t
	return t, nil
}

func answerTo(answers Answers, input string) Draft {
	for _, answer := range answers.Values {
		if answer.Key == input {
			return answer
		}
	}
	return Draft{}
}

// Preview implements API.
func (s *Service) Preview(request Trial) (Resolution, error) {
	t, err := s.try(request.Answers)
	if err != nil {
		return Resolution{}, err
	}
	mistakes := slices.DeleteFunc(slices.Clone(t.diagnostics), func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
	resolution := Resolution{Objections: t.objections, MadeUp: t.madeUp, Outputs: []NamedText{},
		Errors: (&analysis{design: s.good.design, diagnostics: mistakes}).problems()}
	if t.graph == nil || len(t.graph.Nodes) == 0 && len(mistakes) > 0 {
		return resolution, nil
	}
	nodes := t.graph.Nodes
	if request.Within != "" {
		if nodes, resolution.Substitute = inside(t.graph, s.shown(request.Within)); resolution.Substitute == "" {
			return resolution, nil
		}
	}
	resolution.Canvas = resolvedCanvas(t.graph, nodes, mistakes)
	resolution.Omitted = len(nodes) - len(resolution.Canvas.Cards)
	if len(mistakes) == 0 {
		outputs, _ := t.graph.Outputs() // Resolve has reported what is wrong in them
		resolution.Outputs = namedTexts(outputs)
	}
	return resolution, nil
}

// inside gives the nodes that stand in for the first node of a template, and the file that they come from.
func inside(g *graph.Graph, t *check.Template) (nodes []*graph.Node, file string) {
	at := slices.IndexFunc(g.Nodes, func(n *graph.Node) bool { return n.Template == t && n.Substitute() != nil })
	if at < 0 {
		return nil, ""
	}
	end := at + 1
	for end < len(g.Nodes) && g.Nodes[end].Parent != nil {
		end++
	}
	return g.Nodes[at+1 : end], g.Nodes[at].Substitute().Unit.Location
}

// Explain implements API. A node that these inputs do not make has nothing to show.
func (s *Service) Explain(request TrialNode) (Explanation, error) {
	explanation := Explanation{Properties: []NamedText{}, Matches: []Match{}}
	t, err := s.try(request.Answers)
	if err != nil || t.graph == nil || t.graph.Node(request.Node) == nil {
		return explanation, err
	}
	n := t.graph.Node(request.Node)
	explanation.Properties = namedTexts(n.Properties())
	for _, e := range n.Explain() {
		match, misses := Match{Requirement: e.Requirement, Reasons: []Reason{}}, 0
		for _, c := range e.Candidates {
			if !c.Chosen {
				misses++
			}
			if misses > maxMisses || len(match.Reasons) == maxDrawnNodes {
				break
			}
			match.Reasons = append(match.Reasons, Reason{c.Node, c.Chosen, c.Reason})
		}
		match.Omitted = len(e.Candidates) - len(match.Reasons)
		explanation.Matches = append(explanation.Matches, match)
	}
	return explanation, nil
}

func namedTexts(of value.Value) []NamedText {
	texts := []NamedText{}
	for name, item := range of.Entries() {
		texts = append(texts, NamedText{name, shownText(item)})
	}
	return texts
}

func shownText(v value.Value) string {
	switch {
	case v.IsAbsent() || v.Kind() == value.NullKind:
		return "(none)"
	case v.IsSecret():
		return "(secret)"
	case v.Kind() == value.StringKind && v.Text() == "":
		return "(empty)"
	case !v.IsKnown():
		return "(known at deployment)"
	}
	return v.Text()
}
