package store

import "context"

// DeleteProject deletes a project and its history, with the trees and contents
// that nothing else refers to. Deployments keep what they were made from.
func (s *Store) DeleteProject(ctx context.Context, id string) error {
	var released []string
	err := s.write(ctx, func(tx conn) error {
		trees, err := collect(ctx, tx, oneColumn, `SELECT DISTINCT tree_id FROM revisions WHERE project_id = $1`, id)
		if err != nil {
			return err
		}
		digests, err := collect(ctx, tx, oneColumn, `SELECT digest FROM project_contents WHERE project_id = $1`, id)
		if err != nil {
			return err
		}
		if err := tx.exec(ctx, `DELETE FROM projects WHERE id = $1`, id); err != nil {
			return err
		}
		released, err = release(ctx, tx, trees, digests)
		return err
	})
	if err != nil {
		return err
	}
	return s.removeBlobs(context.WithoutCancel(ctx), released)
}

// These say that nothing refers to a row. Every table that refers to either has
// a foreign key, so one that is missed here gives an error and loses nothing.
const (
	treeIsUnused = `NOT EXISTS (SELECT 1 FROM revisions WHERE tree_id = trees.id)
		AND NOT EXISTS (SELECT 1 FROM service_versions WHERE tree_id = trees.id)
		AND NOT EXISTS (SELECT 1 FROM plans WHERE tree_id = trees.id)
		AND NOT EXISTS (SELECT 1 FROM runs WHERE tree_id = trees.id)`
	contentIsUnused = `NOT EXISTS (SELECT 1 FROM tree_files WHERE digest = contents.digest)
		AND NOT EXISTS (SELECT 1 FROM workspace_files WHERE digest = contents.digest)
		AND NOT EXISTS (SELECT 1 FROM project_contents WHERE digest = contents.digest)`
)

const returningBlob = ` RETURNING COALESCE(blob, '')`

// release deletes those of some trees and contents that nothing refers to, and returns the blobs of the contents that went.
func release(ctx context.Context, tx conn, trees, digests []string) (released []string, err error) {
	for _, id := range trees {
		if err := tx.exec(ctx, `DELETE FROM trees WHERE id = $1 AND `+treeIsUnused, id); err != nil {
			return nil, err
		}
	}
	for _, digest := range digests {
		gone, err := collect(ctx, tx, oneColumn, `DELETE FROM contents WHERE digest = $1 AND `+contentIsUnused+returningBlob, digest)
		if err != nil {
			return nil, err
		}
		released = append(released, gone...)
	}
	return released, nil
}
