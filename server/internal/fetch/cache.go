package fetch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"

	"libretto/core/csar"
	"libretto/core/diag"
	"libretto/server/internal/blob"
)

// MaxImportSize bounds what Get downloads.
const MaxImportSize = csar.MaxDefinitionSize

// Import is a downloaded definition.
type Import struct {
	Data []byte
	// Origin is where it came from if there was a redirect. Its own references start there.
	Origin string
}

// entry is a cached import. Its file holds the ETag and the origin on one line, then the content.
type entry struct {
	etag string
	Import
}

// Get returns an import. A pinned URL that is cached needs no network. Any
// other is asked for again, and the cached copy serves when the server says that
// it is current, when the server cannot be reached, and offline. Content that
// does not match its pin is returned for the loader to report, and is not cached.
func (f *Fetcher) Get(ctx context.Context, address string) (Import, error) {
	u, err := f.parse(address) // first, so that the cache gives no way round the policy
	if err != nil {
		return Import{}, err
	}
	cached, isCached := f.load(u)
	switch {
	case isCached && (f.Offline || pinOf(u) != ""):
		return cached.Import, nil
	case f.Offline:
		return Import{}, fmt.Errorf("it is not cached, and %w", ErrOffline)
	}

	fresh, err := f.download(ctx, u, cached)
	if _, isUnreachable := errors.AsType[*url.Error](err); isUnreachable && isCached && !errors.Is(err, ErrForbidden) && ctx.Err() == nil {
		f.warn("using the cached copy of an import: %v", err)
		return cached.Import, nil
	}
	if err != nil {
		return Import{}, err
	}
	if matchesPin(u, fresh.Data) && (!isCached || fresh.etag != cached.etag || fresh.Origin != cached.Origin || !bytes.Equal(fresh.Data, cached.Data)) {
		if err := f.store(u, fresh); err != nil {
			f.warn("%s is not cached: %v", diag.Redact(u.String()), err)
		}
	}
	return fresh.Import, nil
}

func (f *Fetcher) warn(format string, args ...any) {
	if f.Warn != nil {
		f.Warn(fmt.Sprintf(format, args...))
	}
}

func (f *Fetcher) download(ctx context.Context, u *url.URL, cached entry) (entry, error) {
	limit := 4 * f.patience()
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("the download took more than %v", limit))
	defer cancel()
	header := http.Header{}
	if cached.etag != "" {
		header.Set("If-None-Match", cached.etag)
	}
	response, err := f.request(ctx, u, header)
	if err != nil {
		return entry{}, err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNotModified {
		cached.Origin = originOf(response)
		return cached, nil
	}
	errTooLarge := fmt.Errorf("an import may have at most %d bytes", MaxImportSize)
	if response.ContentLength > MaxImportSize {
		return entry{}, errTooLarge
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, MaxImportSize+1))
	if len(data) > MaxImportSize {
		return entry{}, errTooLarge
	}
	return entry{response.Header.Get("ETag"), Import{data, originOf(response)}}, err
}

func matchesPin(u *url.URL, data []byte) bool {
	return pinOf(u) == "" || pinOf(u) == blob.Digest(data)
}

func (f *Fetcher) cacheFile(u *url.URL) string {
	return filepath.Join(f.Cache, blob.Digest([]byte(u.String())))
}

func (f *Fetcher) load(u *url.URL) (entry, bool) {
	if f.Cache == "" {
		return entry{}, false
	}
	content, err := os.ReadFile(f.cacheFile(u))
	head, data, isWhole := bytes.Cut(content, []byte("\n"))
	if err != nil || !isWhole || !matchesPin(u, data) {
		return entry{}, false
	}
	etag, origin, _ := strings.Cut(string(head), "\x00")
	return entry{etag, Import{data, origin}}, true
}

func (f *Fetcher) store(u *url.URL, e entry) error {
	if f.Cache == "" {
		return nil
	}
	if err := os.MkdirAll(f.Cache, 0o700); err != nil {
		return err
	}
	return renameio.WriteFile(f.cacheFile(u), slices.Concat([]byte(e.etag+"\x00"+e.Origin+"\n"), e.Data), 0o600, renameio.WithTempDir(f.Cache))
}
