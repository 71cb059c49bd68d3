package store

import (
	"context"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"libretto/core/csar"
	"libretto/examples"
	"libretto/server/internal/wire"
)

const (
	maxNameLength = 200
	defaultEntry  = "service.yaml"
)

// selectProjects yields the projects of the teams of the user $1.
const selectProjects = `SELECT p.id, p.team_id, p.name, p.revision, p.created, p.updated
	FROM projects p JOIN members m ON m.team_id = p.team_id WHERE m.user_id = $1`

func projectColumns(p *wire.Project) []any {
	return []any{&p.ID, &p.Team, &p.Name, &p.Revision, instant{&p.CreatedAt}, instant{&p.UpdatedAt}}
}

// Project returns a project of one of a user's teams. The other methods that
// take a project's id leave that check to their callers.
func (s *Store) Project(ctx context.Context, userID, id string) (wire.Project, error) {
	var p wire.Project
	err := s.read.row(ctx, selectProjects+` AND p.id = $2`, userID, id).Scan(projectColumns(&p)...)
	return p, notFound(err, "the project")
}

// Projects lists the projects of a user's teams, the most recently changed first.
func (s *Store) Projects(ctx context.Context, userID string, page Page) (wire.ProjectList, error) {
	updated, id, err := page.before()
	if err != nil {
		return wire.ProjectList{}, err
	}
	rows, err := collect(ctx, s.read, projectColumns,
		selectProjects+` AND (p.updated, p.id) < ($2, $3) ORDER BY p.updated DESC, p.id DESC LIMIT $4`, userID, updated, id, page.Limit+1)
	items, next := trim(rows, page, func(p wire.Project) string { return fmt.Sprintf("%d-%s", p.UpdatedAt.UnixMilli(), p.ID) })
	return wire.ProjectList{Items: items, Next: next}, err
}

// StartEmpty fills an empty draft with a service that has no nodes.
func (d *Draft) StartEmpty() error {
	d.Meta = csar.Meta{Entry: defaultEntry}
	return d.Add(defaultEntry, false, strings.NewReader(examples.Empty))
}

// CreateProject stores a draft as the first revision of a new project.
func (s *Store) CreateProject(ctx context.Context, userID, teamID, name string, d *Draft) (wire.Project, error) {
	name, err := CleanName(name)
	if err != nil {
		return wire.Project{}, err
	}
	if err := d.checkProject(); err != nil {
		return wire.Project{}, err
	}
	id := newID()
	err = s.write(ctx, func(tx conn) error {
		err := tx.exec(ctx, `INSERT INTO projects (id, team_id, name, revision, created, updated) VALUES ($1, $2, $3, 0, $4, $4)`,
			id, teamID, name, now())
		if err != nil {
			return err
		}
		return addRevision(ctx, tx, id, userID, 0, "", d)
	})
	if err != nil {
		return wire.Project{}, err
	}
	return s.Project(ctx, userID, id)
}

// checkProject refuses a draft that could not be downloaded as a CSAR.
func (d *Draft) checkProject() error {
	err := csar.CheckFiles(d.Files())
	if err == nil {
		err = d.Meta.CheckDefinitions(func(name string) bool { return d.files[name].Path != "" })
	}
	if err != nil {
		return InvalidError{err}
	}
	return nil
}

// RenameProject gives a project another name.
func (s *Store) RenameProject(ctx context.Context, id, name string) error {
	name, err := CleanName(name)
	if err != nil {
		return err
	}
	return s.write(ctx, func(tx conn) error {
		return tx.exec(ctx, `UPDATE projects SET name = $2, updated = $3 WHERE id = $1`, id, name, now())
	})
}

// CleanName trims a name that a person has typed, and refuses one that cannot be shown.
func CleanName(name string) (string, error) {
	switch name = strings.TrimSpace(name); {
	case name == "":
		return "", invalid("the name is empty")
	case utf8.RuneCountInString(name) > maxNameLength:
		return "", invalid("the name is longer than %d characters", maxNameLength)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return "", invalid("the name holds a control character")
	}
	return name, nil
}
