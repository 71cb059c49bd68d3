package api

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

const signInPath = "/signin"

func (s *Server) sessionRoutes() []route {
	return []route{
		{
			method: http.MethodPost, path: "/session", id: "signIn", public: true, maxBody: 4 << 10,
			summary:  "Trade the token of a sign-in address for a bearer token",
			endpoint: accept(http.StatusCreated, s.signIn),
		},
		{
			method: http.MethodGet, path: "/session", id: "getSession", summary: "Say who is signed in",
			endpoint: reply(http.StatusOK, func(c *call) (wire.Session, error) { return c.account, nil }),
		},
		{
			method: http.MethodDelete, path: "/session", id: "signOut", summary: "End this session",
			endpoint: noContent(s.signOut),
		},
	}
}

// SignInAddress returns the address, on a server, that signs in with a link's token.
func SignInAddress(server *url.URL, token string) string {
	return server.JoinPath(signInPath).String() + "?token=" + url.QueryEscape(token)
}

func (s *Server) signIn(c *call, in wire.SignIn) (wire.Token, error) {
	session, err := s.Store.SignIn(c.ctx(), in.Token)
	if errors.Is(err, store.ErrNotFound) {
		err = unauthenticated(c, "this sign-in address is wrong or has expired; each start of \"libretto serve\" prints a new one")
	}
	return session, err
}

// followSignInAddress gives a browser its cookie, and takes the token out of its address bar.
func (s *Server) followSignInAddress(context echo.Context) error {
	c := &call{Context: context}
	session, err := s.signIn(c, wire.SignIn{Token: c.QueryParam("token")})
	if r, ok := errors.AsType[*refusal](err); ok {
		return c.String(r.status, "Libretto: "+r.Error()+".\n")
	}
	if err != nil {
		return err
	}
	cookie := s.cookie(c)
	cookie.Value, cookie.Expires = session.Token, session.Expires
	c.SetCookie(cookie)
	c.Response().Header().Set("Location", "./")
	return c.NoContent(http.StatusSeeOther)
}

func (s *Server) signOut(c *call) error {
	cookie := s.cookie(c)
	cookie.MaxAge = -1
	c.SetCookie(cookie)
	return s.Store.SignOut(c.ctx(), s.token(c))
}

// cookie returns the session's cookie without its value. A browser shares
// cookies between the ports of a host, so the port is part of the name.
func (s *Server) cookie(c *call) *http.Cookie {
	return &http.Cookie{
		Name: "libretto" + (&url.URL{Host: c.Request().Host}).Port(), Path: "/",
		HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: s.PublicURL != nil && s.PublicURL.Scheme == "https",
	}
}

func (s *Server) token(c *call) string {
	if scheme, token, _ := strings.Cut(c.Request().Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return token
	}
	if cookie, err := c.Cookie(s.cookie(c).Name); err == nil {
		return cookie.Value
	}
	return ""
}

func (s *Server) authenticate(c *call) (store.Account, error) {
	account, err := s.Store.Authenticate(c.ctx(), s.token(c))
	if errors.Is(err, store.ErrNotFound) {
		err = unauthenticated(c, "sign in first, with the address that \"libretto serve\" printed")
	}
	return account, err
}

func unauthenticated(c *call, message string) error {
	c.Response().Header().Set("WWW-Authenticate", "Bearer")
	return refuse(http.StatusUnauthorized, "unauthenticated", "%s", message)
}

// team returns the id of one of the caller's teams: the given one, or else their first.
func (c *call) team(id string) (string, error) {
	i := slices.IndexFunc(c.account.Teams, func(t wire.Team) bool { return id == "" || t.ID == id })
	if i < 0 {
		return "", refuse(http.StatusForbidden, "forbidden", "you are not a member of that team")
	}
	return c.account.Teams[i].ID, nil
}
