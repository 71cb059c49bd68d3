package sdk

import (
	"bytes"
	"fmt"
	"strconv"
	"time"

	"libretto/plugins/abi"
)

const (
	maxRetries = 10
	// maxWait is the longest Retry-After, in seconds, that is waited out.
	maxWait = 60
)

// HTTP sends a request. A response is no error, whatever its status; see Succeeded. If a busy server says
// when to try again, it does, but not with a POST that the server may have carried out.
func (s *Step) HTTP(request abi.HTTP) (abi.Reply, error) {
	for retries := 0; ; retries++ {
		reply, err := s.Call(abi.Message{HTTP: &request})
		seconds, unsaid := strconv.Atoi(reply.Headers["Retry-After"])
		busy := reply.Status == 429 || reply.Status >= 500 && request.Method != "POST" //nolint:usestdlibvars // net/http would grow every plugin
		if err != nil || !busy || unsaid != nil || seconds > maxWait || retries == maxRetries {
			return reply, err
		}
		s.Logf("The server answered with status %d; trying again in %d s", reply.Status, seconds)
		time.Sleep(time.Duration(seconds) * time.Second)
	}
}

// Succeeded gives an error unless a response's status is 2xx. The error has the body if that is short,
// and never a part of it, which might be part of a secret.
func Succeeded(response abi.Reply) error {
	const longestShown = 2 << 10
	switch {
	case response.Status/100 == 2:
		return nil
	case len(response.Data) == 0 || len(response.Data) > longestShown:
		return fmt.Errorf("the server answered with status %d", response.Status)
	}
	return fmt.Errorf("the server answered with status %d: %s", response.Status, bytes.TrimSpace(response.Data))
}
