package archives

import (
	"bytes"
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

// errCopied ends the reading of an archive early.
var errCopied = errors.New("the file has been copied")

// Cat copies one file to w. It stops reading an archive once it has the file,
// unless the file lies in an enclosing folder: only the end shows that to be one.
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

	c := catter{name: name, out: w}
	defer c.spool.Close()
	archive, err := in.Read(ctx, csar.Options{Visit: c.visit})
	if err == nil {
		err = c.finish(archive)
	}
	if errors.Is(err, errCopied) {
		return nil
	}
	return err
}

type catter struct {
	name string
	out  io.Writer
	meta csar.Meta // once it has passed
	// enclosed is the entry that is the file if its folder turns out to enclose all the others.
	enclosed string
	content  csar.RandomAccess
	spool    blob.Spool
}

func (c *catter) visit(entry csar.File, content io.Reader) (err error) {
	switch _, inner, _ := strings.Cut(entry.Path, "/"); {
	case entry.Path == c.name:
		return c.copy(content)
	case inner == c.name && c.enclosed == "":
		c.enclosed = entry.Path
		c.content, err = c.spool.Fill(content)
	case csar.IsMeta(entry.Path):
		// Metadata that is broken has no digests to offer, and must not keep anyone from the other files.
		text, _ := ReadDefinition(entry.Path, content, entry.Size)
		c.meta, _ = csar.ParseMeta(text)
	}
	return err
}

// finish finds a file that no entry had the very name of.
func (c *catter) finish(archive *csar.Archive) error {
	c.meta, _ = csar.ReadMeta(archive.Read)
	switch {
	case !archive.Exists(c.name):
		return fmt.Errorf("%s: %w in the archive", c.name, fs.ErrNotExist)
	case archive.Entry(c.name) == c.enclosed:
		return c.copy(io.NewSectionReader(c.content, 0, c.content.Size()))
	}
	data, err := archive.Read(c.name) // a link, whose target has passed
	if err != nil {
		return fmt.Errorf("%s is a link to a large file; ask for %s", c.name, archive.Entry(c.name))
	}
	return c.copy(bytes.NewReader(data))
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
