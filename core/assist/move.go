package assist

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"libretto/core/csar"
	"libretto/core/load"
	"libretto/core/source"
)

// Move gives the edits after which a file of the project can have another path: in the imports and artifacts that
// name it and, if it changes folders, in its own. They refer to the files as they are before the move. Like those of
// Rename, they are tried out first.
func (w *Workspace) Move(from, to string) ([]source.Edit, error) {
	switch {
	case !w.Owns(from):
		return nil, fmt.Errorf("there is no file %q", from)
	case w.Owns(to):
		return nil, fmt.Errorf("there is already a file %q", to)
	}
	w.viewOf(w.Main.Entry)
	w.checkFilesWith(path.Base(from))
	if csar.IsDefinition(from) && w.IsTOSCA(from) {
		w.viewOf(from)
	}
	m := move{from, to}
	var edits []source.Edit
	for _, p := range w.paths() {
		if text := m.respell(p); text != p.text {
			edits = append(edits, source.Edit{Span: p.span, Text: spelled(text, p.span.Text())})
		}
	}
	if err := w.verifyMove(m, edits); err != nil {
		return nil, fmt.Errorf("%q was not renamed to %q: %w", from, to, err)
	}
	return edits, nil
}

// A pathUse is an import or an artifact that leads to a file or folder of the project.
type pathUse struct {
	span         source.Span
	text, target string
	isImport     bool // so it is a URL, which may have a fragment
}

// paths lists those of the project's own files, in the views that are open.
func (w *Workspace) paths() []pathUse {
	var all []pathUse
	seen := map[place]bool{}
	for _, v := range w.views {
		imports := map[place]bool{}
		for _, unit := range v.design.Program.Units {
			for _, im := range unit.Imports {
				imports[placeOf(im.Decl.URL.Span)] = true
				seen[placeOf(im.Decl.Profile.Span)] = true // a profile is found by its name, wherever it lies
			}
		}
		for _, m := range w.mentionsOf(v) {
			at := placeOf(m.span)
			if seen[at] || !w.Owns(at.file) {
				continue
			}
			if symbol := m.symbol(); symbol != nil && symbol.Kind == File {
				target, _, _ := strings.Cut(symbol.Span.File.Name, "!/") // an archive is imported as a whole
				if imports[at] {
					target, _, _ = strings.Cut(target, "#")
				}
				if seen[at] = true; !load.HasScheme(target) && !load.IsBuiltin(target) {
					all = append(all, pathUse{m.span, m.text, target, imports[at]})
				}
			}
		}
	}
	return all
}

type move struct{ from, to string }

func (m move) after(location string) string {
	if location == m.from {
		return m.to
	}
	return location
}

// respell gives the text that a path needs after the move. One that starts at the root goes on doing so, if it can.
func (m move) respell(p pathUse) string {
	holder := p.span.File.Name
	folder := path.Dir(m.after(holder))
	if p.target != m.from && folder == path.Dir(holder) {
		return p.text
	}
	written, fragment := p.text, ""
	if i := strings.IndexByte(written, '#'); i >= 0 && p.isImport {
		written, fragment = written[:i], written[i:]
	}
	text := relative(folder, m.after(p.target))
	root, endsSo := strings.CutSuffix(p.target, strings.TrimPrefix(written, "/"))
	inner, staysBelow := strings.CutPrefix(m.after(p.target), root)
	switch {
	case endsSo && staysBelow && strings.HasPrefix(written, "/"):
		text = "/" + inner
	case written == p.target && path.Dir(holder) != ".": // an artifact that is found from the root
		text = inner
	}
	if p.isImport {
		text = strings.NewReplacer("%", "%25", "#", "%23").Replace(text)
	}
	return text + fragment
}

func (w *Workspace) verifyMove(m move, edits []source.Edit) error {
	moved := w.with(applied(edits))
	moved.Source = relocated{overlay{Source: moved.Source}, m}
	for _, before := range w.views {
		if err := w.requireValidYAML(before, func(file *source.File) bool {
			return strings.Contains(file.Text, path.Base(m.from)) || file.Name == m.from && path.Dir(m.from) != path.Dir(m.to)
		}); err != nil {
			return err
		}
		options := load.Options{Entry: m.after(before.options.Entry), Others: slices.Clone(before.options.Others)}
		for i, other := range options.Others {
			options.Others[i] = m.after(other)
		}
		if d := newProblem(before.diagnostics(), moved.open(options).diagnostics()); d != nil {
			return fmt.Errorf("there would be a new problem: %s", d.Message)
		}
	}
	return nil
}

// relocated is a Source after a move.
type relocated struct {
	overlay
	move
}

func (r relocated) Read(location string) ([]byte, error) {
	switch location {
	case r.from:
		return nil, fs.ErrNotExist
	case r.to:
		location = r.from
	}
	return r.overlay.Read(location)
}

func (r relocated) Exists(location string) bool {
	return location == r.to || location != r.from && r.overlay.Exists(location)
}

func (r relocated) Profile(name string) (string, error) {
	location, err := r.overlay.Profile(name)
	return r.after(location), err
}
