package store

import (
	"context"
	"errors"
	"strings"

	"golang.org/x/text/unicode/norm"

	"libretto/server/internal/wire"
)

// Account is a user with their teams, and the token by which they were known.
type Account struct {
	wire.Session
	TokenID string
	// APIToken is the token's name, or empty for a session.
	APIToken string
}

// The first user and team have fixed ids, so that processes which start together agree on them.
// Commands that work on the data directory act as that user in that team, so neither can be deleted.
const (
	ownerID  = "owner"
	MainTeam = "main"
)

// fold returns what the spellings of a name have in common.
func fold(name string) string { return strings.ToLower(norm.NFKC.String(strings.TrimSpace(name))) }

// Owner returns the account of whoever can read the data directory. It is
// created on first use, as an administrator with one team.
func (s *Store) Owner(ctx context.Context) (Account, error) {
	if owner, err := s.read.account(ctx, ownerID); !errors.Is(err, ErrNotFound) {
		return owner, err
	}
	err := s.write(ctx, func(tx conn) error {
		return errors.Join(
			tx.exec(ctx, `INSERT INTO users (id, name, folded, email, role, password, disabled, created)
				VALUES ($1, 'admin', 'admin', '', $2, '', FALSE, $3) ON CONFLICT DO NOTHING`, ownerID, wire.RoleAdministrator, now()),
			tx.exec(ctx, `INSERT INTO teams (id, name, folded, created) VALUES ($1, 'Main', 'main', 0) ON CONFLICT DO NOTHING`, MainTeam),
			tx.exec(ctx, `INSERT INTO members (user_id, team_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, ownerID, MainTeam))
	})
	if err != nil {
		return Account{}, err
	}
	return s.read.account(ctx, ownerID)
}

const selectUsers = `SELECT u.id, u.name, u.email, u.role, u.disabled, u.password <> '',
	EXISTS (SELECT 1 FROM identities i WHERE i.user_id = u.id), u.signed_in FROM users u`

func userColumns(u *wire.UserDetails) []any {
	return []any{&u.ID, &u.Name, &u.Email, &u.Role, &u.Disabled, &u.HasPassword, &u.Linked, instant{&u.SignedInAt}}
}

// user returns the one whose column, id or folded, has a value.
func (c conn) user(ctx context.Context, column, value string) (u wire.UserDetails, err error) {
	if err := c.row(ctx, selectUsers+` WHERE u.`+column+` = $1`, value).Scan(userColumns(&u)...); err != nil {
		return u, notFound(err, "the user")
	}
	u.Teams, err = c.teamsOf(ctx, u.ID)
	return u, err
}

func (c conn) teamsOf(ctx context.Context, userID string) ([]wire.Team, error) {
	return collect(ctx, c, func(t *wire.Team) []any { return []any{&t.ID, &t.Name} },
		`SELECT t.id, t.name FROM teams t JOIN members m ON m.team_id = t.id WHERE m.user_id = $1 ORDER BY t.created, t.id`, userID)
}

func (c conn) account(ctx context.Context, userID string) (Account, error) {
	u, err := c.user(ctx, "id", userID)
	return Account{Session: wire.Session{User: u.User, Teams: u.Teams}}, err
}

// User returns a user by their id.
func (s *Store) User(ctx context.Context, id string) (wire.UserDetails, error) {
	return s.read.user(ctx, "id", id)
}

// UserNamed returns a user by their name, in any letter case.
func (s *Store) UserNamed(ctx context.Context, name string) (wire.UserDetails, error) {
	return s.read.user(ctx, "folded", fold(name))
}

// UserFilter narrows a list of users. What is empty lets all through.
type UserFilter struct {
	// Search is part of a name or an email address.
	Search string
	Team   string
}

// Users lists users in the order of their names.
func (s *Store) Users(ctx context.Context, filter UserFilter, page Page) (wire.UserList, error) {
	rows, err := collect(ctx, s.read, userColumns, selectUsers+` WHERE u.folded > $1 AND u.folded || ' ' || u.email LIKE $2 ESCAPE '!'
		AND ($3 = '' OR EXISTS (SELECT 1 FROM members m WHERE m.user_id = u.id AND m.team_id = $3)) ORDER BY u.folded LIMIT $4`,
		page.After, holding(filter.Search), filter.Team, page.Limit+1)
	items, next := trim(rows, page, func(u wire.UserDetails) string { return fold(u.Name) })
	for i := 0; i < len(items) && err == nil; i++ {
		items[i].Teams, err = s.read.teamsOf(ctx, items[i].ID)
	}
	return wire.UserList{Items: items, Next: next}, err
}

// holding returns the pattern, for LIKE with ESCAPE '!', of the folded texts that hold a part.
func holding(part string) string {
	const longest = 4096 // SQLite refuses a pattern of more than 50,000 bytes
	part = storable(part[:min(len(part), longest)])
	return "%" + strings.NewReplacer("!", "!!", "%", "!%", "_", "!_").Replace(fold(part)) + "%"
}

// exists reports whether a query has any row.
func (c conn) exists(ctx context.Context, query string, args ...any) (found bool, err error) {
	err = c.row(ctx, `SELECT EXISTS (`+query+`)`, args...).Scan(&found)
	return found, err
}

// refuseIf returns a refusal if a query has any row.
func (c conn) refuseIf(ctx context.Context, refusal error, query string, args ...any) error {
	found, err := c.exists(ctx, query, args...)
	if found {
		return refusal
	}
	return err
}
