package fetch_test

import (
	"errors"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"libretto/server/internal/blob"
	"libretto/server/internal/fetch"
)

// origin is a server whose content can change, and which counts what it sends.
type origin struct {
	*httptest.Server
	content          atomic.Value
	requests, bodies atomic.Int32
}

func newOrigin(t *testing.T) *origin {
	o := &origin{}
	o.content.Store("one")
	o.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		o.requests.Add(1)
		content := o.content.Load().(string)
		if content == "" { // the server is down
			panic(http.ErrAbortHandler)
		}
		switch r.URL.Path {
		case "/absent":
			http.NotFound(w, r)
		case "/redirect":
			http.Redirect(w, r, r.URL.Query().Get("to"), http.StatusFound)
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
		case "/stall":
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		case "/drip":
			for ; r.Context().Err() == nil; time.Sleep(time.Millisecond) {
				_, _ = io.WriteString(w, "x")
				w.(http.Flusher).Flush()
			}
		case "/endless":
			for chunk := make([]byte, 1<<20); r.Context().Err() == nil; {
				_, _ = w.Write(chunk)
			}
		default:
			w.Header().Set("ETag", `"`+content+`"`)
			if r.Header.Get("If-None-Match") != w.Header().Get("ETag") {
				o.bodies.Add(1)
			}
			http.ServeContent(w, r, "", time.Time{}, strings.NewReader(content))
		}
	}))
	t.Cleanup(o.Close)
	return o
}

func (o *origin) fetcher(t *testing.T) *fetch.Fetcher {
	allow, err := fetch.Hosts([]string{o.Listener.Addr().String()})
	if err != nil {
		t.Fatal(err)
	}
	return &fetch.Fetcher{Allow: allow, Cache: t.TempDir()}
}

func expect(t *testing.T, f *fetch.Fetcher, address, want string) {
	t.Helper()
	if got, err := f.Get(t.Context(), address); err != nil || string(got.Data) != want {
		t.Fatalf("got %q, %v; want %q", got, err, want)
	}
}

func TestCacheIsKeptCurrent(t *testing.T) {
	o := newOrigin(t)
	f := o.fetcher(t)
	expect(t, f, o.URL+"/a", "one")
	expect(t, f, o.URL+"/a", "one")
	if o.bodies.Load() != 1 {
		t.Errorf("an unchanged import was sent %d times", o.bodies.Load())
	}
	o.content.Store("two")
	expect(t, f, o.URL+"/a", "two")
}

func TestCacheServesWithoutTheNetwork(t *testing.T) {
	o := newOrigin(t)
	f := o.fetcher(t)
	expect(t, f, o.URL+"/a", "one")

	offline := *f
	offline.Offline = true
	expect(t, &offline, o.URL+"/a", "one")
	_, uncached := offline.Get(t.Context(), o.URL+"/b")
	_, streamed := offline.Open(t.Context(), o.URL+"/a")
	if !errors.Is(uncached, fetch.ErrOffline) || !errors.Is(streamed, fetch.ErrOffline) || o.requests.Load() != 1 {
		t.Errorf("offline: %v, %v, after %d requests", uncached, streamed, o.requests.Load())
	}

	o.content.Store("")
	var warning string
	f.Warn = func(message string) { warning = message }
	expect(t, f, o.URL+"/a", "one")
	if !strings.Contains(warning, "cached copy") {
		t.Errorf("the warning is %q", warning)
	}
}

func TestPins(t *testing.T) {
	o := newOrigin(t)
	f := o.fetcher(t)
	pinned := o.URL + "/a#sha256=" + blob.Digest([]byte("two"))
	expect(t, f, pinned, "one") // for the loader to refuse
	body, err := f.Open(t.Context(), pinned)
	if err != nil {
		t.Fatal(err)
	}
	defer body.Close()
	if _, err := io.ReadAll(body); err == nil {
		t.Error("a stream that does not match its pin ends well")
	}

	o.content.Store("two")
	expect(t, f, pinned, "two")
	before := o.requests.Load()
	o.content.Store("three")
	if expect(t, f, pinned, "two"); o.requests.Load() != before {
		t.Error("a pinned import that is cached was asked for again")
	}
}

func TestOnlyAllowedHostsAreAsked(t *testing.T) {
	allowed, other := newOrigin(t), newOrigin(t)
	f := allowed.fetcher(t)
	expect(t, f, allowed.URL+"/redirect?to=/a", "one")

	// The command line shares the cache, and has fetched from the other host.
	expect(t, &fetch.Fetcher{Allow: fetch.AnyHost, Cache: f.Cache}, other.URL+"/a", "one")
	for _, address := range []string{other.URL + "/a", allowed.URL + "/redirect?to=" + other.URL, allowed.URL + "/loop", "file:///a.yaml"} {
		if _, err := f.Get(t.Context(), address); !errors.Is(err, fetch.ErrForbidden) {
			t.Errorf("%s: %v", address, err)
		}
	}
	if _, err := new(fetch.Fetcher).Get(t.Context(), other.URL); !errors.Is(err, fetch.ErrForbidden) {
		t.Errorf("the zero Fetcher: %v", err)
	}
	if other.requests.Load() != 1 {
		t.Errorf("the other host got %d requests", other.requests.Load())
	}
}

func TestHosts(t *testing.T) {
	allow, err := fetch.Hosts([]string{"a.example", "b.example:8443"})
	if err != nil {
		t.Fatal(err)
	}
	for address, want := range map[string]bool{
		"https://A.example/x": true, "http://a.example:80": true, "https://b.example:8443": true,
		"http://a.example:22": false, "https://b.example": false, "https://x.a.example": false,
		"https://a.example.c.example": false, "https://a.example@c.example": false,
	} {
		if u, _ := url.Parse(address); allow(u) != want {
			t.Errorf("%s: got %v", address, !want)
		}
	}
	for _, host := range []string{"", "*.example", "https://a.example", "a.example/x"} {
		if _, err := fetch.Hosts([]string{host}); err == nil {
			t.Errorf("%q is taken for a host", host)
		}
	}
}

func TestBounds(t *testing.T) {
	o := newOrigin(t)
	f := o.fetcher(t)
	if _, err := f.Get(t.Context(), o.URL+"/absent"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("absent: %v", err)
	}
	if _, err := f.Get(t.Context(), o.URL+"/endless"); err == nil || !strings.Contains(err.Error(), "at most") {
		t.Errorf("endless: %v", err)
	}
	f.Patience = 100 * time.Millisecond
	for _, path := range []string{"/stall", "/drip"} {
		_, err := f.Get(t.Context(), o.URL+path)
		if err == nil || !strings.Contains(err.Error(), "silent") && !strings.Contains(err.Error(), "took more") {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestErrorsShowNoToken(t *testing.T) {
	o := newOrigin(t)
	for _, content := range []string{"one", ""} { // an answer of 404, and no answer
		o.content.Store(content)
		address := strings.Replace(o.URL, "://", "://sesame:sesame@", 1) + "/absent?token=sesame"
		_, err := (&fetch.Fetcher{Allow: fetch.AnyHost}).Open(t.Context(), address)
		if err == nil || strings.Contains(err.Error(), "sesame") || !strings.Contains(err.Error(), "/absent") {
			t.Errorf("got %v", err)
		}
	}
}
