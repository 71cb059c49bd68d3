package archives

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"libretto/core/csar"
	"libretto/server/internal/blob"
)

// These end the reading of an archive early.
var (
	errCopied = errors.New("the file has been copied")
	errPassed = errors.New("the file has passed")
)

// Cat copies one file to w. It stops reading an archive once it has the file,
// unless that may lie in an enclosing folder: only the end shows a folder to be one.
func (in *Input) Cat(ctx context.Context, w io.Writer, name string) error {
	name = path.Clean(name)
	if err := csar.CheckPath(name); err != nil {
		return err
	}
	if in.Dir != nil {
		file, _, err := Dir{in.Dir}.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		_, err = io.Copy(w, file)
		return err
	}

	c := catter{in: in, name: name, out: w}
	defer c.spool.Close()
	archive, err := in.Read(ctx, csar.Options{Visit: c.visit})
	switch {
	case errors.Is(err, errPassed):
		err = c.readAgain(ctx)
	case err == nil:
		err = c.finish(ctx, archive)
	}
	if errors.Is(err, errCopied) {
		return nil
	}
	return err
}

type catter struct {
	in   *Input
	name string
	out  io.Writer
	meta csar.Meta // once it has passed

	// folder holds all the entries so far, unless isFlat.
	folder    string
	isFlat    bool
	hasPassed bool
	// enclosed is what a stream had under the name inside folder.
	enclosed csar.RandomAccess
	spool    blob.Spool
}

func (c *catter) visit(entry csar.File, content io.Reader) (err error) {
	top, inner, _ := strings.Cut(entry.Path, "/")
	c.folder = cmp.Or(c.folder, top)
	c.isFlat = c.isFlat || inner == "" || top != c.folder || csar.IsMeta(entry.Path)
	switch {
	case c.isFlat && c.hasPassed:
		return errPassed
	case entry.Path == c.name && !c.isFlat && c.in.isFile(): // shop/a may yet mean shop/shop/a, and a file can be read twice
		c.hasPassed = true
	case entry.Path == c.name:
		return c.copy(content)
	case inner == c.name && !c.isFlat && !c.in.isFile():
		c.enclosed, err = c.spool.Fill(content)
	case csar.IsMeta(entry.Path):
		// Metadata that is broken has no digests to offer, and must not keep anyone from the other files.
		text, _ := ReadDefinition(entry.Path, content, entry.Size)
		c.meta, _ = csar.ParseMeta(text)
	}
	return err
}

// readAgain copies the entry that has the very name.
func (c *catter) readAgain(ctx context.Context) error {
	again, err := c.in.again(ctx)
	if err != nil {
		return err
	}
	defer again.Close()
	c.hasPassed, c.isFlat = false, true
	_, err = again.Read(ctx, csar.Options{Visit: c.visit})
	return err
}

// finish finds a file that lies in an enclosing folder, or is a link.
func (c *catter) finish(ctx context.Context, archive *csar.Archive) error {
	f, found := csar.Find(archive.Files, c.name)
	switch {
	case !found && c.hasPassed:
		return c.readAgain(ctx)
	case !found:
		return fmt.Errorf("%s: %w in the archive", c.name, fs.ErrNotExist)
	}
	c.meta, _ = csar.ReadMeta(archive.Read)
	entry := archive.Entry(c.name)
	if c.enclosed != nil && entry == c.folder+"/"+c.name {
		return c.copy(io.NewSectionReader(c.enclosed, 0, c.enclosed.Size()))
	}
	if _, err := archive.Read(c.name); err != nil && c.in.isPipe() {
		return fmt.Errorf("%s is a link to a large file, which has passed; ask for %s", c.name, entry)
	}
	return c.in.scan(ctx, archive, []csar.File{f}, func(_ csar.File, content io.Reader) error { return c.copy(content) })
}

// copy holds the file to its digest, because a tarball's own checksum lies at an end that is not reached.
func (c *catter) copy(content io.Reader) error {
	digest, _, err := blob.Copy(c.out, content)
	if err != nil {
		return err
	}
	if err := c.meta.VerifyFile(csar.File{Path: c.name, Digest: digest}); err != nil {
		return err
	}
	return errCopied
}
