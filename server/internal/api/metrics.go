package api

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"syscall"
	"time"

	"github.com/VictoriaMetrics/metrics"
	"github.com/labstack/echo/v4"

	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// The keys under which a call leaves, for observe, its operation and its user's name.
const (
	operationKey = "operation"
	userKey      = "user"
)

// The bounds of the histograms, in seconds.
var (
	requestBuckets = []float64{.005, .025, .1, .5, 2.5, 10, 60}
	runBuckets     = []float64{1, 10, 60, 300, 1800, 7200}
)

// observe counts and logs each request. Its query, headers and body may hold secrets, so none of them is logged.
func (s *Server) observe(next echo.HandlerFunc) echo.HandlerFunc {
	inFlight := s.metrics.GetOrCreateGauge("libretto_requests_in_flight", nil)
	return func(c echo.Context) error {
		inFlight.Inc()
		defer func(begun time.Time) { // reportError may panic
			inFlight.Dec()
			// A caller chooses no label, so there are only so many series.
			operation, _ := c.Get(operationKey).(string)
			if isProbe(c) {
				return
			} else if operation == "" {
				operation = "other"
			}
			request, response := c.Request(), c.Response()
			s.metrics.GetOrCreateCounter(fmt.Sprintf(`libretto_requests_total{operation=%q,status="%d"}`, operation, response.Status)).Inc()
			s.metrics.GetOrCreatePrometheusHistogramExt(fmt.Sprintf(`libretto_request_duration_seconds{operation=%q}`, operation), requestBuckets).UpdateDuration(begun)
			if s.Log.Enabled(request.Context(), slog.LevelDebug) {
				user, _ := c.Get(userKey).(string)
				s.Log.Debug("request", "method", request.Method, "path", request.URL.Path, "status", response.Status,
					"bytes", response.Size, "seconds", time.Since(begun).Seconds(), "client", c.RealIP(), "user", user)
			}
		}(time.Now())
		if err := next(c); err != nil {
			c.Error(err)
		}
		return nil
	}
}

// MonitorRun is for engine.Config.Monitor. A run's error may quote its scripts, so that stays in its history.
func (s *Server) MonitorRun(run store.Run, event wire.RunEvent) {
	if step := event.Step; step != nil && step.FinishedAt != nil {
		s.metrics.GetOrCreateCounter(fmt.Sprintf(`libretto_steps_total{status=%q}`, step.Status)).Inc()
	}
	if end := event.End; end != nil {
		s.metrics.GetOrCreateCounter(fmt.Sprintf(`libretto_runs_total{kind=%q,status=%q}`, run.Kind, end.Status)).Inc()
		s.metrics.GetOrCreatePrometheusHistogramExt(fmt.Sprintf(`libretto_run_duration_seconds{kind=%q}`, run.Kind), runBuckets).UpdateDuration(run.StartedAt)
		s.Log.Info("a run has ended", "deployment", run.Deployment, "run", run.Number, "kind", run.Kind, "status", end.Status, "seconds", time.Since(run.StartedAt).Seconds())
	}
}

// ServeMetrics answers GET /metrics, to anyone, until the listener is closed.
func (s *Server) ServeMetrics(listener net.Listener) {
	metrics.ExposeMetadata(true)
	routes := http.NewServeMux()
	routes.HandleFunc("GET /metrics", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
		s.metrics.WritePrometheus(w)
		s.writeState(r.Context(), w)
		metrics.WriteProcessMetrics(w)
	})
	_ = s.httpServer(routes).Serve(listener) // says that the listener was closed
}

// writeState writes what is measured when it is asked for. That of the database is the same on every server.
func (s *Server) writeState(ctx context.Context, w io.Writer) {
	ctx, cancel := context.WithTimeout(ctx, probePatience)
	defer cancel()
	state := metrics.NewSet()
	set := func(name string, value float64) { state.NewGauge(name, nil).Set(value) }
	set(fmt.Sprintf(`libretto_build_info{version=%q}`, s.Version), 1)
	var disk syscall.Statfs_t
	if syscall.Statfs(s.Store.Dir(), &disk) == nil {
		set("libretto_data_free_bytes", float64(disk.Bavail)*float64(disk.Bsize))
	}
	if census, err := s.Store.Census(ctx); err != nil {
		set("libretto_database_up", 0)
	} else {
		set("libretto_database_up", 1)
		for status, count := range census.Deployments {
			set(fmt.Sprintf(`libretto_deployments{status=%q}`, status), float64(count))
		}
		set("libretto_runs_unfinished", float64(census.Runs))
		set("libretto_oldest_unfinished_run_seconds", census.OldestRun.Seconds())
		set("libretto_notifications_waiting", float64(census.Notifications))
	}
	state.WritePrometheus(w)
}
