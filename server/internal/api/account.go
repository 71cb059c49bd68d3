package api

import (
	"cmp"
	"errors"
	"net/http"

	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

const defaultTokenDays = 90

// errNeedsSession keeps a token that has leaked from making a way in that outlives its revocation.
var errNeedsSession = forbidden("an API token may not do that; sign in instead")

func (s *Server) accountRoutes() []route {
	return []route{
		{
			method: http.MethodPut, path: "/account/password", id: "changePassword", role: user, isForAnySession: true, summary: "Change your password",
			endpoint: accept(http.StatusOK, s.changePassword),
		},
		{
			method: http.MethodGet, path: "/account/tokens", id: "listTokens", role: user, summary: "List your API tokens",
			query: pageParameters, endpoint: paged(func(c *call, page store.Page) (wire.APITokenList, error) {
				return s.Store.APITokens(c.ctx(), c.account.User.ID, page)
			}),
		},
		{
			method: http.MethodPost, path: "/account/tokens", id: "createToken", role: user, summary: "Create an API token",
			endpoint: accept(http.StatusCreated, s.createToken),
		},
		{
			method: http.MethodDelete, path: "/account/tokens/{id}", id: "revokeToken", role: user, summary: "Revoke an API token",
			endpoint: noContent(func(c *call) (err error) {
				c.subject, err = s.Store.Revoke(c.ctx(), c.account.User.ID, c.Param("id"))
				return err
			}),
		},
	}
}

func (s *Server) changePassword(c *call, in wire.PasswordChange) (wire.UserDetails, error) {
	switch {
	case c.account.APIToken != "":
		return wire.UserDetails{}, errNeedsSession
	case c.account.User.RestsOnProvider() && !c.is(administrator): // it would outlast their removal at the provider
		return wire.UserDetails{}, forbidden("you sign in through the identity provider; only an administrator can give you a password")
	case c.account.MustChangePassword && in.Password == in.Current:
		return wire.UserDetails{}, invalid("the new password must differ from the one that you were given")
	}
	if c.account.User.HasPassword {
		_, err := s.Store.CheckPassword(c.ctx(), c.account.User.Name, in.Current, c.network())
		if errors.Is(err, store.ErrWrongPassword) {
			err = invalid("the current password is wrong")
		}
		if err != nil {
			return wire.UserDetails{}, err
		}
	}
	if err := s.Store.ChangePassword(c.ctx(), c.account, in.Password); err != nil {
		return wire.UserDetails{}, err
	}
	return s.Store.User(c.ctx(), c.account.User.ID)
}

func (s *Server) createToken(c *call, in wire.NewAPIToken) (wire.Token, error) {
	if c.subject = in.Name; c.account.APIToken != "" {
		return wire.Token{}, errNeedsSession
	}
	return s.Store.CreateAPIToken(c.ctx(), c.account.User, in.Name, cmp.Or(in.Days, defaultTokenDays))
}
