package api

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"runtime/debug"
	"strings"

	"github.com/labstack/echo/v4"
)

// contentPolicy lets the app load only its own files, and compile the core's WebAssembly.
const contentPolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; " +
	"object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// guard keeps other sites from using a signed-in browser against the server.
func (s *Server) guard(next echo.HandlerFunc) echo.HandlerFunc {
	crossOrigin := http.NewCrossOriginProtection()
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")

		if host := c.Request().Host; !s.isOwnHost(host) && !isProbe(c) {
			return refuse(http.StatusForbidden, "unknown-host",
				"this server is not known as %q; if it should be, start it with --public-url", host)
		}
		if crossOrigin.Check(c.Request()) != nil {
			return refuse(http.StatusForbidden, "cross-origin", "requests from other sites are refused")
		}
		return next(c)
	}
}

// isOwnHost stops DNS rebinding, which needs a name whose DNS a stranger controls.
func (s *Server) isOwnHost(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	_, err := netip.ParseAddr(name)
	return err == nil || strings.EqualFold(name, "localhost") || s.PublicURL != nil && strings.EqualFold(name, s.PublicURL.Hostname())
}

// behind finds a client's address. By default echo would believe any private network.
func behind(proxies []*net.IPNet) echo.IPExtractor {
	trusted := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, network := range proxies {
		trusted = append(trusted, echo.TrustIPRange(network))
	}
	return echo.ExtractIPFromXFFHeader(trusted...)
}

// recoverPanics turns a handler's panic into an error, which is logged and answered like any other.
func recoverPanics(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) (err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		return next(c)
	}
}
