package fetch_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"libretto/core/csar"
	"libretto/server/internal/blob"
	"libretto/server/internal/fetch"
	"libretto/server/internal/progress"
)

// breaking ends its connection after so many bytes.
type breaking struct {
	http.ResponseWriter
	room int
}

func (b *breaking) Write(p []byte) (int, error) {
	if b.room -= len(p); b.room < 0 {
		b.ResponseWriter.(http.Flusher).Flush()
		panic(http.ErrAbortHandler)
	}
	return b.ResponseWriter.Write(p)
}

func TestBrokenDownloadsResume(t *testing.T) {
	var content []byte
	for i := range 100_000 {
		content = fmt.Appendf(content, "%09d\n", i)
	}
	for want, change := range map[string]func(request int32, tag *string, room *int){
		"<nil>":                func(int32, *string, *int) {},
		"the file has changed": func(request int32, tag *string, _ *int) { *tag = fmt.Sprintf(`"%d"`, request) },
		"unexpected EOF":       func(_ int32, tag *string, _ *int) { *tag = `W/"weak"` },
		"could not be resumed": func(request int32, _ *string, room *int) { *room /= int(request * request * request) },
	} {
		var requests atomic.Int32
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			tag, room := `"1"`, 100_000
			change(requests.Add(1), &tag, &room)
			w.Header().Set("ETag", tag)
			http.ServeContent(&breaking{w, room}, r, "", time.Time{}, bytes.NewReader(content))
		}))
		defer server.Close()
		var reports strings.Builder
		fetcher := fetch.Fetcher{Allow: fetch.AnyHost, Patience: time.Second, Meter: &progress.Meter{Out: &reports}}
		body, err := fetcher.Open(t.Context(), server.URL+"/image#sha256="+blob.Digest(content))
		if err != nil {
			t.Fatal(err)
		}
		got, err := io.ReadAll(body)
		_ = body.Close()
		if !strings.Contains(fmt.Sprint(err), want) || !bytes.HasPrefix(content, got) {
			t.Errorf("got %d bytes and %v, not %q", len(got), err, want)
		}
		if err == nil && !strings.HasSuffix(reports.String(), "Downloading image: 1.0 MB of 1.0 MB (100%)\n") {
			t.Errorf("the progress was:\n%s", &reports)
		}
	}
}

func TestAFetchPastItsLimitIsEnded(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	defer server.Close()
	fetcher := fetch.Fetcher{Allow: fetch.AnyHost, Patience: time.Hour} // so the server closes only if all of git has ended
	if _, err := fetcher.OpenRepository(t.Context(), fetch.Repository{URL: server.URL}, 1); !errors.Is(err, csar.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}
