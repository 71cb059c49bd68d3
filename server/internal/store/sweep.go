package store

import (
	"context"
	"errors"
	"time"

	"libretto/core/csar"
)

// uploadLifetime is how long an upload waits for a save to name it.
const uploadLifetime = 7 * 24 * time.Hour

// Sweep frees all that nothing refers to any more: the files of expired plans and
// of deleted deployments, uploads that were never saved, and what a crash left.
func (s *Store) Sweep(ctx context.Context) error {
	var released []string
	err := s.write(ctx, func(tx conn) (err error) {
		if err := s.dropReferences(ctx, tx); err != nil {
			return err
		}
		if err := tx.exec(ctx, `DELETE FROM trees WHERE `+treeIsUnused); err != nil {
			return err
		}
		released, err = collect(ctx, tx, oneColumn, `DELETE FROM contents WHERE `+contentIsUnused+returningBlob)
		return err
	})
	if err != nil {
		return err
	}
	abandoned, err := s.abandonedBlobs(ctx)
	return errors.Join(err, s.removeBlobs(ctx, append(released, abandoned...)))
}

func (s *Store) dropReferences(ctx context.Context, tx conn) error {
	if err := tx.exec(ctx, `DELETE FROM plans WHERE created < $1
		OR applied AND NOT EXISTS (SELECT 1 FROM deployments d WHERE d.team_id = plans.team_id AND d.name = plans.name AND d.status <> 'deleted')`,
		now()-planLifetime.Milliseconds()); err != nil {
		return err
	}
	if err := tx.exec(ctx, `DELETE FROM project_contents WHERE granted < $1 AND NOT EXISTS (
		SELECT 1 FROM tree_files f JOIN revisions r ON r.tree_id = f.tree_id
		WHERE f.digest = project_contents.digest AND r.project_id = project_contents.project_id)`, now()-uploadLifetime.Milliseconds()); err != nil {
		return err
	}
	// The runs of a deleted deployment stay as history, which needs none of its files.
	empty := s.NewDraft()
	empty.Meta = csar.Meta{Entry: defaultEntry}
	id, err := empty.save(ctx, tx)
	if err != nil {
		return err
	}
	return tx.exec(ctx, `UPDATE runs SET tree_id = $1 WHERE tree_id <> $1 AND deployment_id IN (SELECT id FROM deployments WHERE status = 'deleted')`, id)
}
