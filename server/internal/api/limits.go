package api

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"
)

const (
	// burstSeconds is how many seconds' worth of requests may come at once.
	burstSeconds = 10
	// maxThrottle is how long a request is held back before it is refused instead. So a client that
	// waits for its answers, as the studio does when it uploads a folder, is only slowed.
	maxThrottle = time.Second
)

// A throttle bounds the rate of each caller's requests to this server.
type throttle struct {
	mu      sync.Mutex
	callers map[string]*rate.Limiter
	cleared time.Time
}

// reserve gives the time that a caller must wait, unless that is too long.
func (t *throttle) reserve(caller string, perSecond int) (time.Duration, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	if t.callers == nil {
		t.callers = map[string]*rate.Limiter{}
	}
	if now.Sub(t.cleared) > burstSeconds*time.Second { // a full bucket is as good as none
		t.cleared = now
		maps.DeleteFunc(t.callers, func(_ string, l *rate.Limiter) bool { return l.TokensAt(now) >= float64(l.Burst()) })
	}
	if t.callers[caller] == nil {
		t.callers[caller] = rate.NewLimiter(rate.Limit(perSecond), perSecond*burstSeconds)
	}
	turn := t.callers[caller].ReserveN(now, 1)
	if turn.DelayFrom(now) > maxThrottle {
		turn.CancelAt(now)
		return 0, false
	}
	return turn.DelayFrom(now), true
}

// limitRate counts a call against its user, or against a stranger's address.
func (s *Server) limitRate(c *call) error {
	if s.RateLimit == 0 {
		return nil
	}
	wait, allowed := s.throttle.reserve(cmp.Or(c.account.User.ID, c.network()), s.RateLimit)
	if !allowed {
		c.Response().Header().Set("Retry-After", "1")
		return refuse(http.StatusTooManyRequests, "too-many-requests", "more than %d requests a second were made; wait a moment", s.RateLimit)
	}
	time.Sleep(wait)
	return nil
}

// watchedBody gives up on a client that has fallen silent, and keeps a body that breaks off from being
// taken for a shorter one, or for a fault of the server's.
type watchedBody struct {
	io.ReadCloser
	connection *http.ResponseController
	patience   time.Duration
	// broken is the answer to the request, whatever its handler has made of the error.
	broken error
}

func (b *watchedBody) Read(p []byte) (int, error) {
	if b.broken != nil {
		return 0, b.broken
	}
	if b.patience > 0 {
		_ = b.connection.SetReadDeadline(time.Now().Add(b.patience)) // if the connection has gone, Read says so
	}
	n, err := b.ReadCloser.Read(p)
	switch {
	case err == nil || errors.Is(err, io.EOF):
		_ = b.connection.SetReadDeadline(time.Time{}) // as above
		return n, err
	case errors.Is(err, os.ErrDeadlineExceeded):
		b.broken = refuse(http.StatusRequestTimeout, "incomplete", "nothing of the request arrived for %v, so none of it was stored", b.patience)
	default:
		b.broken = refuse(http.StatusBadRequest, "incomplete", "the request broke off before its end, so none of it was stored")
	}
	return n, b.broken
}

// withBody handles a call whose body is bounded in size and in silence.
func (s *Server) withBody(c *call, limit int64, handle func(*call) error) error {
	request, writer := c.Request(), c.Response().Writer
	if request.ContentLength > limit {
		return &http.MaxBytesError{Limit: limit}
	}
	body := &watchedBody{ReadCloser: request.Body, connection: http.NewResponseController(writer), patience: s.ClientTimeout}
	request.Body = http.MaxBytesReader(writer, body, limit)
	err := handle(c)
	if err != nil && body.broken != nil {
		s.Log.Warn("a request was not whole", "path", request.URL.Path, "user", c.account.User.Name, "error", body.broken)
		return body.broken
	}
	return err
}

// boundDrain limits the wait for a body that the handler has not read, which net/http reads before it answers.
func (s *Server) boundDrain(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		err := next(c)
		if request := c.Request(); s.ClientTimeout > 0 && request.ProtoMajor == 1 && request.ContentLength != 0 {
			_ = http.NewResponseController(c.Response().Writer).SetReadDeadline(time.Now().Add(s.ClientTimeout)) // fails only if the client has gone
		}
		return err
	}
}
