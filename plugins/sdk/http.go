package sdk

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"time"

	"libretto/plugins/abi"
)

const (
	maxRetries = 10
	// maxWait is the longest Retry-After that is waited out.
	maxWait = time.Minute
)

// HTTP sends a request. A response is no error, whatever its status; see Succeeded. It tries again after
// the status 429, and after a 5xx with Retry-After, but not with a POST that the server may have carried out.
func (s *Step) HTTP(request abi.HTTP) (abi.Reply, error) {
	for retries := 0; ; retries++ {
		reply, err := s.Call(abi.Message{HTTP: &request})
		wait, said := retryAfter(reply.Headers["Retry-After"])
		if !said {
			wait = time.Duration(1+retries) * time.Second
		}
		busy := reply.Status == 429 || reply.Status >= 500 && said && request.Method != "POST" //nolint:usestdlibvars // net/http would grow every plugin
		if err != nil || !busy || wait > maxWait || retries == maxRetries {
			return reply, err
		}
		s.Logf("The server answered with status %d; trying again in %s", reply.Status, wait.Round(time.Second))
		time.Sleep(wait)
	}
}

// retryAfter reads a number of seconds or a date (RFC 9110, section 10.2.3).
func retryAfter(header string) (wait time.Duration, said bool) {
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	date, err := time.Parse(time.RFC1123, header)
	return max(0, time.Until(date)), err == nil
}

// Succeeded gives an error unless a response's status is 2xx. The error has the body if that is short,
// and never a part of it, which might be part of a secret.
func Succeeded(response abi.Reply) error {
	const longestShown = 2 << 10
	switch {
	case response.Status/100 == 2:
		return nil
	case response.Status/100 == 3 && response.Headers["Location"] != "":
		target, _, _ := strings.Cut(response.Headers["Location"], "?") // a query may hold a token
		return fmt.Errorf("the server answered with status %d, a redirect to %s, which is not followed", response.Status, target)
	case len(response.Data) == 0 || len(response.Data) > longestShown:
		return fmt.Errorf("the server answered with status %d", response.Status)
	}
	return fmt.Errorf("the server answered with status %d: %s", response.Status, bytes.TrimSpace(response.Data))
}
