package store

import (
	"context"
	"errors"
	"fmt"
	"net/mail"
	"slices"
	"strings"

	"libretto/server/internal/password"
	"libretto/server/internal/wire"
)

// CreateUser adds a user.
func (s *Store) CreateUser(ctx context.Context, in wire.NewUser) (wire.UserDetails, error) {
	change := wire.UserChange{Name: &in.Name, Email: &in.Email, Role: &in.Role, Teams: &in.Teams}
	if in.Password != "" {
		change.Password = &in.Password
	}
	hash, err := hashOf(change.Password)
	if err != nil {
		return wire.UserDetails{}, err
	}
	id := newID()
	if err := s.write(ctx, func(tx conn) error { return tx.addUser(ctx, id, change, hash) }); err != nil {
		return wire.UserDetails{}, err
	}
	return s.User(ctx, id)
}

func (c conn) addUser(ctx context.Context, id string, change wire.UserChange, hash string) error {
	err := c.exec(ctx, `INSERT INTO users (id, name, folded, email, role, password, disabled, created) VALUES ($1, $1, $1, '', $2, '', FALSE, $3)`,
		id, wire.RoleUser, now())
	if err != nil {
		return err
	}
	return c.changeUser(ctx, id, change, hash)
}

// hashOf is slow, so it is called outside transactions.
func hashOf(given *string) (string, error) {
	if given == nil {
		return "", nil
	}
	hash, err := password.Hash(*given)
	if err != nil {
		return "", InvalidError{err}
	}
	return hash, nil
}

// ChangeUser makes all of a change, or none of it. It is made by the user with the id byID.
func (s *Store) ChangeUser(ctx context.Context, byID, id string, change wire.UserChange) (wire.UserDetails, error) {
	hash, err := hashOf(change.Password)
	if err == nil {
		err = s.keepingAnAdministrator(ctx, func(tx conn) error {
			if err := tx.changeUser(ctx, id, change, hash); err != nil || hash == "" || byID != id {
				return err
			}
			return tx.exec(ctx, `UPDATE users SET is_given = FALSE WHERE id = $1`, id)
		})
	}
	if err != nil {
		return wire.UserDetails{}, err
	}
	return s.User(ctx, id)
}

func (c conn) changeUser(ctx context.Context, id string, change wire.UserChange, hash string) error {
	_, err := c.user(ctx, "id", id)
	if err == nil && change.Name != nil {
		err = c.rename(ctx, "users", "a user", id, *change.Name)
	}
	if err == nil && change.Email != nil {
		err = c.setEmail(ctx, id, strings.ToLower(strings.TrimSpace(*change.Email)))
	}
	if err == nil && change.Role != nil {
		err = c.setRole(ctx, id, *change.Role)
	}
	if err == nil && change.Teams != nil {
		err = c.setTeams(ctx, id, *change.Teams)
	}
	if err == nil && change.Disabled != nil {
		err = c.exec(ctx, `UPDATE users SET disabled = $2 WHERE id = $1`, id, *change.Disabled)
	}
	if err == nil && change.Unlink {
		err = errors.Join(c.exec(ctx, `DELETE FROM identities WHERE user_id = $1`, id),
			c.exec(ctx, `DELETE FROM tokens WHERE user_id = $1 AND kind = $2`, id, providerToken))
	}
	if err == nil && hash != "" {
		err = errors.Join(c.exec(ctx, `UPDATE users SET password = $2, is_given = TRUE WHERE id = $1`, id, hash), c.forgetAttempts(ctx, id))
	}
	if err == nil && (hash != "" || change.Disabled != nil && *change.Disabled) {
		err = c.exec(ctx, `DELETE FROM tokens WHERE user_id = $1`, id)
	}
	return err
}

// rename names a row of users or of teams.
func (c conn) rename(ctx context.Context, table, what, id, name string) error {
	name, err := CleanName(name)
	if err != nil {
		return err
	}
	taken := ConflictError(fmt.Sprintf("there is already %s named %q", what, name))
	if err := c.refuseIf(ctx, taken, `SELECT 1 FROM `+table+` WHERE folded = $1 AND id <> $2`, fold(name), id); err != nil {
		return err
	}
	return c.exec(ctx, `UPDATE `+table+` SET name = $2, folded = $3 WHERE id = $1`, id, name, fold(name))
}

