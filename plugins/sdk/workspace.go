package sdk

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"
	"unicode"

	"libretto/plugins/abi"
)

// ReadFile gives the content of a workspace file.
func (s *Step) ReadFile(path string) ([]byte, error) {
	reply, err := s.Call(abi.Message{Read: &abi.Read{Path: path}})
	return reply.Data, err
}

// WriteFile writes a workspace file, and logs that.
func (s *Step) WriteFile(file abi.Write) error {
	_, err := s.Call(abi.Message{Write: &file})
	if err == nil {
		s.Logf("Wrote %s (%d bytes)", file.Path, len(file.Data))
	}
	return err
}

// RemoveFiles removes the files that the node had when the step began, but for those to keep.
func (s *Step) RemoveFiles(keep ...string) error {
	for _, path := range s.Files {
		if slices.Contains(keep, path) {
			continue
		}
		if _, err := s.Call(abi.Message{Remove: &abi.Remove{Path: path}}); err != nil {
			return err
		}
		s.Logf("Removed %s", path)
	}
	return nil
}

// A Place is where a handler puts what it makes.
type Place struct{ Folder, Name string }

// Place reads the inputs "folder" and "name". The name defaults to the node's, followed by extension.
func (s *Step) Place(extension string) (Place, error) {
	// The name may be pasted into a command, so it has nothing that a shell reads.
	words := strings.FieldsFunc(s.Node, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '.' })
	place := Place{Name: cmp.Or(strings.Join(words, "-"), "node") + extension}
	err := errors.Join(s.Input("folder", &place.Folder), s.Input("name", &place.Name))
	return place, err
}

// InnerExtension gives ".html" if the primary artifact is page.html.tmpl.
func (s *Step) InnerExtension() string { return path.Ext(strings.TrimSuffix(s.Artifact, ".tmpl")) }

// Path joins the folder and the name. It resolves no "..", so that the host refuses one.
func (p Place) Path() string {
	if p.Folder == "" {
		return p.Name
	}
	return strings.TrimSuffix(p.Folder, "/") + "/" + p.Name
}
