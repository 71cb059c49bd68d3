// Package archives connects core/csar to the disk, to pipes and to URLs: it
// packs, lists, prints, unpacks and verifies.
package archives

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"libretto/core/csar"
	"libretto/server/internal/blob"
	"libretto/server/internal/fetch"
)

// Stdin is the name of standard input.
const Stdin = "-"

// Options say how to reach and read an input.
type Options struct {
	Fetcher *fetch.Fetcher
	Stdin   io.Reader
	// MaxSize replaces csar.DefaultMaxSize.
	MaxSize int64
}

// Input is an open directory, file, URL or standard input.
type Input struct {
	Name string
	// Dir is set for a directory, which nothing read through it can leave. Stream is set otherwise.
	Dir    fs.FS
	Stream io.Reader
	// IsArchive says whether Stream holds an archive.
	IsArchive bool

	maxSize int64
	closer  io.Closer
}

// Open opens a directory, a file, a URL or "-". The caller must Close it.
func Open(ctx context.Context, name string, opt Options) (*Input, error) {
	in := &Input{Name: name, maxSize: opt.MaxSize}
	if err := in.open(ctx, opt); err != nil {
		return nil, errors.Join(err, in.Close())
	}
	return in, nil
}

func (in *Input) open(ctx context.Context, opt Options) error {
	if in.Name == Stdin {
		return in.sniff(opt.Stdin)
	}
	if fetch.IsURL(in.Name) {
		body, err := opt.Fetcher.Open(ctx, in.Name)
		if err != nil {
			return err
		}
		in.closer = body
		return in.sniff(body)
	}

	info, err := os.Stat(in.Name)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w", in.Name, fs.ErrNotExist)
	}
	if err != nil {
		return err
	}
	if info.IsDir() {
		root, err := os.OpenRoot(in.Name)
		if err == nil {
			in.Dir, in.closer = root.FS(), root
		}
		return err
	}
	file, err := os.Open(in.Name)
	if err != nil {
		return err
	}
	in.closer = file
	if err := in.sniff(file); err != nil {
		return err
	}
	if info.Mode().IsRegular() {
		in.Stream = io.NewSectionReader(file, 0, info.Size())
	}
	return nil
}

func (in *Input) sniff(r io.Reader) error {
	buffered := bufio.NewReader(r)
	head, err := buffered.Peek(csar.HeadSize)
	in.Stream, in.IsArchive = buffered, csar.IsArchive(head)
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// Close closes the file, the directory or the download.
func (in *Input) Close() error {
	if in.closer == nil {
		return nil
	}
	return in.closer.Close()
}

// Read passes over the archive in Stream, which can be done once.
func (in *Input) Read(ctx context.Context, opt csar.Options) (*csar.Archive, error) {
	var spool blob.Spool
	defer spool.Close()
	opt.Spool, opt.MaxSize = spool.Fill, in.maxSize
	if visit := opt.Visit; visit != nil {
		opt.Visit = func(entry csar.File, content io.Reader) error { return visit(entry, interruptible{ctx, content}) }
	}
	archive, err := csar.Read(in.Stream, opt)
	if err == nil && fetch.IsURL(in.Name) {
		err = readToEnd(in.Stream)
	}
	return archive, err
}

// readToEnd reads a tarball's padding, since a pinned download is checked at its end.
func readToEnd(r io.Reader) error {
	const maxPadding = 16 << 20
	n, err := io.Copy(io.Discard, io.LimitReader(r, maxPadding))
	if n == maxPadding {
		return errors.New("the download goes on after the archive's end")
	}
	return err
}

// interruptible lets a context end a long copy, so that it can clear up after itself.
type interruptible struct {
	ctx context.Context
	r   io.Reader
}

func (i interruptible) Read(p []byte) (int, error) {
	if i.ctx.Err() != nil {
		return 0, context.Cause(i.ctx)
	}
	return i.r.Read(p)
}
