package studio

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/edit"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/types"
)

// Edit implements API.
func (s *Service) Edit(intent Intent) (Outcome, error) {
	a, err := s.current()
	if err != nil {
		return Outcome{}, err
	}
	var outcome Outcome
	var edits []source.Edit
	switch {
	case intent.Add != nil:
		outcome.Added, edits, err = a.editor().AddNode(nodeName(intent.Add.Type), intent.Add.Type)
	case intent.Connect != nil:
		edits, err = a.connect(*intent.Connect)
	case intent.Remove != nil:
		edits, err = a.remove(*intent.Remove)
		outcome.Notice = noticeOf(a.editor().Aftermath(intent.Remove.Nodes))
	case intent.Revise != nil:
		edits, err = a.revise(*intent.Revise)
	default:
		err = errors.New("the intent is empty")
	}
	outcome.Changes = changesOf(edits)
	return outcome, err
}

func (a *analysis) editor() edit.Design { return edit.Design{File: a.design.Program.Entry.File} }

// Targets implements API.
func (s *Service) Targets(ref RequirementRef) (Targets, error) {
	targets := Targets{Candidates: []Candidate{}}
	from := s.shown(ref.Node)
	if from == nil {
		return targets, nil
	}
	for _, target := range from.Service.Nodes.Items() {
		if target == from {
			continue
		}
		candidate := Candidate{Node: target.Name}
		if _, err := admit(from, ref.Requirement, target); err != nil {
			candidate.Refusal = err.Error()
		}
		targets.Candidates = append(targets.Candidates, candidate)
	}
	return targets, nil
}

// admit says why a requirement cannot be connected to a target. If it can, admit gives the assignment that should
// name the target, or nil if a new one should.
func admit(from *check.Template, requirement string, target *check.Template) (*check.Assignment, error) {
	if err := from.Accepts(requirement, target); err != nil {
		return nil, err
	}
	var written []*check.Assignment
	for _, a := range from.Requirements {
		if a.Name == requirement && a.Decl != nil {
			written = append(written, a)
		}
	}
	if slices.ContainsFunc(written, func(a *check.Assignment) bool { return a.Target == target }) {
		return nil, errors.New("it is connected already")
	}
	if i := slices.IndexFunc(written, func(a *check.Assignment) bool { return a.Target == nil && a.Broken }); i >= 0 {
		return written[i], nil
	}
	switch count := from.Type.Requirements.Get(requirement).Count; {
	case int64(len(written)) < count.Max:
		return nil, nil
	case count.Max == 1:
		return written[0], nil
	default:
		return nil, fmt.Errorf("the requirement takes %s relationships; disconnect one first", types.DescribeRange(count))
	}
}

func (a *analysis) connect(intent Connect) ([]source.Edit, error) {
	from, err := a.node(intent.Node)
	if err != nil {
		return nil, err
	}
	target, err := a.node(intent.Target)
	if err != nil {
		return nil, err
	}
	replaced, err := admit(from, intent.Requirement, target)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%q cannot be the %s of %q: %w", target.Name, intent.Requirement, from.Name, err)
	case replaced != nil:
		return a.editor().Retarget(from.Name, replaced.Decl, target.Name)
	}
	return a.editor().Connect(from.Name, intent.Requirement, target.Name)
}

func (a *analysis) remove(intent Remove) ([]source.Edit, error) {
	links := map[string]bool{}
	for _, id := range intent.Links {
		links[id] = true
	}
	assignments := map[string][]*model.RequirementAssignment{}
	for _, t := range a.design.Service.Nodes.Items() {
		for i, assignment := range t.Requirements {
			if assignment.Decl != nil && links[linkID(t, i)] {
				assignments[t.Name] = append(assignments[t.Name], assignment.Decl)
			}
		}
	}
	edits, err := a.editor().Remove(intent.Nodes, assignments)
	if err == nil && len(edits) == 0 && len(links) > 0 {
		err = errors.New("this node's own text does not name that target, so there is nothing to delete; connect the requirement to another node instead")
	}
	return edits, err
}

func noticeOf(after edit.Aftermath) string {
	var sentences []string
	say := func(format string, names []string) {
		const most = 5
		if len(names) > most {
			names = append(names[:most-1], fmt.Sprint(len(names)-most+1, " more"))
		}
		if len(names) > 0 {
			sentences = append(sentences, fmt.Sprintf(format, diag.Join(names, "and")))
		}
	}
	say("Also taken out of %s.", after.Thinned)
	say("Also deleted, for lack of another target: %s.", after.Orphans)
	say("Still depending on what was deleted: %s.", after.Readers)
	return strings.Join(sentences, " ")
}
