package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"libretto/core/csar"
	"libretto/server/internal/wire"
)

const maxMessageLength = 4096

// ErrStale is wrapped by the error for a save whose base is not the newest revision.
var ErrStale = errors.New("the project has changed")

// selectRevisions yields the revisions of the project $1.
const selectRevisions = `SELECT r.number, COALESCE(u.name, ''), r.message, r.created
	FROM revisions r LEFT JOIN users u ON u.id = r.author_id WHERE r.project_id = $1`

func revisionColumns(r *wire.Revision) []any {
	return []any{&r.Number, &r.Author, &r.Message, instant{&r.CreatedAt}}
}

// Revisions lists a project's history, the newest first.
func (s *Store) Revisions(ctx context.Context, projectID string, page Page) (wire.RevisionList, error) {
	before, err := page.beforeNumber()
	if err != nil {
		return wire.RevisionList{}, err
	}
	rows, err := collect(ctx, s.read, revisionColumns,
		selectRevisions+` AND r.number < $2 ORDER BY r.number DESC LIMIT $3`, projectID, before, page.Limit+1)
	items, next := trim(rows, page, func(r wire.Revision) string { return strconv.FormatInt(r.Number, 10) })
	return wire.RevisionList{Items: items, Next: next}, err
}

// ProjectTree returns a project's files at a revision.
func (s *Store) ProjectTree(ctx context.Context, projectID string, revision int64) (*Tree, error) {
	var id string
	err := s.read.row(ctx, `SELECT tree_id FROM revisions WHERE project_id = $1 AND number = $2`, projectID, revision).Scan(&id)
	if err != nil {
		return nil, notFound(err, fmt.Sprintf("revision %d", revision))
	}
	return s.Tree(ctx, id)
}

// Save applies changes to a project's newest revision, all or none. If they
// change nothing, it returns that revision and makes no new one.
func (s *Store) Save(ctx context.Context, userID string, project wire.Project, save wire.Save) (wire.Revision, error) {
	if save.Base < 1 {
		return wire.Revision{}, invalid("a save needs its base: the number of the revision that it builds on")
	}
	if save.Base != project.Revision {
		return wire.Revision{}, errStale(save.Base)
	}
	if len(save.Message) > maxMessageLength || strings.ContainsRune(save.Message, 0) {
		return wire.Revision{}, invalid("the message must be text of at most %d bytes", maxMessageLength)
	}
	base, err := s.ProjectTree(ctx, project.ID, save.Base)
	if err != nil {
		return wire.Revision{}, err
	}
	d := s.NewDraft()
	defer d.Discard()
	if err := s.edit(ctx, d, project.ID, base, save); err != nil {
		return wire.Revision{}, err
	}

	number := save.Base
	if d.id() != base.ID {
		number++
		err := s.write(ctx, func(tx conn) error { return addRevision(ctx, tx, project.ID, userID, save.Base, save.Message, d) })
		if err != nil {
			return wire.Revision{}, err
		}
	}
	var revision wire.Revision
	err = s.read.row(ctx, selectRevisions+` AND r.number = $2`, project.ID, number).Scan(revisionColumns(&revision)...)
	return revision, notFound(err, "the project")
}

func errStale(base int64) error {
	return fmt.Errorf("%w: revision %d is not its newest, so nothing was saved", ErrStale, base)
}

// edit makes the draft the base with the save's changes.
func (s *Store) edit(ctx context.Context, d *Draft, projectID string, base *Tree, save wire.Save) error {
	d.Meta = base.Meta
	d.Meta.Entry = cmp.Or(save.Entry, base.Meta.Entry)
	if save.Others != nil {
		d.Meta.Others = *save.Others
	}
	for _, f := range base.Files {
		d.files[f.Path] = f
	}
	if len(save.Changes) > 2*csar.MaxFiles {
		return invalid("a save may have at most %d changes", 2*csar.MaxFiles)
	}
	changed := map[string]bool{}
	for _, change := range save.Changes {
		if changed[change.Path] {
			return invalid("the path %q is changed twice", change.Path)
		}
		changed[change.Path] = true
		if err := s.applyChange(ctx, d, projectID, change); err != nil {
			return err
		}
	}
	return d.checkProject()
}

func (s *Store) applyChange(ctx context.Context, d *Draft, projectID string, change wire.FileChange) error {
	f := csar.File{Path: change.Path, Digest: change.Digest, Executable: d.files[change.Path].Executable}
	if change.Executable != nil {
		f.Executable = *change.Executable
	}
	switch hasText, hasDigest := change.Text != nil, change.Digest != ""; {
	case change.Delete && !hasText && !hasDigest:
		delete(d.files, f.Path)
		return nil
	case change.Delete || hasText == hasDigest:
		return invalid("the change of %q needs exactly one of text, digest and delete", f.Path)
	case hasText:
		return d.Add(f.Path, f.Executable, strings.NewReader(*change.Text))
	}
	err := s.read.row(ctx, `SELECT c.size FROM project_contents p JOIN contents c ON c.digest = p.digest
		WHERE p.project_id = $1 AND p.digest = $2`, projectID, f.Digest).Scan(&f.Size)
	if errors.Is(err, sql.ErrNoRows) {
		return invalid("the content of %q has not been uploaded to this project", f.Path)
	}
	d.files[f.Path] = f
	return err
}

// addRevision stores a draft as the revision after base, which must be the newest.
func addRevision(ctx context.Context, tx conn, projectID, userID string, base int64, message string, d *Draft) error {
	at := now()
	isNewest, err := tx.change(ctx, `UPDATE projects SET revision = revision + 1, updated = $3 WHERE id = $1 AND revision = $2`, projectID, base, at)
	if err != nil {
		return err
	}
	if !isNewest {
		return errStale(base)
	}
	treeID, err := d.save(ctx, tx)
	if err != nil {
		return err
	}
	if err := grant(ctx, tx, projectID, d); err != nil {
		return err
	}
	return tx.exec(ctx, `INSERT INTO revisions (project_id, number, tree_id, author_id, message, created) VALUES ($1, $2, $3, $4, $5, $6)`,
		projectID, base+1, treeID, userID, message, at)
}

// Upload streams one content to a project, for a later save to name.
func (s *Store) Upload(ctx context.Context, projectID string, content io.Reader) (wire.Upload, error) {
	const name = "upload"
	d := s.NewDraft()
	defer d.Discard()
	if err := d.Add(name, false, content); err != nil {
		return wire.Upload{}, err
	}
	return wire.Upload{Digest: d.files[name].Digest, Size: d.files[name].Size}, s.UploadAll(ctx, projectID, d)
}

// UploadAll gives the contents of a draft's files to a project, for a later save to name.
func (s *Store) UploadAll(ctx context.Context, projectID string, d *Draft) error {
	return s.write(ctx, func(tx conn) error {
		// The project may have been deleted during a long upload.
		if err := tx.row(ctx, `SELECT id FROM projects WHERE id = $1`, projectID).Scan(&projectID); err != nil {
			return notFound(err, "the project")
		}
		if err := d.saveContents(ctx, tx); err != nil {
			return err
		}
		return grant(ctx, tx, projectID, d)
	})
}

func grant(ctx context.Context, tx conn, projectID string, d *Draft) error {
	for _, f := range d.staged() {
		if err := tx.exec(ctx, `INSERT INTO project_contents (project_id, digest, granted) VALUES ($1, $2, $3)
			ON CONFLICT (project_id, digest) DO UPDATE SET granted = $3`, projectID, f.Digest, now()); err != nil {
			return err
		}
	}
	return nil
}
