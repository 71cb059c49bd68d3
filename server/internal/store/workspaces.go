package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
)

// WorkspaceFile is a file of a deployment's workspace.
type WorkspaceFile struct {
	Path string
	Size int64
	Mode fs.FileMode
	// Modified is in nanoseconds since 1970.
	Modified int64
	// Digest is that of its stored content.
	Digest string
}

// WorkspaceHolder returns the mark of the folder that is no older than the stored workspace, or "" if none is stored.
func (s *Store) WorkspaceHolder(ctx context.Context, deploymentID string) (holder string, err error) {
	err = s.read.row(ctx, `SELECT holder FROM workspaces WHERE deployment_id = $1`, deploymentID).Scan(&holder)
	if errors.Is(err, sql.ErrNoRows) {
		return "", nil
	}
	return holder, err
}

// WorkspaceFiles lists the files of a stored workspace, by path.
func (s *Store) WorkspaceFiles(ctx context.Context, deploymentID string) ([]WorkspaceFile, error) {
	return collect(ctx, s.read, func(f *WorkspaceFile) []any { return []any{&f.Path, &f.Size, &f.Mode, &f.Modified, &f.Digest} },
		`SELECT f.path, c.size, f.mode, f.modified, f.digest FROM workspace_files f JOIN contents c ON c.digest = f.digest
		WHERE f.deployment_id = $1 ORDER BY f.path`, deploymentID)
}

// WorkspaceChange is what has happened in a workspace.
type WorkspaceChange struct {
	Holder string
	// Contents has, at their paths, the contents of the files that were Written.
	Contents *Draft
	Written  []WorkspaceFile
	Removed  []string
}

// SaveWorkspace stores a change, all or nothing.
func (s *Store) SaveWorkspace(ctx context.Context, deploymentID string, change WorkspaceChange) error {
	return s.rewrite(ctx, func(tx conn) error {
		err := tx.exec(ctx, `INSERT INTO workspaces (deployment_id, holder) VALUES ($1, $2)
			ON CONFLICT (deployment_id) DO UPDATE SET holder = excluded.holder`, deploymentID, change.Holder)
		if err == nil && len(change.Written) > 0 {
			err = change.Contents.saveContents(ctx, tx)
		}
		for _, f := range change.Written {
			if err == nil {
				err = tx.exec(ctx, `INSERT INTO workspace_files (deployment_id, path, digest, mode, modified) VALUES ($1, $2, $3, $4, $5)
					ON CONFLICT (deployment_id, path) DO UPDATE SET digest = excluded.digest, mode = excluded.mode, modified = excluded.modified`,
					deploymentID, f.Path, change.Contents.files[f.Path].Digest, int64(f.Mode), f.Modified)
			}
		}
		for _, path := range change.Removed {
			if err == nil {
				err = tx.exec(ctx, `DELETE FROM workspace_files WHERE deployment_id = $1 AND path = $2`, deploymentID, path)
			}
		}
		return err
	})
}

const dropWorkspace = `DELETE FROM workspaces WHERE deployment_id = $1`

// DropWorkspace removes a stored workspace, which SQLite has no use for once its folder is there.
func (s *Store) DropWorkspace(ctx context.Context, deploymentID string) error {
	return s.write(ctx, func(tx conn) error { return tx.exec(ctx, dropWorkspace, deploymentID) })
}
