package lsp

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"libretto/core/assist"
	"libretto/core/load"
	"libretto/core/source"
	"libretto/server/internal/blob"
)

// A document is a file as the editor knows it.
type document struct {
	uri      string
	project  *project
	location string
	text     string
	version  *int            // nil unless it is open
	opened   []assist.Listed // its node templates when it was opened
	isCopy   bool            // of a built-in or downloaded file
}

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type textRange struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type documentParams struct {
	TextDocument struct {
		URI     string
		Version int
		Text    string
	}
	ContentChanges []struct {
		Range *textRange
		Text  string
	}
}

func (at position) in(file *source.File) int { return file.FromUTF16Position(at.Line, at.Character) }

func rangeOf(span source.Span) (r textRange) {
	if span.File != nil {
		r.Start.Line, r.Start.Character = span.File.UTF16Position(span.Start)
		r.End.Line, r.End.Character = span.File.UTF16Position(span.End)
	}
	return r
}

// document finds an open document, or else describes the file on the disk.
func (s *server) document(uri string) (*document, error) {
	if d := s.documents[uri]; d != nil {
		return d, nil
	}
	name, isFile := pathOf(uri)
	if !isFile { // one that has not been saved lies, for its imports, in the editor's first folder
		name = filepath.Join(append(slices.Clip(s.folders), s.Copies)[0], blob.Digest([]byte(uri))[:12]+".yaml")
	}
	if d := s.copies[name]; d != nil {
		return d, nil
	}
	p, err := s.projectAt(s.rootOf(name))
	if err != nil {
		return nil, err
	}
	location, err := filepath.Rel(p.root, name)
	return &document{uri: uri, project: p, location: location}, err
}

func (s *server) didOpen(p documentParams) (any, error) {
	d, err := s.document(p.TextDocument.URI)
	if err != nil || d.isCopy {
		return nil, err
	}
	d.text, d.version = p.TextDocument.Text, &p.TextDocument.Version
	d.opened = assist.Roster(d.text)
	s.documents[d.uri], d.project.open[d.location], s.unchecked = d, d, true
	return nil, s.reopen(d.project)
}

func (s *server) didChange(p documentParams) (any, error) {
	d := s.documents[p.TextDocument.URI]
	if d == nil {
		return nil, nil
	}
	for _, change := range p.ContentChanges {
		from, to := 0, len(d.text)
		if change.Range != nil {
			file := &source.File{Text: d.text}
			from = change.Range.Start.in(file)
			to = max(from, change.Range.End.in(file))
		}
		d.text = d.text[:from] + change.Text + d.text[to:]
	}
	d.version, s.unchecked = &p.TextDocument.Version, true
	d.project.fetcher.Offline = true // until it is saved, so that a URL is not fetched letter by letter
	d.project.changed()
	return nil, nil
}

func (s *server) didClose(p documentParams) (any, error) {
	if d := s.documents[p.TextDocument.URI]; d != nil {
		delete(s.documents, d.uri)
		delete(d.project.open, d.location)
		d.project.changed()
		s.unchecked = true
	}
	return nil, nil
}

func (s *server) diskChanged(struct{}) (any, error) {
	s.unchecked = true
	for _, p := range s.projects {
		if err := s.reopen(p); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func (s *server) addFolders(folders []folder) {
	for _, f := range folders {
		if dir, isFile := pathOf(f.URI); isFile {
			s.folders = append(s.folders, dir)
		}
	}
}

// foldersChanged takes effect for the documents that are opened from now on.
func (s *server) foldersChanged(p struct {
	Event struct{ Added, Removed []folder }
}) (any, error) {
	for _, f := range p.Event.Removed {
		gone, _ := pathOf(f.URI)
		s.folders = slices.DeleteFunc(s.folders, func(dir string) bool { return dir == gone })
	}
	s.addFolders(p.Event.Added)
	return nil, nil
}

// isOnDisk reports whether an editor can open a location as it is.
func isOnDisk(location string) bool {
	_, isFile := pathOf(location)
	return (isFile || !load.HasScheme(location) && !load.IsBuiltin(location)) && !strings.Contains(location, "!/")
}

// uri gives the address under which the editor can open a file. One that is not on the disk is copied there.
func (s *server) uri(p *project, file *source.File) (string, error) {
	if d := p.open[file.Name]; d != nil {
		return d.uri, nil
	}
	if isOnDisk(file.Name) {
		return uriOf(p.Display(file.Name)), nil
	}
	text, err := p.workspace.File(file.Name)
	if err == nil {
		file = text
	}
	base := cmp.Or(strings.Trim(path.Base(file.Name), "./"), "definitions.yaml")
	name := filepath.Join(s.Copies, blob.Digest([]byte(file.Name + file.Text))[:16], base)
	if _, err := os.Stat(name); err != nil {
		if err = os.MkdirAll(filepath.Dir(name), 0o700); err == nil {
			err = os.WriteFile(name, []byte(file.Text), 0o400)
		}
		if err != nil {
			return "", fmt.Errorf("cannot show %s: %w", file.Name, err)
		}
	}
	s.copies[name] = &document{uri: uriOf(name), project: p, location: file.Name, isCopy: true}
	return uriOf(name), nil
}

func (s *server) location(p *project, span source.Span) (object, error) {
	uri, err := s.uri(p, span.File)
	return object{"uri": uri, "range": rangeOf(span)}, err
}
