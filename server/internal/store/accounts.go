package store

import (
	"context"
	"crypto/rand"
	"time"

	"libretto/server/internal/blob"
	"libretto/server/internal/wire"
)

// Account is a user with their teams.
type Account = wire.Session

// The first user and their team have fixed ids, so that processes which start together agree on them.
const (
	ownerID     = "owner"
	ownerTeamID = "main"
)

const (
	linkToken    = "link"
	sessionToken = "session"

	linkLifetime    = 24 * time.Hour
	sessionLifetime = 30 * 24 * time.Hour
)

// Owner returns the account of whoever can read the data directory: an
// administrator with one team. It is created on first use.
func (s *Store) Owner(ctx context.Context) (Account, error) {
	if owner, err := s.account(ctx, ownerID); err == nil {
		return owner, nil
	}
	err := s.write(ctx, func(tx conn) error {
		return addAccount(ctx, tx, wire.User{ID: ownerID, Name: "admin", Role: "administrator"}, wire.Team{ID: ownerTeamID, Name: "Main"})
	})
	if err != nil {
		return Account{}, err
	}
	return s.account(ctx, ownerID)
}

// CreateAccount adds a user with a new team.
func (s *Store) CreateAccount(ctx context.Context, name, role, team string) (Account, error) {
	account := Account{User: wire.User{ID: newID(), Name: name, Role: role}, Teams: []wire.Team{{ID: newID(), Name: team}}}
	return account, s.write(ctx, func(tx conn) error { return addAccount(ctx, tx, account.User, account.Teams[0]) })
}

func addAccount(ctx context.Context, tx conn, user wire.User, team wire.Team) error {
	if err := tx.exec(ctx, `INSERT INTO users (id, name, role, created) VALUES ($1, $2, $3, $4) ON CONFLICT (id) DO NOTHING`,
		user.ID, user.Name, user.Role, now()); err != nil {
		return err
	}
	if err := tx.exec(ctx, `INSERT INTO teams (id, name, created) VALUES ($1, $2, $3) ON CONFLICT (id) DO NOTHING`,
		team.ID, team.Name, now()); err != nil {
		return err
	}
	return tx.exec(ctx, `INSERT INTO members (user_id, team_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, user.ID, team.ID)
}

func (s *Store) account(ctx context.Context, userID string) (Account, error) {
	a := Account{User: wire.User{ID: userID}}
	err := s.read.row(ctx, `SELECT name, role FROM users WHERE id = $1`, userID).Scan(&a.User.Name, &a.User.Role)
	if err != nil {
		return Account{}, notFound(err, "the user")
	}
	a.Teams, err = collect(ctx, s.read, func(t *wire.Team) []any { return []any{&t.ID, &t.Name} },
		`SELECT t.id, t.name FROM teams t JOIN members m ON m.team_id = t.id WHERE m.user_id = $1 ORDER BY t.created, t.id`, userID)
	return a, err
}

// NewLink returns the token of a sign-in address for a user. It lasts a day,
// and ends the user's earlier links.
func (s *Store) NewLink(ctx context.Context, userID string) (string, error) {
	var link wire.Token
	err := s.write(ctx, func(tx conn) error {
		err := tx.exec(ctx, `DELETE FROM tokens WHERE (user_id = $1 AND kind = $2) OR expires <= $3`, userID, linkToken, now())
		if err == nil {
			link, err = issue(ctx, tx, userID, linkToken, linkLifetime)
		}
		return err
	})
	return link.Token, err
}

// SignIn starts a session with the token of a sign-in address.
func (s *Store) SignIn(ctx context.Context, link string) (wire.Token, error) {
	userID, err := s.holder(ctx, link, linkToken)
	if err != nil {
		return wire.Token{}, err
	}
	var session wire.Token
	err = s.write(ctx, func(tx conn) error {
		session, err = issue(ctx, tx, userID, sessionToken, sessionLifetime)
		return err
	})
	return session, err
}

// Authenticate returns the account of a session, or ErrNotFound.
func (s *Store) Authenticate(ctx context.Context, token string) (Account, error) {
	userID, err := s.holder(ctx, token, sessionToken)
	if err != nil {
		return Account{}, err
	}
	return s.account(ctx, userID)
}

// SignOut ends a session.
func (s *Store) SignOut(ctx context.Context, token string) error {
	return s.write(ctx, func(tx conn) error {
		return tx.exec(ctx, `DELETE FROM tokens WHERE digest = $1`, blob.Digest([]byte(token)))
	})
}

func issue(ctx context.Context, tx conn, userID, kind string, lifetime time.Duration) (wire.Token, error) {
	token := wire.Token{Token: rand.Text(), Expires: time.Now().Add(lifetime).UTC().Truncate(time.Second)}
	return token, tx.exec(ctx, `INSERT INTO tokens (digest, user_id, kind, created, expires) VALUES ($1, $2, $3, $4, $5)`,
		blob.Digest([]byte(token.Token)), userID, kind, now(), token.Expires.UnixMilli())
}

func (s *Store) holder(ctx context.Context, token, kind string) (userID string, err error) {
	err = s.read.row(ctx, `SELECT user_id FROM tokens WHERE digest = $1 AND kind = $2 AND expires > $3`,
		blob.Digest([]byte(token)), kind, now()).Scan(&userID)
	return userID, notFound(err, "the token")
}
