package backup

import (
	"archive/tar"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// copyMark is put in each node's folder of a copy, to tell its scripts that what the folder names is the original's.
const copyMark = "restored-copy"

// An unpacker writes the folders of deployments, and can write nowhere else.
type unpacker struct {
	root *os.Root
	// formerly is where the folders were. A link that led there is made to lead to the copy.
	formerly string
	// folders has, by deployment, those that get their modes last, as they may be read-only.
	folders map[string][]*tar.Header
}

func newUnpacker(dataDir, formerDataDir string) (*unpacker, error) {
	dir := filepath.Join(dataDir, foldersEntry)
	if err := os.Mkdir(dir, 0o700); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	return &unpacker{root: root, formerly: filepath.Join(formerDataDir, foldersEntry), folders: map[string][]*tar.Header{}}, err
}

func (u *unpacker) forget(id string) error {
	delete(u.folders, id)
	return u.root.RemoveAll(id)
}

// add writes an entry, whose name is relative to the folder of all deployments.
func (u *unpacker) add(h *tar.Header, content io.Reader) error {
	switch h.Typeflag {
	case tar.TypeDir:
		id, _, _ := strings.Cut(h.Name, "/")
		u.folders[id] = append(u.folders[id], h)
		return u.root.Mkdir(h.Name, 0o700)
	case tar.TypeLink:
		return u.root.Link(h.Linkname, h.Name)
	case tar.TypeSymlink:
		if inside, ok := strings.CutPrefix(h.Linkname, u.formerly+"/"); ok {
			h.Linkname = u.root.Name() + "/" + inside
		}
		if err := u.root.Symlink(h.Linkname, h.Name); err != nil {
			return err
		}
		return u.setOwner(h)
	case tar.TypeReg:
		file, err := u.root.OpenFile(h.Name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err != nil {
			return err
		}
		if _, err := io.Copy(file, content); err != nil {
			return errors.Join(err, file.Close())
		}
		return u.settle(h, file)
	}
	return fmt.Errorf("%q is of an unknown kind", h.Name)
}

// setOwner gives a file its owner if root is restoring, as tar does.
func (u *unpacker) setOwner(h *tar.Header) error {
	if os.Geteuid() != 0 {
		return nil
	}
	return u.root.Lchown(h.Name, h.Uid, h.Gid)
}

// settle gives an open file or folder its owner, mode and time, makes it durable, and closes it.
func (u *unpacker) settle(h *tar.Header, file *os.File) error {
	return errors.Join(u.setOwner(h), u.root.Chtimes(h.Name, time.Time{}, h.ModTime), file.Chmod(h.FileInfo().Mode()), file.Sync(), file.Close())
}

// moves gives what turns the former paths of the folders into the present ones, in JSON. It is nil if they are the same.
func (u *unpacker) moves() *strings.Replacer {
	if len(u.folders) == 0 || u.formerly == u.root.Name() {
		return nil
	}
	var pairs []string
	for id := range u.folders {
		for _, dir := range []string{u.formerly, u.root.Name()} {
			text, _ := json.Marshal(dir + "/" + id) // no string fails
			pairs = append(pairs, string(text[1:len(text)-1]))
		}
	}
	return strings.NewReplacer(pairs...)
}

func (u *unpacker) finish(isCopy bool) error {
	for _, folders := range u.folders {
		for _, h := range slices.Backward(folders) {
			if isNodes, _ := path.Match("*/nodes/*", h.Name); isNodes && isCopy {
				if err := u.root.WriteFile(h.Name+"/"+copyMark, nil, 0o600); err != nil {
					return err
				}
			}
			folder, err := u.root.Open(h.Name)
			if err == nil {
				err = u.settle(h, folder)
			}
			if err != nil {
				return err
			}
		}
	}
	top, err := u.root.Open(".")
	if err != nil {
		return err
	}
	return errors.Join(top.Sync(), top.Close())
}
