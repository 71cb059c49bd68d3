package api

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"
)

// pathPrefix is that of the public address, such as "/libretto", or empty.
func (s *Server) pathPrefix() string {
	if s.PublicURL == nil {
		return ""
	}
	return strings.TrimRight(s.PublicURL.Path, "/")
}

// stripPrefix makes it all the same whether a proxy passes the prefix on or removes it.
// The web app needs no more, as all its addresses are relative.
func (s *Server) stripPrefix(next echo.HandlerFunc) echo.HandlerFunc {
	prefix := s.pathPrefix()
	return func(c echo.Context) error {
		u := c.Request().URL
		if prefix != "" && u.Path == prefix {
			return c.Redirect(http.StatusFound, prefix+"/")
		}
		if strings.HasPrefix(u.Path, prefix+"/") {
			u.Path, u.RawPath = strings.TrimPrefix(u.Path, prefix), strings.TrimPrefix(u.RawPath, prefix)
		}
		return next(c)
	}
}
