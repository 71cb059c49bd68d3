package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"libretto/server/internal/sandbox"
	"libretto/server/internal/store"
)

// folder gives the place, on this machine, of a deployment's workspace and unpacked artifacts.
func (e *Engine) folder(deploymentID string) string {
	return filepath.Join(e.Dir, "deployments", deploymentID)
}

// WorkspaceDir gives the folder of a deployment's own files on this machine.
func (e *Engine) WorkspaceDir(deploymentID string) string {
	return filepath.Join(e.folder(deploymentID), "workspace")
}

// markFile has the mark by which the store knows this machine's folder.
func (e *Engine) markFile(deploymentID string) string {
	return filepath.Join(e.folder(deploymentID), "holder")
}

// holder gives the mark of the folder that is up to date, and whether that is this machine's.
// With nothing stored, there is no mark, and no other folder.
func (e *Engine) holder(ctx context.Context, deploymentID string) (mark string, isHere bool, err error) {
	if mark, err = e.Store.WorkspaceHolder(ctx, deploymentID); mark == "" {
		return "", true, err
	}
	own, _ := os.ReadFile(e.markFile(deploymentID)) // without it, the folder is not the holder
	return mark, string(own) == mark, nil
}

// HasWorkspace reports whether this machine's folder is known to be up to date.
func (e *Engine) HasWorkspace(ctx context.Context, deploymentID string) bool {
	_, isHere, err := e.holder(ctx, deploymentID)
	return isHere && err == nil
}

// A WorkspaceReader reads a deployment's files: from their folder or, if that is on another server, from the store.
type WorkspaceReader interface {
	// Files lists the regular files.
	Files() ([]store.WorkspaceFile, error)
	// Open returns a file as it now is. The error is fs.ErrNotExist if there is none.
	Open(path string) (io.ReadSeekCloser, store.WorkspaceFile, error)
	Close() error
}

// Workspace opens a deployment's workspace. The error is fs.ErrNotExist once that has been deleted.
func (e *Engine) Workspace(ctx context.Context, deploymentID string) (WorkspaceReader, error) {
	mark, isHere, err := e.holder(ctx, deploymentID)
	switch {
	case err != nil:
		return nil, err
	case mark == "" && e.Store.Shared(): // any folder is left over
		return nil, fs.ErrNotExist
	case isHere:
		folder, err := sandbox.OpenWorkspace(e.WorkspaceDir(deploymentID))
		return localFiles{folder}, err
	}
	files, err := e.Store.WorkspaceFiles(ctx, deploymentID)
	return storedFiles{ctx, e.Store, files}, err
}

type localFiles struct{ *sandbox.Workspace }

func describeFile(path string, info fs.FileInfo) store.WorkspaceFile {
	return store.WorkspaceFile{Path: path, Size: info.Size(), Mode: info.Mode().Perm(), Modified: info.ModTime().UnixNano()}
}

func (l localFiles) Files() (list []store.WorkspaceFile, err error) {
	files, err := l.Workspace.Files()
	for _, f := range files {
		list = append(list, describeFile(f.Path, f))
	}
	return list, err
}

func (l localFiles) Open(path string) (_ io.ReadSeekCloser, none store.WorkspaceFile, _ error) {
	file, err := l.Workspace.Open(path)
	if err != nil {
		return nil, none, fmt.Errorf("%w: %w", fs.ErrNotExist, err)
	}
	info, err := file.Stat()
	if err != nil {
		return nil, none, errors.Join(err, file.Close())
	}
	return file, describeFile(path, info), nil
}

type storedFiles struct {
	ctx   context.Context
	store *store.Store
	files []store.WorkspaceFile
}

func (s storedFiles) Files() ([]store.WorkspaceFile, error) { return s.files, nil }

func (s storedFiles) Open(path string) (_ io.ReadSeekCloser, none store.WorkspaceFile, _ error) {
	i, found := slices.BinarySearchFunc(s.files, path, func(f store.WorkspaceFile, path string) int { return strings.Compare(f.Path, path) })
	if !found {
		return nil, none, fs.ErrNotExist
	}
	content, err := s.store.OpenContent(s.ctx, s.files[i].Digest)
	return content, s.files[i], err
}

func (storedFiles) Close() error { return nil }
