// Package api serves the HTTP API and the web app.
package api

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"libretto/server/internal/engine"
	"libretto/server/internal/fetch"
	"libretto/server/internal/openid"
	"libretto/server/internal/store"
)

// DefaultMaxUpload is the usual Config.MaxUpload.
const DefaultMaxUpload = 16 << 30

// shutdownGrace is how long requests may go on once the server has been told to stop.
const shutdownGrace = 10 * time.Second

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
	Version string
	Log     *slog.Logger
}

// Server is an http.Handler.
type Server struct {
	Config
	echo         *echo.Echo
	openAPI      func() ([]byte, error)
	archiveSizes sizes
	// stopping is closed at shutdown, for handlers that would otherwise stream for ever.
	stopping chan struct{}
}

// New returns a server that does not listen yet.
func New(config Config) *Server {
	s := &Server{Config: config, echo: echo.New(), stopping: make(chan struct{})}
	s.echo.HTTPErrorHandler = s.reportError
	s.echo.IPExtractor = behind(config.Proxies)
	s.echo.Use(recoverPanics, s.guard)

	routes := s.routes()
	s.openAPI = sync.OnceValues(func() ([]byte, error) { return describe(routes, s.Version) })
	for _, r := range routes {
		s.echo.Add(r.method, r.pattern(), s.handler(r))
	}
	s.echo.RouteNotFound("/api/*", s.handler(route{role: user, audit: never, endpoint: noContent(s.unknownRoute)}))
	reads := []string{http.MethodGet, http.MethodHead}
	s.echo.Match(reads, "/healthz", s.health)
	s.echo.GET(signInPath, s.handler(s.signInAddressRoute()))
	s.echo.Match(reads, "/*", (&site{files: s.Web}).serve)
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.echo.ServeHTTP(w, r) }

// Serve answers requests until the context ends, and then lets those in progress finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           s,
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn),
	}
	sweeping, stopSweeping := context.WithCancel(ctx)
	var sweeper sync.WaitGroup
	sweeper.Go(func() { s.sweep(sweeping) })
	defer sweeper.Wait()
	defer stopSweeping()

	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	close(s.stopping)
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	s.Log.Warn("cut off the requests that outlasted the shutdown", "after", shutdownGrace)
	return server.Close()
}

// sweep frees the files that nothing refers to, now and then every hour.
func (s *Server) sweep(ctx context.Context) {
	for ctx.Err() == nil {
		if err := s.Store.Sweep(ctx); err != nil && ctx.Err() == nil {
			s.Log.Error("unused files could not be freed", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-time.After(time.Hour):
		}
	}
}

func (s *Server) health(c echo.Context) error {
	if err := s.Store.Ping(c.Request().Context()); err != nil {
		return err
	}
	return c.String(http.StatusOK, "ok\n")
}

func (s *Server) unknownRoute(c *call) error {
	return refuse(http.StatusNotFound, "not-found", "the API has no operation %s %s", c.Request().Method, c.Request().URL.Path)
}
