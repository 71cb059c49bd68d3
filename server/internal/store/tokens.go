package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"syscall"
	"time"

	"libretto/server/internal/blob"
	"libretto/server/internal/wire"
)

// The kinds of token.
const (
	linkToken    = "link"
	sessionToken = "session"
	// providerToken is a session that began at the identity provider.
	providerToken = "provider"
	apiToken      = "api"
)

const (
	day             = 24 * time.Hour
	linkLifetime    = day
	sessionLifetime = 30 * day
	maxTokenDays    = 3650
	// The provider does not tell of someone's removal, so what rests on its word alone is short.
	providerLifetime = 12 * time.Hour
	maxProviderDays  = 90
	// tokenPrefix lets people and scanners tell what a stray secret is.
	tokenPrefix = "libretto_"
)

// ErrOtherBrowser is for a session that comes without the key of the browser that it is tied to.
var ErrOtherBrowser = errors.New("this session works only in the pages of the browser that signed in; a program needs an API token")

func digestOf(secret string) string { return blob.Digest([]byte(secret)) }

// NewLink returns the token of a sign-in address for a user. It lasts a day,
// and ends the user's earlier links.
func (s *Store) NewLink(ctx context.Context, userID string) (string, error) {
	var link wire.Token
	err := s.write(ctx, func(tx conn) error {
		err := tx.exec(ctx, `DELETE FROM tokens WHERE user_id = $1 AND kind = $2`, userID, linkToken)
		if err == nil {
			link, err = tx.issue(ctx, userID, linkToken, "", "", linkLifetime)
		}
		return err
	})
	return link.Token, err
}

// LinkHolder returns the id of the user whom a sign-in address is for.
func (s *Store) LinkHolder(ctx context.Context, link string) (userID string, err error) {
	err = s.read.row(ctx, `SELECT user_id FROM tokens WHERE digest = $1 AND kind = $2 AND expires > $3`, digestOf(link), linkToken, now()).Scan(&userID)
	return userID, notFound(err, "the token")
}

// Entrance says how a session begins.
type Entrance struct {
	// BrowserKey must come with every use of the session. A program has none.
	BrowserKey string
	ByProvider bool
}

// StartSession signs in a user who has shown who they are.
func (s *Store) StartSession(ctx context.Context, userID string, how Entrance) (session wire.Token, account Account, err error) {
	kind, lifetime := sessionToken, sessionLifetime
	if how.ByProvider {
		kind, lifetime = providerToken, providerLifetime
	}
	err = s.write(ctx, func(tx conn) (err error) {
		if session, err = tx.issue(ctx, userID, kind, "", how.BrowserKey, lifetime); err != nil {
			return err
		}
		if account, err = tx.account(ctx, userID); err != nil {
			return err
		}
		return tx.exec(ctx, `UPDATE users SET signed_in = $2 WHERE id = $1`, userID, now())
	})
	return session, account, err
}

// ErrDisabled refuses a token to a user who has been disabled.
var ErrDisabled = errors.New("this account is disabled; an administrator can enable it")

