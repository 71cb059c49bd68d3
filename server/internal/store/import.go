package store

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"golang.org/x/text/unicode/norm"

	"libretto/core/csar"
	"libretto/core/heat"
	"libretto/core/source"
	"libretto/core/syntax"
	"libretto/server/internal/blob"
)

// Import fills an empty draft from a stream that holds a CSAR of any format, HOT, or
// one TOSCA file. The file's name matters only for the latter. The definitions
// need not be valid: mending them is what the studio is for.
func (d *Draft) Import(r io.Reader, filename string, maxSize int64) error {
	buffered := bufio.NewReader(r)
	head, err := buffered.Peek(csar.HeadSize)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
	case csar.IsArchive(head):
		if err = d.importArchive(buffered, maxSize); err == nil {
			err = d.verify()
		}
	default:
		err = d.importDefinition(buffered, filename)
	}
	return blame(err)
}

// ImportRepository fills an empty draft from the tarball of a commit. That is a
// directory which people edit, so any digests in it are not held against it.
func (d *Draft) ImportRepository(tarball io.Reader, maxSize int64) error {
	return blame(d.importArchive(tarball, maxSize))
}

// blame lays any error but the storage's on what was imported.
func blame(err error) error {
	if _, isDisk := errors.AsType[*fs.PathError](err); err == nil || isDisk || errors.Is(err, blob.ErrUnavailable) {
		return err
	}
	return InvalidError{err}
}

func (d *Draft) importDefinition(r io.Reader, filename string) error {
	data, err := io.ReadAll(io.LimitReader(r, csar.MaxDefinitionSize+1))
	if err != nil {
		return err
	}
	if heat.IsTemplate(data) {
		return d.addDesign(heat.ImportLone(filename, data))
	}
	name, err := csar.LoneEntry(filename, data)
	if err != nil {
		return err
	}
	if len(data) > csar.MaxDefinitionSize {
		return fmt.Errorf("a TOSCA file may have at most %d bytes", csar.MaxDefinitionSize)
	}
	d.Meta = csar.Meta{Entry: name}
	return d.Add(name, false, bytes.NewReader(data))
}

func (d *Draft) importArchive(r io.Reader, maxSize int64) error {
	spool := blob.NewSpool(d.store.dir)
	defer spool.Close()
	archive, err := csar.Read(r, csar.Options{MaxSize: maxSize, Spool: spool.Fill, Compose: norm.NFC.String, Visit: func(entry csar.File, content io.Reader) error {
		return d.Add(entry.Path, entry.Executable, content)
	}})
	if err != nil {
		return err
	}

	entries := d.files
	d.files = make(map[string]csar.File, len(archive.Files))
	for _, f := range archive.Files {
		if f.Digest = entries[archive.Entry(f.Path)].Digest; !csar.IsMeta(f.Path) {
			d.files[f.Path] = f
		}
	}
	if project, err := heat.ImportTree(csar.Paths(archive.Files), d.Package().Read); project != nil || err != nil {
		return d.addDesign(project, err)
	}
	d.Meta, err = archive.Describe()
	return err
}

// addDesign adds what a HOT template has become. Any files that it refers to are in the draft already.
func (d *Draft) addDesign(project *heat.Project, err error) error {
	if err != nil {
		return err
	}
	d.Meta = csar.Meta{Entry: project.Entry}
	return d.Add(project.Entry, false, bytes.NewReader(project.Files[project.Entry]))
}

func (d *Draft) verify() error {
	if _, err := d.Package().Verify(); err != nil {
		return fmt.Errorf("the archive was changed or damaged after it was packed; if the change is meant, pack its folder again with \"libretto csar pack\":\n%w", err)
	}
	return nil
}

// TemplateName returns the template_name of an imported entry, if that can name a project.
func (d *Draft) TemplateName() string {
	data, _ := d.Package().Read(d.Meta.Entry) // then it has no name
	root, _ := syntax.Parse(source.NewFile(d.Meta.Entry, data))
	node := root.Get("metadata").Get("template_name")
	if !node.IsScalar() {
		return ""
	}
	name, _ := CleanName(node.Text)
	return name
}
