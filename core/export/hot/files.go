package hot

import (
	"maps"
	"path"
	"slices"

	"libretto/core/heat"
	"libretto/core/value"
)

// The template refers to files as the design's main file would.
func (w *writer) locationOf(reference string) string {
	return path.Join(path.Dir(w.Graph.Design.Program.Entry.Location), reference)
}

func (w *writer) readFile(reference string) ([]byte, error) {
	return w.Graph.Design.Program.ReadArtifact(w.locationOf(reference))
}

// need notes the files that a part of the template refers to.
func (s *speller) need(written value.Value) value.Value {
	for _, reference := range s.files.Gather(".", written) {
		if problem := s.files.Problem(reference); problem != "" {
			s.Fail(s.at, "%s", problem)
		}
		s.places[reference] = s.at
	}
	return written
}

func (w *writer) deliver(template value.Value) {
	if w.Failed() {
		return
	}
	name := heat.Unused(mainName, func(name string) bool { return w.files.Content.Exists(name + ".yaml") })
	w.Add(name+".yaml", heat.YAML(w.files.Moved(template), w.comments()))
	for _, reference := range slices.Sorted(maps.Keys(w.files.Content)) {
		w.Copy(w.places[reference], w.locationOf(reference), w.files.Place(reference))
	}
}

// comments gives an imported template those of its entries back.
func (w *writer) comments() heat.Comments {
	comments, service := heat.Comments{}, w.Graph.Design.Service.Decl
	if !w.imported {
		return comments
	}
	for _, p := range service.Inputs {
		if name := w.conditions[p.Name.Text]; name != "" {
			comments.Keep("conditions", name, p.Name.Span)
		} else {
			comments.Keep("parameters", p.Name.Text, p.Name.Span)
		}
	}
	for _, n := range service.Nodes {
		comments.Keep("resources", n.Name.Text, n.Name.Span)
	}
	for _, p := range service.Outputs {
		comments.Keep("outputs", p.Name.Text, p.Name.Span)
	}
	return comments
}