func (c conn) issue(ctx context.Context, userID, kind, name, browserKey string, lifetime time.Duration) (wire.Token, error) {
	token := wire.Token{ID: newID(), Token: rand.Text(), ExpiresAt: time.Now().Add(lifetime).UTC().Truncate(time.Second)}
	if kind == apiToken {
		token.Token = tokenPrefix + token.Token
	}
	if err := c.refuseIf(ctx, ErrDisabled, `SELECT 1 FROM users WHERE id = $1 AND disabled`, userID); err != nil {
		return wire.Token{}, err
	}
	return token, errors.Join(c.exec(ctx, `DELETE FROM tokens WHERE expires <= $1`, now()),
		c.exec(ctx, `INSERT INTO tokens (digest, id, user_id, kind, name, browser, created, expires) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
			digestOf(token.Token), token.ID, userID, kind, name, digestOf(browserKey), now(), token.ExpiresAt.UnixMilli()))
}

// Authenticate returns the account of a session or an API token, or ErrNotFound.
// The browser's key must be the one that it began with, or none if it had none. So a cookie is worth
// nothing outside its browser, and a browser cannot be made to use another's.
func (s *Store) Authenticate(ctx context.Context, token, browserKey string) (Account, error) {
	var id, userID, kind, name, browser string
	var isGiven bool
	var used time.Time
	err := s.read.row(ctx, `SELECT t.id, t.user_id, t.kind, t.name, t.browser, t.used, u.is_given FROM tokens t JOIN users u ON u.id = t.user_id
		WHERE t.digest = $1 AND t.kind <> $2 AND t.expires > $3 AND NOT u.disabled`,
		digestOf(token), linkToken, now()).Scan(&id, &userID, &kind, &name, &browser, instant{&used}, &isGiven)
	switch {
	case err != nil:
		return Account{}, notFound(err, "the token")
	case browser != digestOf(browserKey):
		return Account{}, ErrOtherBrowser
	case kind == apiToken && time.Since(used) > time.Hour:
		err = s.write(ctx, func(tx conn) error { return tx.exec(ctx, `UPDATE tokens SET used = $2 WHERE id = $1`, id, now()) })
		if errors.Is(err, syscall.ENOSPC) { // what is stored can still be read
			err = nil
		}
	}
	if err != nil {
		return Account{}, err
	}
	account, err := s.read.account(ctx, userID)
	account.TokenID, account.APIToken, account.MustChangePassword = id, name, isGiven && kind == sessionToken
	return account, err
}

// CreateAPIToken returns a token that acts as a user.
func (s *Store) CreateAPIToken(ctx context.Context, user wire.User, name string, days int) (token wire.Token, err error) {
	if name, err = CleanName(name); err != nil {
		return token, err
	}
	if days < 1 || days > maxTokenDays {
		return token, invalid("a token lasts from 1 to %d days", maxTokenDays)
	} else if days > maxProviderDays && user.RestsOnProvider() {
		return token, invalid("with single sign-on, a token lasts at most %d days", maxProviderDays)
	}
	err = s.write(ctx, func(tx conn) error {
		token, err = tx.issue(ctx, user.ID, apiToken, name, "", time.Duration(days)*day)
		return err
	})
	return token, err
}

// APITokens lists a user's tokens that have not expired, the newest first.
func (s *Store) APITokens(ctx context.Context, userID string, page Page) (wire.APITokenList, error) {
	created, id, err := page.before()
	if err != nil {
		return wire.APITokenList{}, err
	}
	rows, err := collect(ctx, s.read, func(t *wire.APIToken) []any {
		return []any{&t.ID, &t.Name, instant{&t.CreatedAt}, instant{&t.ExpiresAt}, instant{&t.UsedAt}}
	}, `SELECT id, name, created, expires, used FROM tokens WHERE user_id = $1 AND kind = $2 AND expires > $3 AND (created, id) < ($4, $5)
		ORDER BY created DESC, id DESC LIMIT $6`, userID, apiToken, now(), created, id, page.Limit+1)
	items, next := trim(rows, page, func(t wire.APIToken) string { return fmt.Sprintf("%d-%s", t.CreatedAt.UnixMilli(), t.ID) })
	return wire.APITokenList{Items: items, Next: next}, err
}

// before reads the cursor of a list that has the newest first: a time and an id.
func (page Page) before() (moment int64, id string, err error) {
	if page.After == "" {
		return math.MaxInt64, "", nil
	}
	if _, err := fmt.Sscanf(page.After, "%d-%s", &moment, &id); err != nil {
		return 0, "", errBadCursor(page)
	}
	return moment, id, nil
}

// Revoke ends one of a user's tokens or sessions, and returns its name.
func (s *Store) Revoke(ctx context.Context, userID, tokenID string) (name string, err error) {
	err = s.write(ctx, func(tx conn) error {
		return tx.row(ctx, `DELETE FROM tokens WHERE user_id = $1 AND id = $2 RETURNING name`, userID, tokenID).Scan(&name)
	})
	return name, notFound(err, "the token")
}
