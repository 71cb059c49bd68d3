// Package client calls the HTTP API of a Libretto server.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"libretto/server/internal/wire"
)

// Client is one user's way to one server.
type Client struct {
	// Server is its address, as ParseServer gives it.
	Server string
	Token  string
}

// ParseServer returns the one spelling of a server's address.
func ParseServer(address string) (string, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil || u.RawQuery != "" {
		// It is not shown, as it may hold a password or a sign-in token.
		return "", errors.New("a server's address is like https://libretto.example.com, with no user and no query")
	}
	return u.Scheme + "://" + strings.ToLower(u.Host) + strings.TrimRight(u.EscapedPath(), "/"), nil
}

// ErrUnreachable is wrapped by the error of a request to which no Libretto has answered.
var ErrUnreachable = errors.New("the server cannot be reached")

// Error is a server's refusal.
type Error struct{ Body wire.Error }

func (e *Error) Error() string { return e.Body.Message }

// transport follows no redirect, so a token goes only to the address that its user named.
var transport = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// Path joins the segments of a route, and escapes them.
func Path(segments ...string) string {
	var path strings.Builder
	for _, segment := range segments {
		path.WriteString("/" + url.PathEscape(segment))
	}
	return path.String()
}

// Query encodes names and values, which come in turn. It leaves out the empty ones.
func Query(pairs ...string) string {
	query := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			query.Set(pairs[i], pairs[i+1])
		}
	}
	return "?" + query.Encode()
}

// Get reads a route, such as "/projects".
func Get[Out any](ctx context.Context, c Client, path string) (Out, error) {
	return Send[Out](ctx, c, http.MethodGet, path, "", nil)
}

// Call sends a message as JSON.
func Call[Out any](ctx context.Context, c Client, method, path string, message any) (out Out, err error) {
	data, err := json.Marshal(message)
	if err != nil {
		return out, err
	}
	return Send[Out](ctx, c, method, path, "application/json", bytes.NewReader(data))
}

// Delete calls a route that takes and gives nothing.
func (c Client) Delete(ctx context.Context, path string) error {
	_, err := Send[struct{}](ctx, c, http.MethodDelete, path, "", nil)
	return err
}

// Send streams a body of some media type, and decodes the reply.
func Send[Out any](ctx context.Context, c Client, method, path, media string, body io.Reader) (out Out, err error) {
	request, err := http.NewRequestWithContext(ctx, method, c.Server+"/api/v1"+path, body)
	if err != nil {
		return out, err
	}
	request.Header.Set("Authorization", "Bearer "+c.Token)
	if media != "" {
		request.Header.Set("Content-Type", media)
	}
	response, err := transport.Do(request)
	if err != nil {
		return out, fmt.Errorf("%w at %s: %w", ErrUnreachable, c.Server, errors.Unwrap(err))
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return out, c.failure(response)
	}
	if response.StatusCode != http.StatusNoContent {
		if err := json.NewDecoder(response.Body).Decode(&out); err != nil {
			return out, fmt.Errorf("%w: the reply of %s is not Libretto's, or not whole: %w", ErrUnreachable, c.Server, err)
		}
	}
	return out, nil
}

func (c Client) failure(response *http.Response) error {
	if to, err := response.Location(); err == nil {
		return fmt.Errorf("%s redirects to %s://%s, which is not followed; if the server is there, name that address", c.Server, to.Scheme, to.Host)
	}
	refusal := new(Error)
	if err := json.NewDecoder(response.Body).Decode(&refusal.Body); err != nil || refusal.Body.Code == "" {
		return fmt.Errorf("%w: %s answers with status %d, and not as Libretto does", ErrUnreachable, c.Server, response.StatusCode)
	}
	return refusal
}
