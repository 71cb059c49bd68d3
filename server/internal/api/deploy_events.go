package api

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	eventStreamType = "text/event-stream"
	// Events are read from the store, so that any process can serve those of any run. One that does not
	// carry out the run has to look for them: soon at first, as a small run is short, and then every eventPoll.
	firstPoll  = 5 * time.Millisecond
	eventPoll  = 100 * time.Millisecond
	eventBatch = 1000
	// keepAlive is short enough that proxies do not close a quiet stream.
	keepAlive = 15 * time.Second
)

// followRun sends a run's events, and ends after the last. An event's id is "RUN.SEQ", so a client
// that reconnects goes on where it was, even if another run has begun since.
func (s *Server) followRun(c *call) error {
	d, err := s.deployment(c)
	if err != nil {
		return err
	}
	run, after := d.Run, int64(0)
	if c.QueryParam("run") != "" {
		earlier, err := s.numberedRun(c, d, c.QueryParam("run"))
		if err != nil {
			return err
		}
		run = earlier.ID
	}
	if id, seq, found := strings.Cut(c.Request().Header.Get("Last-Event-ID"), "."); found {
		earlier, err := s.Store.Run(c.ctx(), id)
		if after, _ = strconv.ParseInt(seq, 10, 64); err != nil || earlier.Deployment != d.ID {
			return invalid("Last-Event-ID is not that of an event of this deployment")
		}
		run = id
	}

	return s.streamEvents(c, run, after)
}

func (s *Server) streamEvents(c *call, run string, after int64) error {
	progress, stop := s.Store.Follow(run)
	defer stop()
	out := c.Response()
	out.Header().Set("Content-Type", eventStreamType)
	out.Header().Set("X-Accel-Buffering", "no")
	out.WriteHeader(http.StatusOK)
	quiet := time.NewTicker(keepAlive)
	defer quiet.Stop()
	for poll := firstPoll; ; poll = min(poll*3/2, eventPoll) {
		state, err := s.Store.RunState(c.ctx(), run)
		if err != nil {
			return err
		}
		events, err := s.Store.Events(c.ctx(), run, after, eventBatch)
		if err != nil {
			return err
		}
		for _, event := range events {
			data, err := json.Marshal(event)
			if err != nil {
				return err
			}
			fmt.Fprintf(out, "id: %s.%d\ndata: %s\n\n", run, event.Seq, data)
			after, state.Ended = event.Seq, state.Ended || event.End != nil
		}
		out.Flush()
		if len(events) == eventBatch {
			continue
		} else if state.Ended {
			return nil
		}
		select {
		case <-progress:
		case <-time.After(poll):
		case <-quiet.C:
			fmt.Fprint(out, ":\n\n")
		case <-c.ctx().Done():
			return nil
		case <-s.stopping:
			return nil
		}
	}
}
