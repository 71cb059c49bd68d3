package graph

import "libretto/core/check"

// A path reads one relationship at a time, and every node may have such a path. So those that lie in many matches are gathered once.

// A gathering is the relationships of some matches that are all settled.
type gathering struct {
	made []*Relationship
	from *trace
}

// noteDepartures gathers those of a requirement, if the node has many assignments.
func (n *Node) noteDepartures(requirement string) {
	const scannable = 8
	if len(n.matches) <= scannable {
		return
	}
	var made []*Relationship
	var choices []*trace
	for i := range n.matches {
		if m := &n.matches[i]; m.Name == requirement {
			made, choices = append(made, m.made...), append(choices, m.choiceTrace())
		}
	}
	if n.departures == nil {
		n.departures = map[string]*gathering{}
	}
	n.departures[requirement] = &gathering{made, joined(choices)}
}

// A usage is where a relationship template is used.
type usage struct {
	templates []int // the positions of the node templates that name it
	known     *gathering
}

// usedTemplate gives the name of an assignment's relationship template, if it has one.
func usedTemplate(a *check.Assignment) string {
	if r := a.Relationship; r.Name != "" && r.Decl != nil && r.Decl.Type.Text == r.Name {
		return r.Name
	}
	return ""
}

func (s *scope) findUsages() {
	s.usages = map[string]*usage{}
	for i, template := range s.service.Nodes.Items() {
		for _, a := range template.Requirements {
			name := usedTemplate(a)
			if name == "" {
				continue
			}
			if u := s.usages[name]; u == nil {
				s.usages[name] = &usage{templates: []int{i}}
			} else if u.templates[len(u.templates)-1] != i {
				u.templates = append(u.templates, i)
			}
		}
	}
}

// madeFrom gives the relationships that use a relationship template.
func (s *scope) madeFrom(t *check.Template) []*Relationship {
	if s.usages == nil {
		s.findUsages()
	}
	u := s.usages[t.Name]
	if u == nil {
		return nil
	}
	if u.known == nil || s.g.speculating {
		var made []*Relationship
		var counts []*trace
		complete := true
		for _, i := range u.templates {
			for _, n := range s.family(i) {
				for j := range n.matches {
					if m := &n.matches[j]; usedTemplate(m.Assignment) != t.Name {
						continue
					} else if m.demand() {
						made = append(made, m.made...)
					} else {
						complete = false
					}
				}
			}
			complete, counts = complete && s.families[i].state == done, append(counts, s.families[i].from)
		}
		if !complete {
			return made
		}
		u.known = &gathering{made, joined(counts)}
	}
	s.g.note(u.known.from)
	return u.known.made
}
