package plan

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"libretto/core/model"
)

// A script is some work in a walk whose course is known only as it goes. It calls then once, when it has ended.
type script func(w *Walk, then func(error))

func nothing(_ *Walk, then func(error)) { then(nil) }

// inTurn runs scripts one after the other, until one fails.
func inTurn(scripts ...script) script {
	if len(scripts) == 0 {
		return nothing
	}
	return func(w *Walk, then func(error)) {
		scripts[0](w, func(err error) {
			if err != nil {
				then(err)
			} else {
				inTurn(scripts[1:]...)(w, then)
			}
		})
	}
}

func when(holds func() bool, s script) script {
	return func(w *Walk, then func(error)) {
		if holds() {
			s(w, then)
		} else {
			then(nil)
		}
	}
}

// doing is a script that cannot fail, and waits for nothing.
func doing(work func(w *Walk)) script {
	return func(w *Walk, then func(error)) {
		work(w)
		then(nil)
	}
}

// once runs a script when it is first asked for, and tells all who ask how it has ended.
func once(s script) script {
	var asking []func(error)
	var ended bool
	var result error
	return func(w *Walk, then func(error)) {
		if ended {
			then(result)
		} else if asking = append(asking, then); len(asking) == 1 {
			s(w, func(err error) {
				ended, result = true, err
				for _, then := range asking {
					then(err)
				}
			})
		}
	}
}

// together runs scripts at once, and ends when all have.
func together(scripts ...script) script {
	return func(w *Walk, then func(error)) {
		var first error
		left := len(scripts) + 1
		ended := func(err error) {
			if first, left = cmp.Or(first, err), left-1; left == 0 {
				then(first)
			}
		}
		for _, s := range scripts {
			s(w, ended)
		}
		ended(nil)
	}
}

// An outcome is how a step of a workflow has ended. One that had no reason to run has the zero value.
type outcome struct {
	ran, failed bool
	// blockers names the failed steps that kept it from running, and handled those that it ran because of.
	blockers, handled map[string]bool
}

// branching runs the steps of a workflow. A step waits for all that name it, and runs if one of them has
// failed and names it in on_failure. Otherwise it runs if one has succeeded and names it in on_success,
// unless another was stopped by a failure that no branch on the way to it has handled.
func branching(steps []*model.Step, scripts map[string]script) script {
	earlier := map[string][]*model.Step{}
	for _, step := range steps {
		for _, next := range followers(step) {
			earlier[next] = append(earlier[next], step)
		}
	}
	byName := map[string]*model.Step{}
	for _, step := range steps {
		byName[step.Name.Text] = step
	}
	return func(w *Walk, then func(error)) {
		outcomes, waiting, left := map[string]outcome{}, map[string]int{}, len(steps)+1
		var first error
		var reach func(step *model.Step)
		ended := func() {
			if left--; left == 0 {
				then(first)
			}
		}
		reach = func(step *model.Step) {
			name := step.Name.Text
			o := arrive(name, earlier[name], outcomes)
			run := scripts[name]
			if !o.ran {
				run = nothing
			}
			run(w, func(err error) {
				o.failed, first = err != nil, cmp.Or(first, err)
				outcomes[name] = o
				for _, next := range followers(step) {
					if waiting[next]++; waiting[next] == len(earlier[next]) {
						reach(byName[next])
					}
				}
				ended()
			})
		}
		for _, step := range steps {
			if len(earlier[step.Name.Text]) == 0 {
				reach(step)
			}
		}
		ended()
	}
}

func followers(step *model.Step) (names []string) {
	for _, name := range slices.Concat(step.OnSuccess, step.OnFailure) {
		if !slices.Contains(names, name.Text) {
			names = append(names, name.Text)
		}
	}
	return names
}

// arrive decides whether a step runs, once those before it have ended.
func arrive(name string, earlier []*model.Step, outcomes map[string]outcome) outcome {
	names := func(list []model.Name) bool {
		return slices.ContainsFunc(list, func(n model.Name) bool { return n.Text == name })
	}
	o := outcome{blockers: map[string]bool{}, handled: map[string]bool{}}
	called, rescues := len(earlier) == 0, false
	for _, step := range earlier {
		before := outcomes[step.Name.Text]
		switch {
		case before.failed && names(step.OnFailure):
			rescues, o.handled[step.Name.Text] = true, true
			maps.Copy(o.handled, before.handled)
		case before.failed:
			o.blockers[step.Name.Text] = true
		case !names(step.OnSuccess):
		case before.ran:
			called = true
			maps.Copy(o.handled, before.handled)
		default:
			maps.Copy(o.blockers, before.blockers)
		}
	}
	maps.DeleteFunc(o.blockers, func(failed string, _ bool) bool { return o.handled[failed] })
	o.ran = rescues || called && len(o.blockers) == 0
	return o
}

// A Mark notes what a workflow has done or decided, so that a walk which takes up its work follows the same course.
type Mark struct {
	Key string
	// Yes says that an operation succeeded, or that a condition held.
	Yes bool
	// Lasting is set if it counts until the deployment has reached its design, not only within one run.
	Lasting bool
}

var errFailedBefore = errors.New("it failed before the run was interrupted")

func (w *Walk) mark(m Mark) { w.Marks[m.Key], w.marked = m, append(w.marked, m) }

// UnsavedMarks gives the marks made since it was last called. They must be stored with what Unsaved gives.
func (w *Walk) UnsavedMarks() (marks []Mark) {
	marks, w.marked = w.marked, nil
	return marks
}

// decide answers a question once in a run.
func (w *Walk) decide(key string, question func() (bool, error)) (bool, error) {
	if m, decided := w.Marks[key]; decided {
		return m.Yes, nil
	}
	yes, err := question()
	if err == nil {
		w.mark(Mark{Key: key, Yes: yes})
	}
	return yes, err
}
