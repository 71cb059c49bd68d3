package api

import (
	"context"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
)

// probePatience is how long the database may take before the server counts as not ready.
const probePatience = 3 * time.Second

// isProbe is true of what load balancers and supervisors ask, under any Host.
func isProbe(c echo.Context) bool {
	return c.Path() == "/livez" || c.Path() == "/readyz" || c.Path() == "/healthz"
}

func alive(c echo.Context) error { return c.String(http.StatusOK, "ok\n") }

func (s *Server) ready(c echo.Context) error {
	if s.draining.Load() {
		return c.String(http.StatusServiceUnavailable, "the server is stopping\n")
	}
	ctx, cancel := context.WithTimeout(c.Request().Context(), probePatience)
	defer cancel()
	if err := s.Store.Ping(ctx); err != nil {
		s.Log.Error("the server is not ready", "error", err)
		return c.String(http.StatusServiceUnavailable, "the database does not answer\n")
	}
	return alive(c)
}
