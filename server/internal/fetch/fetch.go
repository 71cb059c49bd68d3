// Package fetch downloads over HTTP, within bounds of size and time, from the
// hosts that a policy allows. Imports are cached on the disk. Repositories are read with git.
package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"libretto/core/diag"
	"libretto/server/internal/progress"
)

const (
	maxRedirects = 10
	// defaultPatience is how long a server may stay silent.
	defaultPatience = 30 * time.Second
)

var (
	// ErrForbidden is wrapped by the error for a URL that the policy does not allow.
	ErrForbidden = errors.New("not allowed")
	// ErrOffline is wrapped by the error for a download that Offline forbids.
	ErrOffline = errors.New("--offline forbids the download")
)

// Fetcher downloads. Its zero value allows no host.
type Fetcher struct {
	// Allow says whether a URL, or the target of a redirect, may be fetched.
	Allow Policy
	// Transport, if set, sends each request, and each that follows a redirect.
	Transport http.RoundTripper
	// Cache is the directory of cached imports. It is made when first needed.
	Cache string
	// AsUser lets git use the settings, the credentials and the transports of the
	// account, as befits the command line. Otherwise it has http and https, within Allow.
	AsUser bool
	// Meter, if set, reports on long downloads.
	Meter *progress.Meter
	// Offline forbids any download. Cached imports are still read.
	Offline bool
	// Warn, if set, is told when a cached copy stands in for a server that cannot be reached.
	Warn func(message string)
	// Patience replaces the default of 30 s that a server may stay silent.
	// The whole of an import may take four times as long.
	Patience time.Duration
}

// IsURL reports whether a name is an address that a Fetcher handles.
func IsURL(name string) bool {
	scheme, _, found := strings.Cut(name, "://")
	return found && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}

// Open streams a download of any size, and does not cache it. It resumes if the
// connection breaks. If the URL is pinned, other content gives an error in place of io.EOF.
func (f *Fetcher) Open(ctx context.Context, address string) (io.ReadCloser, error) {
	u, err := f.parse(address)
	if err != nil {
		return nil, err
	}
	if f.Offline {
		return nil, fmt.Errorf("%s: %w", diag.Redact(u.String()), ErrOffline)
	}
	response, err := f.request(ctx, u, nil)
	if err != nil {
		return nil, err
	}
	return Download{checkPin(f.resuming(ctx, u, response), u), originOf(response)}, nil
}

// Download is what Open gives.
type Download struct {
	io.ReadCloser
	// Origin is as for an Import.
	Origin string
}

// originOf returns the address of a response that was redirected, without the query, which may hold a token.
func originOf(response *http.Response) string {
	if response.Request.Response == nil {
		return ""
	}
	u := *response.Request.URL
	u.RawQuery, u.Fragment = "", ""
	return u.String()
}

func (f *Fetcher) parse(address string) (*url.URL, error) {
	u, err := url.Parse(address)
	if err != nil || !IsURL(address) || u.Hostname() == "" {
		return nil, fmt.Errorf("only whole http and https URLs are fetched, and others are %w", ErrForbidden)
	}
	return u, f.check(u)
}

func (f *Fetcher) check(u *url.URL) error {
	if f.Allow == nil || !f.Allow(u) {
		return fmt.Errorf("downloads from %s are %w; an administrator can allow them with \"libretto serve --allow-import-host %[1]s\"", u.Host, ErrForbidden)
	}
	return nil
}

func (f *Fetcher) checkRedirect(next *http.Request, earlier []*http.Request) error {
	switch {
	case len(earlier) > maxRedirects:
		return fmt.Errorf("more than %d redirects are %w", maxRedirects, ErrForbidden)
	case earlier[len(earlier)-1].URL.Scheme == "https" && next.URL.Scheme != "https":
		return fmt.Errorf("a redirect from https to %s is %w", next.URL.Scheme, ErrForbidden)
	}
	next.Header.Del("Referer") // the query of the first URL may hold a token
	return f.check(next.URL)
}

func (f *Fetcher) patience() time.Duration {
	if f.Patience > 0 {
		return f.Patience
	}
	return defaultPatience
}

// request returns a response with status 200, or with the 206 or 304 that a header asks for.
func (f *Fetcher) request(ctx context.Context, u *url.URL, header http.Header) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		cancel(nil)
		return nil, err
	}
	request.Header.Set("User-Agent", "Libretto")
	// Some servers label a .tar.gz as gzip-encoded, and it must arrive as it is.
	request.Header.Set("Accept-Encoding", "identity")
	maps.Copy(request.Header, header)

	body := &watchedBody{patience: f.patience(), cancel: cancel}
	body.timer = time.AfterFunc(body.patience, func() { cancel(fmt.Errorf("the server was silent for %v", body.patience)) })
	response, err := (&http.Client{Transport: f.Transport, CheckRedirect: f.checkRedirect}).Do(request)
	body.timer.Stop()
	if err != nil {
		cancel(nil)
		if failed, ok := errors.AsType[*url.Error](err); ok {
			failed.URL = diag.Redact(failed.URL)
		}
		return nil, err
	}
	body.body, response.Body = response.Body, body
	if status := response.StatusCode; status == http.StatusOK ||
		status == http.StatusNotModified && header["If-None-Match"] != nil || status == http.StatusPartialContent && header["Range"] != nil {
		return response, nil
	}
	_ = body.Close()
	return nil, statusError{address: diag.Redact(u.String()), status: response.StatusCode}
}

// statusError is a server's answer that it will not give the content.
type statusError struct {
	address string
	status  int
}

func (e statusError) Error() string {
	return fmt.Sprintf("%s answered %d %s", e.address, e.status, http.StatusText(e.status))
}

func (e statusError) Is(target error) bool {
	return target == fs.ErrNotExist && (e.status == http.StatusNotFound || e.status == http.StatusGone)
}

// watchedBody ends its request when one read waits too long.
type watchedBody struct {
	body     io.ReadCloser
	patience time.Duration
	timer    *time.Timer
	cancel   context.CancelCauseFunc
}

func (b *watchedBody) Read(p []byte) (int, error) {
	b.timer.Reset(b.patience)
	defer b.timer.Stop()
	return b.body.Read(p)
}

func (b *watchedBody) Close() error {
	defer b.cancel(nil)
	return b.body.Close()
}
