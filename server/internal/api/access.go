package api

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"
	"time"

	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// The least roles of routes. Anyone needs no sign-in.
const (
	anyone        wire.Role = "anyone"
	user                    = wire.RoleUser
	designer                = wire.RoleDesigner
	administrator           = wire.RoleAdministrator
)

// recheckEvery is how soon a stream or a download ends once its caller has lost the right to it.
const recheckEvery = time.Second

func forbidden(format string, args ...any) *refusal {
	return refuse(http.StatusForbidden, "forbidden", format, args...)
}

// admit finds who is calling, and refuses them if the route is not for their role.
func (s *Server) admit(c *call, r route) (err error) {
	if r.role == anyone {
		return nil
	}
	token, browserKey := s.credentials(c)
	c.account, err = s.Store.Authenticate(c.ctx(), token, browserKey)
	switch {
	case errors.Is(err, store.ErrNotFound) && token == "":
		return unauthenticated("sign in first")
	case errors.Is(err, store.ErrNotFound):
		return unauthenticated("the session or token is wrong, or has ended; sign in again")
	case err != nil:
		return err
	case c.account.MustChangePassword && !r.isForAnySession:
		return refuse(http.StatusForbidden, "must-change-password",
			"an administrator has set your password; sign in with a browser and choose your own, or call PUT %s/account/password", prefix)
	case c.is(r.role):
		return nil
	case r.role == designer:
		return forbidden("only a designer or an administrator may do that")
	case r.role == administrator:
		return forbidden("only an administrator may do that")
	}
	return forbidden("no role may do that")
}

// is reports whether the caller has at least a role.
func (c *call) is(least wire.Role) bool { return c.account.User.Role.Includes(least) }

// inTeam reports whether the caller is a member of a team. An administrator, too, sees only their own teams' things.
func (c *call) inTeam(id string) bool { return hasTeam(c.account.Teams, id) }

func hasTeam(teams []wire.Team, id string) bool {
	return slices.ContainsFunc(teams, func(t wire.Team) bool { return t.ID == id })
}

// team returns the id of the caller's team that a new thing belongs to: the one with the given id or name, or else their first.
func (c *call) team(given string) (string, error) {
	if c.inTeam(given) {
		return given, nil
	}
	if len(c.account.Teams) == 0 {
		return "", forbidden("you are not a member of any team yet; an administrator can add you to one")
	}
	i := slices.IndexFunc(c.account.Teams, func(t wire.Team) bool { return given == "" || t.IsCalled(given) })
	if i < 0 {
		return "", forbidden("you are not a member of that team")
	}
	return c.account.Teams[i].ID, nil
}

// watch cuts off a long reply when its caller is signed out, or loses their role or a team. It asks the
// store, so that it also sees what another server has done. The function that it returns stops it.
func (s *Server) watch(c *call) func() {
	ctx, cancel := context.WithCancel(c.ctx())
	c.SetRequest(c.Request().WithContext(ctx))
	token, browserKey := s.credentials(c)
	role, teams, connection := c.account.User.Role, c.account.Teams, http.NewResponseController(c.Response().Writer)
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(recheckEvery):
			}
			account, err := s.Store.Authenticate(context.WithoutCancel(ctx), token, browserKey)
			hasLostTeam := slices.ContainsFunc(teams, func(t wire.Team) bool { return !hasTeam(account.Teams, t.ID) })
			if ctx.Err() == nil && (err != nil || hasLostTeam || !account.User.Role.Includes(role)) {
				_ = connection.SetWriteDeadline(time.Now()) // a download heeds no context; this fails only if it has ended
				cancel()
			}
		}
	})
	return func() { cancel(); watcher.Wait() }
}
