package archives

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"libretto/core/csar"
)

// Change is one file that an export adds, changes or removes.
type Change struct {
	Path   string `json:"path"`
	Action string `json:"action"`
}

// The actions of a Change.
const (
	Added   = "added"
	Changed = "changed"
	Removed = "removed"
)

// Export makes a directory, such as a git work tree, hold an archive's files,
// and touches only those that differ. It removes only files that git tracks.
// Unless forced, it refuses before it would lose any content that git does not have.
func (in *Input) Export(ctx context.Context, dir string, force bool) (changes []Change, err error) {
	u := unpacker{staged: map[string]string{}}
	defer func() {
		if err != nil {
			u.undo()
		}
	}()
	archive, err := u.stageAll(ctx, in, dir)
	defer func() { err = errors.Join(err, os.RemoveAll(u.staging)) }()
	if err != nil {
		return nil, err
	}
	meta, err := archive.Describe()
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	e := exporter{unpacker: &u, root: root, dir: Dir{root.FS()}, archive: archive, tracked: trackedFiles(ctx, dir)}
	if err := e.plan(meta); err != nil {
		return nil, err
	}
	if err := e.check(force); err != nil {
		return nil, err
	}
	return e.changes, e.apply()
}

type exporter struct {
	*unpacker
	root    *os.Root
	dir     Dir
	archive *csar.Archive
	tracked map[string]trackedFile
	meta    []byte // the TOSCA.meta to write, if any
	changes []Change
}

// isLeftAlone is true of what archives do not carry, and of git's own files however they are spelt.
func isLeftAlone(name string) bool {
	return csar.IsMeta(name) || csar.IsLitter(name) || slices.ContainsFunc(strings.Split(strings.ToLower(name), "/"), isPrivate)
}

func (e *exporter) plan(meta csar.Meta) error {
	for _, name := range slices.Sorted(maps.Keys(e.tracked)) {
		info, err := e.root.Lstat(name) // a folder is a submodule, and a link may stand for a folder
		if err == nil && !info.IsDir() && !isLeftAlone(name) && !e.archive.Exists(name) && !leadsToPrivate(e.dir.FS, name) &&
			(info.Mode().IsRegular() || len(csar.Under(e.archive.Files, name)) == 0) {
			e.changes = append(e.changes, Change{name, Removed})
		}
	}
	for _, f := range e.archive.Files {
		if isLeftAlone(f.Path) {
			continue
		}
		info, err := e.root.Stat(f.Path)
		if err != nil || info.IsDir() {
			e.changes = append(e.changes, Change{f.Path, Added})
			continue
		}
		var digest string
		if info.Size() == f.Size {
			if digest, err = e.dir.digestOf(f.Path); err != nil {
				return err
			}
		}
		if digest == f.Digest && info.Mode()&0o100 == f.Mode()&0o100 {
			continue
		}
		if isSame, err := e.tracked[f.Path].isCheckoutOf(f, e.staged[e.archive.Entry(f.Path)]); err != nil {
			return err
		} else if !isSame {
			e.changes = append(e.changes, Change{f.Path, Changed})
		}
	}
	return e.planMeta(meta)
}

// planMeta writes TOSCA.meta only if the directory would otherwise say something
// else, and then without the digests, which every later edit would make false.
// Only one that a manifest vouches for is written as it is.
func (e *exporter) planMeta(meta csar.Meta) error {
	present, err := csar.ReadMeta(e.dir.Read)
	if err != nil {
		return err
	}
	// The directory's metadata, with the archive's files.
	after := csar.Package{Meta: present, Files: csar.WithoutMeta(e.archive.Files), Open: e.archive.Open}
	would, err := csar.Describe(after, csar.Paths(after.Files))
	isRight := err == nil && would.SameDefinitions(meta) && slices.Equal(would.Extra, meta.Extra) && would.Verify(after.Files) == nil

	name := cmp.Or(present.Path, meta.Path)
	after.Meta = meta
	switch manifest, err := after.Manifest(); {
	case err != nil:
		return err
	case meta.Path == "" && isRight:
		return nil
	case manifest != nil && manifest.PinsMeta() && meta.Path != "":
		name, e.meta = meta.Path, meta.Text
	case isRight:
		return nil
	default:
		meta.Version, meta.Digests, meta.Complete = cmp.Or(present.Version, meta.Version), nil, false
		e.meta = meta.Bytes()
	}
	switch {
	case name == present.Path && bytes.Equal(e.meta, present.Text):
	case name == present.Path:
		e.changes = append(e.changes, Change{name, Changed})
	case present.Path != "":
		e.changes = slices.Concat([]Change{{present.Path, Removed}}, e.changes, []Change{{name, Added}})
	default:
		e.changes = append(e.changes, Change{name, Added})
	}
	return nil
}

// check refuses, before anything is touched, what would lose content or lead through a link.
func (e *exporter) check(force bool) error {
	var problems []error
	removed := map[string]bool{}
	for _, c := range e.changes {
		removed[c.Path] = c.Action == Removed
		if c.Action != Added && !force && !e.tracked[c.Path].isClean {
			problems = append(problems, fmt.Errorf("%s would be %s, and git does not have what it now holds; commit it, or use --force", c.Path, c.Action))
		}
		for part := c.Path; part != "." && !removed[part]; part = path.Dir(part) {
			if info, err := e.root.Lstat(part); err == nil && (part != c.Path && !info.IsDir() || part == c.Path && c.Action == Added) {
				problems = append(problems, fmt.Errorf("%s cannot be written, for %s is in the way", c.Path, part))
			}
		}
	}
	return errors.Join(problems...)
}

func (e *exporter) apply() error {
	for _, c := range e.changes {
		var err error
		if c.Action == Removed {
			err = e.remove(c.Path)
		} else {
			err = e.write(c.Path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// remove takes with it the folders that it leaves empty, as git does.
func (e *exporter) remove(name string) error {
	if err := e.root.Remove(name); err != nil {
		return err
	}
	for folder := path.Dir(name); folder != "." && e.root.Remove(folder) == nil; {
		folder = path.Dir(folder)
	}
	return nil
}

// write replaces a file in one step. Several paths may have one entry, so its content is copied, not moved.
func (e *exporter) write(name string) error {
	next := filepath.Join(e.staging, "next")
	var err error
	if f, _ := csar.Find(e.archive.Files, name); csar.IsMeta(name) {
		err = WriteNew(next, 0o644, bytes.NewReader(e.meta))
	} else {
		err = copyFile(e.staged[e.archive.Entry(name)], next, f.Mode())
	}
	if err == nil {
		err = e.root.MkdirAll(path.Dir(name), 0o777)
	}
	if err != nil {
		return err
	}
	return e.root.Rename(path.Join(filepath.Base(e.staging), "next"), name)
}
