package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"libretto/server/internal/openid"
	"libretto/server/internal/wire"
)

// ErrNoAccount refuses someone whom the provider knows, but Libretto does not.
var ErrNoAccount = errors.New("no account here is linked to you; ask an administrator for one, or sign in with your password and link yours")

// Identify returns the id of the user who has an identity. A new identity is linked to a user only
// if an administrator has given them its verified address and no other way in, never by its name.
// Failing that, with signUp, it gets an account with the least role and no team.
func (s *Store) Identify(ctx context.Context, who openid.Identity, signUp bool) (userID string, err error) {
	who.Email = strings.ToLower(who.Email)
	err = s.write(ctx, func(tx conn) error {
		err := tx.row(ctx, `SELECT user_id FROM identities WHERE issuer = $1 AND subject = $2`, who.Issuer, who.Subject).Scan(&userID)
		if !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		var isInvited bool
		err = tx.row(ctx, `SELECT id, password = '' AND NOT EXISTS (SELECT 1 FROM identities i WHERE i.user_id = u.id)
			FROM users u WHERE email = $1 AND email <> ''`, who.Email).Scan(&userID, &isInvited)
		if isUnknown := errors.Is(err, sql.ErrNoRows); isUnknown && signUp {
			userID = newID()
			err = tx.signUp(ctx, userID, who)
		} else if isUnknown || err == nil && !isInvited {
			err = ErrNoAccount
		}
		if err != nil {
			return err
		}
		return tx.link(ctx, userID, who)
	})
	return userID, err
}

func (c conn) signUp(ctx context.Context, id string, who openid.Identity) error {
	name, err := CleanName(who.Name)
	if err != nil {
		name = "user"
	}
	if _, err := c.user(ctx, "folded", fold(name)); err == nil {
		name = fmt.Sprintf("%.100s (%.6s)", name, id)
	}
	return c.addUser(ctx, id, wire.UserChange{Name: &name, Email: &who.Email}, "")
}

// Link gives an identity to a user who is signed in.
func (s *Store) Link(ctx context.Context, userID string, who openid.Identity) error {
	return s.write(ctx, func(tx conn) error { return tx.link(ctx, userID, who) })
}

func (c conn) link(ctx context.Context, userID string, who openid.Identity) error {
	added, err := c.change(ctx, `INSERT INTO identities (issuer, subject, user_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, who.Issuer, who.Subject, userID)
	if err == nil && !added {
		return ConflictError("this account or that identity is linked already; an administrator can unlink it")
	}
	return err
}