func (c conn) setEmail(ctx context.Context, id, email string) error {
	if parsed, err := mail.ParseAddress(email); email != "" && (err != nil || parsed.Address != email || len(email) > 254) {
		return invalid("%q is not an email address", email)
	}
	taken := ConflictError(fmt.Sprintf("another user has the address %s", email))
	if err := c.refuseIf(ctx, taken, `SELECT 1 FROM users WHERE email = $1 AND email <> '' AND id <> $2`, email, id); err != nil {
		return err
	}
	return c.exec(ctx, `UPDATE users SET email = $2 WHERE id = $1`, id, email)
}

func (c conn) setRole(ctx context.Context, id string, role wire.Role) error {
	if !slices.Contains(wire.Roles, role) {
		return invalid("the role must be user, designer or administrator, not %q", role)
	}
	return c.exec(ctx, `UPDATE users SET role = $2 WHERE id = $1`, id, role)
}

func (c conn) setTeams(ctx context.Context, id string, teams []string) error {
	if err := c.exec(ctx, `DELETE FROM members WHERE user_id = $1`, id); err != nil {
		return err
	}
	for _, team := range slices.Compact(slices.Sorted(slices.Values(teams))) {
		added, err := c.change(ctx, `INSERT INTO members (user_id, team_id) SELECT $1, id FROM teams WHERE id = $2`, id, team)
		if err != nil {
			return err
		} else if !added {
			return invalid("there is no team with the id %q", team)
		}
	}
	return nil
}

// DeleteUser removes a user. What they made stays with its team.
func (s *Store) DeleteUser(ctx context.Context, id string) error {
	if id == ownerID {
		return ConflictError("the first account cannot be deleted, as commands on the server's machine act as it; disable it instead")
	}
	return s.keepingAnAdministrator(ctx, func(tx conn) error { return tx.exec(ctx, `DELETE FROM users WHERE id = $1`, id) })
}

var errLastAdministrator = ConflictError("that would leave no administrator who can sign in; make another one first")

// keepingAnAdministrator is write for work that must not remove the last one.
func (s *Store) keepingAnAdministrator(ctx context.Context, work func(tx conn) error) error {
	return s.write(ctx, func(tx conn) error {
		// On PostgreSQL this lock keeps two administrators from removing each other at once.
		if err := tx.exec(ctx, `UPDATE users SET role = role WHERE id = $1`, ownerID); err != nil {
			return err
		}
		if err := work(tx); err != nil {
			return err
		}
		// The owner needs no password, as each start prints an address for them.
		remains, err := tx.exists(ctx, `SELECT 1 FROM users u WHERE role = $1 AND NOT disabled
			AND (id = $2 OR password <> '' OR EXISTS (SELECT 1 FROM identities i WHERE i.user_id = u.id))`, wire.RoleAdministrator, ownerID)
		if err == nil && !remains {
			return errLastAdministrator
		}
		return err
	})
}

// ChangePassword sets an account's own password, and ends its other sessions.
func (s *Store) ChangePassword(ctx context.Context, account Account, given string) error {
	hash, err := hashOf(&given)
	if err != nil {
		return err
	}
	return s.write(ctx, func(tx conn) error {
		return errors.Join(
			tx.exec(ctx, `UPDATE users SET password = $2, is_given = FALSE WHERE id = $1`, account.User.ID, hash),
			tx.exec(ctx, `DELETE FROM tokens WHERE user_id = $1 AND kind <> $2 AND id <> $3`, account.User.ID, apiToken, account.TokenID))
	})
}

// Recover makes the owner an administrator again, with no password, and returns the token of a sign-in address.
func (s *Store) Recover(ctx context.Context) (string, error) {
	_, err := s.Owner(ctx)
	if err == nil {
		err = s.write(ctx, func(tx conn) error {
			return errors.Join(
				tx.exec(ctx, `UPDATE users SET role = $2, disabled = FALSE, password = '', is_given = FALSE WHERE id = $1`, ownerID, wire.RoleAdministrator),
				tx.exec(ctx, `DELETE FROM tokens WHERE user_id = $1 AND kind <> $2`, ownerID, apiToken), tx.forgetAttempts(ctx, ownerID))
		})
	}
	if err != nil {
		return "", err
	}
	return s.NewLink(ctx, ownerID)
}
