package exporter

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2"

	"libretto/core/export"
)

// ledgerName is the file in which a folder lists what was exported to it, with digests.
const ledgerName = ".libretto-export"

// A ledger holds, for the main file of each export in a folder, the digests of that export's files.
type ledger map[string]map[string]string

// Write puts the export at a path. That names a folder if the format gives one, if it is one, or if it
// ends with a slash. Otherwise it names the main file, and any others go beside it. Apart from a file
// that was named, it replaces and removes only what an earlier export wrote and nobody has changed.
func (e *Export) Write(path string) error {
	files := slices.Clone(e.Files)
	info, err := os.Stat(path)
	isFolder := e.Format.Folder || os.IsPathSeparator(path[len(path)-1]) || err == nil && info.IsDir()
	if !isFolder {
		path, files[0].Path = filepath.Dir(path), filepath.Base(path)
	}
	if !isFolder && len(files) == 1 {
		return e.put(path, files[0])
	}
	all := ledger{}
	if data, err := os.ReadFile(filepath.Join(path, ledgerName)); err == nil {
		if err := json.Unmarshal(data, &all); err != nil {
			return fmt.Errorf("%s: %w", filepath.Join(path, ledgerName), err)
		}
	}
	before, now := all[files[0].Path], map[string]string{}
	var changed []export.File
	for i, f := range files {
		if now[f.Path], err = digest(e.open(f)); err != nil {
			return err
		}
		switch there, err := digest(os.Open(filepath.Join(path, f.Path))); {
		case there == now[f.Path]:
			if before[f.Path] == "" { // it is someone else's, such as the artifact itself
				delete(now, f.Path)
			}
		case errors.Is(err, fs.ErrNotExist), err == nil && (there == before[f.Path] || i == 0 && !isFolder):
			changed = append(changed, f)
		case err != nil:
			return err
		default:
			return fmt.Errorf("%s is in the way, and is not as an export left it; move it, or export to another folder", filepath.Join(path, f.Path))
		}
	}
	for _, f := range changed {
		if err := e.put(path, f); err != nil {
			return err
		}
	}
	for name, was := range before {
		if now[name] != "" || !filepath.IsLocal(name) {
			continue
		}
		if there, _ := digest(os.Open(filepath.Join(path, name))); there == was {
			if err := os.Remove(filepath.Join(path, name)); err != nil {
				return err
			}
		}
	}
	all[files[0].Path] = now
	data, _ := json.MarshalIndent(all, "", "  ") // maps of strings cannot fail
	return e.put(path, export.File{Path: ledgerName, Data: append(data, '\n')})
}

func digest(content io.ReadCloser, err error) (string, error) {
	if err != nil {
		return "", err
	}
	defer content.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, content)
	return hex.EncodeToString(sum.Sum(nil)), err
}

func (e *Export) put(folder string, f export.File) error {
	name, mode := filepath.Join(folder, f.Path), fs.FileMode(0o666)
	if f.Executable {
		mode = 0o777
	}
	content, err := e.open(f)
	if err != nil {
		return err
	}
	defer content.Close()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file; -o - prints the export", name)
	}
	pending, err := renameio.NewPendingFile(name, renameio.WithPermissions(mode), renameio.WithTempDir(filepath.Dir(name)))
	if err != nil {
		return err
	}
	defer pending.Cleanup() //nolint:errcheck // it does nothing once the file is in place
	if _, err := io.Copy(pending, content); err != nil {
		return err
	}
	return pending.CloseAtomicallyReplace()
}
