package sources

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/csar"
	"libretto/core/diag"
	"libretto/core/load"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/value"
	"libretto/server/internal/archives"
	"libretto/server/internal/blob"
	"libretto/server/internal/fetch"
)

// bundleFolder holds the copies of what came from elsewhere.
const bundleFolder = "imports"

// Bundle is what makes a source stand alone.
type Bundle struct {
	// Files are the copies, and the source's own definitions whose imports now name those.
	Files map[string]archives.Extra
	// Notes name the artifacts that remain outside.
	Notes []string
	// Substitutions are the copies of published ones, which TOSCA.meta must add to its Other-Definitions.
	Substitutions []string
}

// Bundle copies every import and profile that lies outside the source, with the
// artifacts beside them. References become relative paths, which any tool can
// follow; nothing else in a file changes. The result is good until Close.
func (s *Source) Bundle() (Bundle, error) {
	b := bundler{Source: s, program: s.Load(), Bundle: Bundle{Files: map[string]archives.Extra{}}, edits: map[string][]source.Edit{}}
	if err := firstError(b.program.Diagnostics); err != nil {
		return Bundle{}, fmt.Errorf("the imports cannot be bundled while \"libretto validate\" finds errors in them: %w", err)
	}
	s.cleanups = append(s.cleanups, b.spool.Close)
	for _, unit := range b.program.Units {
		for _, imported := range unit.Imports {
			b.redirectImport(unit, imported)
		}
	}
	for _, artifact := range check.Check(b.program, check.Options{}).Artifacts() {
		if err := b.copyArtifact(artifact); err != nil {
			return Bundle{}, err
		}
	}
	if err := b.copyPublished(); err != nil {
		return Bundle{}, err
	}
	definitions, err := b.copyDefinitions()
	if err != nil {
		return Bundle{}, err
	}
	if err := firstError(load.Load(definitions, load.Options{Entry: s.Entry, Others: slices.Concat(s.Others, b.Substitutions)}).Diagnostics); err != nil {
		return Bundle{}, fmt.Errorf("the archive would not stand alone: %w", err)
	}
	return b.Bundle, nil
}

func firstError(list diag.List) error {
	i := slices.IndexFunc(list, func(d diag.Diagnostic) bool { return d.Severity == diag.Error })
	if i < 0 {
		return nil
	}
	if file := list[i].Span.File; file != nil {
		return fmt.Errorf("%s: %s", file.Name, list[i].Message)
	}
	return errors.New(list[i].Message)
}

type bundler struct {
	*Source
	Bundle
	program *load.Program
	edits   map[string][]source.Edit // by the file's place
	spool   blob.Spool
}

// place returns the path in the archive of a location. Neighbours stay neighbours.
func (b *bundler) place(location string) string {
	location, _, _ = strings.Cut(location, "#sha256=")
	if isOwn(location) {
		return location
	}
	if name := publishedPlace(location); name != "" {
		return name
	}
	if name, isFile := filePath(location); isFile {
		for i, tree := range b.profiles {
			if inner, err := filepath.Rel(tree.path, name); err == nil && filepath.IsLocal(inner) {
				return path.Join(bundleFolder, "profiles"+strings.Repeat("_", i), inner)
			}
		}
	}
	if u, err := url.Parse(location); err == nil && u.RawQuery == "" {
		name := bundleFolder + "/" + strings.ReplaceAll(u.Host, ":", "_") + u.Path
		if csar.CheckPath(name) == nil && !strings.ContainsAny(name, "#!%") {
			return name
		}
	}
	address, _, _ := strings.Cut(location, "?") // its query may hold a token
	extension := ".yaml"
	if csar.CheckPath("x"+path.Ext(address)) == nil && path.Ext(address) != "" {
		extension = path.Ext(address)
	}
	return path.Join(bundleFolder, blob.Digest([]byte(location))[:16]+extension)
}

// isEditable is false of built-in files, and of those in an imported archive, which is copied whole.
func isEditable(unit *load.Unit) bool {
	return !unit.Builtin && !strings.Contains(unit.Location, archiveMark)
}

// reference returns the path by which a unit's copy reaches that of a location.
func (b *bundler) reference(from *load.Unit, location string) string {
	relative, _ := filepath.Rel(path.Dir(b.place(from.Location)), b.place(location)) // both are clean and relative
	return relative
}

