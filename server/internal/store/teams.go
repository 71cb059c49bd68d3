package store

import (
	"context"
	"errors"
	"fmt"

	"libretto/server/internal/wire"
)

const selectTeams = `SELECT t.id, t.name, (SELECT COUNT(*) FROM members WHERE team_id = t.id), (SELECT COUNT(*) FROM projects WHERE team_id = t.id),
	(SELECT COUNT(*) FROM deployments WHERE team_id = t.id AND status <> 'deleted') FROM teams t`

func teamColumns(t *wire.TeamDetails) []any {
	return []any{&t.ID, &t.Name, &t.Members, &t.Projects, &t.Deployments}
}

// Team returns a team by its id.
func (s *Store) Team(ctx context.Context, id string) (t wire.TeamDetails, err error) {
	err = s.read.row(ctx, selectTeams+` WHERE t.id = $1`, id).Scan(teamColumns(&t)...)
	return t, notFound(err, "the team")
}

// Teams lists all the teams, in the order of their names.
func (s *Store) Teams(ctx context.Context, page Page) (wire.TeamList, error) {
	rows, err := collect(ctx, s.read, teamColumns, selectTeams+` WHERE t.folded > $1 ORDER BY t.folded LIMIT $2`, page.After, page.Limit+1)
	items, next := trim(rows, page, func(t wire.TeamDetails) string { return fold(t.Name) })
	return wire.TeamList{Items: items, Next: next}, err
}

// CreateTeam adds a team with no members.
func (s *Store) CreateTeam(ctx context.Context, name string) (wire.TeamDetails, error) {
	id := newID()
	err := s.write(ctx, func(tx conn) error {
		if err := tx.exec(ctx, `INSERT INTO teams (id, name, folded, created) VALUES ($1, $1, $1, $2)`, id, now()); err != nil {
			return err
		}
		return tx.rename(ctx, "teams", "a team", id, name)
	})
	if err != nil {
		return wire.TeamDetails{}, err
	}
	return s.Team(ctx, id)
}

// RenameTeam gives a team another name.
func (s *Store) RenameTeam(ctx context.Context, id, name string) (wire.TeamDetails, error) {
	if err := s.write(ctx, func(tx conn) error { return tx.rename(ctx, "teams", "a team", id, name) }); err != nil {
		return wire.TeamDetails{}, err
	}
	return s.Team(ctx, id)
}

// DeleteTeam removes a team that owns nothing. The schema's references say what it owns.
func (s *Store) DeleteTeam(ctx context.Context, team wire.Team) error {
	if team.ID == MainTeam {
		return ConflictError("the first team cannot be deleted, as commands on the server's machine work in it")
	}
	err := s.write(ctx, func(tx conn) error { return tx.exec(ctx, `DELETE FROM teams WHERE id = $1`, team.ID) })
	if errors.Is(err, errReferred) {
		return ConflictError(fmt.Sprintf("%s cannot be deleted, as it has projects, services or inventory, or a history of deployments", team.Name))
	}
	return err
}
