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
	w.Add(name+".yaml", heat.YAML(w.files.Moved(template)))
	for _, reference := range slices.Sorted(maps.Keys(w.files.Content)) {
		w.Copy(w.places[reference], w.locationOf(reference), w.files.Place(reference))
	}
}
