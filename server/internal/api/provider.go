package api

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"libretto/server/internal/openid"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

var errNoProvider = refuse(http.StatusNotFound, "not-found", "this server has no identity provider")

func (s *Server) providerRoutes() []route {
	return []route{
		{
			method: http.MethodGet, path: "/session/options", id: "getSignInOptions", role: anyone, summary: "Say how one can sign in",
			endpoint: reply(http.StatusOK, func(*call) (options wire.SignInOptions, _ error) {
				if s.Provider != nil {
					options.Provider = s.Provider.Name
				}
				return options, nil
			}),
		},
		{
			method: http.MethodPost, path: "/session/visits", id: "beginProviderSignIn", role: anyone, audit: never,
			summary: "Begin to sign in at the identity provider", endpoint: reply(http.StatusCreated, s.beginVisit),
		},
		{
			method: http.MethodPost, path: "/account/visits", id: "beginProviderLink", role: user, audit: never,
			summary: "Begin to link your account at the identity provider", endpoint: reply(http.StatusCreated, s.beginVisit),
		},
		{
			method: http.MethodPost, path: "/account/identity", id: "linkIdentity", role: user, summary: "Link your account to the identity provider",
			endpoint: accept(http.StatusOK, s.linkIdentity),
		},
	}
}

// visit is for the caller's account if they are signed in, and otherwise to sign in. It returns to the web app.
func (s *Server) visit(c *call, secret string) (openid.Visit, error) {
	switch {
	case s.Provider == nil:
		return openid.Visit{}, errNoProvider
	case c.account.APIToken != "":
		return openid.Visit{}, errNeedsSession
	}
	home := s.PublicURL
	if home == nil {
		home = &url.URL{Scheme: "http", Host: c.Request().Host}
		if s.TLS != nil {
			home.Scheme = "https"
		}
	}
	return openid.Visit{Secret: secret, Purpose: c.account.User.ID, Return: home.JoinPath("/").String()}, nil
}

func (s *Server) beginVisit(c *call) (wire.ProviderVisit, error) {
	visit, err := s.visit(c, openid.NewSecret())
	if err != nil {
		return wire.ProviderVisit{}, err
	}
	address, err := s.Provider.Begin(c.ctx(), visit)
	return wire.ProviderVisit{URL: address, Secret: visit.Secret}, err
}

func (s *Server) finishVisit(c *call, in wire.ProviderAnswer) (openid.Identity, error) {
	visit, err := s.visit(c, in.Secret)
	if err != nil {
		return openid.Identity{}, err
	}
	who, err := s.Provider.Finish(c.ctx(), visit, in.State, in.Code)
	if errors.Is(err, openid.ErrRefused) {
		s.Log.Warn("a sign-in through the identity provider failed", "error", err)
		err = invalid("%v; try again, and if that fails the server's log has the cause", openid.ErrRefused)
	}
	return who, err
}

func (s *Server) byProvider(c *call, in wire.SignIn) (userID string, err error) {
	c.subject = "the identity provider"
	who, err := s.finishVisit(c, *in.Provider)
	if err == nil {
		c.subject = who.Name + " at the identity provider"
		userID, err = s.Store.Identify(c.ctx(), who, s.Provider.SignUp && who.Incomplete == nil)
	}
	if errors.Is(err, store.ErrNoAccount) && who.Incomplete != nil { // they may have been invited, and must not get a second account
		err = fmt.Errorf("%w: %w", openid.ErrUnavailable, who.Incomplete)
	} else if errors.Is(err, store.ErrNoAccount) {
		err = unauthenticated(err.Error())
	}
	if err != nil {
		return "", s.failedAttempt(c, err)
	}
	return userID, nil
}

func (s *Server) linkIdentity(c *call, in wire.ProviderAnswer) (wire.UserDetails, error) {
	who, err := s.finishVisit(c, in)
	if c.subject = who.Name; err == nil {
		err = s.Store.Link(c.ctx(), c.account.User.ID, who)
	}
	if err != nil {
		return wire.UserDetails{}, err
	}
	return s.Store.User(c.ctx(), c.account.User.ID)
}