func (b *bundler) redirectImport(unit *load.Unit, imported load.Import) {
	decl := imported.Decl
	if !isEditable(unit) || !decl.URL.Given() || imported.Unit == nil || imported.Unit.Builtin {
		return
	}
	target, _, _ := strings.Cut(imported.Unit.Location, archiveMark)
	switch reference := b.reference(unit, target); {
	case isOwn(unit.Location) && isOwn(target):
	case decl.Repository.Given():
		b.replace(unit, decl.Syntax.Span, withoutRepository(decl, reference))
	case decl.URL.Text != reference:
		b.replace(unit, decl.URL.Span, value.String(reference))
	}
}

// withoutRepository returns an import with its other keynames as they are.
func withoutRepository(decl *model.Import, reference string) value.Value {
	var entries []value.Entry
	for key, node := range decl.Syntax.Entries() {
		switch node.Span {
		case decl.Repository.Span:
		case decl.URL.Span:
			entries = append(entries, value.Entry{Key: key.Text, Value: value.String(reference)})
		default:
			entries = append(entries, value.Entry{Key: key.Text, Value: value.FromSyntax(node)})
		}
	}
	return value.Map(entries...)
}

// replace writes a value as JSON, which is YAML wherever it stands. Aliases can lead to one place twice.
func (b *bundler) replace(unit *load.Unit, span source.Span, v value.Value) {
	name := b.place(unit.Location)
	if !slices.ContainsFunc(b.edits[name], func(e source.Edit) bool { return e.Span.Start < span.End && span.Start < e.Span.End }) {
		b.edits[name] = append(b.edits[name], source.Edit{Span: span, Text: string(v.AppendJSON(nil))})
	}
}

// copyArtifact copies a file that an outside definition names by a path. A URL
// that is written out may be an image of any size, and stays as it is.
func (b *bundler) copyArtifact(a *check.Artifact) error {
	written, location := a.Decl.File.Word(), fileOf(b.program, a)
	switch {
	case !isEditable(a.Unit) || load.IsBuiltin(location):
		return nil
	case fetch.IsURL(written) || a.Decl.Repository.Given():
		b.note("The artifact %s of %s remains a download.", cmp.Or(written, a.Decl.Name.Text), b.place(a.Unit.Location))
		return nil
	case location == "" || isOwn(location):
		return nil
	}
	files, err := []csar.File{{Path: location}}, error(nil)
	if !b.isDownload(location) {
		files, err = b.List(location)
	}
	for _, f := range files {
		err = errors.Join(err, b.copyFile(f))
	}
	switch {
	case errors.Is(err, fs.ErrNotExist) && a.Decl.Short && path.Ext(written) == "": // the name of another artifact
	case errors.Is(err, fs.ErrNotExist):
		b.note("The artifact %s of %s was not found.", written, b.place(a.Unit.Location))
	case err != nil:
		return fmt.Errorf("%s: %w", written, err)
	case b.reference(a.Unit, location) != path.Clean(written):
		b.replace(a.Unit, a.Decl.File.Span(), value.String(b.reference(a.Unit, location)))
	}
	return nil
}

func (b *bundler) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(b.Notes, note) {
		b.Notes = append(b.Notes, note)
	}
}

func (b *bundler) copyFile(f csar.File) error {
	name := b.place(f.Path)
	if _, isCopied := b.Bundle.Files[name]; isCopied {
		return nil
	}
	content, err := b.Open(f.Path)
	if err != nil {
		return err
	}
	defer content.Close()
	copied, err := b.spool.Fill(content)
	if err != nil {
		return err
	}
	return b.add(name, archives.Extra{Content: copied, Executable: f.Executable})
}

func (b *bundler) add(name string, copied archives.Extra) error {
	if b.root.Exists(name) {
		return fmt.Errorf("%s exists already, where a bundled file belongs", name)
	}
	b.Bundle.Files[name] = copied
	return nil
}

// copyDefinitions returns all the definitions as the archive will have them.
func (b *bundler) copyDefinitions() (load.Memory, error) {
	definitions := load.Memory{}
	for _, location := range slices.Sorted(maps.Keys(b.program.Files)) {
		name, data := b.place(location), b.program.Files[location]
		edits := b.edits[name]
		if len(edits) > 0 {
			data = []byte(source.Apply(edits[0].Span.File.Text, edits))
		}
		definitions[name] = data
		switch copied := (archives.Extra{Content: bytes.NewReader(data)}); {
		case !isOwn(location):
			if err := b.add(name, copied); err != nil {
				return nil, err
			}
		case len(edits) > 0:
			b.Bundle.Files[name] = copied
		}
	}
	return definitions, nil
}
