// Package api serves the HTTP API and the web app.
package api

import (
	"crypto/tls"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/VictoriaMetrics/metrics"
	"github.com/labstack/echo/v4"

	"libretto/server/internal/engine"
	"libretto/server/internal/fetch"
	"libretto/server/internal/openid"
	"libretto/server/internal/store"
)

// DefaultMaxUpload is the usual Config.MaxUpload.
const DefaultMaxUpload = 16 << 30

// Config is what a server is made of.
type Config struct {
	Store  *store.Store
	Engine *engine.Engine
	// Fetcher downloads URL imports, from the hosts that an administrator allows.
	Fetcher *fetch.Fetcher
	// Web holds the built web app.
	Web fs.FS
	// PublicURL is the address at which users reach the server, if it has a name.
	// Without one, only localhost and IP addresses are accepted as the Host.
	PublicURL *url.URL
	// MaxUpload bounds an upload, and what an uploaded archive expands to, in bytes.
	MaxUpload int64
	// Provider, if set, is a way to sign in.
	Provider *openid.Provider
	// Proxies are the networks whose X-Forwarded-For is believed.
	Proxies []*net.IPNet
	// TLS, if set, makes it speak HTTPS.
	TLS *tls.Config
	// RateLimit bounds each caller's requests a second, and ClientTimeout the silence within a request's body. Zero is no bound.
	RateLimit     int
	ClientTimeout time.Duration
	// Once told to stop, it serves on for ShutdownDelay without being ready. Requests in progress then get ShutdownGrace.
	ShutdownDelay, ShutdownGrace time.Duration
	Retention                    store.Retention
	Version                      string
	Log                          *slog.Logger
}

// Server is an http.Handler.
type Server struct {
	Config
	echo         *echo.Echo
	openAPI      func() ([]byte, error)
	archiveSizes sizes
	metrics      *metrics.Set
	throttle     throttle
	draining     atomic.Bool
	// stopping is closed at shutdown, for handlers that would otherwise stream for ever.
	stopping chan struct{}
}

// New returns a server that does not listen yet.
func New(config Config) *Server {
	s := &Server{Config: config, echo: echo.New(), metrics: metrics.NewSet(), stopping: make(chan struct{})}
	s.echo.HTTPErrorHandler = s.reportError
	s.echo.IPExtractor = behind(config.Proxies)
	s.echo.Pre(s.boundDrain, s.observe, s.stripPrefix)
	s.echo.Use(recoverPanics, s.guard)

	routes := s.routes()
	s.openAPI = sync.OnceValues(func() ([]byte, error) { return describe(routes, s.Version, s.pathPrefix()) })
	for _, r := range routes {
		s.echo.Add(r.method, r.pattern(), s.handler(r))
	}
	s.echo.RouteNotFound("/api/*", s.handler(route{role: user, audit: never, endpoint: noContent(s.unknownRoute)}))
	reads := []string{http.MethodGet, http.MethodHead}
	s.echo.Match(reads, "/livez", alive)
	s.echo.Match(reads, "/readyz", s.ready)
	s.echo.Match(reads, "/healthz", s.ready)
	s.echo.GET(signInPath, s.handler(s.signInAddressRoute()))
	s.echo.Match(reads, "/*", (&site{files: s.Web}).serve)
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.echo.ServeHTTP(w, r) }

func (s *Server) unknownRoute(c *call) error {
	return refuse(http.StatusNotFound, "not-found", "the API has no operation %s %s", c.Request().Method, c.Request().URL.Path)
}
