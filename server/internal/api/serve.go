package api

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"
)

// Serve answers requests until the context ends, and then lets those in progress finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := s.httpServer(s)
	tidying, stopTidying := context.WithCancel(ctx)
	var tidier sync.WaitGroup
	tidier.Go(func() { s.tidy(tidying) })
	defer tidier.Wait()
	defer stopTidying()

	failed := make(chan error, 1)
	go func() {
		if server.TLSConfig = s.TLS; s.TLS != nil {
			failed <- server.ServeTLS(listener, "", "")
		} else {
			failed <- server.Serve(listener)
		}
	}()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	s.draining.Store(true)
	s.Log.Info("stopping", "delay", s.ShutdownDelay, "grace", s.ShutdownGrace)
	time.Sleep(s.ShutdownDelay)
	close(s.stopping)
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.ShutdownGrace)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	s.Log.Warn("cut off the requests that outlasted the shutdown", "after", s.ShutdownGrace)
	return server.Close()
}

func (s *Server) httpServer(handler http.Handler) *http.Server {
	return &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn),
	}
}

// tidy removes the history that is too old, and frees the files that nothing refers to, now and then every hour.
func (s *Server) tidy(ctx context.Context) {
	for ctx.Err() == nil {
		if pruned, err := s.Store.Prune(ctx, s.Retention); err != nil && ctx.Err() == nil {
			s.Log.Error("old history could not be removed", "error", err)
		} else if pruned.Any() {
			s.Log.Info("removed old history", "runs", pruned.Runs, "logs", pruned.Logs, "deployments", pruned.Deployments, "revisions", pruned.Revisions, "audit", pruned.Audit)
		}
		if err := s.Store.Sweep(ctx); err != nil && ctx.Err() == nil {
			s.Log.Error("unused files could not be freed", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-time.After(time.Hour):
		}
	}
}
