package api

import (
	"cmp"
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

const (
	signInPath = "/signin"
	// browserParameter carries a key that the web app keeps for its origin. A browser sends a host's cookies
	// to all of its ports, but another port cannot read the key, and the cookie is worth nothing without it.
	// It is in the query because links and event streams can have no headers.
	browserParameter = "browser"
)

func (s *Server) sessionRoutes() []route {
	return []route{
		{
			method: http.MethodPost, path: "/session", id: "signIn", role: anyone, maxBody: 16 << 10, summary: "Sign in",
			endpoint: accept(http.StatusCreated, s.signIn),
		},
		{
			method: http.MethodGet, path: "/session", id: "getSession", role: user, isForAnySession: true, summary: "Say who is signed in",
			endpoint: reply(http.StatusOK, func(c *call) (wire.Session, error) { return c.account.Session, nil }),
		},
		{
			method: http.MethodDelete, path: "/session", id: "signOut", role: user, isForAnySession: true, summary: "Sign out",
			endpoint: noContent(s.signOut),
		},
	}
}

// SignInAddress returns the address, on a server, that signs in with a link's token.
func SignInAddress(server *url.URL, token string) string {
	return server.JoinPath(signInPath).String() + "?token=" + url.QueryEscape(token)
}

// signInAddressRoute answers the address that signs in.
func (s *Server) signInAddressRoute() route {
	return route{id: "signIn", role: anyone, audit: always, summary: "Sign in", isPage: true, endpoint: stream("", func(c *call) error {
		next, err := s.followLink(c, wire.SignIn{Token: c.QueryParam("token")})
		if r := classify(err); r != nil {
			return c.String(r.status, "Libretto: "+r.Error()+".\n")
		} else if err != nil {
			return err
		}
		return c.Redirect(http.StatusSeeOther, next)
	})}
}

// followLink gives a program its cookie. A browser is sent on to the web app, which signs in with its key.
func (s *Server) followLink(c *call, in wire.SignIn) (next string, err error) {
	if !strings.Contains(c.Request().Header.Get("Accept"), "text/html") {
		_, err = s.signIn(c, in)
		return "./", err
	}
	if _, err = s.byLink(c, in); err == nil {
		c.subject = "" // the audit log will have the sign-in itself
	}
	return "./#signin=" + url.QueryEscape(in.Token), err
}

func (s *Server) signIn(c *call, in wire.SignIn) (wire.Token, error) {
	identify := s.byPassword
	if in.Provider != nil {
		identify = s.byProvider
	} else if in.Name == "" {
		identify = s.byLink
	}
	userID, err := identify(c, in)
	if err != nil {
		return wire.Token{}, err
	}
	return s.startSession(c, userID, store.Entrance{BrowserKey: c.QueryParam(browserParameter), ByProvider: in.Provider != nil})
}

func (s *Server) byPassword(c *call, in wire.SignIn) (string, error) {
	// What was typed is not logged unless it is a user's name, as it may be a password.
	c.subject = "an unknown name"
	if named, err := s.Store.UserNamed(c.ctx(), in.Name); err == nil {
		c.subject = named.Name
	}
	return s.Store.CheckPassword(c.ctx(), in.Name, in.Password, c.network())
}

// byLink lets a true link in whatever has failed before, as it is the way back for one who is locked out.
func (s *Server) byLink(c *call, in wire.SignIn) (string, error) {
	c.subject = "a sign-in address"
	userID, err := s.Store.LinkHolder(c.ctx(), in.Token)
	if !errors.Is(err, store.ErrNotFound) {
		return userID, err
	}
	message := `this sign-in address is wrong or has expired; "libretto serve" and "libretto recover" print a new one`
	if in.Token == "" {
		message = "give a name and a password, or the token of a sign-in address"
	}
	return "", s.failedAttempt(c, unauthenticated(message))
}

// failedAttempt counts an attempt that names nobody, and returns why it is refused.
func (s *Server) failedAttempt(c *call, cause error) error {
	return cmp.Or(s.Store.CountAttempt(c.ctx(), "", c.network()), cause)
}

// network returns the caller's address, or for IPv6 its /64, all of which one machine may have.
func (c *call) network() string {
	if address, err := netip.ParseAddr(c.RealIP()); err == nil && address.Unmap().Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return c.RealIP()
}

func (s *Server) startSession(c *call, userID string, how store.Entrance) (wire.Token, error) {
	session, account, err := s.Store.StartSession(c.ctx(), userID, how)
	if err != nil {
		return wire.Token{}, err
	}
	c.account = account
	cookie := s.cookie(c)
	cookie.Value, cookie.Expires = session.Token, session.ExpiresAt
	c.SetCookie(cookie)
	return session, nil
}

func (s *Server) signOut(c *call) error {
	cookie := s.cookie(c)
	cookie.MaxAge = -1
	c.SetCookie(cookie)
	_, err := s.Store.Revoke(c.ctx(), c.account.User.ID, c.account.TokenID)
	return err
}

// cookie returns the session's cookie without its value. The port is part of the name, so that servers on one host do not clash.
func (s *Server) cookie(c *call) *http.Cookie {
	cookie := &http.Cookie{
		Name: "libretto" + (&url.URL{Host: c.Request().Host}).Port(), Path: s.pathPrefix() + "/",
		HttpOnly: true, SameSite: http.SameSiteStrictMode,
	}
	if cookie.Secure = s.TLS != nil || s.PublicURL != nil && s.PublicURL.Scheme == "https"; cookie.Secure && cookie.Path == "/" {
		cookie.Name = "__Host-" + cookie.Name // which no sibling domain can set
	} else if cookie.Secure {
		cookie.Name = "__Secure-" + cookie.Name
	}
	return cookie
}

func (s *Server) credentials(c *call) (token, browserKey string) {
	if scheme, token, _ := strings.Cut(c.Request().Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return token, ""
	}
	if cookie, err := c.Cookie(s.cookie(c).Name); err == nil {
		return cookie.Value, c.QueryParam(browserParameter)
	}
	return "", ""
}

func unauthenticated(message string) *refusal {
	return refuse(http.StatusUnauthorized, "unauthenticated", "%s", message)
}
