// Package archives connects core/csar to the disk, to pipes and to URLs: it
// packs, lists, prints, unpacks and exports.
package archives

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/unicode/norm"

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

// Input is an open directory, file, URL, git repository or standard input.
type Input struct {
	Name string
	// Dir is set for a directory, which nothing read through it can leave. Stream is set otherwise.
	Dir    fs.FS
	Stream io.Reader
	// IsArchive says whether Stream holds an archive.
	IsArchive bool
	// Origin is where a download came from, if it was redirected.
	Origin string

	opt          Options
	isRepository bool
	closer       io.Closer
	spool        blob.Spool
}

// Open opens a directory, a file, a URL, a git repository or "-". The caller must Close it.
func Open(ctx context.Context, name string, opt Options) (*Input, error) {
	in := &Input{Name: name, opt: opt}
	if err := in.open(ctx); err != nil {
		return nil, errors.Join(err, in.Close())
	}
	return in, nil
}

func (in *Input) open(ctx context.Context) error {
	if in.Name == Stdin {
		return in.sniff(in.opt.Stdin)
	}
	if repository, ok := fetch.ParseRepository(in.Name); ok {
		in.isRepository = true
		return in.download(in.opt.Fetcher.OpenRepository(ctx, repository, in.maxSize()))
	}
	if fetch.IsURL(in.Name) {
		return in.download(in.opt.Fetcher.Open(ctx, in.Name))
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

func (in *Input) maxSize() int64 { return cmp.Or(in.opt.MaxSize, csar.DefaultMaxSize) }

func (in *Input) download(body io.ReadCloser, err error) error {
	if err != nil {
		return err
	}
	if download, ok := body.(fetch.Download); ok {
		in.Origin = download.Origin
	}
	in.closer = body
	return in.sniff(body)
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
		return in.spool.Close()
	}
	return errors.Join(in.closer.Close(), in.spool.Close())
}

// Read passes over the archive in Stream, which can be done once.
func (in *Input) Read(ctx context.Context, opt csar.Options) (*csar.Archive, error) {
	var spool blob.Spool
	defer spool.Close()
	opt.Spool, opt.MaxSize, opt.Compose = spool.Fill, in.maxSize(), norm.NFC.String
	if visit := opt.Visit; visit != nil {
		opt.Visit = func(entry csar.File, content io.Reader) error { return visit(entry, blob.Interruptible(ctx, content)) }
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
