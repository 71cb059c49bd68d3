package engine

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"

	"libretto/server/internal/sandbox"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// takeWorkspace brings this machine's folder of a deployment up to date, and opens it. On a shared store
// it gives a mirror too. The caller has the deployment's lock, and must close the workspace.
func (e *Engine) takeWorkspace(ctx context.Context, deploymentID string, isPinned bool) (*sandbox.Workspace, *mirror, error) {
	mark, isHere, err := e.holder(ctx, deploymentID)
	var stored []store.WorkspaceFile
	if err == nil && mark != "" {
		stored, err = e.Store.WorkspaceFiles(ctx, deploymentID)
	}
	if err == nil && !isHere {
		err = e.restoreWorkspace(ctx, deploymentID, stored, isPinned || !e.Store.Shared())
	}
	if err == nil && mark != "" && !e.Store.Shared() {
		err = e.Store.DropWorkspace(ctx, deploymentID)
	}
	if err == nil {
		err = os.MkdirAll(e.WorkspaceDir(deploymentID), 0o700)
	}
	if err != nil {
		return nil, nil, err
	}
	workspace, err := sandbox.OpenWorkspace(e.WorkspaceDir(deploymentID))
	if err != nil || !e.Store.Shared() {
		return workspace, nil, err
	}

	m := &mirror{store: e.Store, deployment: deploymentID, mark: mark, folder: localFiles{workspace}, stored: map[string]store.WorkspaceFile{}}
	for _, f := range stored {
		m.stored[f.Path], m.size = f, m.size+f.Size
	}
	if mark == "" || !isHere {
		m.mark = rand.Text()
		if err = os.WriteFile(e.markFile(deploymentID), []byte(m.mark), 0o600); err == nil {
			err = m.update(ctx, touched{any: mark == ""}, true, func(line string) { e.Log.Warn(line, "deployment", deploymentID) })
		}
	}
	if err != nil {
		return nil, nil, errors.Join(err, workspace.Close())
	}
	return workspace, m, nil
}

// restoreWorkspace replaces the folder with the stored files. With keep set, what was there is set aside,
// as local processes may have left more in it than was stored.
func (e *Engine) restoreWorkspace(ctx context.Context, deploymentID string, files []store.WorkspaceFile, keep bool) error {
	dir := e.WorkspaceDir(deploymentID)
	if entries, _ := os.ReadDir(dir); keep && len(entries) > 0 {
		if err := os.Rename(dir, fmt.Sprintf("%s-before-%d", dir, time.Now().UnixMilli())); err != nil {
			return err
		}
	}
	if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o700)); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, f := range files {
		if err := e.restoreFile(ctx, root, f); err != nil {
			return fmt.Errorf("the workspace's file %s cannot be restored: %w", f.Path, err)
		}
	}
	return nil
}

func (e *Engine) restoreFile(ctx context.Context, root *os.Root, f store.WorkspaceFile) error {
	content, err := e.Store.OpenContent(ctx, f.Digest)
	if err != nil {
		return err
	}
	defer content.Close()
	if err := root.MkdirAll(path.Dir(f.Path), 0o755); err != nil {
		return err
	}
	out, err := root.OpenFile(f.Path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, content)
	return errors.Join(err, out.Chmod(f.Mode), out.Sync(), out.Close(), root.Chtimes(f.Path, time.Time{}, time.Unix(0, f.Modified)))
}

// eachFolder visits the store's deployments that have a folder on this machine.
func (e *Engine) eachFolder(ctx context.Context, visit func(store.Deployment) error) error {
	folders, err := os.ReadDir(filepath.Dir(e.folder("any")))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for i := 0; i < len(folders) && err == nil; i++ {
		var d store.Deployment
		if d, err = e.Store.Deployment(ctx, folders[i].Name()); err == nil {
			err = visit(d)
		} else if errors.Is(err, store.ErrNotFound) { // it is another database's
			err = nil
		}
	}
	return err
}

// shareWorkspaces stores those that are only on this machine, as all are after a move from SQLite.
func (e *Engine) shareWorkspaces(ctx context.Context) error {
	return e.eachFolder(ctx, func(d store.Deployment) error {
		if mark, _, err := e.holder(ctx, d.ID); err != nil || mark != "" || d.Status == wire.DeploymentDeleted {
			return err
		}
		lock, err := e.lock(ctx, d.Team, d.Name, 0)
		if lock == nil {
			return err
		}
		defer lock.Close()
		if err := e.adopt(lock.Fence(ctx), d.ID); err != nil {
			return err
		}
		workspace, _, err := e.takeWorkspace(lock.Fence(ctx), d.ID, true)
		if err != nil {
			return err
		}
		return workspace.Close()
	})
}

// clearFolders removes those of the deployments that other servers have deleted.
func (e *Engine) clearFolders(ctx context.Context) error {
	return e.eachFolder(ctx, func(d store.Deployment) error {
		if d.Status != wire.DeploymentDeleted {
			return nil
		}
		return os.RemoveAll(e.folder(d.ID))
	})
}
