package backup

import (
	"archive/tar"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"syscall"

	"libretto/server/internal/blob"
)

// A packer writes a folder that processes may be changing. It follows no link, and passes over what has vanished.
type packer struct {
	archive *tar.Writer
	root    *os.Root
	// linked has the first name of each file that has several, by its inode.
	linked    map[uint64]string
	unsettled []string
}

// packFolder writes the folder of a deployment, if it has one, and lists the files that changed as they were read.
func packFolder(ctx context.Context, archive *tar.Writer, dataDir, id string) ([]string, error) {
	root, err := os.OpenRoot(dataDir + "/" + foldersEntry)
	if err != nil {
		return nil, unlessVanished(err)
	}
	defer root.Close()
	p := &packer{archive: archive, root: root, linked: map[uint64]string{}}
	err = p.add(ctx, id)
	return p.unsettled, err
}

func unlessVanished(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func (p *packer) add(ctx context.Context, name string) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	info, err := p.root.Lstat(name)
	switch {
	case err != nil:
		return unlessVanished(err)
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := p.root.Readlink(name)
		if err != nil {
			return unlessVanished(err)
		}
		return p.archive.WriteHeader(headerOf(name, info, tar.TypeSymlink, target))
	case !info.IsDir() && !info.Mode().IsRegular(): // a socket or a pipe means nothing without its process
		return nil
	}
	file, err := p.root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return unlessVanished(err)
	}
	defer file.Close()
	if info, err = file.Stat(); err != nil { // it may have been replaced
		return err
	} else if info.IsDir() {
		return p.addFolder(ctx, name, info, file)
	}
	return p.addFile(ctx, name, info, file)
}

func (p *packer) addFolder(ctx context.Context, name string, info fs.FileInfo, folder *os.File) error {
	names, err := folder.Readdirnames(0)
	if err != nil {
		return unlessVanished(err)
	}
	slices.Sort(names)
	err = p.archive.WriteHeader(headerOf(name, info, tar.TypeDir, ""))
	for i := 0; i < len(names) && err == nil; i++ {
		err = p.add(ctx, path.Join(name, names[i]))
	}
	return err
}

func (p *packer) addFile(ctx context.Context, name string, info fs.FileInfo, file *os.File) error {
	if stat := info.Sys().(*syscall.Stat_t); stat.Nlink > 1 {
		if first, ok := p.linked[stat.Ino]; ok {
			return p.archive.WriteHeader(headerOf(name, info, tar.TypeLink, first))
		}
		p.linked[stat.Ino] = name
	}
	header := headerOf(name, info, tar.TypeReg, "")
	header.Size = info.Size()
	if err := p.archive.WriteHeader(header); err != nil {
		return err
	}
	// The size has been written, so a file that shrinks is made up to it.
	if _, err := io.CopyN(p.archive, blob.Interruptible(ctx, io.MultiReader(file, zeros{})), header.Size); err != nil {
		return err
	}
	after, err := file.Stat()
	if err == nil && (after.Size() != info.Size() || !after.ModTime().Equal(info.ModTime())) {
		p.unsettled = append(p.unsettled, header.Name)
	}
	return err
}

func headerOf(name string, info fs.FileInfo, kind byte, link string) *tar.Header {
	stat := info.Sys().(*syscall.Stat_t)
	return &tar.Header{
		Name: path.Join(foldersEntry, name), Typeflag: kind, Linkname: link, Format: tar.FormatPAX,
		Mode: int64(stat.Mode & 0o7777), Uid: int(stat.Uid), Gid: int(stat.Gid), ModTime: info.ModTime(),
	}
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}
