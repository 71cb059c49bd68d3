package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"libretto/server/internal/password"
)

// AttemptWindow is how long a failed attempt to sign in counts.
const AttemptWindow = 15 * time.Minute

// The most failed attempts in a window. The low limit is on a name from one
// address, so that a stranger elsewhere cannot lock its user out with a few guesses.
const (
	maxAttempts      = 10
	maxAttemptsOfAll = 100 // on one name from all addresses, or on all names from one
)

// The refusals of an attempt to sign in.
var (
	ErrTooManyAttempts = errors.New("too many attempts have failed; try again in 15 minutes")
	ErrWrongPassword   = errors.New("the name or the password is wrong")
)

// CheckPassword returns the id of the user who has a name and a password. The attempt
// is counted before it is judged, so that attempts in parallel gain nothing.
func (s *Store) CheckPassword(ctx context.Context, name, given, address string) (userID string, err error) {
	if err := s.CountAttempt(ctx, name, address); err != nil {
		return "", err
	}
	var hash string
	err = s.read.row(ctx, `SELECT id, password FROM users WHERE folded = $1`, fold(name)).Scan(&userID, &hash)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return "", err
	}
	if !password.Matches(hash, given) {
		return "", ErrWrongPassword
	}
	return userID, s.write(ctx, func(tx conn) error {
		return tx.exec(ctx, `DELETE FROM attempts WHERE name = $1 AND address = $2`, digestOf(fold(name)), address)
	})
}

// CountAttempt notes an attempt on a name, whether or not a user has it, or returns ErrTooManyAttempts.
// Only the name's digest is kept, as people type their passwords there too.
func (s *Store) CountAttempt(ctx context.Context, name, address string) error {
	name = digestOf(fold(name))
	return s.write(ctx, func(tx conn) error {
		if err := tx.exec(ctx, `DELETE FROM attempts WHERE made <= $1`, now()-AttemptWindow.Milliseconds()); err != nil {
			return err
		}
		var both, onName, fromAddress int
		err := tx.row(ctx, `SELECT COUNT(*) FILTER (WHERE name = $1 AND address = $2), COUNT(*) FILTER (WHERE name = $1), COUNT(*) FILTER (WHERE address = $2)
			FROM attempts WHERE name = $1 OR address = $2`, name, address).Scan(&both, &onName, &fromAddress)
		if err != nil {
			return err
		}
		if both >= maxAttempts || max(onName, fromAddress) >= maxAttemptsOfAll {
			return ErrTooManyAttempts
		}
		return tx.exec(ctx, `INSERT INTO attempts (name, address, made) VALUES ($1, $2, $3)`, name, address, now())
	})
}

func (c conn) forgetAttempts(ctx context.Context, userID string) error {
	u, err := c.user(ctx, "id", userID)
	if err != nil {
		return err
	}
	return c.exec(ctx, `DELETE FROM attempts WHERE name = $1`, digestOf(fold(u.Name)))
}
