package studio

import (
	"slices"
	"strings"

	"libretto/core/model"
)

// Flowcharts implements API.
func (s *Service) Flowcharts(None) (Flowcharts, error) {
	all := Flowcharts{Charts: []Flowchart{}}
	if s.good == nil {
		return all, nil
	}
	section, found := s.good.rootOf(s.good.design.Program.Entry).reach(serviceStep, "workflows")
	if !found {
		return all, nil
	}
	if adders := section.offers(); len(adders) > 0 {
		all.Adder = &adders[0]
	}
	for _, w := range section.service.Decl.Workflows {
		all.Charts = append(all.Charts, s.good.flowchart(w, append(section.address(), w.Name.Text)))
	}
	return all, nil
}

func (a *analysis) flowchart(w *model.Workflow, address Address) Flowchart {
	chart := Flowchart{Name: w.Name.Text, Description: strings.TrimSpace(w.Description), Address: address, Steps: []FlowStep{}, Arrows: []FlowArrow{}}
	positions := map[string]int{}
	for i, step := range w.Steps {
		positions[step.Name.Text] = i
	}
	for i, step := range w.Steps {
		drawn := FlowStep{Name: step.Name.Text, Address: slices.Concat(address, Address{"steps", step.Name.Text}), Activities: []string{},
			Target: strings.TrimSuffix(step.Target.Text+" · "+step.Requirement.Text, " · "), Problem: a.problemIn(step.Name.Span, step.Syntax.Span)}
		for _, activity := range step.Activities {
			drawn.Activities = append(drawn.Activities, strings.TrimPrefix(strings.ReplaceAll(activity.Kind, "_", " ")+" ", "call operation ")+activity.Subject.Text)
		}
		chart.Steps = append(chart.Steps, drawn)
		for j, next := range slices.Concat(step.OnSuccess, step.OnFailure) {
			if to, found := positions[next.Text]; found {
				chart.Arrows = append(chart.Arrows, FlowArrow{From: i, To: to, OnFailure: j >= len(step.OnSuccess)})
			}
		}
	}
	return chart
}
